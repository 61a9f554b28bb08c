// Seeded test matrices, under MAGMA's names. Each keeps O(n) state, and yields an entry in O(1).
#pragma once

#include <cstdint>
#include <string>

#include "testing/support/matrix_source.hpp"

namespace basalt::support {

struct MatrixRecipe {
  // A kind, then suffixes, such as "rand", "rand_dominant" or "svd_geo_small":
  //   zero, ones, identity, jordan, kronecker, rand, rands, randn, or, with a spectrum (by default
  //   _rand), diag, svd, poev (spd), heev (syev);
  //   spectra: _rand _rands _randn _logrand _arith _geo _cluster0 _cluster1, and the last four
  //   reversed: _rarith _rgeo _rcluster0 _rcluster1;
  //   scales: _ufl _ofl _small _large; and _dominant.
  std::string name = "rand";
  // Of a spectrum other than _rand, _rands and _randn. 0 means 1 / sqrt(eps).
  double condition = 0;
  std::uint64_t seed = 1;
  // Mirrors the lower triangle. With "rand_dominant" the matrix is then positive definite.
  bool hermitian = false;
  // Multiplies every entry.
  double scale = 1;
};

// Throws std::invalid_argument, naming the cause, on a bad recipe.
template <class T>
MatrixSource<T> generator(const MatrixRecipe& recipe, Index rows, Index columns);

template <class T>
Matrix<T> generate(const MatrixRecipe& recipe, Index rows, Index columns) {
  return generator<T>(recipe, rows, columns).matrix();
}

}  // namespace basalt::support
