// Where several processes submit the same graph, this decides which of them runs each task, and
// brings its tiles there. runtime/mpi/ has the one there is; nothing else needs MPI.
#pragma once

#include <span>

#include "runtime/data/tiled_matrix.hpp"

namespace basalt::core {

class Router {
 public:
  virtual ~Router() = default;

  // Returns whether the task is this rank's, and then makes the hint's owner count this rank's
  // columns only.
  virtual bool route(Hint& hint, std::span<const Operand> operands) = 0;
  // Sends the results in the window to their owners, if other ranks have changed them.
  virtual void send_home(const SubMatrix& a) = 0;
  // For a matrix that ends before the graph does, once its tiles are at home.
  virtual void forget(const TiledMatrix& matrix) = 0;
};

}  // namespace basalt::core
