// Chooses the device of each numerical task, at the moment when it is ready.
//
// The tasks that share an owner, such as the updates of one block column, form a chain. A chain
// starts on its owner's GPU and stays where its tiles are, until moving it shortens the work ahead
// by more than the copy takes. That is judged by the rates which the devices show during the call.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "runtime/sched/placement.hpp"

namespace basalt::core {

class Balancer {
  struct Chain;
  struct Burst;

 public:
  struct Job;

  // `flops` is what the call expects to do.
  Balancer(const DeviceSet& devices, double flops);

  // In the order of submission.
  std::shared_ptr<Job> add(const TaskInfo& task, const std::vector<TileUse>& tiles);
  Device place(const Job& job) noexcept;
  void note_start(Device device, double time) noexcept;
  // Without a device if the task never started.
  void note_end(Job& job, std::optional<Device> device, double time) noexcept;

 private:
  struct Chain {
    Device owner;
    Device home;
    double load = 0;  // flops within the horizon
    std::array<std::shared_ptr<Burst>, 2> latest{};
  };
  struct Record {
    double load = 0;
    // Of late.
    double flops = 0;
    double seconds = 0;
    int running = 0;
    double noted_at = 0;

    [[nodiscard]] double rate() const { return flops / seconds; }
  };

  void advance_horizon();
  void add_load(Chain& chain, double flops);
  void move(Chain& chain, Device to);
  void note_time(Device device, double time);
  [[nodiscard]] double copy_seconds(const Burst& burst, Device from, Device to) const;
  [[nodiscard]] bool is_in_time(const Burst& burst, Device device) const;

  const DeviceSet& devices_;
  Devices candidates_;
  Device fastest_;
  double expected_flops_;
  double memory_seconds_;  // over which a rate is averaged
  double submitted_flops_ = 0;
  double finished_flops_ = 0;
  std::map<std::pair<Owners, Index>, Chain> chains_;  // by their owner
  const Chain* last_chain_ = nullptr;
  std::deque<std::shared_ptr<Job>> beyond_horizon_;
  PerDevice<Record> records_;
};

}  // namespace basalt::core
