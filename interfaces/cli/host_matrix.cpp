#include "interfaces/cli/host_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "interfaces/cli/accuracy.hpp"
#include "interfaces/cli/failure.hpp"
#include "interfaces/cli/interruption.hpp"

namespace basalt::cli {
namespace {

using files::Entries;
using files::for_lower_triangle;
using std::int64_t;

std::string to_text(Value value, ElementType type) {
  const auto part = [type](double number) {
    return type.is_single ? fmt::format("{}", static_cast<float>(number))
                          : fmt::format("{}", number);
  };
  if (!type.is_complex) return part(value.real());
  return fmt::format("{}{}{}i", part(value.real()), value.imag() < 0 ? '-' : '+',
                     part(std::abs(value.imag())));
}

}  // namespace

HostMatrix::HostMatrix(ElementType type, int64_t rows, int64_t columns)
    : type_(type),
      rows_(rows),
      columns_(columns),
      bytes_(std::make_unique_for_overwrite<std::byte[]>(rows * columns * type.size())) {}

Vector HostMatrix::column(int64_t index) const {
  throw_if_interrupted();
  const Entries entries(c_matrix());
  Vector values(rows_);
  for (int64_t i = 0; i < rows_; ++i) values[i] = entries.get(i, index);
  return values;
}

bool HostMatrix::set_column(int64_t index, const Vector& values) {
  const Entries entries(c_matrix());
  bool all_finite = true;
  for (int64_t i = 0; i < rows_; ++i)
    all_finite = entries.set(i, index, Value(values[i])) && all_finite;
  return all_finite;
}

HostMatrix HostMatrix::copy() const {
  HostMatrix result(type_, rows_, columns_);
  result.assign(*this);
  return result;
}

HostMatrix HostMatrix::with_rows(int64_t rows) const {
  HostMatrix result(type_, rows, columns_);
  for (int64_t j = 0; j < columns_; ++j) {
    Vector values = column(j);
    values.resize(rows);
    result.set_column(j, values);
  }
  return result;
}

void HostMatrix::assign(const HostMatrix& source) {
  const int64_t column_size = rows_ * type_.size();
  for (int64_t offset = 0; offset < columns_ * column_size; offset += column_size) {
    throw_if_interrupted();
    std::copy_n(source.bytes_.get() + offset, column_size, bytes_.get() + offset);
  }
}

void HostMatrix::mirror_lower_triangle() {
  const Entries entries(c_matrix());
  for_lower_triangle(rows_, throw_if_interrupted, [&entries](int64_t i, int64_t j) {
    const Value lower = entries.get(i, j);
    static_cast<void>(entries.set(j, i, i == j ? Value(lower.real()) : std::conj(lower)));
  });
}

double memory_needed(const Report& machine, double bytes, double a_bytes) {
  constexpr double program_bytes = 64 << 20;
  constexpr double staging_bytes_per_gpu = 1.5 * (1 << 30);
  const auto gpus = static_cast<double>(machine.devices.size() - 1);
  return bytes + std::min(a_bytes, gpus * staging_bytes_per_gpu) + program_bytes;
}

HostMatrix split_parts(const HostMatrix& complex) {
  HostMatrix parts({complex.type().is_single, false}, complex.rows(), 2 * complex.columns());
  for (int64_t j = 0; j < complex.columns(); ++j) {
    Vector values = complex.column(j);
    parts.set_column(2 * j, values);
    for (auto& value : values) value = value.imag();
    parts.set_column(2 * j + 1, values);
  }
  return parts;
}

HostMatrix join_parts(const HostMatrix& parts) {
  HostMatrix complex({parts.type().is_single, true}, parts.rows(), parts.columns() / 2);
  for (int64_t j = 0; j < complex.columns(); ++j) {
    Vector values = parts.column(2 * j);
    const Vector imaginary = parts.column(2 * j + 1);
    for (int64_t i = 0; i < parts.rows(); ++i) values[i].imag(imaginary[i].real());
    complex.set_column(j, values);
  }
  return complex;
}

Uplo triangle_of(const HostMatrix& a, const std::string& name) {
  const Entries entries(a.c_matrix());
  std::array<std::string, 2> first;  // entry other than 0 below the diagonal, and above it
  for_lower_triangle(a.rows(), throw_if_interrupted, [&](int64_t i, int64_t j) {
    if (i == j) return;
    if (first[0].empty() && entries.get(i, j) != 0.0)
      first[0] = fmt::format("({}, {})", i + 1, j + 1);
    if (first[1].empty() && entries.get(j, i) != 0.0)
      first[1] = fmt::format("({}, {})", j + 1, i + 1);
  });
  if (first[0].empty() || first[1].empty()) return first[0].empty() ? Uplo::upper : Uplo::lower;
  throw Failure(ExitCode::bad_input,
                fmt::format("{} is not triangular: neither entry {} nor entry {} is 0", name,
                            first[0], first[1]));
}

void require_symmetry(const HostMatrix& a, Symmetry symmetry, double epsilon,
                      const std::string& name, const std::string& flag) {
  constexpr double roundings_allowed = 100;
  const Entries entries(a.c_matrix());
  // scale[i] * scale[j] bounds entry (i, j). In a positive definite matrix, the diagonal suffices.
  std::vector<double> scale(a.rows());
  for (int64_t i = 0; i < a.rows(); ++i) {
    const Norm size = flag == "--spd" ? std::abs(entries.get(i, i)) : norm(a.column(i));
    scale[i] = static_cast<double>(std::sqrt(size));
  }
  const bool conjugates = symmetry == Symmetry::hermitian && a.type().is_complex;

  for_lower_triangle(a.rows(), throw_if_interrupted, [&](int64_t i, int64_t j) {
    const Value lower = entries.get(i, j);
    const Value upper = entries.get(j, i);
    const Value gap = lower - (conjugates ? std::conj(upper) : upper);
    if (gap == 0.0 || std::abs(gap) <= roundings_allowed * epsilon * scale[i] * scale[j]) return;
    const std::string contrast =
        i == j ? "which is not real"
               : fmt::format("but entry ({}, {}) is {}", j + 1, i + 1, to_text(upper, a.type()));
    throw Failure(ExitCode::bad_input,
                  fmt::format("{} is not {}, as {} needs: entry ({}, {}) is {}, {}", name,
                              conjugates ? "Hermitian" : "symmetric", flag, i + 1, j + 1,
                              to_text(lower, a.type()), contrast));
  });
}

}  // namespace basalt::cli
