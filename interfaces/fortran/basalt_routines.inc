! Part of basalt.F90: the routines for one type. The generic names of the four modules merge.
  use basalt_common
  implicit none
  private
  public :: basalt_solve, basalt_factorize, basalt_factors_solve, basalt_factors_invert

  interface basalt_solve; module procedure solve; end interface
  interface basalt_factorize; module procedure factorize; end interface
  interface basalt_factors_solve; module procedure factors_solve; end interface
  interface basalt_factors_invert; module procedure factors_invert; end interface

  ! A matrix from a function. Extend it with your data, and give it a fill.
  type, abstract, public :: BASALT_FUNCTION
    integer :: rows = 0, columns = 0
    logical :: on_device = .false.
  contains
    procedure(fill_block), deferred :: fill
  end type

  abstract interface
    ! It runs on several threads at once. An info other than 0 ends the call.
    subroutine fill_block(self, entries, place, info)
      import
      class(BASALT_FUNCTION), intent(in) :: self
      BASALT_SCALAR, intent(out), target :: entries(:, :)
      type(basalt_block), intent(in) :: place
      integer, intent(inout) :: info
    end subroutine
  end interface

  type :: function_use
    class(BASALT_FUNCTION), pointer :: a
    type(c_function) :: described
  end type

  interface basalt_solve; module procedure solve_function; end interface
  interface basalt_factorize; module procedure factorize_function; end interface

#include "basalt_generated.inc"

  interface basalt_gels; module procedure gels_function; end interface

contains

  ! A section such as a(1:n, 1:n) is used where it lies. No element is read: it may be on a GPU.
  type(matrix) function in_place(a) result(m)
    BASALT_SCALAR, intent(in), target :: a(:, :)
    integer(wide) :: bytes, step
    m = matrix(c_null_ptr, size(a, 1, wide), size(a, 2, wide), max(1_wide, size(a, 1, wide)), &
               iachar(BASALT_PREFIX))
    if (m%rows == 0 .or. m%columns == 0) return
    m%data = c_loc(a(1, 1))
    bytes = storage_size(a) / 8
    if (m%columns > 1) then
      step = transfer(c_loc(a(1, 2)), step) - transfer(m%data, step)
      m%stride = merge(step / bytes, 0_wide, step > 0 .and. mod(step, bytes) == 0)
    end if
    if (m%rows > 1) then
      if (transfer(c_loc(a(2, 1)), step) - transfer(m%data, step) /= bytes) m%stride = 0
    end if
  end function

  ! One right-hand side, or several. The caller has made them contiguous.
  type(matrix) function sides(b) result(m)
    BASALT_SCALAR, intent(in), target :: b(..)
    m = matrix(c_null_ptr, 1, 1, 0, iachar(BASALT_PREFIX))
    if (rank(b) < 1 .or. rank(b) > 2) return
    m%rows = size(b, 1, wide)
    if (rank(b) == 2) m%columns = size(b, 2, wide)
    m%stride = max(1_wide, m%rows)
    if (m%rows > 0 .and. m%columns > 0) m%data = c_loc(b)
  end function

  subroutine getrf(a, ipiv, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(inout) :: ipiv(:)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    integer(wide), allocatable :: pivots(:)
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 3, .false.)
    call check_pivots(ipiv, min(m%rows, m%columns), 5, info, errmsg)
    if (info /= 0) return
    allocate (pivots(min(m%rows, m%columns)), source=0_wide)
    call finish(c_getrf(m%rows, m%columns, m%data, m%stride, pivots), info, errmsg)
    where (pivots > 0) ipiv(:size(pivots)) = int(pivots)
  end subroutine

  subroutine getrs(trans, a, ipiv, b, info, errmsg)
    character(*), intent(in) :: trans
    BASALT_SCALAR, intent(in), target :: a(:, :)
    integer, intent(in) :: ipiv(:)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 4, .true., r, 7)
    call check_pivots(ipiv, m%rows, 6, info, errmsg)
    if (info /= 0) return
    call finish(c_getrs(letter(trans), m%rows, r%columns, m%data, m%stride, &
                        int(ipiv(:m%rows), wide), r%data, r%stride), info, errmsg)
  end subroutine

  subroutine gesv(a, ipiv, b, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(inout) :: ipiv(:)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    integer(wide), allocatable :: pivots(:)
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 3, .true., r, 6)
    call check_pivots(ipiv, m%rows, 5, info, errmsg)
    if (info /= 0) return
    allocate (pivots(m%rows), source=0_wide)
    call finish(c_gesv(m%rows, r%columns, m%data, m%stride, pivots, r%data, r%stride), info, errmsg)
    where (pivots > 0) ipiv(:size(pivots)) = int(pivots)
  end subroutine

  subroutine getri(a, ipiv, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(in) :: ipiv(:)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 2, .true.)
    call check_pivots(ipiv, m%rows, 4, info, errmsg)
    if (info /= 0) return
    call finish(c_getri(m%rows, m%data, m%stride, int(ipiv(:m%rows), wide)), info, errmsg)
  end subroutine

  subroutine geinv(a, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 2, .true.)
    if (info /= 0) return
    call finish(c_geinv(m%rows, m%data, m%stride), info, errmsg)
  end subroutine

  subroutine potrf(uplo, a, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 3, .true.)
    if (info /= 0) return
    call finish(c_potrf(letter(uplo), m%rows, m%data, m%stride), info, errmsg)
  end subroutine

  subroutine potrs(uplo, a, b, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(in), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 4, .true., r, 6)
    if (info /= 0) return
    call finish(c_potrs(letter(uplo), m%rows, r%columns, m%data, m%stride, r%data, r%stride), &
                info, errmsg)
  end subroutine

  subroutine posv(uplo, a, b, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 4, .true., r, 6)
    if (info /= 0) return
    call finish(c_posv(letter(uplo), m%rows, r%columns, m%data, m%stride, r%data, r%stride), &
                info, errmsg)
  end subroutine

  subroutine potri(uplo, a, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 3, .true.)
    if (info /= 0) return
    call finish(c_potri(letter(uplo), m%rows, m%data, m%stride), info, errmsg)
  end subroutine

  subroutine poinv(uplo, a, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 3, .true.)
    if (info /= 0) return
    call finish(c_poinv(letter(uplo), m%rows, m%data, m%stride), info, errmsg)
  end subroutine

  subroutine trtrs(uplo, trans, diag, a, b, info, errmsg)
    character(*), intent(in) :: uplo, trans, diag
    BASALT_SCALAR, intent(in), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 6, .true., r, 8)
    if (info /= 0) return
    call finish(c_trtrs(letter(uplo), letter(trans), letter(diag), m%rows, r%columns, m%data, &
                        m%stride, r%data, r%stride), info, errmsg)
  end subroutine

  subroutine sysv(uplo, a, b, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 4, .true., r, 6)
    if (info /= 0) return
    call finish(c_sysv(letter(uplo), m%rows, r%columns, m%data, m%stride, r%data, r%stride), &
                info, errmsg)
  end subroutine

  subroutine hesv(uplo, a, b, info, errmsg)
    character(*), intent(in) :: uplo
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 4, .true., r, 6)
    if (info /= 0) return
    call finish(c_hesv(letter(uplo), m%rows, r%columns, m%data, m%stride, r%data, r%stride), &
                info, errmsg)
  end subroutine

  subroutine trsm(side, uplo, trans, diag, alpha, a, b, info, errmsg)
    character(*), intent(in) :: side, uplo, trans, diag
    BASALT_SCALAR, intent(in) :: alpha
    BASALT_SCALAR, intent(in), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target :: b(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = in_place(b)
    call check(info, errmsg, m, 8, .true.)
    if (info == 0) call check(info, errmsg, r, 10, .false.)
    call require_equal('the size of b that meets a', rows_of(r, letter(side) /= letter('R')), m%rows, &
                       -10, info, errmsg)
    if (info /= 0) return
    call finish(c_trsm(letter(side), letter(uplo), letter(trans), letter(diag), r%rows, r%columns, &
                       alpha, m%data, m%stride, r%data, r%stride), info, errmsg)
  end subroutine

  subroutine gemm(transa, transb, alpha, a, b, beta, c, info, errmsg)
    character(*), intent(in) :: transa, transb
    BASALT_SCALAR, intent(in) :: alpha, beta
    BASALT_SCALAR, intent(in), target :: a(:, :), b(:, :)
    BASALT_SCALAR, intent(inout), target :: c(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: left, right, m
    logical :: plain_a, plain_b
    left = in_place(a)
    right = in_place(b)
    m = in_place(c)
    plain_a = letter(transa) == letter('N')
    plain_b = letter(transb) == letter('N')
    call check(info, errmsg, left, 7, .false.)
    if (info == 0) call check(info, errmsg, right, 9, .false.)
    if (info == 0) call check(info, errmsg, m, 12, .false.)
    call require_equal('size(op(b), 1)', rows_of(right, plain_b), rows_of(left, .not. plain_a), -9, &
                       info, errmsg)
    call require_equal('size(c, 1)', m%rows, rows_of(left, plain_a), -12, info, errmsg)
    call require_equal('size(c, 2)', m%columns, rows_of(right, .not. plain_b), -12, info, errmsg)
    if (info /= 0) return
    call finish(c_gemm(letter(transa), letter(transb), m%rows, m%columns, rows_of(right, plain_b), &
                       alpha, left%data, left%stride, right%data, right%stride, beta, m%data, &
                       m%stride), info, errmsg)
  end subroutine

  subroutine geqrf(a, tau, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: tau(:)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, t
    m = in_place(a)
    t = sides(tau)
    call check(info, errmsg, m, 3, .false.)
    call check_tau(t%rows, min(m%rows, m%columns), 5, info, errmsg)
    if (info /= 0) return
    call finish(c_geqrf(m%rows, m%columns, m%data, m%stride, t%data), info, errmsg)
  end subroutine

  ! Here and in orgqr, each entry of tau stands for a reflector.
  subroutine ormqr(side, trans, a, tau, c, info, errmsg)
    character(*), intent(in) :: side, trans
    BASALT_SCALAR, intent(in), target :: a(:, :)
    BASALT_SCALAR, intent(in), target, contiguous :: tau(:)
    BASALT_SCALAR, intent(inout), target, contiguous :: c(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, t, r
    m = in_place(a)
    t = sides(tau)
    r = sides(c)
    call check(info, errmsg, m, 6, .false.)
    call require(r%stride > 0, -9, 'c must have rank 1 or 2', info, errmsg)
    call require(t%rows <= m%columns, -8, 'tau has more entries than a has columns', info, errmsg)
    call require_equal('the size of c that meets Q', rows_of(r, letter(side) /= letter('R')), m%rows, &
                       -9, info, errmsg)
    if (info /= 0) return
    call finish(c_ormqr(letter(side), letter(trans), r%rows, r%columns, t%rows, m%data, m%stride, &
                        t%data, r%data, r%stride), info, errmsg)
  end subroutine

  subroutine orgqr(a, tau, info, errmsg)
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(in), target, contiguous :: tau(:)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, t
    m = in_place(a)
    t = sides(tau)
    call check(info, errmsg, m, 4, .false.)
    if (info /= 0) return
    call finish(c_orgqr(m%rows, m%columns, t%rows, m%data, m%stride, t%data), info, errmsg)
  end subroutine

  subroutine gels(trans, a, b, info, errmsg)
    character(*), intent(in) :: trans
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m, r
    m = in_place(a)
    r = sides(b)
    call check(info, errmsg, m, 5, .false.)
    if (info == 0) call check(info, errmsg, b=r, b_at=7)
    call require_equal('size(b, 1)', r%rows, max(m%rows, m%columns), -7, info, errmsg)
    if (info /= 0) return
    call finish(c_gels(letter(trans), m%rows, m%columns, r%columns, m%data, m%stride, r%data, &
                       r%stride), info, errmsg)
  end subroutine

  subroutine solve(structure, a, b, info, errmsg)
    character(*), intent(in) :: structure
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call solve_described(structure, in_place(a), sides(b), info, errmsg)
  end subroutine

  subroutine factorize(structure, a, factors, info, errmsg)
    character(*), intent(in) :: structure
    type(basalt_factors), intent(inout) :: factors
    BASALT_SCALAR, intent(in), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call factorize_described(structure, in_place(a), factors, info, errmsg)
  end subroutine

  subroutine factors_solve(factors, trans, b, info, errmsg)
    character(*), intent(in) :: trans
    type(basalt_factors), intent(in) :: factors
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: r
    r = sides(b)
    call check(info, errmsg, b=r, b_at=3)
    if (info /= 0) return
    call finish(c_factors_solve(factors%handle, letter(trans), r, c_null_ptr, c_null_ptr), info, &
                errmsg)
  end subroutine

  subroutine factors_invert(factors, a, info, errmsg)
    type(basalt_factors), intent(in) :: factors
    BASALT_SCALAR, intent(inout), target :: a(:, :)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix) :: m
    m = in_place(a)
    call check(info, errmsg, m, 2, .true.)
    if (info /= 0) return
    call finish(c_factors_invert(factors%handle, m, c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

#include "basalt_functions.inc"

#undef BASALT_PREFIX
#undef BASALT_FUNCTION
#undef BASALT_RELAY
#undef BASALT_SCALAR
#undef BASALT_FACTOR
#undef BASALT_IS_COMPLEX
