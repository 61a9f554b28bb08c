// The layout's functions, and those that fill, scatter and gather a matrix.
#include <cstring>
#include <numeric>

#include "testing/mpi/tests/trial.hpp"

namespace basalt::mpi_trials {
namespace {

TEST(Layout, BlocksAreDealtInTurn) {
  for (const int ranks : {1, 2, 3, 5}) {
    for (const Index nb : {1, 3, 8}) {
      std::vector<Index> held(ranks);
      for (Index column = 0; column < 50; ++column) {
        for (int rank = 0; rank < ranks; ++rank) {
          EXPECT_EQ(basalt_mpi_local_columns(column, nb, rank, ranks), held[rank]);
        }
        const auto owner = static_cast<int>(column / nb % ranks);
        EXPECT_EQ(basalt_mpi_global_column(held[owner]++, nb, owner, ranks), column);
      }
    }
  }
}

TEST(Layout, LargeAndBadArguments) {
  EXPECT_EQ(basalt_mpi_local_columns(1 << 30, 1 << 30, 0, 4), 1 << 30);
  EXPECT_EQ(basalt_mpi_global_column(1 << 30, 256, 1, 4), (Index{1} << 32) + 256);
  for (const auto function : {basalt_mpi_local_columns, basalt_mpi_global_column}) {
    EXPECT_EQ(function(-1, 8, 0, 4), -1);
    EXPECT_EQ(function(9, 0, 0, 4), -2);
    EXPECT_EQ(function(9, 8, 4, 4), -3);
    EXPECT_EQ(function(9, 8, -1, 4), -3);
  }
}

TEST(Layout, EveryRankGetsOneBlockSize) {
  const Ranks ranks = Ranks::world();
  for (const Index n : {0, 100, 100000}) {
    const Index nb = basalt_mpi_block_size(ranks.comm(), n);
    EXPECT_GT(nb, 0);
    EXPECT_EQ(nb, ranks.largest(static_cast<double>(nb)));
  }
  expect_failure(ranks, basalt_mpi_block_size(ranks.comm(), ranks.rank() == 1 ? -1 : 9), -2, "n");
}

int copy_column(Index column, void* entries, void* matrix) {
  const auto& whole = *static_cast<HostMatrix*>(matrix);
  const Index bytes = whole.rows * whole.entry_bytes();
  std::copy_n(whole.bytes.begin() + column * bytes, bytes, static_cast<unsigned char*>(entries));
  return 0;
}

class Helpers : public OnPath {
 protected:
  static void fill_scatter_and_gather(const Layout& layout, HostMatrix whole) {
    SCOPED_TRACE(testing::Message() << whole.rows << " x " << whole.columns);
    std::iota(whole.bytes.begin(), whole.bytes.end(), 0);
    MPI_Comm comm = layout.ranks.comm();
    const auto precision = static_cast<basalt_precision>(whole.precision);
    const Index m = whole.rows;
    const Index n = whole.columns;
    const Index lda = whole.ld() + layout.ranks.rank();
    const Bytes expected = whole.dealt(layout, lda);
    const Bytes blank(expected.size(), HostMatrix::untouched);

    const support::Buffer filled(GetParam().memory, blank);
    EXPECT_EQ(
        basalt_mpi_fill(comm, precision, m, n, layout.nb, filled.data(), lda, copy_column, &whole),
        0);
    EXPECT_TRUE(filled.download() == expected);

    // The whole matrix has padding too.
    const int root = layout.ranks.size() - 1;
    const bool is_root = layout.ranks.rank() == root;
    const Index ld = is_root ? m + 2 : -1;
    const Bytes padded = whole.dealt({layout.ranks.split(layout.ranks.rank(), 0), 1}, m + 2);
    const support::Buffer scattered(GetParam().memory, blank);
    EXPECT_EQ(basalt_mpi_scatter(comm, precision, m, n, layout.nb, scattered.data(), lda, root,
                                 is_root ? padded.data() : nullptr, ld),
              0);
    EXPECT_TRUE(scattered.download() == expected);

    Bytes gathered(padded.size(), HostMatrix::untouched);
    EXPECT_EQ(basalt_mpi_gather(comm, precision, m, n, layout.nb, filled.data(), lda, root,
                                is_root ? gathered.data() : nullptr, ld),
              0);
    EXPECT_TRUE(!is_root || gathered == padded);
  }
};

TEST_P(Helpers, FillScatterAndGather) {
  for (const Ranks& ranks : groups()) {
    fill_scatter_and_gather({ranks, 8}, {'d', 1031, 75});
    fill_scatter_and_gather({ranks, 1}, {'s', 5, 6});
    fill_scatter_and_gather({ranks, 16}, {'z', 9, 17});
    fill_scatter_and_gather({ranks, 4}, {'c', 0, 7});
    fill_scatter_and_gather({ranks, 4}, {'c', 7, 0});
  }
}

BASALT_ON_EVERY_PATH(Helpers);

TEST(HelperFailures, AreTheSameEverywhere) {
  const Ranks ranks = Ranks::world();
  MPI_Comm comm = ranks.comm();
  std::vector<double> a(64);
  std::vector<double> whole(64);
  const auto stop_at_one = [](Index column, void*, void*) { return column == 1 ? 1 : 0; };
  const auto fill = [&](basalt_precision precision, basalt_mpi_column_function function) {
    return basalt_mpi_fill(comm, precision, 8, 8, 1, a.data(), 8, function, nullptr);
  };
  const auto scatter = [&](int root, const double* from) {
    return basalt_mpi_scatter(comm, BASALT_DOUBLE, 8, 8, 1, a.data(), 8, root, from, 8);
  };
  const auto gather = [&](Index ld) {
    return basalt_mpi_gather(comm, BASALT_DOUBLE, 8, 8, 1, a.data(), 8, 1, whole.data(), ld);
  };
  const bool is_odd_one = ranks.rank() == 1;
  expect_failure(ranks, fill(BASALT_DOUBLE, stop_at_one), BASALT_ERROR_CANCELLED, "");
  expect_failure(ranks, fill(is_odd_one ? BASALT_FLOAT : BASALT_DOUBLE, stop_at_one), -2,
                 "precision");
  expect_failure(ranks, fill(BASALT_DOUBLE, is_odd_one ? nullptr : +stop_at_one), -8, "function");
  expect_failure(ranks, scatter(ranks.size(), whole.data()), -8, "root");
  expect_failure(ranks, scatter(ranks.rank(), whole.data()), -8, "root");
  expect_failure(ranks, scatter(1, nullptr), -9, "whole");
  expect_failure(ranks, gather(7), -10, "ldwhole");
  EXPECT_EQ(gather(8), 0);
}

}  // namespace
}  // namespace basalt::mpi_trials
