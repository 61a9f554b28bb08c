// Finds the steady temperature inside a star-shaped plate from the temperature on its edge.
//
// The temperature u is harmonic, so it is the double-layer potential of a density on the edge:
//
//   u(x) = integral of K(x, y) density(y) ds(y),   K(x, y) = n(y).(y - x) / (2 pi |y - x|^2).
//
// On the edge this becomes density / 2 + K density = u. The trapezoidal rule with n boundary
// elements turns that into a dense, nonsymmetric n x n system. The edge temperature here is that
// of a heat source outside the plate, so the exact answer is known everywhere.
//
// Usage: boundary_elements [n]
#include <basalt/basalt.hpp>
#include <charconv>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

namespace {

using Point = std::complex<double>;
const double pi = std::acos(-1.0);

// The rule converges exponentially: from this many elements on, only rounding errors remain.
constexpr std::int64_t fewest_elements = 200;
constexpr std::int64_t most_elements = 1'000'000;
constexpr double tolerance = 1e-10;

struct Element {
  Point position;
  Point normal;  // outward, of length 1
  double length;
  double curvature;
};

double exact_temperature(Point x) { return std::log(std::abs(x - Point(1.5, 1.5))); }

// The curve r(t) = 1 + 0.3 cos 5t.
std::vector<Element> star_edge(std::int64_t n) {
  const double step = 2 * pi / static_cast<double>(n);
  std::vector<Element> edge;
  for (std::int64_t i = 0; i < n; ++i) {
    const double t = step * static_cast<double>(i);
    const double r = 1 + 0.3 * std::cos(5 * t);
    const double dr = -1.5 * std::sin(5 * t);
    const double ddr = -7.5 * std::cos(5 * t);
    const Point direction = std::polar(1.0, t);
    const double speed = std::hypot(r, dr);
    edge.push_back({r * direction, Point(r, -dr) * direction / speed, speed * step,
                    (r * r + 2 * dr * dr - r * ddr) / std::pow(speed, 3)});
  }
  return edge;
}

// What unit density on one element adds to the temperature at x.
double influence(const Element& element, Point x) {
  const Point offset = element.position - x;
  const double along_normal =
      element.normal.real() * offset.real() + element.normal.imag() * offset.imag();
  return element.length * along_normal / (2 * pi * std::norm(offset));
}

std::vector<double> solve_for_density(const std::vector<Element>& edge, basalt::Report& report) {
  const auto n = static_cast<std::int64_t>(edge.size());
  std::vector<double> entries(n * n);
  const basalt::MatrixView a(entries.data(), n, n);
  std::vector<double> density(n);
  for (std::int64_t j = 0; j < n; ++j) {
    for (std::int64_t i = 0; i < n; ++i) {
      // As x approaches y along the edge, K tends to the curvature over 4 pi.
      a(i, j) = i == j ? 0.5 + edge[j].length * edge[j].curvature / (4 * pi)
                       : influence(edge[j], edge[i].position);
    }
    density[j] = exact_temperature(edge[j].position);
  }

  basalt::solve(a, basalt::MatrixView(density.data(), n, 1), {}, &report);
  return density;
}

// The root mean square error at twelve points inside the plate.
double interior_error(const std::vector<Element>& edge, const std::vector<double>& density) {
  constexpr int points = 12;
  double sum_of_squares = 0;
  for (int k = 0; k < points; ++k) {
    const Point x = std::polar(0.4, 2 * pi * k / points);
    double temperature = 0;
    for (std::size_t j = 0; j < edge.size(); ++j) temperature += influence(edge[j], x) * density[j];
    sum_of_squares += std::pow(temperature - exact_temperature(x), 2);
  }
  return std::sqrt(sum_of_squares / points);
}

bool parse_size(std::string_view text, std::int64_t& n) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), n);
  return error == std::errc() && stop == text.data() + text.size() && n >= fewest_elements &&
         n <= most_elements;
}

}  // namespace

int main(int argc, char** argv) try {
  std::int64_t n = 4000;
  if (argc > 2 || (argc == 2 && !parse_size(argv[1], n))) {
    std::fprintf(stderr, "usage: boundary_elements [n], with n from %ld to %ld\n", fewest_elements,
                 most_elements);
    return 2;
  }
  const double bytes = sizeof(double) * std::pow(n, 2);
  if (bytes > static_cast<double>(basalt::query().devices.front().memory)) {
    std::fprintf(stderr, "boundary_elements: the matrix, %.1f GB, does not fit in memory\n",
                 bytes / 1e9);
    return 1;
  }

  const std::vector<Element> edge = star_edge(n);
  basalt::Report report;
  const double error = interior_error(edge, solve_for_density(edge, report));

  std::printf("%ld boundary elements: solved in %.3g s, at %.1f Gflop/s\n", n, report.seconds,
              report.flops / report.seconds / 1e9);
  for (const basalt::Device& device : report.devices) {
    std::printf("  %s: %ld tasks\n", device.name.c_str(), device.tasks);
  }
  const bool is_right = error < tolerance;
  std::printf("error against the exact temperature: %.1e, %s\n", error, is_right ? "ok" : "failed");
  return is_right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "boundary_elements: %s\n", error.what());
  return 1;
}
