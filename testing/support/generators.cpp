#include "testing/support/generators.hpp"

#include <cmath>
#include <initializer_list>
#include <memory>
#include <numbers>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "testing/support/parallel.hpp"
#include "testing/support/random.hpp"

namespace basalt::support {
namespace {

using Complex = std::complex<double>;
using Entries = std::function<Complex(Index row, Index column)>;

constexpr double two_pi = 2 * std::numbers::pi;

// Independent random streams of one seed.
enum Stream : Index { values = 1, signs, order, left, right };

struct Precision {
  bool complex;
  double eps;
  double smallest;
};

struct Name {
  std::string kind;
  std::string spectrum = "rand";
  double scale = 1;
  bool dominant = false;
};

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

Name parse(const std::string& text, const Precision& precision) {
  std::istringstream words(text);
  Name name;
  std::getline(words, name.kind, '_');
  if (name.kind == "spd") name.kind = "poev";
  if (name.kind == "syev") name.kind = "heev";
  const bool spectral = is_one_of(name.kind, {"diag", "svd", "poev", "heev"});
  if (!spectral && !is_one_of(name.kind, {"zero", "ones", "identity", "jordan", "kronecker", "rand",
                                          "rands", "randn"})) {
    throw std::invalid_argument("unknown matrix '" + text +
                                "'; the kinds are zero, ones, identity, jordan, kronecker, rand, "
                                "rands, randn, diag, svd, poev and heev");
  }
  for (std::string word; std::getline(words, word, '_');) {
    if (word == "dominant") {
      name.dominant = true;
    } else if (word == "small" || word == "large") {
      name.scale = std::pow(precision.smallest, word == "small" ? 0.5 : -0.5);
    } else if (word == "ufl" || word == "ofl") {
      name.scale = std::pow(precision.smallest / precision.eps, word == "ufl" ? 1 : -1);
    } else if (spectral &&
               is_one_of(word, {"rand", "rands", "randn", "logrand", "arith", "geo", "cluster0",
                                "cluster1", "rarith", "rgeo", "rcluster0", "rcluster1"})) {
      name.spectrum = word;
    } else {
      throw std::invalid_argument("the matrix " + name.kind + " takes no suffix _" + word);
    }
  }
  return name;
}

double normal(std::uint64_t seed, Index row, Index column) {
  return std::sqrt(-2 * std::log(uniform(seed, row, column))) *
         std::cos(two_pi * uniform(seed ^ mix(seed), row, column));
}

std::vector<double> spectrum(std::string kind, Index n, double condition, std::uint64_t seed) {
  const bool reversed = is_one_of(kind, {"rarith", "rgeo", "rcluster0", "rcluster1"});
  if (reversed) kind.erase(0, 1);
  const auto value = [&](Index i) {
    const double along = n > 1 ? static_cast<double>(i) / static_cast<double>(n - 1) : 0;
    if (kind == "arith") return 1 - along + along / condition;
    if (kind == "geo") return std::pow(condition, -along);
    if (kind == "cluster0") return i == 0 ? 1 : 1 / condition;
    if (kind == "cluster1") return along < 1 ? 1 : 1 / condition;
    if (kind == "randn") return normal(seed, i, values);
    const double random = uniform(seed, i, values);
    if (kind == "logrand") return std::pow(condition, -random);
    return kind == "rands" ? 2 * random - 1 : random;
  };
  std::vector<double> result(n);
  for (Index i = 0; i < n; ++i) result[reversed ? n - 1 - i : i] = value(i);
  return result;
}

std::vector<Index> permutation(Index n, std::uint64_t seed, Stream stream) {
  std::vector<Index> result(n);
  std::iota(result.begin(), result.end(), 0);
  for (Index i = n - 1; i > 0; --i) {
    std::swap(result[i], result[mix(mix(seed + stream) + i) % (i + 1)]);
  }
  return result;
}

// A size x n matrix with orthonormal columns, whose row i has one entry, weight[i], at source[i].
struct Scatter {
  std::vector<Index> source;
  std::vector<Complex> weight;
};

Scatter scatter(Index size, Index n, bool complex, std::uint64_t seed, Stream stream) {
  Scatter result{permutation(size, seed, stream), std::vector<Complex>(size)};
  for (Index i = 0; i < size; ++i) {
    result.source[i] %= n;
    const Index copies = size / n + (result.source[i] < size % n ? 1 : 0);
    const double random = uniform(seed, i, stream);
    const Complex phase = complex ? std::polar(1.0, two_pi * random) : (random < 0.5 ? -1.0 : 1.0);
    result.weight[i] = phase / std::sqrt(static_cast<double>(copies));
  }
  return result;
}

// S H diag(eigenvalues) H T^H, for the Hartley matrix H (dense, symmetric and orthogonal) and two
// scatters. The middle three factors make a Toeplitz plus a Hankel matrix: two vectors.
Entries with_eigenvalues(const std::vector<double>& eigenvalues, Scatter rows, Scatter columns) {
  const Index n = std::ssize(eigenvalues);
  std::vector<Complex> roots(n);
  for (Index k = 0; k < n; ++k) {
    roots[k] = std::polar(1.0L, 2 * std::numbers::pi_v<long double> * k / n);
  }
  std::vector<Complex> transform(n);
  parallel_for(n, threads_for(n * n), [&](Index frequency, int) {
    std::complex<long double> sum = 0;
    for (Index k = 0, root = 0; k < n; ++k) {
      sum += eigenvalues[k] * roots[root];
      root += frequency - (root + frequency >= n ? n : 0);
    }
    transform[frequency] = sum / static_cast<long double>(n);
  });
  return [n, transform, rows = std::move(rows), columns = std::move(columns)](Index i, Index j) {
    const Index p = rows.source[i];
    const Index q = columns.source[j];
    const double middle = transform[std::abs(p - q)].real() + transform[(p + q) % n].imag();
    return rows.weight[i] * std::conj(columns.weight[j]) * middle;
  };
}

Entries spectral_entries(const Name& name, const MatrixRecipe& recipe, Index rows, Index columns,
                         bool complex) {
  const Index n = std::min(rows, columns);
  const std::vector<double> sizes = spectrum(name.spectrum, n, recipe.condition, recipe.seed);
  if (name.kind == "diag" || n == 0) {
    return [sizes](Index i, Index j) { return i == j ? sizes[i] : 0; };
  }
  const std::vector<Index> shuffle = permutation(n, recipe.seed, order);
  std::vector<double> eigenvalues(n);
  for (Index k = 0; k < n; ++k) {
    const bool negative = name.kind != "poev" && uniform(recipe.seed, k, signs) < 0.5;
    eigenvalues[k] = std::abs(sizes[shuffle[k]]) * (negative ? -1 : 1);
  }
  return with_eigenvalues(
      eigenvalues, scatter(rows, n, complex, recipe.seed, left),
      scatter(columns, n, complex, recipe.seed, name.kind == "svd" ? right : left));
}

// Empty for rand and rands, which the generator computes inline.
Entries entries_of(const Name& name, const MatrixRecipe& recipe, Index rows, Index columns,
                   bool complex) {
  if (name.kind == "rand" || name.kind == "rands") return {};
  if (name.kind == "randn") {
    return [complex, seed = recipe.seed](Index i, Index j) {
      return Complex(normal(seed, i, j), complex ? normal(~seed, i, j) : 0);
    };
  }
  if (name.kind == "zero") return [](Index, Index) { return 0.0; };
  if (name.kind == "ones") return [](Index, Index) { return 1.0; };
  if (name.kind == "identity") return [](Index i, Index j) { return i == j ? 1.0 : 0.0; };
  if (name.kind == "jordan") {
    return [](Index i, Index j) { return i == j || i == j + 1 ? 1.0 : 0.0; };
  }
  if (name.kind == "kronecker") {
    const double shift = static_cast<double>(rows) / recipe.condition;
    return [shift](Index i, Index j) { return i == j ? 1 + shift : 1; };
  }
  return spectral_entries(name, recipe, rows, columns, complex);
}

// A recipe made ready for one size.
struct Plan {
  Entries entries;
  std::uint64_t seed;
  bool centred;  // rands, not rand
  bool hermitian;
  double scale;
  double diagonal;  // replaces the matrix's own unless 0
};

Plan plan(MatrixRecipe recipe, Index rows, Index columns, const Precision& precision) {
  const Name name = parse(recipe.name, precision);
  if (recipe.condition == 0) recipe.condition = 1 / std::sqrt(precision.eps);
  if (!std::isfinite(recipe.condition) || recipe.condition < 1) {
    throw std::invalid_argument("a condition number must be finite, and at least 1");
  }
  const bool hermitian = recipe.hermitian || name.kind == "poev" || name.kind == "heev";
  if (hermitian && rows != columns) {
    throw std::invalid_argument("the Hermitian matrix " + recipe.name + " must be square");
  }
  const bool has_normals = name.kind == "randn" || name.spectrum == "randn";
  const double entry_bound = (has_normals ? 6 : 1) * (precision.complex ? 1.5 : 1);
  const double dominant = entry_bound * static_cast<double>(std::max(rows, columns));
  return {entries_of(name, recipe, rows, columns, precision.complex),
          recipe.seed,
          name.kind == "rands",
          hermitian,
          name.scale * recipe.scale,
          name.dominant ? dominant : 0};
}

template <class T, class Entry>
void fill(const Plan& plan, const Entry& entry, const Block& block, T* out, Index ld) {
  const auto narrow = [scale = plan.scale](Complex value) {
    if constexpr (is_complex<T>) {
      return T(value * scale);
    } else {
      return static_cast<T>(value.real() * scale);
    }
  };
  const Index end = block.row + block.rows;
  for (Index j = block.column; j < block.column + block.columns; ++j, out += ld) {
    const Index own = plan.hermitian ? std::clamp(j, block.row, end) : block.row;
    for (Index i = block.row; i < own; ++i) out[i - block.row] = conjugate(narrow(entry(j, i)));
    for (Index i = own; i < end; ++i) out[i - block.row] = narrow(entry(i, j));
    if (j < block.row || j >= end) continue;
    T& diagonal = out[j - block.row];
    if (plan.hermitian) diagonal = std::real(diagonal);
    if (plan.diagonal != 0) diagonal = narrow(plan.diagonal);
  }
}

}  // namespace

template <class T>
MatrixSource<T> generator(const MatrixRecipe& recipe, Index rows, Index columns) {
  const Precision precision{is_complex<T>, epsilon<T>, std::numeric_limits<Real<T>>::min()};
  const auto ready = std::make_shared<const Plan>(plan(recipe, rows, columns, precision));
  return {rows, columns, [ready](const Block& block, T* out, Index ld) {
            if (ready->entries) return fill(*ready, ready->entries, block, out, ld);
            const double width = ready->centred ? 2 : 1;
            const auto random = [width, seed = ready->seed](Index i, Index j) {
              return Complex(width * uniform(seed, i, j) - (width - 1),
                             is_complex<T> ? width * uniform(~seed, i, j) - (width - 1) : 0);
            };
            fill(*ready, random, block, out, ld);
          }};
}

template MatrixSource<float> generator(const MatrixRecipe&, Index, Index);
template MatrixSource<double> generator(const MatrixRecipe&, Index, Index);
template MatrixSource<std::complex<float>> generator(const MatrixRecipe&, Index, Index);
template MatrixSource<std::complex<double>> generator(const MatrixRecipe&, Index, Index);

}  // namespace basalt::support
