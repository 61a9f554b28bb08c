// A matrix that yields any block on demand: generated, or read from any kind of memory.
#pragma once

#include <functional>
#include <utility>

#include "testing/support/buffer.hpp"
#include "testing/support/matrix.hpp"
#include "testing/support/probes.hpp"

namespace basalt::support {

struct Block {
  Index row;
  Index column;
  Index rows;
  Index columns;
};

template <class T>
class MatrixSource : public Operand {
 public:
  // Writes a block to (out, ld), in host memory. Many threads call it at once.
  using Reader = std::function<void(const Block& block, T* out, Index ld)>;

  MatrixSource(Index rows, Index columns, Reader reader)
      : Operand(rows, columns, epsilon<T>), reader_(std::move(reader)) {}

  // Reads a column-major array, which must outlive the source.
  static MatrixSource stored(Memory memory, Index rows, Index columns, const T* data, Index ld);
  static MatrixSource stored(const Matrix<T>& a) {
    return stored(Memory::pageable, a.rows(), a.columns(), a.data(), a.ld());
  }

  void read(const Block& block, T* out, Index ld) const { reader_(block, out, ld); }

  // Writes the whole matrix, on all cores. Rows past the last are left alone.
  void write_to(Memory memory, T* data, Index ld) const;

  [[nodiscard]] Matrix<T> matrix() const {
    Matrix<T> a(rows(), columns());
    write_to(Memory::pageable, a.data(), a.ld());
    return a;
  }

  // Q x, for the reflectors below the diagonal.
  [[nodiscard]] Vector reflect(const T* tau, Vector x) const;

  [[nodiscard]] Product multiply(Part part, bool adjoint, const Vector& x) const override;

 private:
  Reader reader_;
};

}  // namespace basalt::support
