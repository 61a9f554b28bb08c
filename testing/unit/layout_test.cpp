// The routines on described matrices, which take A and B in either layout.
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

constexpr std::array layouts{BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR};

Storage laid_out(Storage storage, basalt_layout layout) {
  storage.layout = layout;
  return storage;
}

class Layouts : public PathTest {
 protected:
  template <class Body>
  static void for_each_pair(const Body& body) {
    for (const basalt_layout of_a : layouts) {
      for (const basalt_layout of_b : layouts) {
        SCOPED_TRACE(testing::Message() << "layouts " << char(of_a) << char(of_b));
        body(of_a, of_b);
      }
    }
  }

  static Outcome solve(basalt_structure structure, const Array& a, const Array& b) {
    const basalt_matrix described_a = a.described();
    const basalt_matrix described_b = b.described();
    Outcome outcome = call_on(path(), [&](auto... rest) {
      return basalt_solve(structure, &described_a, &described_b, rest...);
    });
    outcome.a = a.read();
    outcome.b = b.read();
    return outcome;
  }

  static void check_solve(basalt_structure structure, const Matrix& a, const Matrix& b) {
    for_each_pair([&](basalt_layout of_a, basalt_layout of_b) {
      const Outcome outcome = solve(structure, Array(laid_out(path().storage(structure), of_a), a),
                                    Array(laid_out(path().right_side_storage(), of_b), b));
      ASSERT_EQ(outcome.info, 0) << outcome.message;
      expect_solution(precision(), a, b, outcome.b);
    });
  }

  static Matrix inverse(basalt_structure structure, basalt_layout layout, const Matrix& a) {
    const Array array(laid_out(path().storage(structure), layout), a);
    const basalt_matrix described = array.described();
    const Outcome outcome = call_on(
        path(), [&](auto... rest) { return basalt_invert(structure, &described, rest...); });
    EXPECT_EQ(outcome.info, 0) << outcome.message;
    return array.read();
  }
};

BASALT_TEST_ON_EVERY_PATH(Layouts);

TEST_P(Layouts, OneBufferMeansTwoSystems) {
  for (const auto& [layout, x] : {std::pair{BASALT_COLUMN_MAJOR, from_rows({{1}, {0}})},
                                  {BASALT_ROW_MAJOR, from_rows({{0}, {0.5}})}}) {
    const Array a(path().with_padding(0).storage(), from_rows({{1, 3}, {2, 4}}));
    const Array b(path().right_side_storage(), from_rows({{1}, {2}}));
    basalt_matrix described_a = a.described();
    described_a.layout = layout;
    const basalt_matrix described_b = b.described();
    const Outcome outcome = call_on(path(), [&](auto... rest) {
      return basalt_solve(BASALT_GENERAL, &described_a, &described_b, rest...);
    });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_TRUE(near(b.read(), x, 16 * epsilon(precision())));
  }
}

TEST_P(Layouts, Solve) {
  for (const Index right_sides : {1, 19}) {
    check_solve(BASALT_GENERAL, random(37, 37), random(37, right_sides));
  }
}

TEST_P(Layouts, SolveLeavesTheRightSideOfASingularMatrix) {
  Matrix a = identity(37);
  a(20, 20) = 0;
  for_each_pair([&](basalt_layout of_a, basalt_layout of_b) {
    const Array b(laid_out(path().right_side_storage(), of_b), random(37, 3));
    EXPECT_EQ(solve(BASALT_GENERAL, Array(laid_out(path().storage(), of_a), a), b).info, 21);
    EXPECT_TRUE(b.untouched());
  });
}

TEST_P(Layouts, PositiveDefiniteSolve) {
  const Matrix a = positive_definite_matrix(precision(), 37);
  check_solve(BASALT_POSITIVE_DEFINITE_LOWER, a, random(37, 19));
  check_solve(BASALT_POSITIVE_DEFINITE_UPPER, a, random(37, 2));
}

TEST_P(Layouts, Invert) {
  const Matrix general = random(37, 37);
  const Matrix definite = positive_definite_matrix(precision(), 37);
  for (const basalt_layout layout : layouts) {
    expect_inverse(precision(), general, inverse(BASALT_GENERAL, layout, general));
    for (const auto structure : {BASALT_POSITIVE_DEFINITE_LOWER, BASALT_POSITIVE_DEFINITE_UPPER}) {
      expect_inverse(precision(), definite,
                     hermitian(structure, inverse(structure, layout, definite)));
    }
  }
}

TEST_P(Layouts, InvertInto) {
  const Matrix definite = positive_definite_matrix(precision(), 37);
  for (const basalt_layout layout : layouts) {
    check_invert_into(path(), 'G', random(37, 37), layout);
    check_invert_into(path(), 'L', definite, layout);
    check_invert_into(path().with("tile", "32x8"), 'U', definite, layout);
  }
}

TEST_P(Layouts, InvertIntoItself) {
  const Matrix a = positive_definite_matrix(precision(), 19);
  for (const auto structure : {BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_UPPER}) {
    const Array array(path().storage(), structure == BASALT_GENERAL ? a : triangle('U', a));
    ASSERT_EQ(invert_into(path(), structure, array, array).info, 0);
    expect_inverse(precision(), a, array.read());
  }
}

TEST_P(Layouts, InvertIntoKeepsASingularMatrix) {
  Matrix a = identity(37);
  a(20, 20) = 0;
  for (const auto structure : {BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_LOWER}) {
    const Array kept(path().storage(structure), a);
    EXPECT_EQ(invert_into(path(), structure, kept, Array(path().storage(), a)).info, 21);
    EXPECT_TRUE(kept.untouched());
  }
}

TEST_P(Layouts, TriangularSolve) {
  const Matrix b = random(21, 3);
  for (const std::string form : {"LNN", "LTU", "LCN", "UNU", "UTN", "UCU"}) {
    SCOPED_TRACE(form);
    const char uplo = form[0];
    const char trans = form[1];
    const char diag = form[2];
    const Matrix a = triangular_matrix(precision(), uplo, 21);
    for_each_pair([&](basalt_layout of_a, basalt_layout of_b) {
      const Array array(laid_out(path().storage(uplo, diag), of_a), a);
      const Array right(laid_out(path().right_side_storage(), of_b), b);
      const basalt_matrix described_a = array.described();
      const basalt_matrix described_b = right.described();
      const Outcome outcome = call_on(path(), [&](auto... rest) {
        return basalt_solve_triangular(uplo, trans, diag, &described_a, &described_b, rest...);
      });
      ASSERT_EQ(outcome.info, 0) << outcome.message;
      EXPECT_TRUE(array.untouched());
      expect_solution(precision(), transposed(trans, triangle(uplo, a, diag)), b, right.read());
    });
  }
}

using TwoMemories = Layouts;
BASALT_TEST_ON(TwoMemories, gpu_only(graph_paths()));

TEST_P(TwoMemories, InvertInto) {
  Path way = path();
  for (const Memory memory : {Memory::pageable, Memory::pinned, Memory::device}) {
    way.right_side_memory = memory;
    check_invert_into(way, 'G', random(21, 21), BASALT_ROW_MAJOR);
    check_invert_into(way, 'U', positive_definite_matrix(precision(), 21));
  }
}

class BadDescription : public testing::Test {
 protected:
  void expect_solve_refused(Index position, const std::vector<std::string>& phrases) {
    EXPECT_EQ(basalt_solve(BASALT_GENERAL, &a_, &b_, nullptr, nullptr), -position);
    EXPECT_TRUE(mentions(basalt_last_error(), phrases));
    EXPECT_TRUE(array_.untouched() && right_.untouched());
  }

  const Array array_{{}, random_matrix(BASALT_DOUBLE, 9, 9)};
  const Array right_{{}, random_matrix(BASALT_DOUBLE, 9, 4)};
  basalt_matrix a_ = array_.described();
  basalt_matrix b_ = right_.described();
};

TEST_F(BadDescription, NotSquare) {
  a_.columns = 7;
  expect_solve_refused(2, {"9", "7", "square"});
}

TEST_F(BadDescription, RightSideOfAnotherHeight) {
  b_.rows = 8;
  expect_solve_refused(3, {"8", "9"});
}

TEST_F(BadDescription, ShortStrideOfRows) {
  b_.layout = BASALT_ROW_MAJOR;
  b_.stride = 3;
  expect_solve_refused(3, {"3", "4"});
}

TEST_F(BadDescription, MixedPrecisions) {
  b_.precision = BASALT_FLOAT;
  expect_solve_refused(3, {"precision"});
}

TEST_F(BadDescription, UnsetPrecision) {
  a_.precision = {};
  expect_solve_refused(2, {"precision"});
}

TEST_F(BadDescription, UnsetLayout) {
  a_.layout = {};
  expect_solve_refused(2, {"layout"});
}

TEST_F(BadDescription, NoData) {
  a_.data = nullptr;
  expect_solve_refused(2, {"NULL"});
}

TEST_F(BadDescription, InverseThatDoesNotMatch) {
  const auto expect_refused = [&](const basalt_matrix& x, const char* cause) {
    EXPECT_EQ(basalt_invert_into(BASALT_GENERAL, &a_, &x, nullptr, nullptr), -3);
    EXPECT_TRUE(mentions(basalt_last_error(), {cause}));
  };
  expect_refused(b_, "columns");
  basalt_matrix x = a_;
  ++x.stride;
  expect_refused(x, "stride");
  x.layout = BASALT_ROW_MAJOR;
  expect_refused(x, "layout");
  EXPECT_TRUE(array_.untouched());
}

TEST_F(BadDescription, NoDescriptionOrStructure) {
  EXPECT_EQ(basalt_solve({}, &a_, &b_, nullptr, nullptr), -1);
  EXPECT_EQ(basalt_solve(BASALT_GENERAL, nullptr, &b_, nullptr, nullptr), -2);
  EXPECT_EQ(basalt_solve(BASALT_GENERAL, &a_, nullptr, nullptr, nullptr), -3);
  EXPECT_EQ(basalt_invert({}, &a_, nullptr, nullptr), -1);
  EXPECT_EQ(basalt_invert(BASALT_GENERAL, &b_, nullptr, nullptr), -2);
  EXPECT_EQ(basalt_solve_triangular('L', 'N', '?', &a_, &b_, nullptr, nullptr), -3);
  EXPECT_EQ(basalt_solve_triangular('L', 'N', 'N', &a_, nullptr, nullptr, nullptr), -5);
  EXPECT_TRUE(array_.untouched() && right_.untouched());
}

}  // namespace
}  // namespace basalt::unit
