// One call of one routine, in any precision: what the testers and the benchmark run.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "testing/support/buffer.hpp"

namespace basalt::trials {

using support::Index;
using support::Memory;

enum class Routine {
  getrf,
  getrs,
  gesv,
  getri,
  geinv,
  potrf,
  potrs,
  posv,
  potri,
  poinv,
  trtrs,
  trsm,
  gemm,
  geqrf,
  ormqr,
  orgqr,
  gels,
  sysv,
  hesv,
  gesvx,
  posvx,
  gesv_mixed,
  posv_mixed,
  gesv_batched,
  geinv_batched,
  resolve,  // one more solve with kept LU factors
  inertia   // kept LDL^H factors, their inertia, and a solve
};

// A rectangular matrix is factored by QR.
enum class Structure { general, positive_definite, triangular, indefinite, rectangular };

// What a routine does to A, and then with the factors.
enum class Start { matrix, factors };
enum class Finish { factors, solution, inverse, product, basis };

// All but the plain one leave no factors in A.
enum class Method { plain, expert, mixed };

struct Traits {
  Routine routine;
  std::string_view name;
  Structure structure;
  Start start;
  Finish finish;
  bool batched = false;
  Method method = Method::plain;

  [[nodiscard]] bool writes_a() const { return start == Start::matrix || !has_right_sides(); }
  [[nodiscard]] bool has_right_sides() const {
    return finish == Finish::solution || finish == Finish::product;
  }
  [[nodiscard]] bool has_triangle() const {
    return structure != Structure::general && structure != Structure::rectangular;
  }
  [[nodiscard]] bool is_square() const {
    return structure != Structure::rectangular && routine != Routine::getrf &&
           routine != Routine::gemm;
  }
  // Whether Solver::factor must come first.
  [[nodiscard]] bool needs_factoring() const {
    return start == Start::factors && structure != Structure::triangular &&
           routine != Routine::gemm;
  }
  [[nodiscard]] bool has_tester() const {
    return routine != Routine::resolve && routine != Routine::inertia;
  }
};

std::span<const Traits> all_routines();

// The case cannot be run here: it does not fit memory, or a peer lacks the routine.
class Unavailable : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

struct Problem {
  Routine routine = Routine::getrf;
  char precision = 'd';
  Memory memory = Memory::pageable;
  Index m = 0;
  Index n = 0;
  Index nrhs = 0;
  Index batch = 1;
  Index ld = 1;  // of every matrix
  char uplo = 'L';
  char trans = 'N';
  char diag = 'N';

  [[nodiscard]] const Traits& traits() const;
  [[nodiscard]] std::string name() const;  // such as "dgetrf" or "dsgesv"
  [[nodiscard]] bool is_complex() const { return precision == 'c' || precision == 'z'; }
  [[nodiscard]] bool is_single() const { return precision == 's' || precision == 'c'; }
  [[nodiscard]] Index entry_bytes() const { return (is_single() ? 4 : 8) * (is_complex() ? 2 : 1); }
  [[nodiscard]] Index rows_of_b() const;
  [[nodiscard]] Index least_ld() const { return std::max<Index>({m, rows_of_b(), 1}); }
  [[nodiscard]] double eps() const;

  // The leading term of the count of real operations, which every solver is credited with.
  [[nodiscard]] double flops() const;
  // Of all the arrays. A double, so that no size overflows it.
  [[nodiscard]] double bytes() const;

  // The factorization that comes before a routine that starts from factors.
  [[nodiscard]] Problem factorization() const;
};

// Matrices of a batch follow each other with no gap. ipiv, info and tau are in host memory.
struct Arrays {
  void* a = nullptr;
  void* b = nullptr;
  Index* ipiv = nullptr;
  Index* info = nullptr;
  void* tau = nullptr;
  void* c = nullptr;  // gemm's result
};

// The arrays of one member of a batch.
Arrays member(const Problem& problem, const Arrays& arrays, Index k);

// Converts to the pointer type that a routine of any precision wants.
struct AnyPointer {
  void* address;
  template <class T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};

}  // namespace basalt::trials
