// What the planner needs to know of an algorithm. Each defines its traits beside its graph.
#pragma once

#include "codelets/graph/schedule.hpp"
#include "runtime/base/tuning.hpp"

namespace basalt::core {

// A matrix that is to be cut into tiles, and the devices that will work on it.
struct TileRequest {
  Precision precision;
  Index order;  // the larger of its sizes
  Index columns;
  Index rows;          // of the call's tallest matrix
  Index column_bytes;  // of all its matrices together
  Memory memory;
  Index cpus;
  Index gpus;
  Index int8_depth;  // from which INT8 products pay

  [[nodiscard]] bool lies_on_its_gpu() const { return gpus == 1 && memory == Memory::device; }

  // Tiles of this width, in about so many tile rows.
  [[nodiscard]] Tiling cut(Index nb, Index tile_rows) const;
  // The width that gives each core so many steps.
  [[nodiscard]] Index core_width(Index steps_each, Index narrowest = tuning::narrowest_core_tile,
                                 Index widest = tuning::widest_core_tile) const;
  [[nodiscard]] Index gpu_width() const;
  // The same, for an algorithm whose steps cost much beside their products.
  [[nodiscard]] Index gpu_width_for_few_steps() const;
  // This width, or a greater one if INT8 products then pay. Their other costs fall with the depth.
  [[nodiscard]] Index widened(Index nb) const;
};

// A multiple of nb that cuts the rows into about this many tiles.
constexpr Index tile_height(Index rows, Index tile_rows, Index nb) {
  return round_up(ceil_div(rows, tile_rows), nb);
}

Tiling default_tiles(const TileRequest& request);

struct Traits {
  // LAPACK's leading term, in real arithmetic. For a solve, m x n is the size of B.
  double (*flops)(double m, double n) = nullptr;
  Tiling (*tiles)(const TileRequest&) = default_tiles;
  // The columns of its workspace, which has A's rows.
  Index (*workspace_columns)(const Schedule&) = nullptr;

  // If a matrix of so many columns falls into independent parts: the most rows of one.
  Index (*leaf_rows)(Index columns) = nullptr;
  bool is_cubic = true;  // so that a small matrix repays a trip over the bus
  // Up to these orders, it is faster without a graph.
  Index small_on_host = tuning::small_on_host;
  Index small_on_gpu = tuning::small_on_gpu;
  // Up to this order, one core is faster than the GPU that holds the matrix.
  Index core_wins_up_to = 0;
  // Beyond this order, a GPU is faster than one core for a pinned matrix.
  Index gpu_wins_beyond = tuning::small_on_host;
  bool is_rectangular = false;           // so that its flops say more than its order
  bool has_serial_panels = false;        // each of which keeps one core busy
  bool finishes_top_first = false;       // so that rows can leave the GPU early
  bool has_row_tasks = false;            // that take a whole tile row
  bool has_column_tasks = false;         // that take a whole block column, even on a grid
  bool has_independent_columns = false;  // each of which is a problem of its own
};

extern const Traits lu_traits;
extern const Traits lu_inverse_traits;
extern const Traits cholesky_traits;
extern const Traits cholesky_inverse_traits;
// Of one triangular solve, and of any other work that reads the matrix about once.
extern const Traits solve_traits;
extern const Traits batch_traits;
extern const Traits product_traits;
extern const Traits qr_traits;
extern const Traits qr_multiply_traits;
extern const Traits qr_tree_traits;
extern const Traits ldl_traits;

}  // namespace basalt::core
