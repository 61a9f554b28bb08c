! Tests the module: every routine in every precision, then sections, and refusals.
module checks
  implicit none
  integer :: made = 0, failed = 0
contains
  subroutine expect(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    made = made + 1
    if (condition) return
    failed = failed + 1
    print '(2a)', 'FAILED: ', what
  end subroutine
end module

! exp(-|i - j| / scale), which is positive definite.
module kernels
  use basalt
  implicit none
  type, extends(basalt_function_d) :: kernel
    real(kind(1d0)) :: scale
  contains
    procedure :: fill
  end type
contains
  subroutine fill(self, entries, place, info)
    class(kernel), intent(in) :: self
    real(kind(1d0)), intent(out), target :: entries(:, :)
    type(basalt_block), intent(in) :: place
    integer, intent(inout) :: info
    integer :: i, j
    if (self%scale <= 0) info = 5
    do concurrent(i=1:size(entries, 1), j=1:size(entries, 2))
      entries(i, j) = exp(-abs(i + place%first_row - j - place%first_column)/self%scale)
    end do
  end subroutine
end module

program fortran_test
  use, intrinsic :: ieee_arithmetic
  use, intrinsic :: iso_fortran_env, only: real32, real64
  use basalt
  use checks
  use kernels
  implicit none
  integer :: info
  character(200) :: message

  call basalt_init([character(16) :: 'small=0', 'tile = 4', 'num_cpus=2', 'verbose=1'], info)
  call expect(info == 0, 'init')
#define SCALAR real(real32)
#include "routines.inc"
#define SCALAR real(real64)
#include "routines.inc"
#define SCALAR complex(real32)
#include "routines.inc"
#define SCALAR complex(real64)
#include "routines.inc"
  call test_function()
  call basalt_finalize(info)
  call expect(info == 0, 'finalize')

  call test_sections()
  call test_failures()
  call test_refusals()
  call expect(verify(basalt_version(), '0123456789.') == 0 .and. len(basalt_version()) >= 5, 'version')
  if (failed > 0) error stop
  print '("all ", i0, " checks passed")', made

contains

  ! Its rows are (0 2 1), (1 1 1) and (4 0 3). It maps (1 2 3) to (7 6 13).
  pure function example()
    real(real64) :: example(3, 3)
    example = reshape([0, 1, 4, 2, 1, 0, 1, 1, 3], [3, 3])
  end function

  subroutine test_function()
    character(*), parameter :: path = 'fortran_test.factors'
    real(real64) :: b(15), x(15)
    type(basalt_factors) :: factors
    integer :: i, j, unit
    b = [(sum([(j*exp(-abs(i - j)/2d0), j=1, 15)]), i=1, 15)]
    x = b
    call basalt_solve('G', kernel(rows=15, columns=15, scale=2), x, info)
    call expect(info == 0 .and. all(abs(x - [(i, i=1, 15)]) < 1d-12), 'a function')
    x = b
    call basalt_gels('N', kernel(rows=15, columns=15, scale=2), x, info)
    call expect(info == 0 .and. all(abs(x - [(i, i=1, 15)]) < 1d-12), 'least squares with it')
    call basalt_solve('G', kernel(rows=15, columns=15, scale=-1), x, info, message)
    call expect_refusal(basalt_error_function, '5')

    call basalt_factorize('U', kernel(rows=15, columns=15, scale=2), factors, info)
    call basalt_factors_save(factors, path, info)
    call basalt_factors_destroy(factors)
    call basalt_factors_load(path, factors, info)
    x = b
    call basalt_factors_solve(factors, 'N', x, info)
    call expect(info == 0 .and. all(abs(x - [(i, i=1, 15)]) < 1d-12), 'its saved factors')
    open (newunit=unit, file=path)
    close (unit, status='delete')
    call basalt_factors_load(path, factors, info, message)
    call expect_refusal(basalt_error_file, path)
  end subroutine

  subroutine test_sections()
    real(real64) :: a(7, 8), b(5, 3), empty(0, 0), none(0)
    integer :: ipiv(6)
    a = -9; b = -9; ipiv = -9
    a(2:4, 2:6:2) = example()
    b(2, :) = [7, 6, 13]
    call basalt_gesv(a(2:4, 2:6:2), ipiv(1:5:2), b(2, :), info)
    call expect(info == 0 .and. all(abs(b(2, :) - [1, 2, 3]) < 1d-13), 'a row as the vector')
    call expect(all(ipiv == [3, -9, 3, -9, 3, -9]), 'pivots in a section')
    call expect(count(a == -9) == size(a) - 9 .and. count(b == -9) == size(b) - 3, 'the rest is kept')

    b = -9
    b(2:4, 1) = [7, 6, 13]
    b(2:4, 2) = 2 * b(2:4, 1)
    call basalt_getrs('No transpose', a(2:4, 2:6:2), ipiv(1:5:2), b(2:4, 1:2), info)
    call expect(info == 0 .and. all(abs(b(2:4, 2) - [2, 4, 6]) < 1d-13), 'padded right-hand sides')
    call expect(count(b == -9) == size(b) - 6, 'their padding is kept')

    call basalt_getrf(a(1:2, 1:5), ipiv(1:2), info)
    call expect(info == 0, 'a wide matrix needs only as many pivots as rows')
    call basalt_gesv(empty, ipiv, none, info)
    call expect(info == 0, 'order 0')
  end subroutine

  subroutine test_failures()
    real(real64) :: a(3, 3), b(3)
    integer :: ipiv(3)
    character(5) :: short
    a = 1; b = 5
    call basalt_gesv(a, ipiv, b, info, short)
    call expect(info == 2 .and. all(b == 5) .and. short == 'dgesv', 'singular, with a short errmsg')
    a = example()
    call basalt_potrf('L', a, info)
    call expect(info == 1, 'not positive definite')
    a = example()
    a(3, 3) = ieee_value(a(3, 3), ieee_quiet_nan)
    call basalt_gesv(a, ipiv, b, info)
    call expect(info == basalt_error_not_finite, 'NaN')
  end subroutine

  subroutine expect_refusal(code, words)
    integer, intent(in) :: code
    character(*), intent(in) :: words
    call expect(info == code .and. index(message, words) > 0, words//': '//trim(message))
  end subroutine

  subroutine test_refusals()
    real(real64) :: a(3, 3), b(3), cube(3, 1, 1)
    real(real32) :: narrow(3)
    integer :: ipiv(3)
    type(basalt_factors) :: factors
    a = example(); b = 5; cube = 5; narrow = 5; ipiv = 7
    call basalt_gesv(a(:, 1:2), ipiv, b, info, message)
    call expect_refusal(-3, 'size(a, 1) is 3; it must be 2')
    call basalt_gesv(a, ipiv(1:2), b, info, message)
    call expect_refusal(-5, 'size(ipiv) is 2; it must be 3')
    call basalt_gesv(a, ipiv, b(1:2), info, message)
    call expect_refusal(-6, 'size(b, 1) is 2; it must be 3')
    call basalt_gesv(a, ipiv, cube, info, message)
    call expect_refusal(-6, 'rank 1 or 2')
    call basalt_geinv(a(1:3:2, 1:2), info, message)
    call expect_refusal(-2, 'skips or reverses rows')
    call basalt_geinv(a(:, 3:1:-1), info, message)
    call expect_refusal(-2, 'reverses columns')
    call basalt_potrf('', a, info, message)
    call expect_refusal(-1, 'uplo')
    call basalt_solve('LU', a, b, info, message)
    call expect_refusal(-1, "structure is 'LU'; it must be 'G' for LU")
    call basalt_factorize('lu', a, factors, info, message)
    call expect_refusal(-1, "structure is 'lu'")
    call basalt_getri(a, ipiv, info, message)
    call expect_refusal(-4, 'ipiv')
    call basalt_factors_solve(factors, 'N', b, info, message)
    call expect_refusal(-1, 'factors')
    call basalt_factorize('G', a, factors, info)
    call basalt_factors_solve(factors, 'N', narrow, info, message)
    call expect_refusal(-3, 'precision')
    call basalt_factors_destroy(factors)
    call basalt_init(['tile=wide'], info, message)
    call expect_refusal(basalt_error_setting, 'wide')
    call basalt_init(['tile'], info, message)
    call expect_refusal(basalt_error_setting, 'name=value')
    call expect(all(a == example()) .and. all(b == 5) .and. all(ipiv == 7), 'nothing was written')
  end subroutine
end program
