#include "testing/simulation/stream.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "drivers/control/settings.hpp"

namespace basalt::simulation {
namespace {

constexpr double launch_seconds = 3e-6;

// For each GPU, the delays that the kernels now running on ordinary streams cause.
std::array<std::multiset<double>, core::most_gpus> delays;

}  // namespace

void Event::occur() {
  time_ = clock();
  occurred_.wake_all();
}

double Event::wait() {
  if (!time_) occurred_.wait();
  return *time_;
}

Stream& Stream::of(int gpu, int slot, Priority priority) {
  static std::map<std::tuple<int, int, Priority>, Stream> streams;
  return streams.try_emplace({gpu, slot, priority}, gpu, priority).first->second;
}

Stream::Stream(int gpu, Priority priority) : gpu_(gpu), priority_(priority) {
  start_on_gpu(gpu, [this] {
    while (true) {
      while (operations_.empty()) enqueued_.wait();
      operations_.front()();
      operations_.pop_front();
    }
  });
}

void Stream::enqueue(std::function<void()> operation) {
  operations_.push_back(std::move(operation));
  enqueued_.wake_one();
}

void Stream::launch(const Kernel& kernel) {
  enqueue([this, kernel] { run(kernel); });
}

void Stream::wait_for(const EventPointer& event) {
  enqueue([event] { event->wait(); });
}

EventPointer Stream::record() {
  auto event = std::make_shared<Event>();
  enqueue([event] { event->occur(); });
  return event;
}

// A priority does not interrupt running blocks: it only gets the multiprocessors that they leave.
void Stream::run(Kernel kernel) const {
  if (gpu_ + 1 == platform().gpus() && call_seconds() >= platform().throttle_seconds)
    kernel.seconds /= platform().throttle;
  auto& running = delays.at(gpu_);
  const double weight = std::pow(100, static_cast<int>(priority_));
  if (priority_ != Priority::ordinary) {
    pass_time(launch_seconds + (running.empty() ? 0 : *running.rbegin()));
    return occupy_gpu(kernel.seconds, kernel.share, weight);
  }
  pass_time(launch_seconds);
  const auto entry = running.insert(kernel.delay_caused);
  occupy_gpu(kernel.seconds, kernel.share, weight);
  running.erase(entry);
}

}  // namespace basalt::simulation
