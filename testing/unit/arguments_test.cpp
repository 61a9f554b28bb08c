// Every argument of every LAPACK-style routine, spoiled in turn.
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

constexpr Index order = 73;
constexpr Index batch_size = 2;

// Under basalt.h's names.
struct Arguments {
  char uplo, trans, diag;
  Index m, n, nrhs, lda, ldb, stride_a, stride_b, count;
  AnyPointer a, b;
  Index* ipiv;
  Index* info;
};

struct Signature {
  std::string name;
  std::string argument_names;
  // Calls the plain routine when there are no options, and otherwise its _ex twin.
  Index (*call)(Precision, const Arguments&, const basalt_options*);

  // From 1, or 0 when the routine has no such argument.
  [[nodiscard]] Index position_of(const std::string& argument) const {
    std::istringstream names(argument_names + ",");
    Index position = 1;
    for (std::string word; names >> word; ++position) {
      if (word == argument + ",") return position;
    }
    return 0;
  }
};

#define BASALT_SIGNATURE(name, ...)                                                               \
  Signature {                                                                                     \
#name, #__VA_ARGS__, [](Precision precision, const Arguments& all, const basalt_options* set) { \
      const auto& [uplo, trans, diag, m, n, nrhs, lda, ldb, stride_a, stride_b, count, a, b, ipiv, \
                   info] = all;                                                                    \
      return set == nullptr ? BASALT_CALL(precision, name, __VA_ARGS__)                            \
                            : BASALT_CALL(precision, name##_ex, __VA_ARGS__, set, nullptr);        \
    } \
  }

std::vector<Signature> signatures() {
  return {
      BASALT_SIGNATURE(getrf, m, n, a, lda, ipiv),
      BASALT_SIGNATURE(getrs, trans, n, nrhs, a, lda, ipiv, b, ldb),
      BASALT_SIGNATURE(gesv, n, nrhs, a, lda, ipiv, b, ldb),
      BASALT_SIGNATURE(getri, n, a, lda, ipiv),
      BASALT_SIGNATURE(geinv, n, a, lda),
      BASALT_SIGNATURE(potrf, uplo, n, a, lda),
      BASALT_SIGNATURE(potrs, uplo, n, nrhs, a, lda, b, ldb),
      BASALT_SIGNATURE(posv, uplo, n, nrhs, a, lda, b, ldb),
      BASALT_SIGNATURE(potri, uplo, n, a, lda),
      BASALT_SIGNATURE(poinv, uplo, n, a, lda),
      BASALT_SIGNATURE(trtrs, uplo, trans, diag, n, nrhs, a, lda, b, ldb),
      BASALT_SIGNATURE(gesv_batched, n, nrhs, a, lda, stride_a, ipiv, b, ldb, stride_b, info,
                       count),
      BASALT_SIGNATURE(geinv_batched, n, a, lda, stride_a, info, count),
  };
}

// Arguments that every routine accepts.
struct ValidCall {
  explicit ValidCall(const Path& path)
      : a(path.storage(), std::vector(batch_size, positive_definite_matrix(path.precision, order))),
        b(path.right_side_storage(), random_batch(path.precision, batch_size, order, 2)) {}

  Array a;
  Array b;
  Pivots pivots = no_exchanges(batch_size * order);
  std::vector<Index> infos = std::vector<Index>(batch_size, -7);
  Arguments arguments{'L',
                      'T',
                      'N',
                      order,
                      order,
                      2,
                      a.ld(),
                      b.ld(),
                      a.batch_stride(),
                      b.batch_stride(),
                      batch_size,
                      a.data(),
                      b.data(),
                      pivots.data(),
                      infos.data()};
};

class BadArgument : public PathTest {
 protected:
  // The message must name the argument, and have the phrases: its value, and what was needed.
  static void expect_refusal(const Signature& routine, const std::string& argument,
                             const std::function<void(Arguments&)>& spoil,
                             std::vector<std::string> phrases) {
    SCOPED_TRACE(argument + " of " + routine.name);
    ValidCall call(path());
    spoil(call.arguments);
    const Pivots pivots = call.pivots;
    const std::vector<Index> infos = call.infos;
    const Outcome outcome = call_with(path(), [&](basalt_options* options, basalt_report*) {
      return routine.call(precision(), call.arguments, options);
    });
    EXPECT_EQ(outcome.info, -routine.position_of(argument));
    phrases.push_back(argument);
    EXPECT_TRUE(mentions(outcome.message, phrases));
    EXPECT_TRUE(call.a.untouched() && call.b.untouched());
    EXPECT_TRUE(call.pivots == pivots && call.infos == infos);
  }

  template <class Value>
  static void expect_refusals(const std::string& argument, Value Arguments::*member,
                              std::type_identity_t<Value> value,
                              const std::vector<std::string>& phrases) {
    int routines = 0;
    for (const Signature& routine : signatures()) {
      if (routine.position_of(argument) == 0) continue;
      if (argument == "ipiv" && routine.name == "gesv_batched") continue;  // It is optional there.
      expect_refusal(
          routine, argument, [&](Arguments& arguments) { arguments.*member = value; }, phrases);
      ++routines;
    }
    EXPECT_GT(routines, 0);
  }
};

BASALT_TEST_ON(BadArgument, in_every_precision({Route::small, Route::cores, Route::gpu_device}));

TEST_P(BadArgument, Letter) {
  expect_refusals("uplo", &Arguments::uplo, 'X', {"X", "L", "U"});
  expect_refusals("trans", &Arguments::trans, 'H', {"H", "N", "T", "C"});
  expect_refusals("diag", &Arguments::diag, 'Y', {"Y", "N", "U"});
}

TEST_P(BadArgument, NegativeSize) {
  expect_refusals("m", &Arguments::m, -3, {"-3", "must"});
  expect_refusals("n", &Arguments::n, -3, {"-3", "must"});
  expect_refusals("nrhs", &Arguments::nrhs, -3, {"-3", "must"});
  expect_refusals("count", &Arguments::count, -3, {"-3", "must"});
}

TEST_P(BadArgument, ShortLeadingDimension) {
  expect_refusals("lda", &Arguments::lda, 64, {"64", "73"});
  expect_refusals("ldb", &Arguments::ldb, 72, {"72", "73"});
}

TEST_P(BadArgument, OverlappingBatch) {
  expect_refusals("stride_a", &Arguments::stride_a, 99, {"99", "must"});
  expect_refusals("stride_b", &Arguments::stride_b, 99, {"99", "must"});
}

TEST_P(BadArgument, NullPointer) {
  expect_refusals("a", &Arguments::a, {}, {"NULL"});
  expect_refusals("b", &Arguments::b, {}, {"NULL"});
  expect_refusals("ipiv", &Arguments::ipiv, nullptr, {"NULL"});
  expect_refusals("info", &Arguments::info, nullptr, {"NULL"});
}

TEST_P(BadArgument, PivotOutOfRange) {
  for (const Signature& routine : signatures()) {
    if (routine.name != "getrs" && routine.name != "getri") continue;
    for (const Index pivot : {Index{0}, order + 1}) {
      expect_refusal(routine, "ipiv", [&](Arguments& arguments) { arguments.ipiv[40] = pivot; },
                     {std::to_string(pivot), "73"});
    }
  }
}

TEST_P(BadArgument, FirstOfTwoIsReported) {
  const auto spoil = [](Arguments& arguments) { arguments.lda = arguments.ldb = 5; };
  for (const Signature& routine : signatures()) expect_refusal(routine, "lda", spoil, {"5"});
}

using GoodArguments = PathTest;
BASALT_TEST_ON(GoodArguments, in_every_precision({Route::small}));

TEST_P(GoodArguments, PlainRoutinesMatchTheirTwins) {
  for (const Signature& routine : signatures()) {
    SCOPED_TRACE(routine.name);
    const ValidCall plain(path());
    const ValidCall twin(path());
    ASSERT_EQ(routine.call(precision(), plain.arguments, nullptr), 0) << basalt_last_error();
    const Outcome outcome = call_with(path(), [&](basalt_options* options, basalt_report*) {
      return routine.call(precision(), twin.arguments, options);
    });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    const double tolerance = 1e4 * epsilon(precision());
    EXPECT_FALSE(plain.a.untouched() && plain.b.untouched());
    EXPECT_TRUE(near(plain.a.read(), twin.a.read(), tolerance));
    EXPECT_TRUE(near(plain.b.read(), twin.b.read(), tolerance));
  }
}

TEST_P(GoodArguments, EmptyArraysMayBeNull) {
  const Arguments empty{.uplo = 'L', .trans = 'N', .diag = 'N', .lda = 1, .ldb = 1};
  for (const Signature& routine : signatures()) {
    EXPECT_EQ(routine.call(precision(), empty, nullptr), 0) << basalt_last_error();
  }
}

}  // namespace
}  // namespace basalt::unit
