// The graphs of QR. Q is a product of Householder reflectors, as in LAPACK.
#pragma once

#include "algorithms/algorithms.hpp"
#include "codelets/graph/scratch.hpp"
#include "codelets/qr/qr.hpp"

namespace basalt::core {

// The reflectors below a matrix's diagonal, in blocks, with the workspace that they need.
class Householder {
 public:
  // The first `count` columns of V hold them, or will.
  Householder(Graph& graph, const SubMatrix& v, Index count);

  // The same workspace, for as many reflectors in another matrix.
  [[nodiscard]] Householder in(const SubMatrix& v) const {
    Householder other = *this;
    other.v_ = v;
    return other;
  }
  [[nodiscard]] const SubMatrix& matrix() const { return v_; }
  [[nodiscard]] Index count() const { return tables_.cols; }
  [[nodiscard]] Index steps() const { return ceil_div(count(), nb_); }
  [[nodiscard]] BlockReflector step(Index k) const {
    const SubMatrix table = tables_.column_range(k * nb_, nb_);
    return {v_.block(k * nb_, k * nb_, unbounded, table.cols), table};
  }
  [[nodiscard]] const SubMatrix& panel_scratch() const { return panel_scratch_; }
  // For applying the steps to C, in tasks of this width.
  [[nodiscard]] ColumnScratch scratch_for(Graph& graph, const SubMatrix& c, Index width) const {
    return {graph, v_, tables_.rows, c, width};
  }
  [[nodiscard]] ColumnScratch scratch_for_updates(Graph& graph) const;

 private:
  SubMatrix v_;
  Index nb_;
  SubMatrix tables_;
  SubMatrix panel_scratch_;
};

// A = Q R, in q's matrix. The row `tau` may be empty. `sizes` gets those of R's columns.
void qr(Graph& graph, const Householder& q, const SubMatrix& tau, const ColumnScratch& scratch,
        ColumnNorms* sizes);

// Readies reflectors that came from the caller.
void prepare_reflectors(Graph& graph, const Householder& q, const SubMatrix& tau);

// C = Q C or Q^H C
void qr_multiply(Graph& graph, Op op, const Householder& q, const SubMatrix& c,
                 const ColumnScratch& scratch);

// The matrix that holds the reflectors becomes the first columns of Q.
void qr_form(Graph& graph, const Householder& q);

// For A = Q R, the top of A becomes R, and B becomes Q^H B.
void qr_reduce(Graph& graph, const SubMatrix& a, const SubMatrix& b, ColumnNorms* sizes);
// The same by a tree, whose leaves are A's tile rows. A then holds no reflectors of that Q.
void qr_tree(Graph& graph, const SubMatrix& a, const SubMatrix& b, ColumnNorms* sizes);

}  // namespace basalt::core
