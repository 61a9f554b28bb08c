// A matrix that stays in its file, since it is too large for the memory.
#pragma once

#include <vector>

#include "basalt/function.hpp"
#include "interfaces/cli/files/matrix_file.hpp"
#include "interfaces/cli/host_matrix.hpp"

namespace basalt::cli {

class FileMatrix {
 public:
  // The reader must have blocks, and outlive this object.
  FileMatrix(const files::MatrixReader& reader, ElementType type) : reader_(reader), type_(type) {}

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] std::int64_t rows() const { return reader_.header().rows; }
  [[nodiscard]] std::int64_t columns() const { return reader_.header().columns; }

  // Calls function(the matrix as a MatrixFunction of the right type).
  template <class Function>
  void visit(Function function) const {
    HostMatrix(type_, 0, 0).visit([&]<class T>(MatrixView<T> /*none*/) {
      const auto fill = [this](const Block<T>& block) {
        reader_.read_block(block.entries.c_matrix(), block.first_row, block.first_column);
      };
      // A block then has its long lines in the file.
      const Layout layout =
          reader_.header().is_row_major ? Layout::row_major : Layout::column_major;
      function(MatrixFunction<T>(rows(), columns(), fill, Blocks::on_host, layout));
    });
  }

  struct Products {
    std::vector<Vector> vectors;
    Vector row_sums;  // of the magnitudes
  };
  // With A or its transpose, in one pass over the file.
  [[nodiscard]] Products times(const std::vector<Vector>& vectors, bool transposed) const;

 private:
  const files::MatrixReader& reader_;
  ElementType type_;
};

// As for a HostMatrix, but by products with a random vector, which cannot name an entry.
void require_symmetry(const FileMatrix& a, Symmetry symmetry, double epsilon,
                      const std::string& name, const std::string& flag);

}  // namespace basalt::cli
