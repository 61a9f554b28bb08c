#include <numeric>

#include "codelets/grid/grid.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {
namespace {

// Candidates are rows of the panel, and a last column holds their numbers as 32-bit integers.
// A spare tile has columns for the integers of an LU in the same way.
constexpr Index integer_columns = Pivots::entries_per_pivot;

// The entries that cover so many integers at the start of a column.
View covering(const View& column, Index integers) {
  const Index entries =
      ceil_div(integers * Index{sizeof(std::int32_t)}, column.source.element_size);
  return column.block(0, 0, entries, 1);
}

std::vector<Index> download_integers(Kernels& kernels, const View& column, Index count) {
  std::vector<std::int32_t> integers(count + 4);
  kernels.download(covering(column, count), integers.data());
  return {integers.begin(), integers.begin() + count};
}

View numbers_of(const TileView& candidates) {
  return first_piece(candidates.column_range(candidates.cols - 1));
}

// Some rows of the panel, in the top of a spare tile, and the LU that chooses among them.
class Round {
 public:
  // The panel's columns start at `first`, and so do its rows.
  Round(Kernels& kernels, const TileView& spare, Index first, Index count)
      : kernels_(kernels),
        count_(count),
        memory_(rebased(first_piece(spare))),
        cell_(memory_.source.from(-first, -first)),
        entries_{&grid_, first, first, spare.rows, count} {}

  void enter(const TileView& rows, const std::vector<Index>& numbers) {
    blocked::copy(kernels_, rows, entries_.row_range(std::ssize(numbers_), rows.rows));
    numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
  }

  // Leaves the winners first. Only the last round has an info.
  void play(Info* info) {
    const Index rows = std::ssize(numbers_);
    const Index winners = std::min(rows, count_);
    const View integers = memory_.column_range(count_);
    auto* pivots = data<std::int32_t>(integers);
    blocked::lu(kernels_, entries_.row_range(0, rows),
                {pivots, reinterpret_cast<RowMove*>(pivots + count_), entries_.row, winners},
                info != nullptr ? info : kernels_.notes<Info>(1));
    const std::vector<Index> chosen = download_integers(kernels_, integers, winners);
    order_.resize(rows);
    std::iota(order_.begin(), order_.end(), 0);
    for (Index i = 0; i < winners; ++i) std::swap(order_[i], order_[chosen[i] - entries_.row]);
    order_.resize(winners);
  }

  // Copies the winners that were entered from `rows`, which came after `earlier` others.
  void promote(const TileView& rows, Index earlier, const TileView& to) const {
    std::vector<RowMix> moves;
    for (Index i = 0; i < std::ssize(order_); ++i) {
      if (const Index row = order_[i] - earlier; row >= 0 && row < rows.rows)
        moves.push_back(row_move(i, row));
    }
    blocked::mix_rows(kernels_, {rows, to.column_range(0, count_)}, moves);
  }

  void write_numbers(const TileView& to) const {
    std::vector<std::int32_t> winners(order_.size() + 4);
    for (std::size_t i = 0; i < order_.size(); ++i)
      winners[i] = static_cast<std::int32_t>(numbers_[order_[i]]);
    kernels_.upload(winners.data(), covering(numbers_of(to), std::ssize(order_)));
  }

  [[nodiscard]] TileView factors() const { return entries_.row_range(0, count_); }

 private:
  Kernels& kernels_;
  Index count_;
  View memory_;
  Strided cell_;
  Grid grid_{&cell_};
  TileView entries_;
  std::vector<Index> numbers_;  // in the whole matrix
  std::vector<Index> order_;
};

// A process row's candidates, or the winners of those that have played off so far.
struct Team {
  SubMatrix candidates;
  Index count;
};

TaskInfo round_task(const Graph& graph, Index rows, Index count, Hint hint) {
  const Cost cost{0, graph.flops(rows, count, count, 1.0 / 8), 2.0 * static_cast<double>(count)};
  return {"tournament", cost, hint};
}

void nominate(Graph& graph, const SubMatrix& panel, TileRows rows, Index height,
              const SubMatrix& spare, const SubMatrix& candidates, Hint hint) {
  graph.submit(
      round_task(graph, height, panel.cols, hint),
      [rows](Kernels& kernels, const TileView& a, const TileView& work, const TileView& to) {
        Round round(kernels, work, a.row, a.cols);
        rows.for_each(a, [&](Index top, Index count) {
          std::vector<Index> numbers(count);
          std::iota(numbers.begin(), numbers.end(), a.row + top);
          round.enter(a.row_range(top, count), numbers);
        });
        round.play(nullptr);
        Index earlier = 0;
        rows.for_each(a, [&](Index top, Index count) {
          round.promote(a.row_range(top, count), std::exchange(earlier, earlier + count), to);
        });
        round.write_numbers(to);
      },
      read(panel).only(rows), overwrite(spare), overwrite(candidates));
}

// After the final, which has an info, the winners are their own L and U.
void play_off(Graph& graph, const SubMatrix& panel, const Team& one, const Team& other,
              const SubMatrix& spare, const SubMatrix& winners, Info* info, Hint hint) {
  graph.submit(
      round_task(graph, one.count + other.count, panel.cols, hint),
      [first = panel.row, count = panel.cols, info](Kernels& kernels, const TileView& work,
                                                    const TileView& a, const TileView& b,
                                                    const TileView& to) {
        Round round(kernels, work, first, count);
        for (const TileView& team : {a, b}) {
          round.enter(team.column_range(0, count),
                      download_integers(kernels, numbers_of(team), team.rows));
        }
        round.play(info);
        if (info != nullptr) {
          blocked::copy(kernels, round.factors(), to.block(0, 0, count, count));
        } else {
          round.promote(a.column_range(0, count), 0, to);
          round.promote(b.column_range(0, count), a.rows, to);
        }
        round.write_numbers(to);
      },
      overwrite(spare), read(one.candidates.row_range(0, one.count)),
      read(other.candidates.row_range(0, other.count)), overwrite(winners));
}

}  // namespace

Tournament::Tournament(Graph& graph, const SubMatrix& a) {
  const Schedule& schedule = graph.schedule();
  const Index nb = schedule.tile.nb;
  const auto [rows, cols] = std::pair{schedule.process_rows, schedule.process_columns};
  // Columns of integers stay aligned.
  const Index height = round_up(nb, 4);
  const Index spare_rows = std::max<Index>(ceil_div(schedule.blocks(a.rows), rows), 2) * height;
  const Tiling spare{spare_rows, nb + integer_columns};
  spares_ = graph.workspace(rows * spare.mb, cols * spare.nb, spare, false);
  candidates_ = graph.workspace(2 * rows * height, cols * (nb + 1), {height, nb + 1}, false);
}

void Tournament::factor_panel(Graph& graph, const SubMatrix& panel, const Pivots& pivots,
                              Hint hint) const {
  const Schedule& schedule = graph.schedule();
  const Index teams = schedule.process_rows_under(panel);
  if (teams == 1) return core::factor_panel(graph, panel, pivots, hint);

  const Index count = panel.cols;
  const Index column = hint.owner % schedule.process_columns;
  const auto tile = [&](const SubMatrix& tiles, Index tile_rows, Index row) {
    const Index height = tiles.rows / tile_rows;
    const Index width = tiles.cols / schedule.process_columns;
    return tiles.block(row * height, column * width, height, width);
  };
  const auto process_row = [&](Index turn) {
    return schedule.process_row(panel, turn).process_row;
  };
  const auto spare = [&](Index turn) {
    return tile(spares_, schedule.process_rows, process_row(turn));
  };
  // A process row has two tiles of candidates, which its rounds read and write in turn.
  std::vector<Index> rounds(teams);
  const auto next_candidates = [&](Index turn) {
    const Index row = process_row(turn) + rounds[turn]++ % 2 * schedule.process_rows;
    return tile(candidates_, 2 * schedule.process_rows, row);
  };

  std::vector<Team> best;
  for (Index turn = 0; turn < teams; ++turn) {
    const TileRows rows = schedule.process_row(panel, turn);
    Index height = 0;
    rows.for_each(panel, [&](Index /*top*/, Index some) { height += some; });
    best.push_back({next_candidates(turn), std::min(height, count)});
    nominate(graph, panel, rows, height, spare(turn), best.back().candidates, hint);
  }
  for (Index apart = 1; apart < teams; apart *= 2) {
    for (Index turn = 0; turn + apart < teams; turn += 2 * apart) {
      const Team winners{next_candidates(turn),
                         std::min(best[turn].count + best[turn + apart].count, count)};
      play_off(graph, panel, best[turn], best[turn + apart], spare(turn), winners.candidates,
               2 * apart >= teams ? graph.info() : nullptr, hint);
      best[turn] = winners;
    }
  }

  graph.submit(
      {"pivots", {}, {Lane::staging, hint.priority, hint.owner}},
      [pivots, count](Kernels& kernels, const TileView& winners, const TileView& table) {
        pivot_to(download_integers(kernels, numbers_of(winners), count), pivots.swaps(table));
      },
      read(best[0].candidates), overwrite(pivots.table));
  split_pivots(graph, panel, pivots, hint);

  const LastTurn last = exchange_with_other_ranks(graph, pivots, panel, hint);
  graph.submit(
      {"panel", {graph.flops(count, count, count, 2.0 / 3)}, hint},
      [pivots, list = last.list, count](Kernels& kernels, const TileView& table,
                                        const TileView& factors, const TileView& a) {
        kernels.exchange_rows(a, pivots.swaps(table, 0, list), Direction::forward);
        blocked::copy(kernels, factors.block(0, 0, count, count), a.row_range(0, count));
      },
      read(pivots.table), read(best[0].candidates), modify(panel).only(last.rows));
  solve_from_right(graph, panel.row_range(count), upper(panel.row_range(0, count)), hint);
}

}  // namespace basalt::core
