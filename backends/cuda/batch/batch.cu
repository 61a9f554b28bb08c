// gesv and geinv of many small matrices, a team for each.
#include <algorithm>

#include "backends/cuda/batch/small_matrix.cuh"
#include "backends/cuda/batch/stability.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int threads_for_tiny = 128;  // whose teams are parts of warps

template <class T>
struct BatchArguments {
  Entries<T> a;
  Index stride_a;
  Entries<T> b;
  Index stride_b;
  int order;
  int team_size;
  int team_bytes;  // of shared memory
  Index right_sides;
  Index count;
  bool invert;
  bool tests_condition;
  SmallInteger* pivots;
  SmallInteger* info;
};

// A tiny matrix is worked on in shared memory. A team that is a part of a warp cannot go its own
// way, so it leaves its problem untouched and returns false unless all is plainly well.
template <class T, int width>
__device__ __forceinline__ bool solve_one(const BatchArguments<T>& in, Index problem, Team team,
                                          char* memory) {
  using Workspace = SmallWorkspace<T, width>;
  const int n = in.order;
  const bool is_real = problem < in.count;
  const bool is_tiny = in.team_size < warp_size;
  const bool is_alone = team.size >= warp_size;
  problem = min(problem, in.count - 1);
  const Entries<T> home{in.a.first + problem * in.stride_a, 1, in.a.column_step};
  const SmallMatrix<T, width> a{
      team, is_tiny ? reinterpret_cast<T*>(memory + Workspace::bytes(in.team_size)) : home.first,
      is_tiny ? n : home.column_step, n, Workspace::at(memory, in.team_size)};
  const auto copy = [&](const Entries<T>& from, const Entries<T>& to) {
    for (int left = 0; left < n && is_tiny && a.has_row(); left += width) {
      Slice<T, width> own;
      own.load(from, a.row(), left, n);
      own.store(to, a.row(), left, n);
    }
  };
  copy(home, a.all());
  team.meet();

  SmallStabilityTest<SmallMatrix<T, width>> test(a, in.tests_condition);
  const Info found = a.factor();
  const bool is_sound = found.not_finite == 0 && found.bad_pivot == 0;
  const Index verdict = is_sound || !is_alone ? test.judge(is_alone) : 0;
  const bool stores = is_real && (is_alone || (is_sound && verdict == 0));

  bool finite = found.not_finite == 0;
  if (found.bad_pivot == 0 || !is_alone) {
    if (in.invert) finite = a.invert() && finite;
    const Entries<T> b{in.b.first + problem * in.stride_b, 1, in.b.column_step};
    for (Index left = 0; left < in.right_sides;) {
      const bool is_wide = in.right_sides - left > 2;
      finite &= is_wide ? a.template solve<width>(b, left, in.right_sides, stores)
                        : a.template solve<1>(b, left, in.right_sides, stores);
      left += is_wide ? width : 1;
    }
  }
  const bool is_spoiled = team.anyone(!finite);
  if (!stores) return !is_real;

  copy(a.all(), home);
  if (in.pivots != nullptr && a.has_row())
    in.pivots[problem * n + a.row()] = static_cast<SmallInteger>(a.shared.pivots[a.row()] + 1);
  const Index info = found.bad_pivot != 0 ? found.bad_pivot
                     : is_spoiled         ? Index{BASALT_ERROR_NOT_FINITE}
                                          : verdict;
  if (info != 0 && team.me() == 0) in.info[problem] = static_cast<SmallInteger>(info);
  return true;
}

template <class T, int width>
__global__ void __launch_bounds__(Kernels::largest_order_on_cuda)
    batch_kernel(const BatchArguments<T> in) {
  auto* scratch = reinterpret_cast<Candidate*>(cuda::shared_memory());
  const Index first = Index{block_index()} * (thread_count() / in.team_size);
  Team team{in.team_size, scratch};
  int thread = thread_index();  // one of those whose problem is next
  // After the first round, the whole warp takes each problem that is left.
  for (unsigned left = 0;;) {
    const int number = thread / in.team_size;
    const bool is_done = solve_one<T, width>(
        in, first + number, team,
        reinterpret_cast<char*>(scratch + warp_size) + static_cast<Index>(number) * in.team_bytes);
    if (team.is_block()) return;
    left = (left & (left - 1)) | __ballot_sync(~0U, !is_done && team.me() == 0);
    if (left == 0) return;
    team.size = warp_size;
    thread = warp_index() * warp_size + __ffs(static_cast<int>(left)) - 1;
  }
}

template <class T, int width>
void start(const Target& target, const SmallProblems& problems) {
  const auto n = static_cast<int>(problems.a.rows);
  int team = 2;
  while (team < n) team += std::min(team, warp_size);
  const bool is_tiny = team < warp_size;
  const Index threads = is_tiny ? threads_for_tiny : team;
  const auto team_bytes = static_cast<int>(round_up(
      SmallWorkspace<T, width>::bytes(team) + (is_tiny ? n * n * Index{sizeof(T)} : 0), 16));
  launch(
      target, "the batch kernel", batch_kernel<T, width>,
      {ceil_div(problems.count, threads / team), threads,
       warp_size * sizeof(Candidate) + threads / team * team_bytes + sizeof(Slice<T, width>)},
      {Entries<T>::of(problems.a), problems.stride_a, Entries<T>::of(problems.b), problems.stride_b,
       n, team, team_bytes, problems.invert ? 0 : problems.b.cols, problems.count, problems.invert,
       problems.tests_condition, problems.pivots, problems.info});
}

}  // namespace

void solve_batch(const Target& target, const SmallProblems& problems) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    // A full block leaves each thread 64 registers.
    problems.a.rows <= 4 ? start<T, 4>(target, problems)
                         : start<T, sizeof(T) <= 8 ? 16 : 8>(target, problems);
  });
}

}  // namespace basalt::core::gpu
