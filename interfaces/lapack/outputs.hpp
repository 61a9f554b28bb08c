// The matrices that a call overwrites.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace basalt::lapack {

using Index = std::int64_t;

// All of a matrix, or its triangle 'L' or 'U'.
struct Output {
  void* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index ld = 0;
  char part = 'G';
};

class Outputs {
 public:
  // `precision` is LAPACK's letter.
  Outputs(char precision, const Output& a, const Output& b);

  // The largest size among them.
  [[nodiscard]] Index extent() const;

  // Keeps a copy of the entries, and returns false if there is no memory for it. Arguments that
  // Basalt will refuse are not read.
  bool save();
  // Returns false if nothing was saved.
  [[nodiscard]] bool restore() const;

  void fill_with_nan() const;
  // Among the real and imaginary parts.
  [[nodiscard]] double largest() const;

 private:
  template <class Visit>
  void for_each_column(Visit visit) const;

  bool is_single_;
  Index entry_bytes_;
  std::array<Output, 2> matrices_;
  std::unique_ptr<std::byte[]> copy_;
};

}  // namespace basalt::lapack
