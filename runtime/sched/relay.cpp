#include "runtime/sched/relay.hpp"

#include <bit>
#include <utility>

namespace basalt::core {

// A tile's value between two writes. The sets have a bit for each place on the ring.
struct Relay::Version {
  Relay* relay;
  Handle tile;
  unsigned readers = 0;
  unsigned holders = 0;  // none unless a GPU's task has written it
  int head = 0;          // the place that has it last, or is getting it
  // While any task waits, a copy is on its way. That task keeps the tile and the relay alive.
  std::list<Ticket*> waiting;

  [[nodiscard]] unsigned lacking() const { return readers & ~holders; }
  void advance(int places) {
    do {
      head = (head + 1) % places;
    } while ((lacking() >> head & 1U) == 0);
  }
};

int Relay::place_of(Device gpu) const {
  return static_cast<int>(std::ranges::find(ring_, gpu) - ring_.begin());
}

void Relay::add(Ticket& ticket, const std::vector<TileUse>& tiles, Device gpu) {
  const Lock lock(mutex_);
  for (const TileUse& use : tiles) {
    if (use.access != Access::read) {
      ticket.written_.push_back(latest_[use.tile] =
                                    std::make_shared<Version>(Version{this, use.tile}));
    } else if (const auto found = latest_.find(use.tile); found != latest_.end() && gpu.is_gpu()) {
      found->second->readers |= 1U << place_of(gpu);
      ticket.read_.push_back(found->second);
      ticket.entries_.push_back(&ticket);
    }
  }
}

void Relay::start(Ticket& ticket, Task& task, Device gpu, int worker) noexcept {
  const int place = place_of(gpu);
  Lock lock(mutex_);
  ticket.task_ = &task;
  ticket.worker_ = worker;
  ticket.place_ = place;
  ticket.missing_ = 1;  // until all its requests are out
  for (const auto& version : ticket.written_) {
    version->holders = 1U << place;
    version->head = place;
  }
  for (const auto& version : ticket.read_) {
    version->readers |= 1U << place;
    if (version->holders == 0 || (version->holders >> place & 1U) != 0 ||
        std::popcount(version->readers | version->holders) < 3)
      continue;
    ++ticket.missing_;
    version->waiting.splice(version->waiting.end(), ticket.entries_, ticket.entries_.begin());
    if (version->waiting.size() > 1) continue;
    version->advance(static_cast<int>(ring_.size()));
    lock.unlock();
    send(*version);
    lock.lock();
  }
  const bool has_all = --ticket.missing_ == 0;
  lock.unlock();
  if (has_all) start_on_worker(task, worker);
}

void Relay::send(Version& version) const {
  bring(version.tile, workers_.memory_node[ring_[version.head]], note_arrival, &version);
}

void Relay::note_arrival(void* argument) noexcept {
  Version& version = *static_cast<Version*>(argument);
  Relay& relay = *version.relay;
  release_brought(version.tile, relay.workers_.memory_node[relay.ring_[version.head]]);
  std::list<Ticket*> complete;
  Lock lock(relay.mutex_);
  version.holders |= 1U << version.head;
  for (auto next = version.waiting.begin(); next != version.waiting.end();) {
    const auto entry = next++;
    if ((*entry)->place_ != version.head) continue;
    if (--(*entry)->missing_ == 0) {
      complete.splice(complete.end(), version.waiting, entry);
    } else {
      version.waiting.erase(entry);
    }
  }
  const bool goes_on = !version.waiting.empty();
  if (goes_on) version.advance(static_cast<int>(relay.ring_.size()));
  lock.unlock();
  if (goes_on) relay.send(version);
  for (const Ticket* ticket : complete) start_on_worker(*ticket->task_, ticket->worker_);
}

}  // namespace basalt::core
