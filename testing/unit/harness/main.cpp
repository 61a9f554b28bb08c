#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "testing/support/lapack.hpp"

// Exits with 77, which CTest takes for "skipped", when every test was.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // The reference's own threads would spin beside the library's workers.
  basalt::support::lapack::set_threads(1);
  if (RUN_ALL_TESTS() != 0) return EXIT_FAILURE;

  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (tests.skipped_test_count() > 0 && tests.successful_test_count() == 0) return 77;
  if (tests.test_to_run_count() == 0 && GTEST_FLAG_GET(filter) != "*") {
    std::cerr << "No test matches the filter.\n";
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
