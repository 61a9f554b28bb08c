// Threads, processes and the environment.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace basalt::unit {

// Sets an environment variable while it lives, and has the library read it.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  std::string name_;
  std::optional<std::string> previous_;
};

// Calls body(0) to body(count - 1), each on a thread of its own, all starting together.
void run_together(int count, const std::function<void(int)>& body);

// Runs the body in a new copy of this program, which must then exit cleanly. The copy first repeats
// whatever the test did before this call.
void run_in_fresh_process(const std::function<void()>& body);

// The same in a forked child of this process.
void run_in_forked_child(const std::function<void()>& body);

// What the body writes to stdout and stderr.
std::string output_of(const std::function<void()>& body);

// The number on one line of /proc/self/status, such as "Threads".
long process_status(const std::string& field);

long open_files();

// The kernel goes on counting a thread for a moment after it has been joined.
bool threads_fall_to(long count);

}  // namespace basalt::unit
