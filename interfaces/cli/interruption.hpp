// Ctrl-C, SIGTERM and SIGHUP.
//
// A signal asks the program to stop at its next progress report. One that is blocked (on a pipe,
// say) is ended a second later all the same, or at once by another signal.
#pragma once

#include <exception>
#include <string>

namespace basalt::cli {

class Interrupted : public std::exception {};

void watch_for_interruption();
void throw_if_interrupted();

// Names the file that end_by_interruption removes; "" names none.
void remove_on_interruption(const std::string& path);

// Dies of the signal that arrived, so that a calling shell stops too.
[[noreturn]] void end_by_interruption();

}  // namespace basalt::cli
