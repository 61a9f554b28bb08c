#include "testing/bench/fast_inputs.hpp"

#include "testing/bench/gpu_work.hpp"
#include "testing/support/gpu.hpp"

namespace basalt::bench {
namespace {

using support::Memory;
using support::Operand;
using trials::Problem;
using trials::Which;

class GpuOperand : public Operand {
 public:
  GpuOperand(const GpuMatrix& matrix, double eps)
      : Operand(matrix.rows, matrix.columns, eps), matrix_(matrix) {}

  [[nodiscard]] support::Product multiply(support::Part part, bool adjoint,
                                          const support::Vector& x) const override {
    return gpu_multiply(matrix_, part, adjoint, x);
  }

 private:
  GpuMatrix matrix_;
};

// Handles A. The right-hand sides, and arrays in host memory, are left to the cores.
class GpuInputs : public trials::Inputs {
 public:
  GpuInputs(const Problem& problem, const support::MatrixRecipe& recipe)
      : host_(generated_inputs(problem, recipe)),
        eps_(problem.eps()),
        a_{.is_single = problem.is_single(),
           .is_complex = problem.is_complex(),
           .rows = problem.m,
           .columns = problem.n,
           .seed = recipe.seed,
           .centred = recipe.name == "rands",
           .hermitian = recipe.hermitian} {
    if (recipe.name != "rand_dominant") return;
    a_.diagonal = support::with_precision(problem.precision, [&]<class T>(T corner) -> double {
      support::generator<T>(recipe, problem.m, problem.n).read({0, 0, 1, 1}, &corner, 1);
      return std::real(corner);
    });
  }

  void fill(Which which, Index k, Memory memory, void* data, Index ld) const override {
    if (which == Which::a && memory == Memory::device) return gpu_fill(a_, data, ld);
    host_->fill(which, k, memory, data, ld);
  }

  [[nodiscard]] std::unique_ptr<Operand> original(Which which, Index k) const override {
    if (which == Which::b) return host_->original(which, k);
    return std::make_unique<GpuOperand>(a_, eps_);
  }

  [[nodiscard]] std::unique_ptr<Operand> stored(Which which, Memory memory, const void* data,
                                                Index ld) const override {
    if (which != Which::a || memory != Memory::device) {
      return host_->stored(which, memory, data, ld);
    }
    GpuMatrix array = a_;
    array.data = data;
    array.ld = ld;
    return std::make_unique<GpuOperand>(array, eps_);
  }

  [[nodiscard]] bool is_tame() const override { return host_->is_tame(); }

 private:
  std::unique_ptr<trials::Inputs> host_;
  double eps_;
  GpuMatrix a_;
};

}  // namespace

std::unique_ptr<trials::Inputs> fast_inputs(const Problem& problem) {
  const support::MatrixRecipe recipe = default_recipe(problem);
  if (!support::has_gpu() || problem.traits().batched) return generated_inputs(problem, recipe);
  return std::make_unique<GpuInputs>(problem, recipe);
}

}  // namespace basalt::bench
