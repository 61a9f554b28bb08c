#include "testing/testers/trials/problem.hpp"

#include <algorithm>
#include <array>

namespace basalt::trials {
namespace {

constexpr Structure general = Structure::general;
constexpr Structure definite = Structure::positive_definite;
constexpr Structure rectangular = Structure::rectangular;

constexpr std::array<Traits, 27> routines{{
    {Routine::getrf, "getrf", general, Start::matrix, Finish::factors},
    {Routine::getrs, "getrs", general, Start::factors, Finish::solution},
    {Routine::gesv, "gesv", general, Start::matrix, Finish::solution},
    {Routine::getri, "getri", general, Start::factors, Finish::inverse},
    {Routine::geinv, "geinv", general, Start::matrix, Finish::inverse},
    {Routine::potrf, "potrf", definite, Start::matrix, Finish::factors},
    {Routine::potrs, "potrs", definite, Start::factors, Finish::solution},
    {Routine::posv, "posv", definite, Start::matrix, Finish::solution},
    {Routine::potri, "potri", definite, Start::factors, Finish::inverse},
    {Routine::poinv, "poinv", definite, Start::matrix, Finish::inverse},
    {Routine::trtrs, "trtrs", Structure::triangular, Start::factors, Finish::solution},
    {Routine::trsm, "trsm", Structure::triangular, Start::factors, Finish::solution},
    {Routine::gemm, "gemm", general, Start::factors, Finish::product},
    {Routine::geqrf, "geqrf", rectangular, Start::matrix, Finish::factors},
    {Routine::ormqr, "ormqr", rectangular, Start::factors, Finish::product},
    {Routine::orgqr, "orgqr", rectangular, Start::factors, Finish::basis},
    {Routine::gels, "gels", rectangular, Start::matrix, Finish::solution},
    {Routine::sysv, "sysv", Structure::indefinite, Start::matrix, Finish::solution},
    {Routine::hesv, "hesv", Structure::indefinite, Start::matrix, Finish::solution},
    {Routine::inertia, "inertia", Structure::indefinite, Start::matrix, Finish::solution},
    {Routine::gesvx, "gesvx", general, Start::matrix, Finish::solution, false, Method::expert},
    {Routine::posvx, "posvx", definite, Start::matrix, Finish::solution, false, Method::expert},
    {Routine::gesv_mixed, "gesv_mixed", general, Start::matrix, Finish::solution, false,
     Method::mixed},
    {Routine::posv_mixed, "posv_mixed", definite, Start::matrix, Finish::solution, false,
     Method::mixed},
    {Routine::gesv_batched, "gesv_batched", general, Start::matrix, Finish::solution, true},
    {Routine::geinv_batched, "geinv_batched", general, Start::matrix, Finish::inverse, true},
    {Routine::resolve, "resolve", general, Start::factors, Finish::solution},
}};

}  // namespace

std::span<const Traits> all_routines() { return routines; }

const Traits& Problem::traits() const {
  return *std::find_if(routines.begin(), routines.end(),
                       [this](const Traits& traits) { return traits.routine == routine; });
}

Index Problem::rows_of_b() const {
  if (routine == Routine::gemm) return n;
  return routine == Routine::gels ? std::max(m, n) : m;
}

std::string Problem::name() const {
  if (is_complex() && traits().name.starts_with("or"))
    return precision + ("un" + std::string(traits().name.substr(2)));
  if (traits().method != Method::mixed || is_single())
    return precision + std::string(traits().name);
  return (is_complex() ? "zc" : "ds") + std::string(traits().name.substr(0, 4));
}

double Problem::eps() const {
  return is_single() ? support::epsilon<float> : support::epsilon<double>;
}

double Problem::flops() const {
  const Traits& kind = traits();
  const auto narrow = static_cast<double>(std::min(m, n));
  const auto wide = static_cast<double>(std::max(m, n));
  const auto sides = static_cast<double>(nrhs);
  const bool is_qr = kind.structure == rectangular;
  const double factoring = narrow * narrow * (wide - narrow / 3) *
                           (is_qr                 ? 2
                            : kind.has_triangle() ? 0.5
                                                  : 1);
  const double reflecting = 2 * narrow * sides * (2 * static_cast<double>(rows_of_b()) - narrow);
  const double triangles = kind.structure == Structure::triangular || is_qr ? 1 : 2;
  double count = kind.start == Start::matrix || kind.finish == Finish::basis ? factoring : 0;
  if (kind.finish == Finish::inverse) count += 2 * factoring;
  if (kind.finish == Finish::solution) count += triangles * narrow * narrow * sides;
  if (is_qr) count += reflecting;
  if (routine == Routine::gemm) count += 2 * narrow * wide * sides;
  return count * static_cast<double>(batch) * (is_complex() ? 4 : 1);
}

double Problem::bytes() const {
  return static_cast<double>(ld * entry_bytes()) *
         static_cast<double>(n + nrhs * (routine == Routine::gemm ? 2 : 1)) *
         static_cast<double>(batch);
}

Problem Problem::factorization() const {
  Problem first = *this;
  first.routine = traits().structure == general       ? Routine::getrf
                  : traits().structure == rectangular ? Routine::geqrf
                                                      : Routine::potrf;
  return first;
}

Arrays member(const Problem& problem, const Arrays& arrays, Index k) {
  const Index column_bytes = problem.ld * problem.entry_bytes();
  return {static_cast<char*>(arrays.a) + k * problem.n * column_bytes,
          static_cast<char*>(arrays.b) + k * problem.nrhs * column_bytes,
          arrays.ipiv + k * problem.n,
          arrays.info + k,
          arrays.tau,
          arrays.c};
}

}  // namespace basalt::trials
