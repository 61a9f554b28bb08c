// LDL^H with threshold pivoting, right-looking. A step takes its pivots from a front of columns,
// and leaves those that found none to the next. Rows and columns from further off are exchanged
// only when a front lacks pivots, so most steps cost what Cholesky's do.
#include "algorithms/ldl/ldl.hpp"

#include <numeric>

#include "codelets/graph/scratch.hpp"

namespace basalt::core {
namespace {

// Bounds L, and with it the growth. Rook pivoting, which may search the whole matrix, has 2.78.
constexpr double largest_multiplier = 4;
// The bound rises so much after each front with no pivot, so that no matrix can stall the search.
constexpr double relaxation = 1.25;

Index window_for(const Graph& graph) {
  const bool is_wide = graph.uses_gpus() && !is_complex(graph.precision());
  return std::clamp<Index>(graph.schedule().tile.nb, 4,
                           is_wide ? tuning::wide_pivot_window : tuning::pivot_window);
}

class Elimination {
 public:
  Elimination(Graph& graph, Symmetry symmetry, const SubMatrix& a)
      : graph_(graph),
        a_(a),
        nb_(graph.schedule().tile.nb),
        rules_{symmetry, window_for(graph), largest_multiplier},
        narrowest_(std::max(nb_ / 2, rules_.window)),
        widest_(std::max(std::min(nb_ + narrowest_, a.cols), 2 * rules_.window)),
        work_(graph.workspace(a.rows, 3 * widest_, {unbounded, widest_}, false)),
        scratch_(graph, work_, widest_ + std::min(nb_, tuning::gpu_tile), a,
                 nb_ * graph.schedule().columns_per_task),
        pivots_{{symmetry}, std::vector<std::int32_t>(a.rows)} {
    std::iota(pivots_.order.begin(), pivots_.order.end(), 0);
  }

  LdlPivots run() {
    for (Index step = 0; done() < a_.cols; ++step) {
      if (take_step(buffer(step % 2))) continue;
      graph_.wait_for(a_);
      graph_.info()->not_finite = 1;
      return std::move(pivots_);
    }
    sort_finished_rows();
    return std::move(pivots_);
  }

 private:
  // Columns of L, with the order that the rows below them had then.
  struct Finished {
    SubMatrix l;
    std::vector<std::int32_t> order;
  };

  [[nodiscard]] Index done() const { return pivots_.d.order(); }
  [[nodiscard]] SubMatrix buffer(Index i) const { return work_.column_range(i * widest_, widest_); }
  [[nodiscard]] SubMatrix spare() const { return buffer(2); }

  // Updates read the front's copy, so that the next front can have the tiles that the two share.
  bool take_step(const SubMatrix& buffer) {
    const Schedule& schedule = graph_.schedule();
    const Index first = done();
    const Index k = (std::min(first + narrowest_, a_.cols) - 1) / nb_;
    const SubMatrix front = a_.block(first, first, unbounded, (k + 1) * nb_ - first);
    const SubMatrix copy = buffer.block(first, 0, unbounded, front.cols);
    const FrontOutcome outcome =
        factor_front(graph_, rules_, front, copy, spare(), schedule.hint(k, k));
    if (!outcome.is_finite) return false;

    const Index count = outcome.d.order();
    const auto order = pivots_.order.begin() + first;
    const std::vector<std::int32_t> before(order, order + front.cols);
    for (Index i = 0; i < front.cols; ++i) order[i] = before[outcome.order[i]];
    pivots_.d.append(outcome.d);
    rules_.largest_multiplier =
        count > 0 ? largest_multiplier : rules_.largest_multiplier * relaxation;

    if (count > 0) {
      finished_.push_back(
          {front.block(count, 0, unbounded, count), {order + count, pivots_.order.end()}});
      const auto d = std::make_shared<const BlockDiagonal>(outcome.d);
      schedule.for_each_task(k, k + 1, schedule.blocks(a_.cols), [&](Index j, Index blocks) {
        const SubMatrix c = a_.block(j * nb_, j * nb_, unbounded, blocks * nb_);
        update_by_front(graph_, d, buffer.block(j * nb_, 0, unbounded, count), c, scratch_.of(c),
                        schedule.hint(k, j));
      });
    }
    if (!outcome.wanted.empty()) exchange(moves_for(outcome.wanted, first), {Lane::bulk, 0, k});
    return true;
  }

  // The wanted lines come next, and those in their way take their places.
  [[nodiscard]] std::vector<RowMove> moves_for(const std::vector<Index>& wanted,
                                               Index first) const {
    const Index end = done() + std::ssize(wanted);
    std::vector<RowMove> moves;
    const auto add = [&](Index to, Index from) {
      if (to != from)
        moves.push_back({static_cast<std::int32_t>(to), static_cast<std::int32_t>(from)});
    };
    std::vector<bool> is_wanted(a_.rows);
    for (const Index line : wanted) is_wanted[first + line] = true;
    for (Index i = 0, displaced = done(); i < std::ssize(wanted); ++i) {
      add(done() + i, first + wanted[i]);
      if (first + wanted[i] < end) continue;
      while (is_wanted[displaced]) ++displaced;
      add(first + wanted[i], displaced++);
    }
    return moves;
  }

  // Moves rows and columns of what is left of A. Two buffers hold them all.
  void exchange(const std::vector<RowMove>& moves, Hint hint) {
    const auto rows = std::make_shared<std::vector<RowMix>>();
    const std::vector<std::int32_t> before = pivots_.order;
    for (const auto [to, from] : moves) {
      rows->push_back(row_move(to - done(), from - done()));
      pivots_.order[to] = before[from];
    }
    for (const Direction direction : {Direction::forward, Direction::backward}) {
      const bool gathers = direction == Direction::forward;
      for (Index first = 0; first < std::ssize(moves); first += widest_) {
        const SubMatrix held =
            buffer(first / widest_).block(done(), 0, unbounded, std::ssize(moves) - first);
        std::vector<Index> lines;
        for (Index k = first; k < first + held.cols; ++k)
          lines.push_back(gathers ? moves[k].from : moves[k].to);
        if (gathers) set_entries(graph_, overwrite(held), unbounded, hint);
        for (Index left = done(), end = 0; left < a_.cols; left = end) {
          end = round_up(left + 1, nb_);
          copy_lines(graph_, rules_.symmetry, direction, lines,
                     a_.block(left, left, unbounded, end - left), held, hint);
        }
        if (gathers) mix_rows(graph_, rows, held, spare(), hint);
      }
    }
  }

  // Neighbouring steps share tiles, so every other one goes first.
  void sort_finished_rows() {
    graph_.next_phase();
    std::vector<Index> place(a_.rows);
    for (const Index parity : {0, 1}) {
      for (Index step = parity; step < std::ssize(finished_); step += 2) {
        const auto& [l, order] = finished_[step];
        for (Index i = 0; i < l.rows; ++i) place[order[i]] = i;
        const auto moves = std::make_shared<std::vector<RowMix>>();
        for (Index i = 0; i < l.rows; ++i) {
          if (const Index from = place[pivots_.order[l.row + i]]; from != i)
            moves->push_back(row_move(i, from));
        }
        mix_rows(graph_, moves, l, buffer(step % 3), {Lane::bulk, -step, (l.row - 1) / nb_});
      }
    }
  }

  Graph& graph_;
  SubMatrix a_;
  Index nb_;
  FrontRules rules_;
  Index narrowest_;  // front; each ends with a tile
  Index widest_;
  SubMatrix work_;
  ColumnScratch scratch_;
  LdlPivots pivots_;
  std::vector<Finished> finished_;
};

}  // namespace

const Traits ldl_traits{
    .flops = [](double n, double /*n*/) { return n * n * n / 3; },
    .workspace_columns = [](const Schedule& steps) { return 7 * steps.tile.nb; }};

LdlPivots ldl(Graph& graph, Symmetry symmetry, const SubMatrix& a) {
  // The BLAS cannot conjugate without transposing, but conj(A) has the conjugate factors.
  const bool flips = a.conjugated && !a.transposed;
  LdlPivots pivots = Elimination(graph, symmetry, flips ? a.conjugate() : a).run();
  if (flips) pivots.d = pivots.d.conjugate();
  return pivots;
}

}  // namespace basalt::core
