// gesv and geinv on many matrices.
#include "algorithms/batch.hpp"

#include <algorithm>
#include <numeric>

#include "drivers/exec/pivot_table.hpp"
#include "drivers/plan/devices.hpp"
#include "drivers/routines/factor_and_solve.hpp"
#include "drivers/routines/routines.hpp"
#include "runtime/memory/mirror.hpp"

namespace basalt::core {
namespace {

// Each matrix as one column.
Array as_columns(const Batch& batch, Index count) {
  const View& first = batch.first.view;
  const Index size = first.source.element_size;
  const Index entries = first.rows * first.cols;
  Strided memory = rebased(first).source;
  memory.ld = count > 1 ? batch.stride : entries;
  return {{memory, 0, 0, entries, count},
          locate(first, (count - 1) * batch.stride * size).location};
}

bool has_no_padding(const View& view) { return view.source.ld == view.rows || view.cols <= 1; }

DenseMatrix member(const Batch& batch, Index k) {
  DenseMatrix matrix = batch.first;
  matrix.view.source.offset += k * batch.stride * matrix.view.source.element_size;
  return matrix;
}

void solve_in_turn(Call& call, const Batch& a, const std::optional<Batch>& b, Index* pivots,
                   Index* info, Index count) {
  const Index n = a.first.view.rows;
  std::vector<Index> unwanted(n);
  std::fill_n(info, count, 0);
  for (Index k = 0; k < count; ++k) {
    call.begin_part(k, count);
    try {
      Index* ipiv = pivots != nullptr ? pivots + k * n : unwanted.data();
      b ? gesv(call, member(a, k), ipiv, member(*b, k), member(*b, k))
        : geinv(call, member(a, k), member(a, k));
    } catch (const Error& error) {
      if (error.code() < 0 && error.code() != BASALT_ERROR_NOT_FINITE &&
          error.code() != BASALT_ERROR_UNSTABLE)
        throw;
      info[k] = error.code();
    }
  }
  call.accuracy() = {};  // It would be the last member's.
}

// One task's share. A GPU takes its problems all at once, and a core takes any that are left as a
// small call would.
void solve_each(Kernels& kernels, Precision precision, const SmallProblems& problems) {
  const Solved solved = kernels.solve_together(problems);
  if (solved == Solved::all) return;
  const Location location = solved == Solved::none ? Location{} : locate(problems.a).location;

  Options options;
  options.settings.inherit = false;
  options.settings.small = unbounded;
  options.settings.rcond = problems.tests_condition;
  Call call("", &options, nullptr);
  const Traits& traits = problems.invert ? lu_inverse_traits : lu_traits;
  const auto executor =
      make_executor(call, {precision, traits, {Argument(Array{problems.a})}, problems.b.cols});
  const Index n = problems.a.rows;
  const PivotTable table(*executor, n);
  const SubMatrix work = problems.invert ? executor->workspace(traits) : SubMatrix{};
  StabilityTest test(call, *executor, executor->argument(0), Structure::general, Purpose::solve);
  Info& info = *executor->graph().info();
  std::vector<Index> pivots(problems.pivots != nullptr ? n : 0);

  for (Index k = 0; k < problems.count; ++k) {
    const SmallProblems one = slice(problems, k, 1);
    if (solved == Solved::most && *one.info != unsolved) continue;
    const MatrixMirror a_here({one.a, location}, host, Access::modify);
    const MatrixMirror b_here({one.b, location}, host, Access::modify);
    Matrix a{a_here.view()};
    Matrix b{b_here.view()};
    info = {};
    test.restart(a.all());
    const Verdict verdict = lu_and_solve(*executor, test, a.all(), table.pivots(), b.all());
    if (one.invert && info.bad_pivot == 0)
      lu_invert(executor->graph(), a.all(), table.pivots(), work);
    if (one.pivots != nullptr) {
      table.export_to(pivots.data());
      std::ranges::copy(pivots, one.pivots);
    }
    *one.info = static_cast<SmallInteger>(result_of(info, verdict, n));
    a_here.write_back();
    b_here.write_back();
  }
}

// Returns how many have failed.
Index solve_in_tasks(Call& call, const Problem& problem, SmallProblems problems, Index* pivots,
                     Index* info) {
  const auto executor = make_executor(call, problem);
  Graph& graph = executor->graph();
  const Index count = problems.count;
  const Index pivot_count = pivots != nullptr ? count * problems.a.rows : 0;
  // GPUs cannot write to the caller's pageable memory.
  problems.info = static_cast<SmallInteger*>(
      executor->notes((count + pivot_count) * Index{sizeof(SmallInteger)}));
  problems.pivots = pivots != nullptr ? problems.info + count : nullptr;
  std::fill_n(problems.info, count, 0);
  if (problem.stays_put) {
    solve_batch_in_place(graph, problems, solve_each);
  } else {
    solve_batch_in_tiles(graph, problems, executor->argument(0), executor->argument(1), solve_each);
  }
  std::fill_n(info, count, 0);  // while the devices work
  executor->finish();
  std::copy_n(problems.pivots, pivot_count, pivots);
  if (std::reduce(problems.info, problems.info + count, SmallInteger{}, std::bit_or<>()) == 0)
    return 0;
  std::copy_n(problems.info, count, info);
  return count - std::count(info, info + count, 0);
}

// Beyond 256, a block for each matrix beats one matrix after another only if there are enough.
bool suits_gpus(const Settings& settings, const Argument& matrices, Index n, Index count) {
  if (n <= Kernels::largest_order_together) return true;
  if (n > Kernels::largest_order_on_cuda || count * tuning::batch_entries_per_member < n * n)
    return false;
  return (matrices.on_host() ? backend_for(settings) : matrices.array.location.device.kind) ==
         BackendKind::cuda;
}

}  // namespace

Index solve_batch(Call& call, const Batch& a, const std::optional<Batch>& b, Index* ipiv,
                  Index* info, Index count) {
  const Precision precision = a.first.precision;
  const Index n = a.first.view.rows;
  const bool tests_condition =
      (!b || !b->first.view.empty()) && call.settings().rcond.value_or(true);
  const SmallProblems problems{a.first.view,      a.stride, b ? b->first.view : View{},
                               b ? b->stride : 0, count,    !b,
                               tests_condition};
  call.begin(a.first.view, problems.b.cols,
             static_cast<double>(count) * flops_each(precision, problems));
  if (n == 0 || count == 0) {
    std::fill_n(info, count, 0);
    return 0;
  }

  const Argument matrices(as_columns(a, count));
  const Argument sides(problems.b.empty() ? Array{} : as_columns(*b, count));
  const bool is_together =
      sides.is_empty() || sides.array.location.device == matrices.array.location.device;
  const bool on_gpus = suits_gpus(call.settings(), matrices, n, count);
  const bool in_tiles = on_gpus && has_no_padding(problems.a) && has_no_padding(problems.b);
  const bool on_cores = matrices.on_host() && n <= tuning::largest_order_for_one_core && count > 1;
  if (in_tiles || (is_together && (on_gpus || on_cores))) {
    try {
      return solve_in_tasks(call, {precision, batch_traits, {matrices, sides}, 0, n, !in_tiles},
                            problems, ipiv, info);
    } catch (...) {
      std::fill_n(info, count, 0);
      throw;
    }
  }
  solve_in_turn(call, a, b, ipiv, info, count);
  return count - std::count(info, info + count, 0);
}

}  // namespace basalt::core
