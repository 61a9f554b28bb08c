// QR of a very tall matrix, for least squares. Each leaf of rows is factored on its own, and then
// the stack of their triangles. So a leaf crosses the bus once, and the leaves share the devices.
#include "algorithms/qr/qr.hpp"

namespace basalt::core {
namespace {

// The stack then adds a sixteenth to the work and to the memory, at most.
constexpr Index least_leaf_tallness = 16;

Index tallest_leaf(Index columns) {
  return std::max(least_leaf_tallness * columns, tuning::leaf_entries / columns);
}

Tiling tree_tiles(const TileRequest& request) {
  const Index n = request.columns;
  const Index nb = std::min(qr_traits.tiles(request).nb, n);
  const Index for_cores = std::clamp(request.order / (4 * std::max<Index>(request.cpus, 1)),
                                     least_leaf_tallness * n, tallest_leaf(n));
  return {round_up(request.gpus > 0 ? tallest_leaf(n) : for_cores, nb), nb};
}

// What one leaf needs. Several take turns with it.
struct Workspace {
  Householder q;
  ColumnScratch for_a;
  ColumnScratch for_b;

  Workspace(Graph& graph, const SubMatrix& a, const SubMatrix& b)
      : q(graph, a, a.cols),
        for_a(q.scratch_for_updates(graph)),
        for_b(q.scratch_for(graph, b, graph.schedule().right_side_width)) {}

  void reduce(Graph& graph, const SubMatrix& a, const SubMatrix& b, ColumnNorms* sizes) const {
    qr(graph, q.in(a), a.block(0, 0, 0, 0), for_a, sizes);
    qr_multiply(graph, Op::adjoint, q.in(a), b, for_b);
  }
};

void copy_columns(Graph& graph, const SubMatrix& from, const SubMatrix& to, Band band,
                  Index width) {
  for (Index left = 0; left < from.cols; left += width) {
    copy_band(graph, from.column_range(left, width), modify(to.column_range(left, width)),
              band.from(0, left), {Lane::bulk, 0, left / width});
  }
}

}  // namespace

const Traits qr_tree_traits{
    .flops = [](double m, double n) { return qr_traits.flops(m, n); },
    .tiles = tree_tiles,
    .workspace_columns = [](const Schedule& steps) { return steps.tile.nb; },
    .leaf_rows = tallest_leaf,
    .is_rectangular = true};

void qr_reduce(Graph& graph, const SubMatrix& a, const SubMatrix& b, ColumnNorms* sizes) {
  Workspace(graph, a, b).reduce(graph, a, b, sizes);
}

void qr_tree(Graph& graph, const SubMatrix& a, const SubMatrix& b, ColumnNorms* sizes) {
  const Schedule& schedule = graph.schedule();
  const Index n = a.cols;
  const Index height = round_up(2 * n, schedule.tile.mb);
  // The last leaf also takes any rows that are too few for a triangle.
  const Index leaves = (a.rows - n) / height + 1;
  if (leaves == 1) return qr_reduce(graph, a, b, sizes);

  const Index nb = schedule.tile.nb;
  const Index width = schedule.right_side_width;
  const SubMatrix triangles = graph.workspace(leaves * n, n, schedule.tile, a.transposed);
  const SubMatrix tops = graph.workspace(leaves * n, b.cols, {schedule.tile.mb, width}, false);
  for (const SubMatrix& stack : {triangles, tops})
    set_entries(graph, overwrite(stack), unbounded, {Lane::urgent});

  std::vector<Workspace> workspaces;
  for (Index i = 0; i < leaves; ++i) {
    const Index rows = i + 1 < leaves ? height : unbounded;
    const SubMatrix leaf = a.row_range(i * height, rows);
    const SubMatrix sides = b.row_range(i * height, rows);
    if (i < schedule.side_by_side) workspaces.emplace_back(graph, leaf, sides);
    Graph own = graph.with_owner(i);
    workspaces[i % schedule.side_by_side].reduce(own, leaf, sides, nullptr);
    copy_columns(own, leaf.row_range(0, n), triangles.row_range(i * n, n), Band::upper(), nb);
    copy_columns(own, sides.row_range(0, n), tops.row_range(i * n, n), {}, width);
    if (i > 0) graph.finished_with(leaf);
  }

  qr_tree(graph, triangles, tops, sizes);
  copy_columns(graph, triangles.row_range(0, n), a.row_range(0, n), Band::upper(), nb);
  for (Index i = 0; i < leaves; ++i)
    copy_columns(graph, tops.row_range(i * n, n), b.row_range(i * height, n), {}, width);
}

}  // namespace basalt::core
