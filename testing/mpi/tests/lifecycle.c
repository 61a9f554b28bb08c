/* Calls Basalt before MPI starts, while it runs at the lowest thread level, and after it has ended.
 */
#include <basalt/basalt_mpi.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void expect(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "FAILED: %s (the last error is \"%s\")\n", what, basalt_last_error());
  ++failures;
}

static void expect_refusal(const char* words) {
  double a = 4;
  expect(basalt_mpi_dgeinv(MPI_COMM_WORLD, 1, 1, &a, 1) == BASALT_ERROR_MPI && a == 4, "refusal");
  expect(strstr(basalt_last_error(), words) != NULL, words);
}

static void expect_inverse(void) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  /* Two ranks have a column each of 4 I. */
  double column[2] = {0, 0};
  column[rank] = 4;
  expect(basalt_mpi_dgeinv(MPI_COMM_WORLD, 2, 1, column, 2) == 0, "the inverse");
  expect(column[rank] == 0.25 && column[1 - rank] == 0, "its entries");
}

int main(void) {
  expect_refusal("MPI_Init");

  MPI_Init(NULL, NULL);
  expect_inverse();
  MPI_Finalize();

  expect_refusal("MPI_Finalize");
  /* One process's routines outlive MPI, even in the graph. */
  double a = 4;
  basalt_options* options = basalt_options_create();
  basalt_options_set(options, "small", "0");
  expect(basalt_dgeinv_ex(1, &a, 1, options, NULL) == 0 && a == 0.25, "a call without MPI");
  basalt_options_destroy(options);
  return failures != 0;
}
