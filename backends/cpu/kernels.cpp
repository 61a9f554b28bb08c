// The kernels of one core: OpenBLAS, and our own leaves.
#include "codelets/kernels/kernels.hpp"
#include "backends/cpu/blas.hpp"
#include "backends/cpu/norms.hpp"
#include "backends/cpu/packed_triangles.hpp"
#include "backends/cpu/pivoting.hpp"
#include "backends/cpu/reflectors.hpp"
#include "backends/cpu/small_triangles.hpp"
#include "codelets/kernels/blas_form.hpp"

namespace basalt::core {
namespace cpu {
namespace {

// Visits the band column by column, as `shape` lies in memory.
template <class Visit>
void for_each_entry(const View& shape, Band band, Visit visit) {
  const View stored = shape.stored();
  if (shape.transposed) band = band.transpose();
  for (Index j = 0; j < stored.cols; ++j) {
    const Index end = band.end_row(j, stored.rows);
    for (Index i = band.first_row(j); i < end; ++i) visit(i, j);
  }
}

template <class T>
class CpuKernels final : public Kernels {
 public:
  using Kernels::Kernels;

  void multiply_add(Sign sign, const View& left, const View& right, const View& result) override {
    const Product product = Product::of(left, right, result);
    const auto& [a, b, c] = product;
    const T alpha = scalar(sign);
    const T one = scalar(Sign::plus);
    const char op_a = letter(a);
    const int lda = leading_dimension(a);
    // The complex gemv of OpenBLAS 0.3.21 reads past the end of its vector.
    if (product.is_matrix_vector() && !is_complex_type<T>) {
      const int m = narrow(a.stored().rows);
      const int n = narrow(a.stored().cols);
      const int step = narrow(row_step(b));
      const int unit = 1;
      blas<T>.gemv(&op_a, &m, &n, &alpha, data(a), &lda, data(b), &step, &one, data(c), &unit, 1);
      return;
    }
    // OpenBLAS's small float kernels for AVX-512 reach up to 16 columns of C by 32-bit offsets.
    if (std::is_same_v<T, float> && c.cols > 1 && c.source.ld > (Index{1} << 31) / 16) {
      for (Index j = 0; j < c.cols; ++j)
        multiply_add(sign, a, b.column_range(j, 1), c.column_range(j, 1));
      return;
    }
    const char op_b = letter(b);
    const int m = narrow(c.rows);
    const int n = narrow(c.cols);
    const int k = narrow(a.cols);
    const int ldb = leading_dimension(b);
    const int ldc = leading_dimension(c);
    blas<T>.gemm(&op_a, &op_b, &m, &n, &k, &alpha, data(a), &lda, data(b), &ldb, &one, data(c),
                 &ldc, 1, 1);
  }

  void rank_update(Sign sign, const View& a, const View& c) override {
    const RankUpdate form = RankUpdate::of(a, c, is_complex_type<T>);
    const auto uplo = static_cast<char>(form.uplo);
    const auto op = static_cast<char>(form.op);
    const Real<T> alpha = real_part(scalar(sign));
    const Real<T> one = 1;
    const int n = narrow(c.rows);
    const int k = narrow(a.cols);
    const int lda = leading_dimension(a);
    const int ldc = leading_dimension(c);
    blas<T>.herk(&uplo, &op, &n, &k, &alpha, data(a), &lda, &one, data(c), &ldc, 1, 1);
  }

  void subtract_hermitian_product(const View& a, const View& b, const View& c) override {
    const auto uplo = static_cast<char>(stored_triangle(a, is_complex_type<T>));
    const T alpha = scalar(Sign::minus);
    const T one = scalar(Sign::plus);
    const int m = narrow(c.rows);
    const int n = narrow(c.cols);
    const int lda = leading_dimension(a);
    const int ldb = leading_dimension(b);
    const int ldc = leading_dimension(c);
    blas<T>.hemm("L", &uplo, &m, &n, &alpha, data(a), &lda, data(b), &ldb, &one, data(c), &ldc, 1,
                 1);
  }

  [[nodiscard]] Index leaf_order() const override { return cpu::leaf_order; }

  void solve(const Triangle<View>& t, const View& b) override {
    if (b.cols <= 2) return substitute<T>(t, b);
    cpu::solve<T>(t, b);
  }
  void multiply(Sign sign, const Triangle<View>& t, const View& b) override {
    call_trmm(sign, t, b);
  }
  void invert(const Triangle<View>& t) override { invert_triangle<T>(t); }
  void cholesky(const View& a, Info* info) override { cpu::cholesky<T>(a, *info); }
  void lauum(const View& l) override { cpu::lauum<T>(l); }

  void factor_columns(const TileView& panel, const Swaps& swaps, Info* info) override {
    cpu::factor_columns<T>(panel, swaps, *info);
  }
  [[nodiscard]] Index leaf_width(Index /*rows*/) const override { return cpu::leaf_width; }
  [[nodiscard]] bool swaps_across_panel() const override { return false; }
  void list_moves(const Swaps& swaps) override { cpu::list_moves(swaps); }
  void exchange_rows(const TileView& a, SwapList steps, Direction direction) override {
    cpu::exchange_rows<T>(a, steps, direction);
  }

  void reflect_columns(const TileView& a, const View& tau) override {
    cpu::reflect_columns(precision_, a, tau);
  }
  void factor_with_signs(const View& a) override { cpu::factor_with_signs(precision_, a); }
  [[nodiscard]] Index least_tallness_for_gram() const override { return 8; }

  void copy(const View& from, const View& to, Band band) override {
    const Entries<T> source(to.transposed ? from.transpose() : from);
    const Entries<T> target(to.stored());
    const bool flip = from.conjugated != to.conjugated;
    for_each_entry(to, band, [&](Index i, Index j) {
      target(i, j) = flip ? conjugate(source(i, j)) : source(i, j);
    });
  }
  void fill(const View& a, Band band, int value) override {
    const Entries<T> target(a.stored());
    for_each_entry(a, band, [&](Index i, Index j) { target(i, j) = from_real<T>(value); });
  }

  void scale(const View& a, Complex<double> factor) override {
    const Entries<T> target(a.stored());
    const T seen = as_scalar<T>(a.conjugated ? conjugate(factor) : factor);
    for_each_entry(a, {}, [&](Index i, Index j) { target(i, j) = seen * target(i, j); });
  }

  void mix_rows(const MixOperands<View>& operands, const std::vector<RowMix>& rows) override {
    const Entries<T> from(operands.from);
    const Entries<T> to(operands.to);
    const auto seen = [](const View& view, T x) { return view.conjugated ? conjugate(x) : x; };
    const auto mix = [&](const RowMix& row, Index j) {
      if (!is_in_band(operands.from_band, row.from, j) || !is_in_band(operands.to_band, row.to, j))
        return;
      T sum = as_scalar<T>(row.factor) * seen(operands.from, from(row.from, j));
      if (row.other >= 0)
        sum = sum + as_scalar<T>(row.other_factor) * seen(operands.from, from(row.other, j));
      to(row.to, j) = seen(operands.to, sum);
    };
    // A strip at a time, so that a matrix that lies by rows is read along them too.
    const Index strip = operands.to.transposed     ? operands.to.cols
                        : operands.from.transposed ? 8
                                                   : 1;
    for (Index left = 0; left < operands.to.cols; left += strip) {
      const Index end = std::min(left + strip, operands.to.cols);
      for (const RowMix& row : rows) {
        for (Index j = left; j < end; ++j) mix(row, j);
      }
    }
  }

  void check_finite(const View& a, Info* info) override {
    const Entries<T> entries(a.stored());
    int spoiled = 0;
    for_each_entry(a, {}, [&](Index i, Index j) { spoiled |= is_finite(entries(i, j)) ? 0 : 1; });
    if (spoiled != 0) __atomic_store_n(&info->not_finite, 1, __ATOMIC_RELAXED);
  }
  void reduce_rows(const RowReduction& reduction) override {
    cpu::reduce_rows(precision_, reduction);
  }
  void copy_scaled(const ScaledCopy& copy) override { cpu::copy_scaled(precision_, copy); }
  void measure_columns(const View& a, Band band, ColumnNorms* sizes) override {
    cpu::measure_columns(precision_, a, band, sizes);
  }

  Solved solve_together(const SmallProblems& /*problems*/) override { return Solved::none; }

 private:
  static T scalar(Sign sign) { return from_real<T>(sign == Sign::plus ? 1 : -1); }
  static char letter(const View& view) {
    return static_cast<char>(blas_op(view, is_complex_type<T>));
  }

  static void call_trmm(Sign sign, Triangle<View> t, const View& b) {
    if (b.conjugated) t = t.conjugate();
    if (b.transposed) t = t.transpose();
    const char side = b.transposed ? 'R' : 'L';
    const auto uplo = static_cast<char>(t.matrix.transposed ? opposite(t.uplo) : t.uplo);
    const char op = letter(t.matrix);
    const auto diag = static_cast<char>(t.diag);
    const T alpha = scalar(sign);
    const int m = narrow(b.stored().rows);
    const int n = narrow(b.stored().cols);
    const int lda = leading_dimension(t.matrix);
    const int ldb = leading_dimension(b);
    blas<T>.trmm(&side, &uplo, &op, &diag, &m, &n, &alpha, data(t.matrix), &lda, data(b), &ldb, 1,
                 1, 1, 1);
  }

  BlasTicket ticket_;
};

}  // namespace
}  // namespace cpu

std::unique_ptr<Kernels> cpu_kernels(Precision precision) {
  return with_scalar(precision, [&](auto zero) -> std::unique_ptr<Kernels> {
    return std::make_unique<cpu::CpuKernels<decltype(zero)>>(precision);
  });
}

}  // namespace basalt::core
