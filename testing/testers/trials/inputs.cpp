#include "testing/testers/trials/inputs.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "testing/support/parallel.hpp"

namespace basalt::trials {
namespace {

using support::MatrixRecipe;
using support::MatrixSource;

template <class T>
class HostInputs : public Inputs {
 public:
  HostInputs(const Problem& problem, MatrixRecipe recipe, std::shared_ptr<void> entries)
      : problem_(problem),
        recipe_(std::move(recipe)),
        entries_(std::move(entries)),
        first_(entries_ ? in_array(Which::a, Memory::pageable, entries_.get(), problem.m)
                        : support::generator<T>(recipe_, problem.m, problem.n)) {}

  void fill(Which which, Index k, Memory memory, void* data, Index ld) const override {
    source(which, k).write_to(memory, static_cast<T*>(data), ld);
  }

  [[nodiscard]] std::unique_ptr<Operand> original(Which which, Index k) const override {
    return std::make_unique<MatrixSource<T>>(source(which, k));
  }

  [[nodiscard]] std::unique_ptr<Operand> stored(Which which, Memory memory, const void* data,
                                                Index ld) const override {
    return std::make_unique<MatrixSource<T>>(in_array(which, memory, data, ld));
  }

  [[nodiscard]] bool is_tame() const override {
    const double least = std::numeric_limits<support::Real<T>>::min() / std::pow(problem_.eps(), 2);
    const auto is_wild = [least](T entry) {
      const double size = std::abs(std::real(entry)) + std::abs(std::imag(entry));
      return size != 0 && !(size > least && size < 1 / least);
    };
    std::atomic<bool> tame = true;
    support::parallel_for(problem_.n, support::threads_for(problem_.m * problem_.n),
                          [&](Index j, int) {
                            std::vector<T> column(problem_.m);
                            first_.read({0, j, problem_.m, 1}, column.data(), problem_.m);
                            if (std::any_of(column.begin(), column.end(), is_wild)) tame = false;
                          });
    return tame;
  }

 private:
  [[nodiscard]] MatrixSource<T> in_array(Which which, Memory memory, const void* data,
                                         Index ld) const {
    return MatrixSource<T>::stored(memory, which == Which::b ? problem_.rows_of_b() : problem_.m,
                                   which == Which::a ? problem_.n : problem_.nrhs,
                                   static_cast<const T*>(data), ld);
  }

  [[nodiscard]] MatrixSource<T> source(Which which, Index k) const {
    const std::uint64_t seed = recipe_.seed + 2 * k;
    if (which == Which::b) {
      return support::generator<T>({.seed = seed + 1}, problem_.rows_of_b(), problem_.nrhs);
    }
    if (k == 0 || entries_) return first_;
    MatrixRecipe recipe = recipe_;
    recipe.seed = seed;
    return support::generator<T>(recipe, problem_.m, problem_.n);
  }

  Problem problem_;
  MatrixRecipe recipe_;
  std::shared_ptr<void> entries_;
  MatrixSource<T> first_;  // kept, because a spectrum takes O(n^2) to set up
};

std::unique_ptr<Inputs> host_inputs(const Problem& problem, const MatrixRecipe& recipe,
                                    const std::shared_ptr<void>& entries) {
  return support::with_precision(problem.precision, [&]<class T>(T) -> std::unique_ptr<Inputs> {
    return std::make_unique<HostInputs<T>>(problem, recipe, entries);
  });
}

}  // namespace

MatrixRecipe default_recipe(const Problem& problem) {
  const Structure structure = problem.traits().structure;
  MatrixRecipe recipe;
  recipe.hermitian =
      structure == Structure::positive_definite || structure == Structure::indefinite;
  if (problem.traits().has_triangle())
    recipe.name = structure == Structure::indefinite ? "rands" : "rand_dominant";
  // A unit diagonal dominates too, then. Otherwise the solution overflows.
  if (structure == Structure::triangular && problem.diag == 'U') {
    recipe.scale = 1 / static_cast<double>(problem.n + 1);
  }
  return recipe;
}

std::unique_ptr<Inputs> generated_inputs(const Problem& problem, const MatrixRecipe& recipe) {
  return host_inputs(problem, recipe, nullptr);
}

std::unique_ptr<Inputs> given_inputs(const Problem& problem, const std::shared_ptr<void>& entries) {
  return host_inputs(problem, {}, entries);
}

}  // namespace basalt::trials
