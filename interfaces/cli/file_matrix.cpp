#include "interfaces/cli/file_matrix.hpp"

#include <fmt/format.h>

#include <utility>

#include "interfaces/cli/accuracy.hpp"
#include "interfaces/cli/failure.hpp"

namespace basalt::cli {

FileMatrix::Products FileMatrix::times(const std::vector<Vector>& vectors, bool transposed) const {
  constexpr std::int64_t strip_entries = 1 << 20;
  const bool by_rows = reader_.header().is_row_major;
  const std::int64_t lines = by_rows ? rows() : columns();
  const std::int64_t length = by_rows ? columns() : rows();
  const std::int64_t together =
      std::max<std::int64_t>(strip_entries / std::max<std::int64_t>(length, 1), 1);
  // Whether the file's lines are the rows of the matrix that multiplies.
  const bool lines_are_rows = by_rows != transposed;

  const Vector zeros(transposed ? columns() : rows());
  Products result{std::vector(vectors.size(), zeros), zeros};
  for (std::int64_t first = 0; first < lines; first += together) {
    const std::int64_t count = std::min(together, lines - first);
    const HostMatrix strip(type_, lines_are_rows ? count : length, lines_are_rows ? length : count);
    basalt_matrix block = strip.c_matrix();
    if (transposed) {
      std::swap(block.rows, block.columns);
      block.layout = BASALT_ROW_MAJOR;
    }
    reader_.read_block(block, by_rows ? first : 0, by_rows ? 0 : first);

    const auto add = [&](Vector& total, const Vector& part) {
      for (std::int64_t i = 0; i < strip.rows(); ++i)
        total[(lines_are_rows ? first : 0) + i] += part[i];
    };
    add(result.row_sums, row_sums(strip));
    for (std::size_t k = 0; k < vectors.size(); ++k) {
      const auto start = vectors[k].begin() + (lines_are_rows ? 0 : first);
      add(result.vectors[k], multiply(strip, {start, start + strip.columns()}));
    }
  }
  return result;
}

void require_symmetry(const FileMatrix& a, Symmetry symmetry, double epsilon,
                      const std::string& name, const std::string& flag) {
  constexpr double roundings_allowed = 100;
  const bool conjugates = symmetry == Symmetry::hermitian && a.type().is_complex;
  const Vector probe = probe_vector(a.rows());
  const auto [by_rows, sums] = a.times({probe}, false);
  const Vector by_columns = a.times({probe}, true).vectors[0];
  for (std::int64_t i = 0; i < a.rows(); ++i) {
    const auto gap = by_rows[0][i] - (conjugates ? std::conj(by_columns[i]) : by_columns[i]);
    if (std::abs(gap) <= roundings_allowed * epsilon * sums[i].real()) continue;
    throw Failure(ExitCode::bad_input,
                  fmt::format("{} is not {}, as {} needs: row {} and column {} do not match", name,
                              conjugates ? "Hermitian" : "symmetric", flag, i + 1, i + 1));
  }
}

}  // namespace basalt::cli
