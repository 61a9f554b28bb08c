// A message is the entries of a tile that lie in its band, column after column.
#include "runtime/mpi/transport.hpp"

#include "basalt/basalt_mpi.h"

namespace basalt::core {
namespace {

constexpr int tags = 32768;  // that every MPI has

// MPI reads and writes the tile where it lies.
MPI_Datatype type_of(const Replica& tile) {
  const View& view = tile.view;
  const Index size = view.source.element_size;
  const auto columns = static_cast<int>(view.cols);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (tile.band.covers(view.rows, view.cols)) {
    MPI_Type_create_hvector(columns, static_cast<int>(view.rows * size), view.source.ld * size,
                            MPI_BYTE, &type);
  } else {
    std::vector<int> lengths;
    std::vector<MPI_Aint> starts;
    for (Index j = 0; j < view.cols; ++j) {
      const Index top = tile.band.first_row(j);
      const Index rows = std::max<Index>(tile.band.end_row(j, view.rows) - top, 0);
      lengths.push_back(static_cast<int>(rows * size));
      starts.push_back((top + j * view.source.ld) * size);
    }
    MPI_Type_create_hindexed(columns, lengths.data(), starts.data(), MPI_BYTE, &type);
  }
  MPI_Type_commit(&type);
  return type;
}

}  // namespace

Transport::Transport(TaskQueue& tasks, Communicator& comm)
    : tasks_(tasks), comm_(comm), next_tags_(comm.size()) {
  tasks.keep_polling([this] { return poll(); });
  comm.keep_polling([this] { poll(); });
}

Transport::~Transport() {
  tasks_.keep_polling(nullptr);
  comm_.keep_polling(nullptr);
}

void Transport::add(const Message& message) {
  if (std::ssize(messages_) == tags)
    tasks_.wait_until([&] { return std::ssize(messages_) < tags; });
  Message& added = messages_.emplace_back(message);
  int& next_tag = next_tags_[added.peer].at(added.is_outgoing ? 1 : 0);
  added.tag = std::exchange(next_tag, (next_tag + 1) % tags);
  tasks_.count_messages(1);
  if (added.tile == nullptr) return note_ready(&added);
  hold_on_host(added.tile, added.is_outgoing ? Access::read : Access::write, note_ready, &added);
}

void Transport::note_ready(void* message) noexcept {
  Message& ready = *static_cast<Message*>(message);
  Transport& transport = *ready.transport;
  // Once it is listed the call may end, so the list changes under the queue's lock.
  transport.tasks_.wake([&] { ready.next_ready = std::exchange(transport.ready_, &ready); });
}

void Transport::post(Message& message) {
  TileContext& context = tasks_.context();
  MPI_Datatype type = MPI_BYTE;
  void* entries = nullptr;
  int count = 0;
  if (message.tile != nullptr && context.status.is_sound()) {
    type = type_of(on_host(message.tile));
    entries = data(on_host(message.tile).view);
    count = 1;
  } else if (!message.is_outgoing) {
    message.dump = pageable_block(message.bytes);
    entries = message.dump.get();
    count = static_cast<int>(message.bytes);
  }
  posted_.push_back(&message);
  MPI_Request& request = requests_.emplace_back(MPI_REQUEST_NULL);
  if (message.is_outgoing) {
    int size = 0;
    MPI_Type_size(type, &size);
    context.stats.bytes_to_ranks += Index{count} * size;
    MPI_Isend(entries, count, type, message.peer, message.tag, comm_.handle(), &request);
  } else {
    MPI_Irecv(entries, count, type, message.peer, message.tag, comm_.handle(), &request);
  }
  if (type != MPI_BYTE) MPI_Type_free(&type);
}

void Transport::complete(Message& message, const MPI_Status& status) {
  int bytes = 1;
  if (!message.is_outgoing) MPI_Get_count(&status, MPI_BYTE, &bytes);
  if (bytes == 0) tasks_.context().status.fail({error_elsewhere, "another rank has failed"});
  if (message.tile != nullptr) release_on_host(message.tile);
  message.dump.reset();
  message.is_done = true;
  tasks_.count_messages(-1);
}

void Transport::advance() {
  Message* ready = nullptr;
  tasks_.locked([&] { ready = std::exchange(ready_, nullptr); });
  const std::size_t before = posted_.size();
  for (; ready != nullptr; ready = ready->next_ready) post(*ready);
  if (posted_.empty()) return;

  const double start = now();
  int count = 0;
  completed_.resize(posted_.size());
  statuses_.resize(posted_.size());
  if (MPI_Testsome(static_cast<int>(requests_.size()), requests_.data(), &count, completed_.data(),
                   statuses_.data()) != MPI_SUCCESS)
    tasks_.context().status.fail({BASALT_ERROR_MPI, "a tile's message failed"});
  // MPI tells nothing of a long message that is under way, but it then takes its time to copy.
  constexpr double longest_idle_test = 2e-5;
  if (count > 0 || posted_.size() > before || now() > start + longest_idle_test)
    last_activity_ = now();

  for (int i = 0; i < count; ++i) complete(*posted_[completed_[i]], statuses_[i]);
  if (count <= 0) return;
  std::erase(requests_, MPI_REQUEST_NULL);
  std::erase_if(posted_, [](const Message* message) { return message->is_done; });
  while (!messages_.empty() && messages_.front().is_done) messages_.pop_front();
}

// Spinning would take a core from the workers, so the naps grow with the time that it was idle.
double Transport::poll() noexcept {
  constexpr double spin = 3e-5;
  constexpr double longest_nap = 3e-4;
  try {
    advance();
  } catch (...) {
    tasks_.context().status.fail(current_error());
  }
  const double idle = now() - last_activity_;
  return idle < spin ? 0 : std::min(idle / 2, longest_nap);
}

}  // namespace basalt::core
