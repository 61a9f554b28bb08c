// basalt_mpi.h's functions for the layout of a matrix.
#include "drivers/mpi/scatter_gather.hpp"
#include "interfaces/mpi/joint_arguments.hpp"

namespace basalt::core {
namespace {

DenseMatrix check_any(JointArguments& in, basalt_precision precision, Index m, Index n, Index nb,
                      const void* a, Index lda) {
  in.precision(precision);
  in.size("m", m);
  in.size("n", n);
  in.block_size(nb);
  return in.matrix("a", a, lda, "m", m, n);
}

// For the two functions that take no communicator.
BlockCyclic check_layout(const char* first_name, Index first, Index nb, int rank, int ranks) {
  Arguments in;
  in.size(first_name, first);
  if (in.size("nb", nb) < 1) in.reject("nb", std::to_string(nb), "at least 1");
  if (in.size("rank", rank) >= ranks && ranks >= 1)
    in.reject("rank", std::to_string(rank), "below ranks = " + std::to_string(ranks));
  if (in.size("ranks", ranks) < 1) in.reject("ranks", std::to_string(ranks), "at least 1");
  return {first, nb, ranks};
}

}  // namespace
}  // namespace basalt::core

using namespace basalt::core;

int64_t basalt_mpi_local_columns(int64_t n, int64_t nb, int rank, int ranks) {
  return guarded("mpi_local_columns", nullptr, nullptr, [&](Call& /*call*/) {
    return check_layout("n", n, nb, rank, ranks).local_size(rank);
  });
}

int64_t basalt_mpi_global_column(int64_t local_column, int64_t nb, int rank, int ranks) {
  return guarded("mpi_global_column", nullptr, nullptr, [&](Call& /*call*/) {
    return check_layout("local_column", local_column, nb, rank, ranks)
        .global_index(local_column, rank);
  });
}

int64_t basalt_mpi_report_bytes_sent(const basalt_report* report) {
  return report != nullptr ? report->bytes_to_ranks : 0;
}

int64_t basalt_mpi_block_size(MPI_Comm comm, int64_t n) {
  return jointly({"mpi_block_size", Precision::d}, comm, [&](JointArguments& in) {
    in.size("n", n);
    return [=, &job = in.job()](Call& /*call*/) { return job.fast_block_size(n); };
  });
}

int64_t basalt_mpi_fill(MPI_Comm comm, basalt_precision precision, int64_t m, int64_t n, int64_t nb,
                        void* a, int64_t lda, basalt_mpi_column_function function,
                        void* user_data) {
  return jointly({"mpi_fill", Precision::d}, comm, [&](JointArguments& in) {
    const DenseMatrix matrix = check_any(in, precision, m, n, nb, a, lda);
    in.local().pointer("function", reinterpret_cast<const void*>(function));
    const auto write = [=](Index column, void* entries) {
      if (function(column, entries, user_data) == 0) return;
      throw Error(BASALT_ERROR_CANCELLED,
                  "the function stopped at column " + std::to_string(column));
    };
    return [=, &job = in.job()](Call& /*call*/) { fill(job, matrix, write); };
  });
}

int64_t basalt_mpi_scatter(MPI_Comm comm, basalt_precision precision, int64_t m, int64_t n,
                           int64_t nb, void* a, int64_t lda, int root, const void* whole,
                           int64_t ldwhole) {
  return jointly({"mpi_scatter", Precision::d}, comm, [&](JointArguments& in) {
    const DenseMatrix matrix = check_any(in, precision, m, n, nb, a, lda);
    const View all = in.whole(root, whole, ldwhole, matrix);
    return [=, &job = in.job()](Call& /*call*/) { scatter(job, all, root, matrix); };
  });
}

int64_t basalt_mpi_gather(MPI_Comm comm, basalt_precision precision, int64_t m, int64_t n,
                          int64_t nb, const void* a, int64_t lda, int root, void* whole,
                          int64_t ldwhole) {
  return jointly({"mpi_gather", Precision::d}, comm, [&](JointArguments& in) {
    const DenseMatrix matrix = check_any(in, precision, m, n, nb, a, lda);
    const View all = in.whole(root, whole, ldwhole, matrix);
    return [=, &job = in.job()](Call& /*call*/) { gather(job, matrix, root, all); };
  });
}
