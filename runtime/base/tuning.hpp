// Every threshold by which Basalt picks a path, a tile or a device. Unless a comment says
// otherwise, it is where two choices were equally fast on the machine of docs/performance.md.
#pragma once

#include "runtime/base/types.hpp"

namespace basalt::core::tuning {

constexpr Index mebibyte = Index{1} << 20;

// Which executor runs a call, and where. These are orders, unless their names say otherwise.
constexpr Index small_on_host = 500;  // up to which a graph costs more than other cores gain
constexpr Index small_on_gpu = 2048;  // up to which one stream keeps a GPU as busy as a graph does
constexpr double small_work = 8;      // times that order cubed: the most flops of a small call
constexpr double small_batch_work = 0.5;    // the same for a batch on cores, which divides easily
constexpr double batch_member_flops = 2e4;  // that a core could do while it sets up one member
constexpr Index batch_entries_per_member = 1 << 17;  // a larger matrix needs more others beside it
// Cholesky has no pivots for a graph to hide, and a solve with few right-hand sides little to
// share.
constexpr Index small_inverse_on_gpu = 4096, small_cholesky_on_gpu = 8192,
                small_solve_on_gpu = 65536, small_solve_on_host = 1024;
// A pinned matrix crosses the bus whole up to these orders, if its algorithm needs no graph there.
constexpr Index largest_pinned_trip = 4096, largest_pinned_trip_for_solves = 8192;
constexpr Index least_realigned_order =
    8192;  // of a device matrix that is copied to aligned memory
constexpr Index gpu_beats_core_at_solves = 640;  // from pinned memory
constexpr Index core_beats_gpu = 64;             // at pivoting, even with a copy each way
constexpr Index core_beats_gpu_at_lu = 160;
constexpr Index gpu_beats_core_at_lu = 224;          // from pinned memory
constexpr Index gpu_beats_core_at_inverses = 192;    // likewise
constexpr Index largest_order_for_one_core = 1024;   // in a batch; a larger matrix can use them all
constexpr Index most_buffered_bytes = 4 * mebibyte;  // one core copies; a graph has many
constexpr Index least_pinned_bytes = mebibyte;       // below it, copying is faster than pinning
constexpr double long_inline_flops = 4e9;  // a fraction of a second, after which Ctrl-C must work
constexpr Tiling long_inline_tile{1024, 256};

// Tiles, in rows and columns. Wide ones make deep products, which take less energy, and fewer
// steps. Narrow ones spread better, and let work begin sooner on a matrix that is arriving.
constexpr Index most_tiles = 65536;  // StarPU keeps several kilobytes for each
// Under MPI a tile must fit in one message, and the graph in every rank's memory.
constexpr Index widest_dealt_block = 8192, most_dealt_blocks = 2048;
// Up to so many, even small blocks serve as tiles. On a grid, each tile has its own tasks.
constexpr Index few_dealt_blocks = 32, few_blocks_on_grid = 8;
// From so many process rows on, gathering LU's panel would take longer than the rest of its step.
constexpr Index least_rows_for_tournament = 4;
constexpr Index narrowest_core_tile = 64, widest_core_tile = 256, tallest_core_tile = 4096;
constexpr Index narrow_gpu_tile = 256, gpu_tile = 512, wide_gpu_tile = 1024, widest_gpu_tile = 2048;
constexpr Index narrow_tiles_up_to = 3072;        // columns on each GPU but one
constexpr Index wide_tiles_beyond = 12288;        // columns on each GPU
constexpr Index widest_tiles_from = 24576;        // for LU in double on one GPU; twice that for
                                                  // a matrix in host memory
constexpr Index narrowest_out_of_core_tile = 16;  // where GPU memory is short
constexpr Index core_task_rows = 2048;            // OpenBLAS packs both factors of each product
constexpr Index substitution_columns = 4096;      // that a step covers with few right-hand sides
constexpr Index batch_bytes_on_core = mebibyte;   // of matrices in one task
constexpr Index batch_bytes_from_host = 16 * mebibyte, batch_bytes_on_gpu = 256 * mebibyte;
constexpr Index least_batch_on_gpu = 256;  // matrices in one task
constexpr Index least_tree_tallness = 32;  // rows for each column, from which QR uses a tree
constexpr Index leaf_entries = 1 << 24;    // in a leaf of that tree, whose panels have a fixed cost
// Columns of an LDL^H front that the host factors at a time, and the same for a real matrix on a
// GPU.
constexpr Index pivot_window = 64, wide_pivot_window = 128;

// The order of submission.
constexpr Index lookahead = 1;  // block columns that are updated early, for the next panels
constexpr Index most_tasks_in_flight = 8192;  // bounds StarPU's memory
constexpr Index passing_columns = 5;  // out of core: panels on their way in, in use, and going out
constexpr Index largest_group = 24;  // so many updates hide a panel's trip; more crowd out prefetch
// On disk. With narrow tiles, those passing columns take little of the memory.
constexpr Index spilled_columns_in_memory = 32, narrowest_spilled_gpu_tile = 128;
constexpr Index spilled_tile_rows = 16;  // so that a triangle is little more than half the tiles
constexpr double usable_host_memory = 0.75;  // the share of it above which a matrix goes to disk

// What the scheduler expects beside a task's flops, whose rate is measured on each device.
struct Overheads {
  double bandwidth;  // bytes/s, of scattered accesses too
  double step;       // seconds
  double task;
};
constexpr Overheads core_overheads{4e9, 1e-7, 2e-6};
constexpr Overheads gpu_overheads{5e11, 1e-6, 2e-5};
constexpr double least_core_share = 1.0 / 8;    // of the GPUs' rate, to pay for moving tiles
constexpr double longest_core_task = 1.0 / 10;  // of the run, beside GPUs

// Basalt's own policy. These were chosen in the simulator, on the random machines of its survey.
// Cores help from this order on, for each core that the GPUs are worth.
constexpr double order_per_core_of_gpus = 140;
constexpr Index least_shared_tile_rows = 2048;   // a shorter task does not fill a GPU
constexpr double least_gain_without_gpus = 1.1;  // since the model of the bus is rough
constexpr double balance_horizon = 0.5;       // the share of the remaining flops that is balanced
constexpr double least_saved_seconds = 5e-3;  // by a move between GPUs; less may be noise
constexpr double rate_memory = 1.0 / 16;      // the share of the run over which rates are averaged
constexpr double least_slack =
    1.3;  // a slow device's task must be due after so many times its length

// INT8 products. Cards fall into classes by their INT8 operations in the time of a native flop, and
// each class begins in a gap between the cards that are sold, so that noise cannot move one over.
struct Int8Class {
  double from;
  double ratio;
};
constexpr Int8Class int8_classes[] = {{17, 26}, {45, 80}, {150, 400}};
// In INT8 operations, the time to move a byte, and that of a product's launches and its wait. Both
// are from data sheets, on which they differ by a factor of two between cards.
constexpr double int8_operations_per_byte = 400, int8_operations_to_start = 1e11;
constexpr double least_int8_gain = 1.25;  // since that model is rough
// The guard goes on trying the magnitudes of refused blocks if a native product lasts so many
// trials.
constexpr double least_int8_trials_per_product = 20;
constexpr Index deepest_int8_tile = 4096;   // from widest_tiles_from columns on each GPU
constexpr Index int8_columns_per_task = 4;  // each task splits its panel anew
// The workspace of each GPU worker that multiplies. Together they take at most a quarter of the
// call's memory, unless there is enough for everything, and an eighth of the card's. They pass the
// usual size only as far as they stay within a quarter of the matrix.
constexpr Index least_int8_workspace = 64 * mebibyte, usual_int8_workspace = 1024 * mebibyte;
constexpr Index int8_part_of_memory = 4;

// Transfers.
constexpr Index link_test_bytes = 8 * mebibyte;
constexpr Index triangle_strip = 256;  // columns of a triangle that cross the bus as one rectangle
constexpr Index strip_bytes = 8 * mebibyte;     // of factors, on their way to or from a file
constexpr Index exchange_bytes = mebibyte / 2;  // that a rank re-tiles at a time, within its cache
constexpr Index staging_buffers = 32;  // enough to keep a dozen cores copying while the bus is busy
constexpr Index staging_buffer_bytes = 16 * mebibyte;

}  // namespace basalt::core::tuning
