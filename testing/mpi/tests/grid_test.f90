! The module basalt_mpi, on a grid of 2 x 2 ranks.
program grid_test
  use, intrinsic :: iso_c_binding
  use mpi
  use basalt_mpi
  implicit none
  integer(c_int64_t), parameter :: n = 37, nb = 5, one = 1
  type(basalt_grid) :: grid
  type(basalt_descriptor) :: dealt
  real(c_double), allocatable :: a(:, :), b(:)
  real(c_double) :: log_abs, sign(2)
  integer(c_int64_t) :: ipiv(n), rows, columns, i, j
  integer :: rank, status

  call MPI_Init(status)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, status)
  grid = basalt_grid(MPI_COMM_WORLD, 2, 2, rank/2, mod(rank, 2))
  rows = basalt_mpi_local_columns(n, nb, grid%row, 2)
  columns = basalt_mpi_local_columns(n, nb, grid%column, 2)
  dealt = basalt_descriptor(nb, nb, rows)

  ! Ones, and twos on the antidiagonal. Each row adds up to n + 1, which is also |det A|.
  allocate (a(rows, columns), b(rows))
  do j = 1, columns
    do i = 1, rows
      a(i, j) = merge(2, 1, basalt_mpi_global_column(i - 1, nb, grid%row, 2) + &
                      basalt_mpi_global_column(j - 1, nb, grid%column, 2) == n - 1)
    end do
  end do
  b = n + 1

  if (basalt_grid_dgesv(grid, n, one, a, dealt, ipiv, b, dealt) /= 0) error stop 'dgesv'
  if (grid%column == 0 .and. any(abs(b - 1) > 1d-12)) error stop 'the solution'
  if (basalt_grid_dgedet(grid, n, a, dealt, ipiv, log_abs, sign) /= 0) error stop 'dgedet'
  if (abs(sign(1)*exp(log_abs) - (n + 1)) > 1d-10) error stop 'the determinant'
  if (basalt_grid_dpotrf(grid, 'X', n, a, dealt) /= -2) error stop 'a bad letter'
  if (index(basalt_mpi_last_error(), 'uplo') == 0) error stop 'its message'
  call MPI_Finalize(status)
  print '(a)', 'all checks passed'
end program
