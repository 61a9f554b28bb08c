#include "algorithms/batch.hpp"

#include "algorithms/algorithms.hpp"

namespace basalt::core {
namespace {

View shifted(View view, Index entries) {
  view.source.offset += entries * view.source.element_size;
  return view;
}

// Points `matrix` at the first column of `tile`, and returns the stride.
Index relocate(View& matrix, const TileView& tile) {
  if (tile.empty()) return 0;
  const View piece = first_piece(tile);
  matrix.source = rebased(piece).source;
  matrix.source.ld = matrix.rows;
  return piece.source.ld;
}

template <class Submit>
void for_each_slice(const Graph& graph, const SmallProblems& problems, Submit submit) {
  const Index per_task = graph.schedule().tile.nb;
  for (Index task = 0; task * per_task < problems.count; ++task) {
    const SmallProblems some = slice(problems, task * per_task, per_task);
    // Small matrices reach a fraction of the rate of large products.
    const double flops = static_cast<double>(some.count) * flops_each(graph.precision(), some);
    const Cost cost{flops, 8 * graph.bytes(some.a.rows * some.a.cols, some.count),
                    static_cast<double>(some.a.rows)};
    submit(TaskInfo{"batch", cost, {Lane::bulk, -task, task}}, some, task * per_task);
  }
}

// Each column is a whole matrix, and a task takes a few megabytes of them.
Tiling batch_tiles(const TileRequest& request) {
  const Index bytes = request.gpus == 0                  ? tuning::batch_bytes_on_core
                      : request.memory == Memory::device ? tuning::batch_bytes_on_gpu
                                                         : tuning::batch_bytes_from_host;
  // A GPU wants a matrix for each multiprocessor. Only copies gain from several tasks on it.
  const Index least = request.gpus > 0 ? tuning::least_batch_on_gpu : 1;
  const Index tasks = request.gpus == 0 ? 4 * request.cpus
                                        : request.gpus * (request.memory == Memory::device ? 1 : 4);
  const Index nb =
      std::min(std::max(bytes / request.column_bytes, least), ceil_div(request.columns, tasks));
  return {request.rows, std::max(nb, ceil_div(request.columns, tuning::most_tiles))};
}

}  // namespace

const Traits batch_traits{.tiles = batch_tiles, .is_cubic = false, .has_independent_columns = true};

SmallProblems slice(SmallProblems problems, Index first, Index count) {
  problems.a = shifted(problems.a, first * problems.stride_a);
  problems.b = shifted(problems.b, first * problems.stride_b);
  problems.count = std::min(count, problems.count - first);
  if (problems.pivots != nullptr) problems.pivots += first * problems.a.rows;
  problems.info += first;
  return problems;
}

double flops_each(Precision precision, const SmallProblems& problems) {
  const auto n = static_cast<double>(problems.a.rows);
  return flop_weight(precision) * 2 * n * n *
         (problems.invert ? n : n / 3 + static_cast<double>(problems.b.cols));
}

void solve_batch_in_place(Graph& graph, const SmallProblems& problems, BatchBody body) {
  for_each_slice(
      graph, problems, [&](const TaskInfo& info, const SmallProblems& some, Index /*first*/) {
        graph.submit(info, [some, body, precision = graph.precision()](Kernels& kernels) {
          body(kernels, precision, some);
        });
      });
}

void solve_batch_in_tiles(Graph& graph, const SmallProblems& problems, const SubMatrix& a,
                          const SubMatrix& b, BatchBody body) {
  for_each_slice(graph, problems,
                 [&](const TaskInfo& info, const SmallProblems& some, Index first) {
                   const SubMatrix matrices = a.column_range(first, some.count);
                   const SubMatrix right_sides =
                       b.empty() ? a.column_range(first, 0) : b.column_range(first, some.count);
                   graph.submit(
                       info,
                       [some, body, precision = graph.precision()](
                           Kernels& kernels, const TileView& a_tile, const TileView& b_tile) {
                         SmallProblems local = some;
                         local.stride_a = relocate(local.a, a_tile);
                         local.stride_b = relocate(local.b, b_tile);
                         body(kernels, precision, local);
                       },
                       modify(matrices), modify(right_sides));
                   graph.finished_with(matrices);
                   graph.finished_with(right_sides);
                 });
}

}  // namespace basalt::core
