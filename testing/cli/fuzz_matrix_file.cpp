// libFuzzer target: any bytes either raise FileError, or give a matrix that survives a round trip.
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <sstream>
#include <string>

#include "interfaces/cli/files/matrix_file.hpp"

namespace {

using namespace basalt::files;

constexpr std::int64_t most_entries = 4096;

template <class T>
void check_round_trip(Matrix<T>& matrix, Format format) {
  std::stringstream stream;
  write_matrix([&stream](std::string_view bytes) { stream << bytes; }, matrix.view(), {format});
  const Matrix<T> again = read_matrix<T>(MatrixReader(stream, "output"));
  if (again.rows != matrix.rows || again.values != matrix.values) std::abort();
}

template <class T>
void check(const std::string& bytes) {
  Matrix<T> matrix;
  try {
    std::istringstream stream(bytes);
    MatrixReader reader(stream, "input");
    matrix.rows = reader.header().rows;
    matrix.columns = reader.header().columns;
    if (matrix.rows * matrix.columns > most_entries) return;
    // An entry that the reader leaves unset fails the round trip.
    matrix.values.assign(matrix.rows * matrix.columns, T(std::numeric_limits<float>::quiet_NaN()));
    reader.read(matrix.view());
  } catch (const FileError&) {
    return;
  }
  check_round_trip(matrix, Format::matrix_market);
  check_round_trip(matrix, Format::npy);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  check<float>(bytes);
  check<std::complex<double>>(bytes);
  return 0;
}
