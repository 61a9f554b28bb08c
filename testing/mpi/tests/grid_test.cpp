// The basalt_grid_ routines, on grids of every shape and with descriptors of every kind.
#include <complex>
#include <cstring>
#include <numeric>
#include <random>

#include "testing/mpi/support/grid.hpp"
#include "testing/mpi/tests/trial.hpp"
#include "testing/support/accuracy.hpp"
#include "testing/support/generators.hpp"

namespace basalt::mpi_trials {
namespace {

using support::Matrix;
using support::tolerance;
using Z = std::complex<double>;

// A grid, how a matrix is dealt on it, and the settings that choose its tiles and pivots.
struct Deal {
  Grid grid;
  basalt_descriptor a;
  basalt_descriptor b = a;
  trials::Settings settings = {};
};

// The caller's array: a submatrix among entries that must stay as they are, bit for bit.
template <class T>
class Dealt {
 public:
  Dealt(const Deal& deal, const basalt_descriptor& given, Memory memory, const Matrix<T>& a,
        char uplo = 'G')
      : descriptor(given), grid_(deal.grid.of(Ranks::world())), shape_(a), uplo_(uplo) {
    const Index rows = down().count(given.first_row + a.rows() + 2);
    descriptor.ld = rows + 1 + grid_.column;
    first_.resize(descriptor.ld * across().count(given.first_column + a.columns() + 3) + 1);
    std::memset(static_cast<void*>(first_.data()), HostMatrix::untouched, bytes());
    for_each_entry([&](Index i, Index j, Index at) { first_[at] = a(i, j); });
    array_.emplace(memory, first_);
  }

  [[nodiscard]] T* data() const { return array_->data(); }
  [[nodiscard]] bool is_unchanged() const {
    return std::memcmp(array_->download().data(), first_.data(), bytes()) == 0;
  }

  // Collective. The other triangle is zero.
  [[nodiscard]] Matrix<T> gather() const {
    Matrix<T> whole(shape_.rows(), shape_.columns());
    std::vector<T> now = array_->download();
    for_each_entry(
        [&](Index i, Index j, Index at) { whole(i, j) = std::exchange(now[at], first_[at]); });
    EXPECT_EQ(std::memcmp(now.data(), first_.data(), bytes()), 0) << "It wrote beside the matrix.";
    MPI_Allreduce(MPI_IN_PLACE, whole.data(), static_cast<int>(whole.values().size() * sizeof(T)),
                  MPI_BYTE, MPI_BOR, Ranks::world().comm());
    return whole;
  }

  basalt_descriptor descriptor;

 private:
  [[nodiscard]] std::size_t bytes() const { return first_.size() * sizeof(T); }
  static Axis axis(Index block, Index source, int process, int processes) {
    return {block, static_cast<int>(process + processes - source) % processes, processes};
  }
  [[nodiscard]] Axis down() const {
    return axis(descriptor.row_block, descriptor.source_row, grid_.row, grid_.rows);
  }
  [[nodiscard]] Axis across() const {
    return axis(descriptor.column_block, descriptor.source_column, grid_.column, grid_.columns);
  }

  template <class Visit>
  void for_each_entry(Visit visit) const {
    const auto [top, left] = std::pair{descriptor.first_row, descriptor.first_column};
    for (Index c = across().count(left); c < across().count(left + shape_.columns()); ++c) {
      for (Index r = down().count(top); r < down().count(top + shape_.rows()); ++r) {
        const Index i = down().global(r) - top;
        const Index j = across().global(c) - left;
        if (i == j || uplo_ != (i > j ? 'U' : 'L')) visit(i, j, r + c * descriptor.ld);
      }
    }
  }

  basalt_grid grid_;
  Matrix<T> shape_;
  char uplo_;
  std::vector<T> first_;
  std::optional<support::Buffer<T>> array_;
};

template <class T = Z>
Matrix<T> random(Index rows, Index columns, std::uint64_t seed = 1) {
  return support::generate<T>({.name = "randn", .seed = seed}, rows, columns);
}

Matrix<Z> definite(Index n) {
  return support::generate<Z>({.name = "poev_geo", .condition = 1e3}, n, n);
}

class Grids : public OnPath {
 protected:
  // Runs the body for each deal, on all grids unless it names one.
  template <class Body>
  void for_each_deal(Body body) {
    const int ranks = Ranks::world().size();
    const Grid square{2, ranks / 2};
    const trials::Settings by_tournament{{"pivoting", "tournament"}};
    const std::vector<Deal> deals{
        // The blocks are the tiles.
        {square, {8, 8}, {8, 8}, {{"tile", "8"}}},
        {square, {8, 8}, {8, 8}, {{"tile", "8"}, by_tournament[0]}},
        {{ranks, 1}, {5, 5}, {5, 5}, {{"tile", "5"}, {"pivoting", "partial"}}},
        {{ranks, 1}, {5, 5}, {5, 5}, {{"tile", "5"}, by_tournament[0]}},
        // Larger tiles in the caller's arrays, for submatrices that start anywhere.
        {square, {2, 4, 0, 1, 0, 3, 9}, {4, 1, 0, 0, ranks / 2 - 1, 7, 2}, {{"tile", "8"}}},
        {{1, ranks}, {7, 3, 0, 0, 1, 2, 4}, {1, 3}, {{"tile", "6"}}},
        // Tiles that the blocks do not divide, and Basalt's own choice.
        {square, {3, 5, 0, 1}, {100, 100}, {{"tile", "7"}}},
        {square, {1, 1}}};
    for (const Deal& deal : deals) {
      SCOPED_TRACE(testing::Message() << "deal " << &deal - deals.data());
      use(deal);
      body();
    }
  }

  void use(const Deal& deal) {
    deal_ = deal;
    grid_ = deal.grid.of(Ranks::world());
    trials::Settings settings = GetParam().settings();
    settings.insert(settings.end(), deal.settings.begin(), deal.settings.end());
    options_ = new_options(settings);
  }

  template <class T>
  Dealt<T> deal_a(const Matrix<T>& a, char uplo = 'G') const {
    return {deal_, deal_.a, GetParam().memory, a, uplo};
  }
  template <class T>
  Dealt<T> deal_b(const Matrix<T>& b) const {
    return {deal_, deal_.b, GetParam().memory, b};
  }

  template <class Routine, class... Arguments>
  Index attempt(Routine routine, Arguments... arguments) {
    return routine(&grid_, arguments..., options_.get(), report_.get());
  }
  template <class Routine, class... Arguments>
  void run(Routine routine, Arguments... arguments) {
    EXPECT_EQ(attempt(routine, arguments...), 0) << basalt_last_error();
    double tasks = 0;
    for (const Device& device : detail::read_report(report_.get()).devices)
      tasks += (device.gpu >= 0) == GetParam().on_gpu ? static_cast<double>(device.tasks) : 0;
    EXPECT_GT(Ranks::world().sum(tasks), 0);
  }

  Deal deal_{};
  basalt_grid grid_{};
  OptionsHandle options_{nullptr, basalt_options_destroy};
  ReportHandle report_ = new_report();
};

BASALT_ON_EVERY_PATH(Grids);

constexpr Index n = 45;
constexpr Index nrhs = 11;

TEST_P(Grids, FactorsOfAnyShape) {
  for_each_deal([&] {
    for (const auto& [rows, columns] : {std::pair{53, 27}, {19, 42}}) {
      const Matrix a = random<float>(rows, columns);
      const Dealt lu = deal_a(a);
      std::vector<Index> ipiv(std::min(rows, columns));
      run(basalt_grid_sgetrf_ex, rows, columns, lu.data(), &lu.descriptor, ipiv.data());
      EXPECT_LT(lu_error(a, lu.gather(), ipiv), tolerance);
    }
  });
}

TEST_P(Grids, PartialPivotingChoosesLapacksRows) {
  use({{2, Ranks::world().size() / 2}, {4, 4}, {}, {{"tile", "8"}}});
  Matrix a = random(n, n);
  const Dealt lu = deal_a(a);
  std::vector<Index> ipiv(n);
  std::vector<Index> expected(n);
  run(basalt_grid_zgetrf_ex, n, n, lu.data(), &lu.descriptor, ipiv.data());
  EXPECT_EQ(basalt_zgetrf(n, n, a.data(), n, expected.data()), 0);
  EXPECT_EQ(ipiv, expected);
}

// The counts of docs/cluster.md, which leave out terms of one tile a step.
TEST_P(Grids, SendWhatTheModelSays) {
  const int ranks = Ranks::world().size();
  constexpr Index order = 384;
  const Matrix a = random(order, order);
  for (const Grid grid : {Grid{1, ranks}, {2, ranks / 2}, {ranks, 1}}) {
    use({grid, {12, 12}, {}, {{"tile", "12"}}});
    const Dealt lu = deal_a(a);
    std::vector<Index> ipiv(order);
    run(basalt_grid_zgetrf_ex, order, order, lu.data(), &lu.descriptor, ipiv.data());
    const auto sent = static_cast<double>(basalt_mpi_report_bytes_sent(report_.get()));
    const double p = grid.rows;
    const double gathered = (p - 1) / p * (p < 4 ? 2 : 1);
    const double matrices = (grid.columns - 1 + 2 * (p - 1)) / 2 + gathered;
    EXPECT_NEAR(Ranks::world().sum(sent) / (order * order * sizeof(Z)) / matrices, 1, 0.12) << p;
  }
}

TEST_P(Grids, SolvesAndInvertsByLu) {
  const Matrix a = random(n, n);
  const Matrix b = random(n, nrhs, 2);
  for_each_deal([&] {
    const Dealt lu = deal_a(a);
    const Dealt x = deal_b(b);
    std::vector<Index> ipiv(n);
    run(basalt_grid_zgesv_ex, n, nrhs, lu.data(), &lu.descriptor, ipiv.data(), x.data(),
        &x.descriptor);
    EXPECT_LT(solve_error('N', a, x.gather(), b), tolerance);
    const Dealt kept = deal_a(lu.gather());
    for (const char trans : {'N', 'C'}) {
      const Dealt y = deal_b(b);
      run(basalt_grid_zgetrs_ex, trans, n, nrhs, kept.data(), &kept.descriptor, ipiv.data(),
          y.data(), &y.descriptor);
      EXPECT_LT(solve_error(trans, a, y.gather(), b), tolerance);
    }
    EXPECT_TRUE(kept.is_unchanged());
    run(basalt_grid_zgetri_ex, n, lu.data(), &lu.descriptor, ipiv.data());
    EXPECT_LT(inverse_error(a, lu.gather()), tolerance);
    const Dealt inverse = deal_a(a);
    run(basalt_grid_zgeinv_ex, n, inverse.data(), &inverse.descriptor);
    EXPECT_LT(inverse_error(a, inverse.gather()), tolerance);
  });
}

TEST_P(Grids, SolvesAndInvertsByCholesky) {
  const Matrix a = definite(n);
  const Matrix b = random(n, nrhs, 2);
  for_each_deal([&] {
    for (const char uplo : {'L', 'U'}) {
      const Dealt factor = deal_a(a, uplo);
      const Dealt x = deal_b(b);
      const Dealt y = deal_b(b);
      run(basalt_grid_zposv_ex, uplo, n, nrhs, factor.data(), &factor.descriptor, x.data(),
          &x.descriptor);
      EXPECT_LT(cholesky_error(uplo, a, factor.gather()), tolerance);
      EXPECT_LT(solve_error('N', a, x.gather(), b), tolerance);
      run(basalt_grid_zpotrs_ex, uplo, n, nrhs, factor.data(), &factor.descriptor, y.data(),
          &y.descriptor);
      EXPECT_LT(solve_error('N', a, y.gather(), b), tolerance);
      run(basalt_grid_zpotri_ex, uplo, n, factor.data(), &factor.descriptor);
      EXPECT_LT(inverse_error(a, hermitian_from(uplo, factor.gather())), tolerance);
      const Dealt inverse = deal_a(a, uplo);
      run(basalt_grid_zpoinv_ex, uplo, n, inverse.data(), &inverse.descriptor);
      EXPECT_LT(inverse_error(a, hermitian_from(uplo, inverse.gather())), tolerance);
    }
  });
}

// A GPU has other kernels for these, and one of them would exchange rows in whole columns.
TEST_P(Grids, WideTiles) {
  constexpr Index order = 1600;
  const Matrix a = random<double>(order, order);
  const Matrix b = random<double>(order, 1, 2);
  for (const char* pivoting : {"partial", "tournament"}) {
    const Grid grid{2, Ranks::world().size() / 2};
    use({grid, {64, 64}, {64, 64}, {{"tile", "512"}, {"pivoting", pivoting}}});
    const Dealt lu = deal_a(a);
    const Dealt x = deal_b(b);
    std::vector<Index> ipiv(order);
    run(basalt_grid_dgesv_ex, order, 1, lu.data(), &lu.descriptor, ipiv.data(), x.data(),
        &x.descriptor);
    EXPECT_LT(solve_error('N', a, x.gather(), b), tolerance);
  }
}

TEST_P(Grids, MeasuresAsOneProcessDoes) {
  const Matrix a = definite(n);
  Matrix inverse = a;
  Matrix lu = a;
  std::vector<Index> ipiv(n);
  double norm = 0;
  double inverse_norm = 0;
  double log_abs = 0;
  Z sign = 0;
  EXPECT_EQ(basalt_zgeinv(n, inverse.data(), n), 0);
  EXPECT_EQ(basalt_zlange('1', n, n, a.data(), n, &norm), 0);
  EXPECT_EQ(basalt_zlange('1', n, n, inverse.data(), n, &inverse_norm), 0);
  EXPECT_EQ(basalt_zgetrf(n, n, lu.data(), n, ipiv.data()), 0);
  // The eigenvalues fall geometrically from 1 to 1/1000.
  const double expected_log = -std::log(1e3) * n / 2;
  const auto expect_rcond = [&](double rcond) {
    EXPECT_GT(rcond * norm * inverse_norm, 0.999);
    EXPECT_LT(rcond * norm * inverse_norm, 3);
  };

  for_each_deal([&] {
    const Dealt whole = deal_a(a);
    const Dealt upper = deal_a(a, 'U');
    const Dealt factors = deal_a(lu);
    double value = 0;
    run(basalt_grid_zlange_ex, 'I', n, n, whole.data(), &whole.descriptor, &value);
    EXPECT_NEAR(value, norm, 1e-13 * norm);
    run(basalt_grid_zlanhe_ex, '1', 'U', n, upper.data(), &upper.descriptor, &value);
    EXPECT_NEAR(value, norm, 1e-13 * norm);
    run(basalt_grid_zgecon_ex, '1', n, factors.data(), &factors.descriptor, norm, &value);
    expect_rcond(value);
    EXPECT_EQ(attempt(basalt_grid_zgedet_ex, n, factors.data(), &factors.descriptor, ipiv.data(),
                      &log_abs, reinterpret_cast<double*>(&sign)),
              0);
    EXPECT_NEAR(log_abs, expected_log, 1e-9);
    EXPECT_NEAR(std::abs(sign - 1.0), 0, 1e-9);

    run(basalt_grid_zpotrf_ex, 'U', n, upper.data(), &upper.descriptor);
    run(basalt_grid_zpocon_ex, 'U', n, upper.data(), &upper.descriptor, norm, &value);
    expect_rcond(value);
    EXPECT_EQ(attempt(basalt_grid_zpodet_ex, n, upper.data(), &upper.descriptor, &value), 0);
    EXPECT_NEAR(value, expected_log, 1e-9);
  });
}

TEST_P(Grids, LeastSquares) {
  for_each_deal([&] {
    for (const auto& [trans, rows, columns] :
         {std::tuple{'N', 50, 21}, {'N', 21, 50}, {'C', 50, 21}}) {
      Matrix a = random(rows, columns);
      Matrix b = random(50, 3, 2);
      const Dealt qr = deal_a(a);
      const Dealt x = deal_b(b);
      run(basalt_grid_zgels_ex, trans, rows, columns, 3, qr.data(), &qr.descriptor, x.data(),
          &x.descriptor);
      EXPECT_EQ(basalt_zgels(trans, rows, columns, 3, a.data(), rows, b.data(), 50), 0);
      const Matrix found = x.gather();
      for (Index i = 0; i < (trans == 'N' ? columns : rows); ++i)
        EXPECT_NEAR(std::abs(found(i, 2) - b(i, 2)), 0, 1e-12);
    }
  });
}

TEST_P(Grids, RandomDeals) {
  std::minstd_rand engine(1 + GTEST_FLAG_GET(random_seed));
  const auto below = [&](Index end) { return static_cast<Index>(engine() % end); };
  const int ranks = Ranks::world().size();
  for (int round = 0; round < 30; ++round) {
    const int rows = std::gcd(ranks, static_cast<int>(below(ranks)));
    const Grid grid{rows, ranks / rows};
    const auto descriptor = [&] {
      return basalt_descriptor{1 + below(9),        1 + below(9),        0,
                               below(grid.rows),    below(grid.columns), below(2) * below(20),
                               below(2) * below(20)};
    };
    use({grid,
         descriptor(),
         descriptor(),
         {{"tile", below(4) == 0 ? "auto" : std::to_string(3 + below(14))},
          {"pivoting", below(2) == 0 ? "partial" : "tournament"}}});
    const Index order = 1 + below(50);
    const Index other = 1 + below(50);
    const char uplo = below(2) == 0 ? 'L' : 'U';
    SCOPED_TRACE(testing::Message() << "round " << round << ": " << order << " x " << other);

    const Matrix b = random(order, other, round);
    const Dealt lu = deal_a(b);
    std::vector<Index> ipiv(std::min(order, other));
    run(basalt_grid_zgetrf_ex, order, other, lu.data(), &lu.descriptor, ipiv.data());
    EXPECT_LT(lu_error(b, lu.gather(), ipiv), tolerance);

    const Matrix a = definite(order);
    const Dealt inverse = deal_a(a);
    run(basalt_grid_zgeinv_ex, order, inverse.data(), &inverse.descriptor);
    EXPECT_LT(inverse_error(a, inverse.gather()), tolerance);
    const Dealt factor = deal_a(a, uplo);
    const Dealt x = deal_b(b);
    run(basalt_grid_zposv_ex, uplo, order, other, factor.data(), &factor.descriptor, x.data(),
        &x.descriptor);
    EXPECT_LT(solve_error('N', a, x.gather(), b), tolerance);
    run(basalt_grid_zpotri_ex, uplo, order, factor.data(), &factor.descriptor);
    EXPECT_LT(inverse_error(a, hermitian_from(uplo, factor.gather())), tolerance);
  }
}

// Wilkinson's matrix doubles its last column at each step, however the pivots are chosen.
TEST_P(Grids, GrowthAndNanAreErrors) {
  constexpr Index order = 64;
  Matrix<Z> a(order, order);
  for (Index j = 0; j < order; ++j) {
    for (Index i = 0; i < order; ++i) a(i, j) = i == j || j == order - 1 ? 1 : i > j ? -0.99 : 0;
  }
  Matrix spoiled = random(order, order);
  spoiled(40, 20) = NAN;
  for (const char* pivoting : {"partial", "tournament"}) {
    use({{2, Ranks::world().size() / 2}, {8, 8}, {}, {{"pivoting", pivoting}}});
    const Dealt grows = deal_a(a);
    const Dealt not_finite = deal_a(spoiled);
    EXPECT_EQ(attempt(basalt_grid_zgeinv_ex, order, grows.data(), &grows.descriptor),
              BASALT_ERROR_UNSTABLE);
    EXPECT_EQ(attempt(basalt_grid_zgeinv_ex, order, not_finite.data(), &not_finite.descriptor),
              BASALT_ERROR_NOT_FINITE);
  }
}

TEST_P(Grids, BadPivotsLeaveBAsItWas) {
  Matrix a = definite(n);
  for (Index i = 0; i < n; ++i) a(i, 30) = a(30, i) = 0;
  for_each_deal([&] {
    const Dealt lu = deal_a(a);
    const Dealt factor = deal_a(a, 'L');
    const Dealt b = deal_b(random(n, nrhs));
    std::vector<Index> ipiv(n);
    expect_failure(Ranks::world(),
                   attempt(basalt_grid_zgesv_ex, n, nrhs, lu.data(), &lu.descriptor, ipiv.data(),
                           b.data(), &b.descriptor),
                   31, "singular");
    expect_failure(Ranks::world(),
                   attempt(basalt_grid_zposv_ex, 'L', n, nrhs, factor.data(), &factor.descriptor,
                           b.data(), &b.descriptor),
                   31, "positive definite");
    EXPECT_TRUE(b.is_unchanged());
  });
}

TEST_P(Grids, BadGridsAndDescriptorsAreNamed) {
  const Ranks world = Ranks::world();
  const Deal sound{{2, world.size() / 2}, {4, 4}};
  const auto refuses = [&](Index code, const char* words, const auto& spoil) {
    use(sound);
    Dealt a = deal_a(random(n, n));
    if (world.rank() == 1) spoil(a.descriptor);
    expect_failure(world, attempt(basalt_grid_zgeinv_ex, n, a.data(), &a.descriptor), code, words);
    EXPECT_TRUE(a.is_unchanged());
  };
  refuses(-4, "desca->ld", [](auto& a) { a.ld = 3; });
  refuses(-4, "desca->row_block", [](auto& a) { a.row_block = 0; });
  refuses(-4, "desca->source_row", [](auto& a) { a.source_row = 2; });
  refuses(-4, "differs between ranks", [](auto& a) { a.column_block = 2; });
  refuses(-1, "ranks", [&](auto&) { grid_.rows = 3; });
  refuses(-1, "a place of its own", [&](auto&) { grid_.row = grid_.column = 0; });
  expect_next_call_works(world, GetParam());
}

}  // namespace
}  // namespace basalt::mpi_trials
