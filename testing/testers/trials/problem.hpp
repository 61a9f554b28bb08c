// One call of one routine, in any precision: what the testers and the benchmark run.
#pragma once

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
  gesvx,
  posvx,
  gesv_mixed,
  posv_mixed,
  gesv_batched,
  geinv_batched,
  resolve  // one more solve with kept LU factors
};

enum class Structure { general, positive_definite, triangular };

// What a routine does to A, and then with the factors.
enum class Start { matrix, factors };
enum class Finish { factors, solution, inverse };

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

  [[nodiscard]] bool writes_a() const {
    return start == Start::matrix || finish != Finish::solution;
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
  Index ld = 1;  // of A and of B
  char uplo = 'L';
  char trans = 'N';
  char diag = 'N';

  [[nodiscard]] const Traits& traits() const;
  [[nodiscard]] std::string name() const;  // such as "dgetrf" or "dsgesv"
  [[nodiscard]] bool is_complex() const { return precision == 'c' || precision == 'z'; }
  [[nodiscard]] bool is_single() const { return precision == 's' || precision == 'c'; }
  [[nodiscard]] Index entry_bytes() const { return (is_single() ? 4 : 8) * (is_complex() ? 2 : 1); }
  [[nodiscard]] double eps() const;

  // The leading term of the count of real operations, which every solver is credited with.
  [[nodiscard]] double flops() const;
  // Of all the arrays. A double, so that no size overflows it.
  [[nodiscard]] double bytes() const;

  // The getrf or potrf that comes before a routine that starts from factors.
  [[nodiscard]] Problem factorization() const;
};

// Matrices of a batch follow each other with no gap. ipiv and info are in host memory.
struct Arrays {
  void* a = nullptr;
  void* b = nullptr;
  Index* ipiv = nullptr;
  Index* info = nullptr;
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
