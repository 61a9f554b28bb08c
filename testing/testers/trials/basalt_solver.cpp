#include <fmt/core.h>

#include <algorithm>

#include "testing/testers/trials/solver.hpp"

#define BASALT_CALL_PAIR(real, complex, ...)                                   \
  (p.precision == 's'   ? basalt_s##real##_ex(__VA_ARGS__, options, report)    \
   : p.precision == 'd' ? basalt_d##real##_ex(__VA_ARGS__, options, report)    \
   : p.precision == 'c' ? basalt_c##complex##_ex(__VA_ARGS__, options, report) \
                        : basalt_z##complex##_ex(__VA_ARGS__, options, report))
#define BASALT_CALL(name, ...) BASALT_CALL_PAIR(name, name, __VA_ARGS__)

namespace basalt::trials {
namespace {

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

void require_success(Index result) {
  if (result != 0) throw Error(result, fmt::format("{} (info {})", basalt_last_error(), result));
}

basalt_matrix described(const Problem& p, void* data, Index columns) {
  return {
      data, p.m, columns, p.ld, static_cast<basalt_precision>(p.precision), BASALT_COLUMN_MAJOR};
}

Index solve_expert(const Problem& p, const Arrays& arrays, const basalt_options* options,
                   basalt_report* report) {
  const basalt_matrix a = described(p, arrays.a, p.n);
  const basalt_matrix b = described(p, arrays.b, p.nrhs);
  const auto structure = static_cast<basalt_structure>(p.routine == Routine::gesvx ? 'G' : p.uplo);
  return basalt_solve_expert(structure, p.trans, &a, &b, options, report);
}

// X takes B's place.
Index solve_mixed(const Problem& p, const Arrays& arrays, const basalt_options* options,
                  basalt_report* report) {
  if (p.is_single()) throw Unavailable("a mixed-precision solve is in d or z");
  const AnyPointer a{arrays.a};
  const AnyPointer b{arrays.b};
  Index iter = 0;
  const auto by_lu = [&](auto routine) {
    return routine(p.n, p.nrhs, a, p.ld, arrays.ipiv, b, p.ld, b, p.ld, &iter, options, report);
  };
  const auto by_cholesky = [&](auto routine) {
    return routine(p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld, b, p.ld, &iter, options, report);
  };
  if (p.routine == Routine::gesv_mixed)
    return p.is_complex() ? by_lu(basalt_zcgesv_ex) : by_lu(basalt_dsgesv_ex);
  return p.is_complex() ? by_cholesky(basalt_zcposv_ex) : by_cholesky(basalt_dsposv_ex);
}

// A real factor, as a routine of any precision takes it.
class Factor {
 public:
  Factor(const Problem& p, float value)
      : single_{value, 0}, double_{value, 0}, is_single_(p.is_single()) {}
  operator float() const { return single_[0]; }
  operator double() const { return double_[0]; }
  operator const void*() const {
    return is_single_ ? static_cast<const void*>(&single_) : &double_;
  }

 private:
  std::array<float, 2> single_;
  std::array<double, 2> double_;
  bool is_single_;
};

Index solve_with_inertia(const Problem& p, const Arrays& arrays, const basalt_options* options,
                         basalt_report* report) {
  const basalt_matrix a = described(p, arrays.a, p.n);
  const basalt_matrix b = described(p, arrays.b, p.nrhs);
  basalt_factors* factors = nullptr;
  require_success(basalt_factorize(p.uplo == 'L' ? BASALT_HERMITIAN_LOWER : BASALT_HERMITIAN_UPPER,
                                   &a, &factors, options, report));
  const Handle<basalt_factors> kept(factors, basalt_factors_destroy);
  std::array<Index, 3> counts{};
  require_success(basalt_factors_inertia(factors, counts.data()));
  return basalt_factors_solve(factors, 'N', &b, options, nullptr);
}

class BasaltSolver : public Solver {
 public:
  BasaltSolver(const Problem& problem, const Settings& settings, Report& report)
      : problem_(problem), report_(&report) {
    for (const auto& [name, value] : settings) {
      require_success(basalt_options_set(options_.get(), name.c_str(), value.c_str()));
    }
  }

  void factor(const Arrays& arrays) override {
    if (problem_.routine != Routine::resolve) {
      return require_success(call(problem_.factorization(), arrays, nullptr));
    }
    const basalt_matrix a = described(problem_, arrays.a, problem_.n);
    basalt_factors* factors = nullptr;
    require_success(basalt_factorize(BASALT_GENERAL, &a, &factors, options_.get(), nullptr));
    factors_.reset(factors);
  }

  double run(const Arrays& arrays) override {
    const Handle<basalt_report> filled(
        report_ != nullptr ? detail::created(basalt_report_create()) : nullptr,
        basalt_report_destroy);
    const Stopwatch watch;
    const Index result = call(problem_, arrays, filled.get());
    const double seconds = watch.seconds();
    if (filled) {
      *report_ = detail::read_report(filled.get());
      const auto stats = report_->settings.find("stats");
      if (stats == report_->settings.end() || stats->second != "1") report_ = nullptr;
    }
    // A matrix that is singular to working precision has a result, whose residual is then checked.
    const auto has_failed = [&](Index info) {
      return info != 0 && info != std::min(problem_.m, problem_.n) + 1;
    };
    if (problem_.traits().batched && result > 0) {
      const Index* first = arrays.info;
      const Index* end = first + problem_.batch;
      if (const Index* bad = std::find_if(first, end, has_failed); bad != end) {
        throw Error(result, fmt::format("{} matrices are singular, unstable or not finite; the "
                                        "first is number {}",
                                        std::count_if(bad, end, has_failed), bad - first + 1));
      }
    } else if (has_failed(result)) {
      require_success(result);
    }
    return seconds;
  }

 private:
  Index call(const Problem& p, const Arrays& arrays, basalt_report* report) const {
    const basalt_options* options = options_.get();
    const AnyPointer a{arrays.a};
    const AnyPointer b{arrays.b};
    const AnyPointer tau{arrays.tau};
    const Index k = std::min(p.m, p.n);
    switch (p.routine) {
      case Routine::getrf:
        return BASALT_CALL(getrf, p.m, p.n, a, p.ld, arrays.ipiv);
      case Routine::getrs:
        return BASALT_CALL(getrs, p.trans, p.n, p.nrhs, a, p.ld, arrays.ipiv, b, p.ld);
      case Routine::gesv:
        return BASALT_CALL(gesv, p.n, p.nrhs, a, p.ld, arrays.ipiv, b, p.ld);
      case Routine::getri:
        return BASALT_CALL(getri, p.n, a, p.ld, arrays.ipiv);
      case Routine::geinv:
        return BASALT_CALL(geinv, p.n, a, p.ld);
      case Routine::potrf:
        return BASALT_CALL(potrf, p.uplo, p.n, a, p.ld);
      case Routine::potrs:
        return BASALT_CALL(potrs, p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::posv:
        return BASALT_CALL(posv, p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::potri:
        return BASALT_CALL(potri, p.uplo, p.n, a, p.ld);
      case Routine::poinv:
        return BASALT_CALL(poinv, p.uplo, p.n, a, p.ld);
      case Routine::trtrs:
        return BASALT_CALL(trtrs, p.uplo, p.trans, p.diag, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::trsm:
        return BASALT_CALL(trsm, 'L', p.uplo, p.trans, p.diag, p.n, p.nrhs, Factor(p, 1), a, p.ld,
                           b, p.ld);
      case Routine::gemm:
        return BASALT_CALL(gemm, 'N', 'N', p.m, p.nrhs, p.n, Factor(p, 1), a, p.ld, b, p.ld,
                           Factor(p, 0), AnyPointer{arrays.c}, p.ld);
      case Routine::geqrf:
        return BASALT_CALL(geqrf, p.m, p.n, a, p.ld, tau);
      case Routine::ormqr:
        return BASALT_CALL_PAIR(ormqr, unmqr, 'L', 'N', p.m, p.nrhs, k, a, p.ld, tau, b, p.ld);
      case Routine::orgqr:
        return BASALT_CALL_PAIR(orgqr, ungqr, p.m, p.n, k, a, p.ld, tau);
      case Routine::gels:
        return BASALT_CALL(gels, 'N', p.m, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::sysv:
        return BASALT_CALL(sysv, p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::hesv:
        return BASALT_CALL(hesv, p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
      case Routine::inertia:
        return solve_with_inertia(p, arrays, options, report);
      case Routine::gesvx:
      case Routine::posvx:
        return solve_expert(p, arrays, options, report);
      case Routine::gesv_mixed:
      case Routine::posv_mixed:
        return solve_mixed(p, arrays, options, report);
      case Routine::gesv_batched:
        return BASALT_CALL(gesv_batched, p.n, p.nrhs, a, p.ld, p.ld * p.n, arrays.ipiv, b, p.ld,
                           p.ld * p.nrhs, arrays.info, p.batch);
      case Routine::geinv_batched:
        return BASALT_CALL(geinv_batched, p.n, a, p.ld, p.ld * p.n, arrays.info, p.batch);
      case Routine::resolve:
        break;
    }
    const basalt_matrix right_side = described(p, arrays.b, p.nrhs);
    return basalt_factors_solve(factors_.get(), p.trans, &right_side, options, report);
  }

  Problem problem_;
  Report* report_;
  Handle<basalt_options> options_{detail::created(basalt_options_create()), basalt_options_destroy};
  Handle<basalt_factors> factors_{nullptr,
                                  [](basalt_factors* kept) { basalt_factors_destroy(kept); }};
};

}  // namespace

Options options_from(const Settings& settings) {
  Options options;
  for (const auto& [name, value] : settings) options.set(name, value);
  return options;
}

std::unique_ptr<Solver> basalt_solver(const Problem& problem, const Settings& settings,
                                      Report& report) {
  return std::make_unique<BasaltSolver>(problem, settings, report);
}

}  // namespace basalt::trials
