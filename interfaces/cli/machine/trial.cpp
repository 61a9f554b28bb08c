#include "interfaces/cli/machine/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "basalt/routines.hpp"
#include "interfaces/cli/accuracy.hpp"
#include "interfaces/cli/failure.hpp"
#include "interfaces/cli/interruption.hpp"

namespace basalt::cli {
namespace {

using std::int64_t;

// Parts from -1/2 to 1/2, by a hash of the position.
Value entry_at(std::uint64_t row, std::uint64_t column) {
  std::uint64_t bits = (row << 32U | column) + 1;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29U) * 0x9e3779b97f4a7c15U;
  return {static_cast<std::int32_t>(bits >> 32U) * 0x1p-32,
          static_cast<std::int32_t>(bits) * 0x1p-32};
}

// Hermitian, with a dominant diagonal.
Value definite_entry_at(int64_t row, int64_t column, int64_t order) {
  if (row == column) return static_cast<double>(order);
  return row > column ? entry_at(row, column) : std::conj(entry_at(column, row));
}

void generate_columns(const HostMatrix& a, bool is_definite, int64_t first, int64_t end) {
  a.visit([&]<class T>(MatrixView<T> view) {
    const int64_t order = view.rows();
    for (int64_t j = first; j < end; ++j) {
      T* column = &view(0, j);
      for (int64_t i = 0; i < order; ++i) {
        const Value value = is_definite ? definite_entry_at(i, j, order) : entry_at(i, j);
        if constexpr (std::is_floating_point_v<T>) {
          column[i] = static_cast<T>(value.real());
        } else {
          column[i] = T(value);
        }
      }
    }
  });
}

}  // namespace

ElementType element_type(char precision) {
  return {precision == 's' || precision == 'c', precision == 'c' || precision == 'z'};
}

Trial::Trial(const std::string& routine, ElementType type, int64_t order, bool is_pinned)
    : routine_(routine),
      is_definite_(routine.starts_with("po")),
      a_(type, order, order),
      probe_(probe_vector(order)),
      image_(type, order, 1) {
  generate();
  norm_a_ = norm(a_);
  image_.set_column(0, multiply(a_, probe_));
  if (!is_pinned) return;
  detail::check(basalt_pin_memory(a_.c_matrix().data, order * order * type.size()));
  pin_.reset(a_.c_matrix().data);
}

void Trial::generate() {
  throw_if_interrupted();
  const int64_t parts = std::clamp<int64_t>(std::thread::hardware_concurrency(), 1, 16);
  std::vector<std::jthread> threads;
  for (int64_t part = 0; part < parts; ++part) {
    threads.emplace_back([=, this] {
      generate_columns(a_, is_definite_, a_.rows() * part / parts, a_.rows() * (part + 1) / parts);
    });
  }
  holds_a_ = true;
}

void Trial::run(const Options& options, Report& report) {
  if (!holds_a_) generate();
  holds_a_ = false;
  const double residual =
      routine_.ends_with("inv") ? invert(options, report) : solve(options, report);
  if (residual < residual_limit) return;
  throw Failure(ExitCode::inaccurate,
                fmt::format("the residual is {:.3g}, not below {}", residual, residual_limit));
}

double Trial::solve(const Options& options, Report& report) {
  const HostMatrix x = image_.copy();
  std::vector<int64_t> pivots(a_.rows());
  // The solve that checks a factorization is not what is timed, and is never cut short.
  const Options checking = Options(options).progress(nullptr);
  a_.visit([&]<class T>(MatrixView<T> a) {
    if (routine_ == "gesv") {
      gesv(a, pivots.data(), x.view<T>(), options, &report);
    } else if (routine_ == "posv") {
      posv(Uplo::lower, a, x.view<T>(), options, &report);
    } else if (routine_ == "getrf") {
      getrf(a, pivots.data(), options, &report);
      getrs<T>(Op::none, a, pivots.data(), x.view<T>(), checking);
    } else {
      potrf(Uplo::lower, a, options, &report);
      potrs<T>(Uplo::lower, a, x.view<T>(), checking);
    }
  });
  generate();
  return solve_residual(a_, x, image_);
}

double Trial::invert(const Options& options, Report& report) {
  const basalt_matrix a = a_.c_matrix();
  const basalt_structure structure = is_definite_ ? BASALT_POSITIVE_DEFINITE_LOWER : BASALT_GENERAL;
  detail::call(options, &report, [&](auto* settings, auto* filled) {
    return basalt_invert(structure, &a, settings, filled);
  });
  if (is_definite_) a_.mirror_lower_triangle();
  const Norm error = distance(multiply(a_, image_.column(0)), probe_);
  return scaled_residual(error, norm_a_, norm(a_) * norm(probe_), a_);
}

}  // namespace basalt::cli
