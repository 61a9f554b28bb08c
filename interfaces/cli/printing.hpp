// What the program tells its user.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "basalt/options.hpp"

namespace basalt::cli {

// Such as "1.5 GiB".
std::string in_bytes(double bytes);

// One line of a summary, with the values in a column.
void print_field(std::FILE* to, std::string_view label, std::string_view value);
void print_warning(std::string_view warning);

// The devices, time and rate of a call.
void print_run(std::FILE* to, const Report& report);
// Of Basalt and of all that it uses.
void print_versions();
// The devices that a query found, and then with its settings.
void print_devices(const Report& machine);
void print_machine(const Report& machine);

// A step of the run. While it lasts, a terminal shows its name and progress on standard error.
class Stage {
 public:
  explicit Stage(std::string name, bool may_show = true);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  // Throws Interrupted once the user has asked to stop.
  void operator()(double fraction);

 private:
  std::string name_;
  bool is_shown_;
  int percent_ = -1;
};

}  // namespace basalt::cli
