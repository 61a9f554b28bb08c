/* A program written for ScaLAPACK, which links the drop-in ahead of it. It calls plain MPI_Init,
 * leaves one of its five ranks out of the grid, and works on submatrices that ScaLAPACK refuses. */
#include <basalt/basalt_mpi.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int columns);
void Cblacs_gridinfo(int context, int* rows, int* columns, int* row, int* column);
void pdelset_(double* a, const int* i, const int* j, const int* desca, const double* value);
void pdelget_(const char* scope, const char* top, double* value, const double* a, const int* i,
              const int* j, const int* desca, size_t scope_length, size_t top_length);
void pdgesv_(const int* n, const int* nrhs, double* a, const int* ia, const int* ja,
             const int* desca, int* ipiv, double* b, const int* ib, const int* jb, const int* descb,
             int* info);
void pdgetrs_(const char* trans, const int* n, const int* nrhs, const double* a, const int* ia,
              const int* ja, const int* desca, const int* ipiv, double* b, const int* ib,
              const int* jb, const int* descb, int* info, size_t length);
void pdposv_(const char* uplo, const int* n, const int* nrhs, double* a, const int* ia,
             const int* ja, const int* desca, double* b, const int* ib, const int* jb,
             const int* descb, int* info, size_t length);

enum { whole = 40 };
static const int n = 29;
static const int one = 1;
static double a[whole * whole];
static double b[whole * whole];
static int ipiv[2 * whole];
static int desca[9] = {1, 0, whole, whole, 3, 5, 1, 0, whole};
static int descb[9] = {1, 0, whole, whole, 4, 2, 0, 1, whole};
static int ia = 5;
static int ja = 8;
static int ib = 2;
static int jb = 7;

static int failures = 0;
static int bad_argument = 0;

/* It takes the place of ScaLAPACK's, which prints. */
void pxerbla_(const int* context, const char* name, const int* position, size_t length) {
  if (*context == desca[1] && length == 6 && memcmp(name, "PDGESV", length) == 0)
    bad_argument = *position;
}

static void expect(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "FAILED: %s (the last error is \"%s\")\n", what, basalt_last_error());
  ++failures;
}

static double general(int i, int j) { return sin(1 + i * (i + 3.0 * j) + j * j * j); }
static double definite(int i, int j) { return exp(-fabs((double)i - j) / 4); }
static double singular(int i, int j) { return j == 11 ? 0 : general(i, j); }

/* The solution is 1, 2, 3 and so on. */
static void set_b(double (*entry)(int, int)) {
  for (int i = 0; i < n; ++i) {
    double sum = 0;
    for (int j = 0; j < n; ++j) sum += entry(i, j) * (j + 1);
    pdelset_(b, &(int){ib + i}, &jb, descb, &sum);
  }
}

static void set_system(double (*entry)(int, int)) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j)
      pdelset_(a, &(int){ia + i}, &(int){ja + j}, desca, &(double){entry(i, j)});
  }
  set_b(entry);
}

static int is_solved(void) {
  int right = 0;
  for (int i = 0; i < n; ++i) {
    double x = 0;
    pdelget_("A", " ", &x, b, &(int){ib + i}, &jb, descb, 1, 1);
    right += fabs(x - (i + 1)) < 1e-9;
  }
  return right == n;
}

static int gesv(void) {
  int info = 1000;
  pdgesv_(&n, &one, a, &ia, &ja, desca, ipiv, b, &ib, &jb, descb, &info);
  return info;
}

static void check_solves(void) {
  int info = 1000;
  set_system(general);
  expect(gesv() == 0 && is_solved(), "pdgesv");
  set_b(general);
  pdgetrs_("n", &n, &one, a, &ia, &ja, desca, ipiv, b, &ib, &jb, descb, &info, 1);
  expect(info == 0 && is_solved(), "pdgetrs");
  set_system(definite);
  pdposv_("U", &n, &one, a, &ia, &ja, desca, b, &ib, &jb, descb, &info, 1);
  expect(info == 0 && is_solved(), "pdposv");
}

static void check_failures(void) {
  set_system(singular);
  expect(gesv() == 12, "a zero pivot");
  descb[6] = 2;
  expect(gesv() == -1107 && bad_argument == 1107, "a source row outside the grid");
  descb[6] = 0;
  ia = 20;
  expect(gesv() == -603, "a submatrix that ends outside the array");
}

int main(void) {
  MPI_Init(NULL, NULL);
  int rows = 0;
  int columns = 0;
  int row = 0;
  int column = 0;
  Cblacs_get(-1, 0, &desca[1]);
  Cblacs_gridinit(&desca[1], "C", 2, 2);
  descb[1] = desca[1];
  Cblacs_gridinfo(desca[1], &rows, &columns, &row, &column);
  if (row >= 0) {
    check_solves();
    check_failures();
  }
  MPI_Finalize();
  if (failures == 0) puts("all checks passed");
  return failures != 0;
}
