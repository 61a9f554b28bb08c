/* Basalt across the ranks of an MPI communicator. Link libbasalt_mpi instead of libbasalt: it has
 * all of basalt.h too. Only the calling thread calls MPI, so any thread level will do.
 *
 * The basalt_grid_ routines take matrices in ScaLAPACK's two-dimensional block-cyclic layout. The
 * basalt_mpi_ ones take a 1 x P grid: block j of nb columns, counted from 0, belongs to rank j mod
 * P. Each rank passes its own blocks side by side, as one column-major array in any kind of memory;
 * a rank without entries may pass NULL. Every rank has the whole of ipiv.
 *
 * Whatever takes a communicator or a grid is collective. The ranks must agree on all arguments but
 * the arrays, their leading dimensions, the options and the report. They all get the same result,
 * and the same basalt_last_error(). */
#ifndef BASALT_BASALT_MPI_H
#define BASALT_BASALT_MPI_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <basalt/basalt.h>
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  BASALT_ERROR_MPI = -120 /* MPI is not running, or failed */
};

/* The ranks of a communicator, arranged in rows and columns in any order. */
typedef struct basalt_grid {
  int comm; /* its Fortran handle: MPI_Comm_c2f(comm) in C, or comm.py2f() with mpi4py */
  int rows;
  int columns;
  int row; /* this rank's place, from 0 */
  int column;
} basalt_grid;

/* How an array is dealt out on a grid, and where in it a routine's matrix starts. The last four
 * are usually 0. */
typedef struct basalt_descriptor {
  int64_t row_block;
  int64_t column_block;
  int64_t ld;         /* of this rank's array */
  int64_t source_row; /* the place of the rank that has the first block */
  int64_t source_column;
  int64_t first_row; /* of the submatrix, from 0 */
  int64_t first_column;
} basalt_descriptor;

/* The bytes of tiles that this rank sent to others while the call's graph ran. */
BASALT_API int64_t basalt_mpi_report_bytes_sent(const basalt_report* report);

/* The layout. Ranks and columns count from 0. A bad argument i gives -i. The first two also serve
 * for a grid's rows and columns, given a process row or column as the rank. */

/* How many of n columns the rank has. */
BASALT_API int64_t basalt_mpi_local_columns(int64_t n, int64_t nb, int rank, int ranks);
/* Which column of the matrix a column of the rank's array is. */
BASALT_API int64_t basalt_mpi_global_column(int64_t local_column, int64_t nb, int rank, int ranks);
/* A fast nb for order n on these ranks' devices, or an error. */
BASALT_API int64_t basalt_mpi_block_size(MPI_Comm comm, int64_t n);

/* Writes the m entries of a column of the matrix to host memory. Non-zero stops the call. */
typedef int (*basalt_mpi_column_function)(int64_t column, void* entries, void* user_data);

/* Calls the function for each of this rank's columns. */
BASALT_API int64_t basalt_mpi_fill(MPI_Comm comm, basalt_precision precision, int64_t m, int64_t n,
                                   int64_t nb, void* a, int64_t lda,
                                   basalt_mpi_column_function function, void* user_data);

/* These two copy from and to a whole matrix in the root's host memory, such as a few right-hand
 * sides. The other ranks' `whole` and `ldwhole` are ignored. */
BASALT_API int64_t basalt_mpi_scatter(MPI_Comm comm, basalt_precision precision, int64_t m,
                                      int64_t n, int64_t nb, void* a, int64_t lda, int root,
                                      const void* whole, int64_t ldwhole);
BASALT_API int64_t basalt_mpi_gather(MPI_Comm comm, basalt_precision precision, int64_t m,
                                     int64_t n, int64_t nb, const void* a, int64_t lda, int root,
                                     void* whole, int64_t ldwhole);

#ifdef __cplusplus
}
#endif

#include "grid_routines.h"
#include "mpi_routines.h"

/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
