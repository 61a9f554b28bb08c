#include "drivers/mpi/collective.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string_view>

#include <cstring>
#include <numeric>

#include "basalt/basalt_mpi.h"
#include "drivers/mpi/distributed_executor.hpp"
#include "drivers/plan/devices.hpp"
#include "drivers/plan/plan.hpp"
#include "runtime/memory/copy.hpp"
#include "runtime/platform/container.hpp"
#include "runtime/platform/machine.hpp"

namespace basalt::core {
namespace {

constexpr std::size_t most_terms = 24;

std::string difference(const Term& term, Index least, Index greatest) {
  const std::string start = "argument " + std::to_string(term.position) + ", " + term.name;
  if (term.kind == Term::Kind::contents) return start + ", differs between ranks";
  const auto text = [&](Index value) {
    return term.kind == Term::Kind::number ? std::to_string(value)
                                           : std::string{'\'', static_cast<char>(value), '\''};
  };
  return start + ", differs between ranks: it is " + text(least) + " on one and " + text(greatest) +
         " on another";
}

// What a rank could use, were it alone on its machine.
struct Reach {
  cpu_set_t cores;
  int gpus;
  decltype(DeviceInfo::uuid) first_gpu;

  [[nodiscard]] bool shares_cores_with(const Reach& other) const {
    cpu_set_t both;
    CPU_AND(&both, &cores, &other.cores);
    return CPU_COUNT(&both) > 0;
  }
  [[nodiscard]] bool shares_gpus_with(const Reach& other) const {
    return gpus == other.gpus && first_gpu == other.first_gpu;
  }
};

Reach reach_of(const Devices& gpus) {
  Reach reach{{}, static_cast<int>(gpus.size())};
  sched_getaffinity(getpid(), sizeof reach.cores, &reach.cores);
  if (!gpus.empty()) reach.first_gpu = gpus[0].info().uuid;
  return reach;
}

// Ranks that see the same GPUs take an equal run of them each or, if there are too few, share one.
void take_gpus(const Devices& visible, Index turn, Index sharers, Settings& settings) {
  const Index count = std::ssize(visible);
  const Index first = turn * count / sharers;
  const Index run = std::max<Index>(1, (turn + 1) * count / sharers - first);
  const Index taken = std::min<Index>(run, settings.num_gpus.value_or(most_gpus));
  settings.use({visible.begin() + first, visible.begin() + first + taken});
  if (sharers > count && !settings.gpu_memory) {
    const Index memory = visible[first].info().memory;
    settings.gpu_memory = memory * 9 / 10 / ceil_div(sharers, count);
  }
}

// The caller's blocks serve as tiles unless they are too small to be fast, or too large for a
// message. Otherwise it is a multiple of them, so that the tiles fit in the caller's arrays.
Index tile_size(const Problem& problem, const Layout& blocks) {
  const Cluster& cluster = *problem.cluster;
  const View a = problem.a().array.view;
  const Index order = cluster.rows > 1 ? problem.order() : a.stored().cols;
  const Index fast = block_size_for_ranks(order, cluster.rows, cluster.columns, cluster.gpus);
  if (blocks.rows.ranks != cluster.rows)
    return std::max(std::min(fast, ceil_div(a.cols, 4 * cluster.rows * cluster.columns)),
                    ceil_div(order, tuning::most_dealt_blocks));

  const Index block = cluster.rows == 1      ? blocks.cols.block
                      : cluster.columns == 1 ? blocks.rows.block
                                             : std::lcm(blocks.rows.block, blocks.cols.block);
  if (std::min(block, problem.order()) > tuning::widest_dealt_block) return fast;
  // Factors that are only read would have to be copied, which a few vectors do not repay.
  const bool is_light = problem.a().role == Role::input && problem.right_sides() <= block;
  const bool suits =
      4 * block >= (is_light ? 1 : 3) * fast && block * tuning::most_dealt_blocks >= order;
  const Index few = cluster.rows > 1 ? tuning::few_blocks_on_grid : tuning::few_dealt_blocks;
  if (suits || block * few >= order) return block;
  return (2 * fast + block) / (2 * block) * block;
}

}  // namespace

Collective::Collective(Call& call, MPI_Comm comm, int key) : call_(call), comm_(comm, key) {
  call.executor_factory = this;
  comm_.together([&] {
    call.settings();
    // Two calls that wait for each other's workers or memory could block their ranks crosswise.
    struct InUse : Mutex {};
    if (!is_inside_callback()) only_one_ = Lock(immortal<InUse>(), std::try_to_lock);
    if (!only_one_.owns_lock())
      throw Error(BASALT_ERROR_MPI, "another basalt_mpi call is running; make them one at a time");
  });
}

void Collective::require_same(const char* routine, const std::vector<Term>& terms) const {
  std::array<Index, most_terms + 1> least{};
  for (std::size_t i = 0; i < terms.size(); ++i) least.at(i) = terms[i].value;
  least.back() = static_cast<Index>(std::hash<std::string_view>()(routine));
  std::array greatest = least;
  comm_.keep_least(least);
  comm_.keep_greatest(greatest);
  if (least.back() != greatest.back())
    throw Error(-1, "the routine or its precision differs between ranks");
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (least[i] != greatest[i])
      throw Error(-terms[i].position, difference(terms[i], least[i], greatest[i]));
  }
}

Cluster Collective::share_out_devices(bool data_chooses_gpu) {
  Settings settings = call_.settings();
  Choices alone;
  comm_.together([&] {
    Settings every_gpu;
    if (settings.num_gpus == 0) every_gpu.num_gpus = 0;
    every_gpu.gpus = settings.gpus;
    every_gpu.backend = settings.backend;
    choose_devices(every_gpu, {}, alone);
  });
  int place = 0;
  const Reach mine = reach_of(alone.gpus);
  const std::vector<Reach> node = comm_.gather_on_node(mine, place);

  std::array<Index, 2> least{};
  comm_.together([&] {
    const auto same_gpus = [&](const Reach& other) { return mine.shares_gpus_with(other); };
    if (!settings.gpus && !alone.gpus.empty() && !data_chooses_gpu) {
      take_gpus(alone.gpus, std::count_if(node.begin(), node.begin() + place, same_gpus),
                std::count_if(node.begin(), node.end(), same_gpus), settings);
    }
    const auto gpus = static_cast<int>(settings.gpus ? settings.gpus->size() : data_chooses_gpu);
    const Index sharers = std::count_if(node.begin(), node.end(), [&](const Reach& other) {
      return mine.shares_cores_with(other);
    });
    const Index cores = known_host().cores.count / std::max<Index>(sharers, 1);
    settings.spare_cpus = spare_cores(std::min(cores, container_cores() / std::ssize(node)), gpus);
    call_.amend(settings);
    least = {gpus, std::max(computing_cpus(settings, *settings.spare_cpus), 1)};
  });
  comm_.keep_least(least);
  return {1, comm_.size(), comm_.rank(), 1, least[0], least[1]};
}

// These shape the graph, so all ranks take the least.
void Collective::agree_on_settings() {
  Settings settings = call_.settings();
  const Tiling tile = settings.tile.value_or(Tiling{});
  std::array<Index, 5> least{
      tile.mb, tile.nb, settings.rcond ? Index{*settings.rcond} : unbounded,
      settings.lookahead.value_or(tuning::lookahead),
      settings.pivoting ? static_cast<Index>(*settings.pivoting) : unbounded};
  comm_.keep_least(least);
  const auto [mb, nb, rcond, lookahead, pivoting] = least;
  if (mb != unbounded) settings.tile = {mb, std::min(nb, tuning::widest_dealt_block)};
  if (rcond != unbounded) settings.rcond = rcond == 1;
  if (pivoting != unbounded) settings.pivoting = static_cast<Pivoting>(pivoting);
  settings.lookahead = lookahead;
  call_.amend(settings);
}

DenseMatrix Collective::add(const DenseMatrix& whole, const Layout& layout, const View& part) {
  return {whole.precision, whole.view,
          &matrices_.emplace_back(comm_, whole.view, layout, locate(part))};
}

std::unique_ptr<Executor> Collective::make(const Problem& given) {
  restore_layouts();
  Problem problem = given;
  Cluster& cluster =
      problem.cluster.emplace(share_out_devices(!problem.all_of(std::mem_fn(&Argument::on_host))));
  agree_on_settings();
  Settings settings = call_.settings();

  const Layout& blocks = dealt(problem.a().dealt).layout();
  cluster.rows = !problem.traits.has_column_tasks    ? blocks.rows.ranks
                 : problem.a().array.view.transposed ? comm_.size()
                                                     : 1;
  cluster.columns = comm_.size() / cluster.rows;
  Index largest = 0;
  for (const Argument& x : problem.arguments)
    largest = std::max({largest, x.array.view.rows, x.array.view.cols});
  const Index least = ceil_div(problem.a().array.view.cols, tuning::most_dealt_blocks);
  cluster.nb = std::min(
      settings.tile ? std::max(settings.tile->nb, least) : tile_size(problem, blocks), largest);
  const bool is_tall = cluster.rows >= tuning::least_rows_for_tournament;
  settings.pivoting =
      settings.pivoting.value_or(is_tall ? Pivoting::tournament : Pivoting::partial);
  cluster.holds_tournaments = settings.pivoting == Pivoting::tournament;
  call_.amend(settings);

  const Layout tiles{{cluster.nb, cluster.rows}, {cluster.nb, cluster.columns}};
  auto executor = comm_.together([&]() -> std::unique_ptr<Executor> {
    for (const Argument& x : problem.arguments) {
      if (x.is_empty()) continue;
      call_.await_input(x.array.location);
      dealt(x.dealt).prepare(tiles, x.array.view.transposed ? x.band.transpose() : x.band,
                             x.role != Role::input, cluster.cpus);
    }
    return std::make_unique<DistributedExecutor>(call_, problem, comm_);
  });
  for (DealtMatrix& matrix : matrices_) matrix.move_into_tiles();
  return executor;
}

void Collective::restore_layouts() {
  for (DealtMatrix& matrix : matrices_) matrix.move_back();
}

HostArray Collective::gather_diagonal(const DenseMatrix& a) {
  const Index n = std::min(a.view.rows, a.view.cols);
  const Index size = size_of(a.precision);
  const Array& own = a.dealt->own;
  const Layout& layout = dealt(a.dealt).layout();
  const TileIndex place = layout.place_of(comm_.rank());
  HostArray all = comm_.together([&] {
    const Block memory = pageable_block(n * size);
    const View entries = packed(std::memset(memory.get(), 0, n * size), 1, n, size);
    call_.await_input(own.location);
    for (Index i = 0, count = 0; i < n; i += count) {
      count = std::min({n - i, layout.rows.left_with_owner(i), layout.cols.left_with_owner(i)});
      if (layout.rows.owner(i) != place.row || layout.cols.owner(i) != place.col) continue;
      const View square = own.view.block(layout.rows.before(i, place.row),
                                         layout.cols.before(i, place.col), count, count);
      copy_array({diagonal(square), own.location}, {entries.column_range(i, count)});
    }
    return HostArray{memory, entries};
  });
  comm_.merge(data(all.view), n * size);
  return all;
}

Index Collective::fast_block_size(Index order) {
  return block_size_for_ranks(order, 1, comm_.size(), share_out_devices(false).gpus);
}

}  // namespace basalt::core
