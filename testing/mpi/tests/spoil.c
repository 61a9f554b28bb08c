/* Preloaded by the tests: after the real call, the last rank makes one entry slightly wrong. */
#define _GNU_SOURCE
#include <basalt/basalt_mpi.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(name)*)dlsym(RTLD_NEXT, #name))

static int64_t spoil(int64_t result, MPI_Comm comm, double* a) {
  int rank = 0, ranks = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  if (rank == ranks - 1) a[0] += 1e-7;
  return result;
}

int64_t(basalt_mpi_dgetrf_ex)(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, double* a,
                              int64_t lda, int64_t* ipiv, const basalt_options* options,
                              basalt_report* report) {
  return spoil(REAL(basalt_mpi_dgetrf_ex)(comm, m, n, nb, a, lda, ipiv, options, report), comm, a);
}
