#include "codelets/kernels/block_diagonal.hpp"

#include <algorithm>

namespace basalt::core {

void BlockDiagonal::append(const BlockDiagonal& other) {
  diagonal.insert(diagonal.end(), other.diagonal.begin(), other.diagonal.end());
  below.insert(below.end(), other.below.begin(), other.below.end());
}

void BlockDiagonal::resize(Index count) {
  diagonal.resize(count);
  below.resize(count);
}

BlockDiagonal::Entry BlockDiagonal::reduced_determinant(Index first) const {
  if (block_order(first) == 1) return diagonal[first];
  const double size = std::abs(below[first]);
  return diagonal[first] / size * (diagonal[first + 1] / size) -
         below[first] / size * (above(first) / size);
}

BlockDiagonal BlockDiagonal::inverse() const {
  BlockDiagonal result{symmetry};
  for (Index i = 0; i < order(); i += block_order(i)) {
    if (block_order(i) == 1) {
      result.push_back(diagonal[i] != 0.0 ? 1.0 / diagonal[i] : 1.0);
      continue;
    }
    const double size = std::abs(below[i]);
    const Entry factor = 1.0 / (reduced_determinant(i) * size);
    result.push_back(diagonal[i + 1] / size * factor, -below[i] / size * factor);
    result.push_back(diagonal[i] / size * factor);
  }
  return result;
}

BlockDiagonal BlockDiagonal::conjugate() const {
  BlockDiagonal result{symmetry};
  for (Index i = 0; i < order(); ++i) result.push_back(std::conj(diagonal[i]), std::conj(below[i]));
  return result;
}

std::vector<RowMix> BlockDiagonal::as_mix() const {
  const auto plain = [](Entry x) { return Complex<double>{x.real(), x.imag()}; };
  std::vector<RowMix> rows;
  for (std::int32_t i = 0; i < order(); ++i) {
    if (block_order(i) == 2) {
      rows.push_back({i, i, i + 1, plain(diagonal[i]), plain(above(i))});
    } else if (i > 0 && block_order(i - 1) == 2) {
      rows.push_back({i, i, i - 1, plain(diagonal[i]), plain(below[i - 1])});
    } else {
      rows.push_back({i, i, -1, plain(diagonal[i])});
    }
  }
  return rows;
}

double BlockDiagonal::largest_entry() const {
  double most = 0;
  for (Index i = 0; i < order(); ++i)
    most = std::max({most, std::abs(diagonal[i]), std::abs(below[i])});
  return most;
}

Inertia BlockDiagonal::inertia(double tolerance) const {
  Inertia counts;
  const auto count = [&](double eigenvalue) {
    ++(eigenvalue > tolerance    ? counts.positive
       : eigenvalue < -tolerance ? counts.negative
                                 : counts.zero);
  };
  for (Index i = 0; i < order(); i += block_order(i)) {
    const double mean = (diagonal[i].real() + diagonal[i + block_order(i) - 1].real()) / 2;
    const double radius = std::hypot(diagonal[i].real() - mean, std::abs(below[i]));
    count(mean + radius);
    if (block_order(i) == 2) count(mean - radius);
  }
  return counts;
}

}  // namespace basalt::core
