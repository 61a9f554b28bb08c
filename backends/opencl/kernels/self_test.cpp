#include "backends/opencl/kernels/self_test.hpp"

#include "backends/opencl/buffers.hpp"
#include "codelets/kernels/blocked.hpp"
#include "codelets/kernels/stability.hpp"
#include "runtime/memory/pool.hpp"

namespace basalt::core::opencl {
namespace {

// More rows than a group has work items, and more columns than a panel has.
constexpr Index order = 140;
constexpr Index batch_order = 9;
// Three squares, and then room for the pivots and their moves.
constexpr Index columns = 3 * order + 6;

// The first two squares are well conditioned: a shuffled, and a plain dominant diagonal.
template <class T>
std::vector<T> test_matrices() {
  std::vector<T> entries(order * columns);
  for (Index at = 0; at < 3 * order * order; ++at) {
    const Index i = at % order;
    const Index j = at / order;
    const bool dominates = j < order ? i == j * 37 % order : j % order == i;
    entries[at] = from_real<T>(dominates ? 1 : probe_entry(at) / order / 2);
    if constexpr (is_complex_type<T>) entries[at].im = dominates ? 0 : probe_entry(~at) / order / 2;
  }
  return entries;
}

// Uses every kernel that computes a result. Returns the sizes of the first square's columns.
std::vector<ColumnNorms> exercise(Kernels& kernels, const View& all) {
  const Grid grid{&all.source};
  const auto square = [&](Index k) { return all.column_range(k * order, order).on(&grid); };
  auto* pivots = data<std::int32_t>(all.column_range(3 * order));
  Info info;
  blocked::lu(kernels, square(0), {pivots, reinterpret_cast<RowMove*>(pivots + order), 0, order},
              &info);
  blocked::invert(kernels, upper(square(0)));
  blocked::cholesky(kernels, square(1), &info);
  blocked::lauum(kernels, square(1));

  const View member = all.block(0, 2 * order, batch_order, batch_order);
  SmallInteger outcome = 0;
  if (kernels.solve_together({member, 0, {}, 0, 1, true, true, nullptr, &outcome}) ==
      Solved::none) {
    // A core has no such kernel. This matrix needs no pivoting.
    const TileView a = square(2).block(0, 0, batch_order, batch_order);
    const TileView x = square(2).block(batch_order, 0, batch_order, batch_order);
    blocked::lu(kernels, a, {pivots, nullptr, 0, batch_order}, &info);
    blocked::invert(kernels, upper(a));
    blocked::copy(kernels, a, x);
    blocked::fill(kernels, a, Band::strictly_lower(), 0);
    blocked::solve(kernels, lower(x, Diag::unit).transpose(), a.transpose());
  }
  kernels.clear(all.block(batch_order, 2 * order, batch_order, batch_order), {});
  std::vector<ColumnNorms> sizes(order);
  kernels.measure_columns(all.column_range(0, order), {}, sizes.data());
  kernels.finish();
  return sizes;
}

}  // namespace

bool passes_self_test(Kernels& kernels, Device gpu, Precision precision) {
  return with_scalar(precision, [&]<class T>(T /*zero*/) {
    std::vector<T> expected = test_matrices<T>();
    std::vector<T> found(expected.size());
    const auto view = [](void* first) { return packed(first, order, columns, sizeof(T)); };
    const Block memory = pooled_block(gpu, bytes_in(view(nullptr)));
    copy_and_wait(view(expected.data()), view(memory.get()));
    const auto found_sizes = exercise(kernels, view(memory.get()));
    copy_and_wait(view(memory.get()), view(found.data()));
    const auto expected_sizes = exercise(*cpu_kernels(precision), view(expected.data()));

    const double tolerance = 1000 * StabilityRules::of(is_single(precision)).epsilon;
    bool agrees = true;
    for (Index at = 0; at < 3 * order * order; ++at)
      agrees = agrees && magnitude(found[at] + -expected[at]) <= tolerance;
    for (Index j = 0; j < order; ++j) {
      agrees = agrees && std::fabs(found_sizes[j].sum - expected_sizes[j].sum) <= tolerance &&
               std::fabs(found_sizes[j].largest - expected_sizes[j].largest) <= tolerance;
    }
    return agrees;
  });
}

}  // namespace basalt::core::opencl
