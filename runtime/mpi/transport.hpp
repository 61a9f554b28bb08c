// Carries tiles between ranks, in order with the tasks that use them. Two ranks must name their
// messages to each other in the same order.
//
// The calling thread makes every MPI call, between and while it waits for tasks, so any thread
// level will do. StarPU-MPI could not offer that: it makes them on a thread of its own.
#pragma once

#include <deque>
#include <vector>

#include "runtime/mpi/communicator.hpp"
#include "runtime/sched/task_queue.hpp"

namespace basalt::core {

class Transport {
 public:
  Transport(TaskQueue& tasks, Communicator& comm);
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport();

  // A rank that has failed must still take part, and may pass no tile. Its messages are empty,
  // which fails their receivers too.
  void send(Handle tile, Index bytes, int to) { add({this, tile, bytes, to, true}); }
  void receive(Handle tile, Index bytes, int from) { add({this, tile, bytes, from, false}); }

  // Moves what can be moved, and returns the seconds that may pass until the next call.
  double poll() noexcept;

 private:
  struct Message {
    Transport* transport;
    Handle tile;
    Index bytes;  // at most
    int peer;
    bool is_outgoing;
    int tag = 0;
    bool is_done = false;
    Block dump{};  // for one that nobody will read
    Message* next_ready = nullptr;
  };

  void add(const Message& message);
  static void note_ready(void* message) noexcept;
  void advance();
  void post(Message& message);
  void complete(Message& message, const MPI_Status& status);

  TaskQueue& tasks_;
  Communicator& comm_;
  std::vector<std::array<int, 2>> next_tags_;  // by peer and direction
  std::deque<Message> messages_;               // from the oldest that is not done
  Message* ready_ = nullptr;  // a list of those whose tiles are held; under the queue's lock

  std::vector<Message*> posted_;
  std::vector<MPI_Request> requests_;
  std::vector<MPI_Status> statuses_;
  std::vector<int> completed_;
  double last_activity_ = 0;
};

}  // namespace basalt::core
