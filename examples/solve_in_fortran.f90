! Solves Love's equation for the field between two charged discs, by the midpoint rule:
!   f(x) - (1 / pi) * integral from -1 to 1 of f(t) / (1 + (x - t)**2) dt = 1.
program solve_in_fortran
  use, intrinsic :: iso_fortran_env, only: real64
  use basalt
  implicit none
  integer, parameter :: n = 400
  real(real64), parameter :: pi = acos(-1.0_real64), h = 2.0_real64 / n
  real(real64), allocatable :: a(:, :), f(:), x(:)
  real(real64) :: residual
  integer :: ipiv(n), info, j
  character(200) :: message

  x = [(-1 + (j - 0.5_real64) * h, j = 1, n)]
  allocate (a(n, n))
  do j = 1, n
    a(:, j) = -h / pi / (1 + (x - x(j))**2)
    a(j, j) = a(j, j) + 1
  end do
  allocate (f(n), source=1.0_real64)

  call basalt_gesv(a, ipiv, f, info, message)
  if (info /= 0) error stop trim(message)

  residual = maxval([(abs(f(j) - h / pi * sum(f / (1 + (x(j) - x)**2)) - 1), j = 1, n)])
  print '("capacitance ", f6.4, ", residual ", es8.1)', h * sum(f) / 2, residual
  deallocate (a, f, x)
  if (.not. residual < 1e-12_real64) error stop 'the solution is wrong'
end program
