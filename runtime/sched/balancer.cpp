#include "runtime/sched/balancer.hpp"

#include <utility>

#include "runtime/base/tuning.hpp"

namespace basalt::core {

// Tasks of one chain that were submitted together, such as one step's on one block column.
struct Balancer::Burst {
  // Positions in the order of submission count the flops before them.
  double end = 0;
  std::optional<double> next;  // where the chain goes on
  double flops = 0;
  double longest_on_a_core = 0;
  double written_bytes = 0;
  double most_bytes = 0;  // of one task
  bool is_urgent = false;
  bool precedes_urgent = false;
  bool is_placed = false;
};

struct Balancer::Job {
  Chain* chain;
  std::shared_ptr<Burst> burst;
  double position;
  double flops;
  bool is_counted = false;  // in its chain's load
};

Balancer::Balancer(const DeviceSet& devices, double flops)
    : devices_(devices), candidates_(devices.gpus), expected_flops_(flops) {
  fastest_ = std::ranges::max(devices.gpus, {}, [&](Device gpu) { return devices.rates[gpu]; });
  if (devices.cores_help) candidates_.push_back(host);
  memory_seconds_ = std::max(flops, 1.0) / devices.gpu_rate() * tuning::rate_memory;
  const double mean = devices.gpu_rate() / static_cast<double>(devices.gpus.size());
  for (const Device device : candidates_) {
    const double rate = !device.is_gpu()           ? devices.core_rate()
                        : devices.gpus_are_alike() ? mean
                                                   : devices.rates[device];
    records_[device].seconds = memory_seconds_ / 4;
    records_[device].flops = rate * records_[device].seconds;
  }
}

std::shared_ptr<Balancer::Job> Balancer::add(const TaskInfo& task,
                                             const std::vector<TileUse>& tiles) {
  const Device owner = devices_.owner_gpu(task.hint.owner);
  Chain& chain =
      chains_.try_emplace({task.hint.owners, task.hint.owner}, Chain{owner, owner}).first->second;
  if (&chain != last_chain_) {
    auto burst = std::make_shared<Burst>();
    if (chain.latest[0]) chain.latest[0]->next = submitted_flops_;
    chain.latest[1] = std::exchange(chain.latest[0], burst);
    last_chain_ = &chain;
  }
  Burst& burst = *chain.latest[0];
  auto job = std::make_shared<Job>(Job{&chain, chain.latest[0], submitted_flops_, task.cost.flops});
  beyond_horizon_.push_back(job);

  burst.end = submitted_flops_ += task.cost.flops;
  burst.flops += task.cost.flops;
  burst.longest_on_a_core = std::max(burst.longest_on_a_core, devices_.seconds(task, host));
  double bytes = 0;
  for (const TileUse& use : tiles) {
    bytes += static_cast<double>(use.bytes);
    if (use.access != Access::read) burst.written_bytes += static_cast<double>(use.bytes);
  }
  burst.most_bytes = std::max(burst.most_bytes, bytes);
  if (task.hint.lane == Lane::urgent) {
    burst.is_urgent = true;
    if (chain.latest[1]) chain.latest[1]->precedes_urgent = true;
  }
  advance_horizon();
  return job;
}

void Balancer::advance_horizon() {
  const double left = std::max(expected_flops_, submitted_flops_) - finished_flops_;
  const double horizon = finished_flops_ + left * tuning::balance_horizon;
  for (; !beyond_horizon_.empty() && beyond_horizon_.front()->position <= horizon;
       beyond_horizon_.pop_front()) {
    Job& job = *beyond_horizon_.front();
    job.is_counted = true;
    add_load(*job.chain, job.flops);
  }
}

void Balancer::add_load(Chain& chain, double flops) {
  chain.load += flops;
  records_[chain.home].load += flops;
}

void Balancer::move(Chain& chain, Device to) {
  records_[chain.home].load -= chain.load;
  records_[chain.home = to].load += chain.load;
}

double Balancer::copy_seconds(const Burst& burst, Device from, Device to) const {
  // Panels are on their way to every GPU meanwhile.
  const auto sharers = std::max(1.0, 0.5 * static_cast<double>(devices_.gpus.size()));
  return sharers * std::max(burst.written_bytes, burst.most_bytes) / devices_.links.at({from, to});
}

// Whether the device would be through before the rest of the graph needs the chain again, or about
// as soon as the fastest GPU.
bool Balancer::is_in_time(const Burst& burst, Device device) const {
  if (device.is_gpu()) {
    if (devices_.gpus_are_alike() || device == fastest_) return true;
    const double best = burst.flops / devices_.rates[fastest_];
    const double delay = burst.flops / devices_.rates[device] - best;
    if (delay <= best / 4 + copy_seconds(burst, device, fastest_)) return true;
  }
  if (burst.is_urgent || burst.precedes_urgent) return false;
  double all = 0;
  for (const Device each : candidates_) all += records_[each].rate();
  const double slack = (burst.next.value_or(submitted_flops_) - burst.end) / all;
  const double seconds = std::max(burst.flops / records_[device].rate(),
                                  device.is_gpu() ? 0 : burst.longest_on_a_core);
  return seconds * tuning::least_slack < slack;
}

Device Balancer::place(const Job& job) noexcept {
  Chain& chain = *job.chain;
  Burst& burst = *job.burst;
  // A panel is fastest in its owner's store, and gives the same bits only there.
  if (devices_.gpus_are_alike() && (burst.is_urgent || burst.precedes_urgent)) {
    move(chain, chain.owner);
    return chain.home;
  }
  const bool may_stay = is_in_time(burst, chain.home);
  if (may_stay && (std::exchange(burst.is_placed, true) || burst.flops == 0)) return chain.home;

  // A move saves as much as it takes off the later of the two devices.
  const Record& here = records_[chain.home];
  Device best = chain.home;
  double most_saved = may_stay ? 0 : -std::numeric_limits<double>::infinity();
  for (const Device other : candidates_) {
    if (other == chain.home || !is_in_time(burst, other)) continue;
    const Record& there = records_[other];
    const double lead = here.load / here.rate() - (there.load + chain.load) / there.rate();
    const double copy = copy_seconds(burst, chain.home, other) +
                        (chain.home.is_gpu() && other.is_gpu() ? tuning::least_saved_seconds : 0);
    const double saved = may_stay && chain.load / here.rate() < copy ? 0 : lead - copy;
    if (saved > most_saved) std::tie(best, most_saved) = std::pair(other, saved);
  }
  move(chain, best);
  return best;
}

// A GPU is busy while it has any task. The cores count one by one.
void Balancer::note_time(Device device, double time) {
  Record& record = records_[device];
  const double busy = device.is_gpu() ? std::min(record.running, 1)
                                      : static_cast<double>(record.running) / devices_.cpus;
  record.seconds += busy * (time - std::exchange(record.noted_at, time));
}

void Balancer::note_start(Device device, double time) noexcept {
  note_time(device, time);
  ++records_[device].running;
}

void Balancer::note_end(Job& job, std::optional<Device> device, double time) noexcept {
  const double flops = std::exchange(job.flops, 0);
  if (job.is_counted) add_load(*job.chain, -flops);
  finished_flops_ += flops;
  advance_horizon();
  if (!device) return;
  note_time(*device, time);
  Record& record = records_[*device];
  --record.running;
  record.flops += flops;
  if (flops > 0 && record.seconds > memory_seconds_)
    record.flops *= memory_seconds_ / std::exchange(record.seconds, memory_seconds_);
}

}  // namespace basalt::core
