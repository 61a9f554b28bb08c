// A system whose matrix stays as it is, beside the factors of an equilibrated copy.
#pragma once

#include "drivers/operators.hpp"
#include "drivers/pivot_table.hpp"

namespace basalt::core {

enum class Scaling { never, if_uneven, always };

// Scales that bring the largest entry of each row, and then of each column, into [1/2, 1). A
// definite matrix gets equal ones on both sides, which bring its diagonal into [1/4, 1).
Scales find_scales(const Operator& a, Scaling when);

class ScaledFactors {
 public:
  // Opens the session and starts filling the copy, whose precision may be lower than A's.
  ScaledFactors(Call& call, const Matrix& a, Structure structure, Precision precision,
                Scaling scaling, Index right_sides);

  Session& session() { return session_; }
  [[nodiscard]] const Operator& original() const { return original_; }
  [[nodiscard]] const Operator& copy() const { return copy_; }
  [[nodiscard]] const Scales& scales() const { return scales_; }

  // Overwrites the copy with its factors, and waits. A lower precision may use the tensor cores.
  Findings factor();
  // The original's inverse. `scaled_norm` is any norm of the copy.
  [[nodiscard]] Inverse inverse(double scaled_norm) const;

  // After the session has finished.
  void export_pivots(Index* ipiv) const { table_->export_to(ipiv); }

 private:
  Session session_;
  Operator original_;
  Operator copy_;
  Scales scales_;
  std::optional<PivotTable> table_;
  bool has_one_gpu_;
};

}  // namespace basalt::core
