// The devices, and what fits them.
#pragma once

#include <string>

#include "basalt/options.hpp"
#include "testing/testers/trials/problem.hpp"

namespace basalt::trials {

// Prints the version, devices and settings, in lines that start with %.
void print_machine(const Report& report);

// Such as "16 cores + NVIDIA H100".
std::string device_names(const Report& report);

// Throws Unavailable unless so many bytes fit. For a GPU, frees Basalt's cache if that helps.
void require_room(Memory memory, double bytes);

// Takes "pageable", "pinned" or "device".
Memory memory_named(const std::string& name);

}  // namespace basalt::trials
