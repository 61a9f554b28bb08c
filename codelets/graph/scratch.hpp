// Workspace for tasks that run side by side, each on its own columns of a matrix.
#pragma once

#include "codelets/graph/graph.hpp"

namespace basalt::core {

class ColumnScratch {
 public:
  // For tasks that take `width` columns of C. It lies in memory as `like` does.
  ColumnScratch(Graph& graph, const SubMatrix& like, Index rows, const SubMatrix& c, Index width)
      : span_(width),
        // A flat matrix's scratch would outgrow it, so its tasks take turns, and work in parts.
        width_(std::min({width, c.cols, std::max(c.rows, least_width)})),
        count_(std::min(ceil_div(c.cols, span_), std::max(ceil_div(c.rows, span_), least_count))),
        tiles_(graph.workspace(rows, count_ * width_, {unbounded, width_}, like.transposed)) {}

  // For the task that has this window of C.
  [[nodiscard]] SubMatrix of(const SubMatrix& columns) const {
    return tiles_.column_range(columns.col / span_ % count_ * width_, width_);
  }

 private:
  static constexpr Index least_width = 4096;
  static constexpr Index least_count = 32;

  Index span_;
  Index width_;
  Index count_;
  SubMatrix tiles_;
};

}  // namespace basalt::core
