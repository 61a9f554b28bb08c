// Basalt: dense solves and inverses on all cores and GPUs. The C++ interface (C++17).
//
// Inline wrappers over basalt.h, which documents each routine. They take matrix views, and throw
// basalt::Error where the C routine returns anything but 0.
#pragma once

#include "accuracy.hpp"
#include "basalt.h"
#include "factors.hpp"
#include "function.hpp"
#include "matrix_view.hpp"
#include "options.hpp"
#include "routines.hpp"
