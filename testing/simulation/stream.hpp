// A simulated GPU's streams. Each runs its kernels in order, and all share the GPU.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "testing/simulation/world.hpp"

namespace basalt::simulation {

struct Kernel {
  double seconds = 0;  // on an idle GPU
  double share = 1;    // of the multiprocessors
  // How long a block of it keeps a kernel of higher priority waiting.
  double delay_caused = 0;
};

class Event {
 public:
  void occur();
  // Returns when it occurred.
  double wait();

 private:
  std::optional<double> time_;
  WaitingRoom occurred_;
};

using EventPointer = std::shared_ptr<Event>;

class Stream {
 public:
  enum class Priority { ordinary, raised, highest };

  // Made on first use, and kept. `slot` is the worker's, or -1 outside the workers.
  static Stream& of(int gpu, int slot, Priority priority);

  Stream(int gpu, Priority priority);

  void launch(const Kernel& kernel);
  void wait_for(const EventPointer& event);
  EventPointer record();

 private:
  void enqueue(std::function<void()> operation);
  void run(Kernel kernel) const;

  int gpu_;
  Priority priority_;
  std::deque<std::function<void()>> operations_;
  WaitingRoom enqueued_;
};

}  // namespace basalt::simulation
