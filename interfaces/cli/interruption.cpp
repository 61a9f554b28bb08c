#include "interfaces/cli/interruption.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <string_view>

namespace basalt::cli {
namespace {

constexpr unsigned grace_seconds = 1;

// Handlers use these, so they are lock-free and never allocate.
std::atomic<int> received_signal = 0;
std::atomic<bool> has_file_to_remove = false;
std::array<char, PATH_MAX> file_to_remove;

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

void on_signal(int signal) {
  if (received_signal.exchange(signal) != 0) end_by_interruption();
  handle(SIGALRM, [](int) { end_by_interruption(); });
  alarm(grace_seconds);
}

}  // namespace

void watch_for_interruption() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    // As under nohup.
    if (inherited.sa_handler != SIG_IGN) handle(signal, on_signal);
  }
  // A write past the limit on file sizes then fails like one to a full disk.
  handle(SIGXFSZ, SIG_IGN);
}

void throw_if_interrupted() {
  if (received_signal != 0) throw Interrupted();
}

void remove_on_interruption(const std::string& path) {
  has_file_to_remove = false;
  file_to_remove[path.copy(file_to_remove.data(), file_to_remove.size() - 1)] = '\0';
  has_file_to_remove = !path.empty();
}

void end_by_interruption() {
  if (has_file_to_remove) unlink(file_to_remove.data());
  if (isatty(STDERR_FILENO) != 0) {
    constexpr std::string_view message = "\nbasalt: interrupted\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  }
  handle(received_signal, SIG_DFL);
  raise(received_signal);
  // A container's first process cannot die of its own signal.
  _exit(128 + received_signal);
}

}  // namespace basalt::cli
