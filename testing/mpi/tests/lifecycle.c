/* Calls Basalt before MPI starts, while it runs, and after it has ended.
 *
 * Usage: basalt_mpi_lifecycle multiple|serialized works|refused
 * The first word is this rank's thread level, and the second what the middle call must do. */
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

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  expect_refusal("MPI_Init");

  int level = strcmp(argv[1], "multiple") == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SERIALIZED;
  MPI_Init_thread(NULL, NULL, level, &level);
  if (strcmp(argv[2], "works") == 0) {
    expect_inverse();
  } else {
    expect_refusal("MPI_THREAD_MULTIPLE");
    expect(strstr(basalt_last_error(), "MPI_THREAD_SERIALIZED") != NULL, "the level's name");
  }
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
