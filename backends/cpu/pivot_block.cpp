// Bunch and Parlett's factorization of a small symmetric or Hermitian block.
#include <algorithm>
#include <numeric>
#include <utility>

#include "backends/cpu/vectorised.hpp"
#include "codelets/kernels/block_diagonal.hpp"

namespace basalt::core {
namespace {

// Gives the least bound on growth: (1 + sqrt(17)) / 8.
constexpr double least_diagonal_share = 0.6404;

// Subtracts multiples of two columns from a third, and returns the key of its largest entry.
template <class T>
BASALT_VECTORISED std::int64_t update_entries(Index count, T* column, const T* first,
                                              T first_factor, const T* second, T second_factor) {
  std::int64_t most = 0;
  BASALT_NO_OVERLAP
  for (Index i = 0; i < count; ++i) {
    column[i] =
        minus_product(minus_product(column[i], first[i], first_factor), second[i], second_factor);
    most = std::max(most, pivot_key(column[i]));
  }
  return most;
}

template <class T>
class CompletePivoting {
 public:
  CompletePivoting(Symmetry symmetry, Index order, const std::vector<Complex<double>>& b)
      : n_(order),
        a_(b.size()),
        keys_(order),
        result_{std::vector<std::int32_t>(order), {}, {symmetry}} {
    std::iota(result_.order.begin(), result_.order.end(), 0);
    for (Index j = 0; j < n_; ++j) {
      for (Index i = j; i < n_; ++i) {
        at(i, j) = as_scalar<T>(b[i + j * n_]);
        if (i > j) keys_[j] = std::max(keys_[j], pivot_key(at(i, j)));
      }
      settle_diagonal(j);
    }
  }

  PivotBlock factor(double negligible) {
    for (Index k = 0; k < n_ && choose_and_eliminate(k, negligible);) k = result_.d.order();
    result_.l.resize(a_.size());
    for (Index j = 0; j < result_.d.order(); ++j) {
      for (Index i = j + 1; i < n_; ++i) result_.l[i + j * n_] = as_number(at(i, j));
    }
    result_.d.resize(n_);
    return std::move(result_);
  }

 private:
  static BlockDiagonal::Entry as_entry(T x) { return {as_number(x).re, as_number(x).im}; }
  static T from_entry(BlockDiagonal::Entry x) { return as_scalar<T>({x.real(), x.imag()}); }

  T& at(Index i, Index j) { return a_[i + j * n_]; }
  [[nodiscard]] bool is_hermitian() const { return result_.d.symmetry == Symmetry::hermitian; }
  [[nodiscard]] T mirror(T x) const { return is_hermitian() ? conjugate(x) : x; }
  void settle_diagonal(Index j) {
    if (is_hermitian()) at(j, j) = from_real<T>(real_part(at(j, j)));
  }

  bool choose_and_eliminate(Index k, double negligible) {
    Index best = k;
    for (Index j = k; j < n_; ++j)
      best = magnitude(at(j, j)) > magnitude(at(best, best)) ? j : best;
    const Index column = std::max_element(keys_.begin() + k, keys_.end()) - keys_.begin();
    Index row = column + 1;
    while (row < n_ && pivot_key(at(row, column)) != keys_[column]) ++row;
    const double on_diagonal = magnitude(at(best, best));
    const double off_diagonal = row < n_ ? magnitude(at(row, column)) : 0;
    if (std::max(on_diagonal, off_diagonal) <= negligible) return false;

    BlockDiagonal pivot{result_.d.symmetry};
    if (on_diagonal < least_diagonal_share * off_diagonal) {
      exchange(k, column);
      exchange(k + 1, row);
      pivot.push_back(as_entry(at(k, k)), as_entry(std::exchange(at(k + 1, k), T{})));
      pivot.push_back(as_entry(at(k + 1, k + 1)));
    } else {
      exchange(k, best);
      pivot.push_back(as_entry(at(k, k)));
    }
    eliminate(k, pivot);
    result_.d.append(pivot);
    return true;
  }

  // Rows and columns p <= q.
  void exchange(Index p, Index q) {
    if (p == q) return;
    std::swap(result_.order[p], result_.order[q]);
    std::swap(at(p, p), at(q, q));
    at(q, p) = mirror(at(q, p));
    for (Index j = 0; j < p; ++j) std::swap(at(p, j), at(q, j));
    for (Index i = p + 1; i < q; ++i) at(i, p) = mirror(std::exchange(at(q, i), mirror(at(i, p))));
    for (Index i = q + 1; i < n_; ++i) std::swap(at(i, p), at(i, q));
  }

  // From the last row up, so that the rows below each hold their multipliers already.
  void eliminate(Index k, const BlockDiagonal& pivot) {
    const BlockDiagonal inverse = pivot.inverse();
    const Index last = k + pivot.order() - 1;
    const T corner = from_entry(inverse.diagonal[0]);
    const T other_corner = from_entry(inverse.diagonal.back());
    const T below = from_entry(inverse.below[0]);
    for (Index j = n_ - 1; j > last; --j) {
      const T first = at(j, k);
      const T second = last > k ? at(j, last) : T{};
      at(j, last) = first * mirror(below) + second * other_corner;
      at(j, k) = first * corner + second * below;
      at(j, j) = minus_product(minus_product(at(j, j), at(j, k), mirror(first)), at(j, last),
                               mirror(second));
      settle_diagonal(j);
      keys_[j] = update_entries(n_ - j - 1, &at(j, j) + 1, &at(j, k) + 1, mirror(first),
                                &at(j, last) + 1, mirror(second));
    }
  }

  Index n_;
  std::vector<T> a_;
  std::vector<std::int64_t> keys_;  // of each column's largest entry below the diagonal
  PivotBlock result_;
};

}  // namespace

PivotBlock factor_pivot_block(Symmetry symmetry, bool is_complex, Index order,
                              const std::vector<Complex<double>>& b, double negligible) {
  if (is_complex) return CompletePivoting<Complex<double>>(symmetry, order, b).factor(negligible);
  return CompletePivoting<double>(symmetry, order, b).factor(negligible);
}

}  // namespace basalt::core
