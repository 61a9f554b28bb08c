// Passes a tile that several GPUs read, such as a panel's, from each to the next round their ring.
// Left to itself, StarPU would have the writer send it to every one of them.
#pragma once

#include <list>
#include <map>
#include <memory>

#include "runtime/base/sync.hpp"
#include "runtime/sched/placement.hpp"

namespace basalt::core {

class Relay {
  struct Version;

 public:
  // One task's part in it.
  class Ticket {
    friend Relay;
    Task* task_ = nullptr;
    int worker_ = 0;
    int place_ = 0;
    int missing_ = 0;
    std::vector<std::shared_ptr<Version>> read_;
    std::vector<std::shared_ptr<Version>> written_;
    std::list<Ticket*> entries_;  // one for each tile read, so that waiting allocates nothing
  };

  Relay(const Devices& ring, const Workers& workers) : ring_(ring), workers_(workers) {}

  // For every task, in the order of submission. `gpu` is where it is likely to run.
  void add(Ticket& ticket, const std::vector<TileUse>& tiles, Device gpu);
  // Starts the ready task on the GPU's worker, once its tiles have come round.
  void start(Ticket& ticket, Task& task, Device gpu, int worker) noexcept;

 private:
  [[nodiscard]] int place_of(Device gpu) const;
  void send(Version& version) const;
  static void note_arrival(void* argument) noexcept;

  const Devices& ring_;
  const Workers& workers_;
  Mutex mutex_;
  std::map<Handle, std::shared_ptr<Version>> latest_;
};

}  // namespace basalt::core
