#include "codelets/codelets.hpp"
#include "codelets/kernels/blocked.hpp"
#include "codelets/ldl/ldl.hpp"

namespace basalt::core {
namespace {

// The BLAS has no product that spares a triangle, so the squares on the diagonal go through
// `spare`.
void subtract_in_trapezoid(Kernels& kernels, const TileView& a, const TileView& b,
                           const TileView& c, const TileView& spare) {
  const Index n = c.cols;
  const TileView square = c.row_range(0, n);
  if (n <= spare.rows) {
    const TileView work = spare.block(0, 0, n, n);
    blocked::fill(kernels, work, Band::strictly_upper(), 0);
    blocked::copy(kernels, square, work, Band::lower());
    blocked::multiply_add(kernels, Sign::minus, a.row_range(0, n), b, work);
    blocked::copy(kernels, work, square, Band::lower());
  } else {
    const Index half = round_up(n / 2, spare.rows);
    subtract_in_trapezoid(kernels, a.row_range(0, n), b.column_range(0, half),
                          square.column_range(0, half), spare);
    subtract_in_trapezoid(kernels, a.row_range(half, n - half), b.column_range(half),
                          square.block(half, half), spare);
  }
  blocked::multiply_add(kernels, Sign::minus, a.row_range(n), b, c.row_range(n));
}

}  // namespace

void update_by_front(Graph& graph, const std::shared_ptr<const BlockDiagonal>& d,
                     const SubMatrix& l, const SubMatrix& c, const SubMatrix& scratch, Hint hint) {
  const Index n = c.cols;
  const Index height = n + graph.schedule().rows_taken_along(c.row_range(n), c.row_range(0, n));
  graph.submit(
      {"update", {graph.flops(2 * height - n, n, l.cols, 1)}, hint},
      [d, n](Kernels& kernels, const TileView& factor, const TileView& result,
             const TileView& work) {
        const TileView scaled = work.block(0, 0, factor.cols, n);
        blocked::mix_rows(kernels, {mirrored(d->symmetry, factor.row_range(0, n)), scaled},
                          d->as_mix());
        kernels.begin_bulk();
        subtract_in_trapezoid(kernels, factor, scaled, result, work.row_range(factor.cols));
      },
      read(l.row_range(0, height)), modify(c.row_range(0, height)), overwrite(scratch));
  multiply_add(graph, Sign::minus, l.row_range(height), scratch.block(0, 0, l.cols, n),
               c.row_range(height), hint);
}

}  // namespace basalt::core
