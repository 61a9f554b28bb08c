/* Solves one system on all the ranks of a job. No rank ever holds the whole matrix.
 *
 *   mpirun -np 4 --bind-to none solve_with_mpi 20000 */
#include <basalt/basalt_mpi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double entry(int64_t row, int64_t column) {
  return row == column ? 4 : 1.0 / (double)(row - column);
}

static int write_column(int64_t column, void* entries, void* order) {
  for (int64_t row = 0; row < *(int64_t*)order; ++row) ((double*)entries)[row] = entry(row, column);
  return 0;
}

static void* allocate(int64_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  if (memory == NULL) {
    fprintf(stderr, "out of memory\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return memory;
}

/* Every rank gets the same result, so all of them leave together. */
static void check(int64_t result, int rank) {
  if (result == 0) return;
  if (rank == 0) fprintf(stderr, "%s\n", basalt_last_error());
  MPI_Finalize();
  exit(1);
}

int main(int argc, char** argv) {
  int rank = 0, ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm comm = MPI_COMM_WORLD;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);

  int64_t n = argc > 1 ? atoll(argv[1]) : 4000;
  const int64_t nb = basalt_mpi_block_size(comm, n);
  if (nb < 0) check(nb, rank);
  const int64_t columns = basalt_mpi_local_columns(n, nb, rank, ranks);
  double* a = allocate(columns, n * sizeof(double));
  int64_t* pivots = allocate(n, sizeof(int64_t));
  check(basalt_mpi_fill(comm, BASALT_DOUBLE, n, n, nb, a, n, write_column, &n), rank);

  /* B's only column belongs to rank 0. With the sums of A's rows in it, X is all ones. */
  double* b = rank == 0 ? allocate(n, sizeof(double)) : NULL;
  for (int64_t row = 0; rank == 0 && row < n; ++row) {
    for (int64_t column = 0; column < n; ++column) b[row] += entry(row, column);
  }

  const double start = MPI_Wtime();
  check(basalt_mpi_dgesv(comm, n, 1, nb, a, n, pivots, b, n), rank);

  int64_t wrong = 0;
  if (rank == 0) {
    for (int64_t row = 0; row < n; ++row) wrong += !(fabs(b[row] - 1) < 1e-10);
    printf("order %lld on %d ranks: %.3f s, %lld wrong entries\n", (long long)n, ranks,
           MPI_Wtime() - start, (long long)wrong);
  }
  free(a);
  free(b);
  free(pivots);
  MPI_Finalize();
  return wrong != 0;
}
