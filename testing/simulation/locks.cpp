// StarPU's mutexes and conditions, in place of SimGrid's. Those enter the simulator at every call,
// which is most of a simulation's cost. Actors take turns, so these do only when they must wait.
#include <utility>

#include "testing/simulation/world.hpp"

namespace basalt::simulation {

struct Latch {
  bool held = false;
  WaitingRoom waiting;
};

extern "C" {

Latch* sg_mutex_init() { return new Latch; }
void sg_mutex_destroy(Latch* mutex) { delete mutex; }

void sg_mutex_lock(Latch* mutex) {
  while (std::exchange(mutex->held, true)) mutex->waiting.wait();
}

int sg_mutex_try_lock(Latch* mutex) {
  if (!std::exchange(mutex->held, true)) return 1;
  pass_time(1e-8);  // The caller may be about to try again.
  return 0;
}

void sg_mutex_unlock(Latch* mutex) {
  mutex->held = false;
  mutex->waiting.wake_one();
}

WaitingRoom* sg_cond_init() { return new WaitingRoom; }
void sg_cond_destroy(WaitingRoom* condition) { delete condition; }
void sg_cond_notify_one(WaitingRoom* condition) { condition->wake_one(); }
void sg_cond_notify_all(WaitingRoom* condition) { condition->wake_all(); }

int sg_cond_wait_for(WaitingRoom* condition, Latch* mutex, double timeout) {
  const bool woken = condition->wait(timeout, [&] { sg_mutex_unlock(mutex); });
  sg_mutex_lock(mutex);
  return woken ? 0 : 1;
}

void sg_cond_wait(WaitingRoom* condition, Latch* mutex) {
  condition->wait({}, [&] { sg_mutex_unlock(mutex); });
  sg_mutex_lock(mutex);
}
}

}  // namespace basalt::simulation
