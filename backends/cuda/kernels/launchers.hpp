// Our own CUDA kernels, as the host calls them. Each enqueues its work and throws on failure.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "codelets/kernels/kernels.hpp"
#include "runtime/base/view.hpp"

namespace basalt::core::gpu {

struct Target {
  cudaStream_t stream;
  Precision precision;
  int architecture;  // the major number of the compute capability
  int multiprocessors;
  int shared_bytes;     // the most that a block may ask for
  int largest_cluster;  // in blocks; 1 if there are no clusters
};

// Rows that lie in one array: entry (i, j) is at origin + i * row_step + j * column_step entries,
// with i counted in the whole matrix.
struct Segment {
  std::uintptr_t origin;
  Index row_step;
  Index column_step;
};

// Columns whose rows may lie in several arrays.
struct Strip {
  Segment only;          // when there is no table
  const Segment* table;  // in device memory
  int segment_rows;
  int first_segment;
};

// Copies host entries to device memory in stream order, without using a copy engine.
void write_segments(const Target& target, const Segment* from, Index count, Segment* to);

// Device memory through which the blocks of a kernel send each other messages. Starts as zeros.
struct Mailbox {
  static constexpr std::size_t bytes = std::size_t{160} * 1024;
  unsigned long long* memory;
  std::uint64_t rounds;  // used so far; tells fresh messages from old ones
};

int largest_cluster(const Target& target);

constexpr Index widest_panel_leaf = 128;
Index panel_leaf_width(const Target& target, Index rows);

// Factors the first swaps.count columns of the strip, over `rows` rows from swaps.first. Fills the
// pivots and moves, and leaves every row where it was: exchange_rows must follow.
void factor_leaf(const Target& target, const Strip& strip, Index rows, const Swaps& swaps,
                 Mailbox& mailbox, Info* info);

// At most Swaps::batch swaps each.
void list_moves(const Target& target, const Swaps& swaps);
void exchange_rows(const Target& target, const Strip& strip, const TileView& shape,
                   const std::vector<Swaps>& batches, Direction direction);

// One batch; faster for long rows that lie contiguous in memory.
void exchange_runs(const Target& target, const Strip& strip, Index cols, const Swaps& swaps,
                   Direction direction);

// The orders up to which one launch is faster than a recursion.
Index largest_solve(const Target& target, Index cols);
Index largest_triangle(const Target& target);
void solve_triangle(const Target& target, const Triangle<View>& t, const View& b, Mailbox& mailbox);
void multiply_triangle(const Target& target, Sign sign, const Triangle<View>& t, const View& b,
                       Mailbox& mailbox);
void invert_triangle(const Target& target, const Triangle<View>& t, Mailbox& mailbox);
void cholesky(const Target& target, const View& a, Info* info, Mailbox& mailbox);
void lauum(const Target& target, const View& l, Mailbox& mailbox);
// For one column.
Index vector_solve_order(const Target& target);
// Returns false, having done nothing, if solve_triangle suits the shape better.
bool solve_narrow(const Target& target, const Triangle<View>& t, const View& b, Mailbox& mailbox);

constexpr Index most_reflector_blocks = 64;
constexpr std::size_t reflector_scratch_bytes =
    4 * most_reflector_blocks * Kernels::widest_reflector_leaf * sizeof(Complex<double>);
void reflect_columns(const Target& target, const Strip& strip, const TileView& shape,
                     const View& tau, std::byte* scratch, Mailbox& mailbox);
void factor_with_signs(const Target& target, const View& a);

void copy_entries(const Target& target, const View& from, const View& to, Band band);
void fill_entries(const Target& target, const View& a, Band band, int value);
void scale_entries(const Target& target, const View& a, Complex<double> factor);
// The list lies in pinned memory.
void mix_rows(const Target& target, const MixOperands<View>& operands, const RowMix* rows,
              Index count);
void check_finite(const Target& target, const View& a, Info* info);

void solve_batch(const Target& target, const SmallProblems& problems);

}  // namespace basalt::core::gpu
