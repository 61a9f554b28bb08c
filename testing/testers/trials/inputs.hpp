// Where a problem's matrices come from, and how its results are read.
#pragma once

#include <memory>
#include <string>

#include "testing/support/generators.hpp"
#include "testing/testers/trials/problem.hpp"

namespace basalt::trials {

using support::Operand;

enum class Which { a, b, c };

// k numbers the members of a batch.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // How many of a matrix's columns lie in this process's array.
  [[nodiscard]] virtual Index held_columns(Index columns) const { return columns; }

  virtual void fill(Which which, Index k, Memory memory, void* data, Index ld) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Operand> original(Which which, Index k) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Operand> stored(Which which, Memory memory,
                                                        const void* data, Index ld) const = 0;

  // Whether A's entries are all far from underflow and overflow. cuSOLVER can hang on others.
  [[nodiscard]] virtual bool is_tame() const = 0;
};

// The matrix that suits the routine when the user names none.
support::MatrixRecipe default_recipe(const Problem& problem);

// B is always "rand".
std::unique_ptr<Inputs> generated_inputs(const Problem& problem,
                                         const support::MatrixRecipe& recipe);

// `entries` is a column-major m x n array of the problem's precision, in host memory.
std::unique_ptr<Inputs> given_inputs(const Problem& problem, const std::shared_ptr<void>& entries);

}  // namespace basalt::trials
