#include <cstdlib>

#include "testing/mpi/tests/trial.hpp"

namespace {

// Rank 0 has GoogleTest's printer. This one is for the others.
class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.failed()) std::cerr << result;
  }
};

}  // namespace

// Exits with 77, which CTest takes for "skipped", when every test was.
int main(int argc, char** argv) {
  using basalt::mpi_trials::Ranks;
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &level);
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (Ranks::world().rank() > 0) {
    delete tests.listeners().Release(tests.listeners().default_result_printer());
    tests.listeners().Append(new FailurePrinter);
  }
  const bool failed = Ranks::world().sum(RUN_ALL_TESTS()) > 0 || tests.test_to_run_count() == 0;
  basalt::mpi_trials::free_groups();
  MPI_Finalize();
  if (failed) return EXIT_FAILURE;
  return tests.successful_test_count() == 0 ? 77 : EXIT_SUCCESS;
}
