! Basalt's Fortran interface: `use basalt`. Standard Fortran 2018, with the C preprocessor.
! A .mod file suits only the compiler that wrote it; with another, compile this file yourself.

! What does not depend on the precision.
module basalt_common
  use, intrinsic :: iso_c_binding
  implicit none

  ! Values of info, besides 0, LAPACK's positive ones, and -i for a bad argument.
  integer, parameter :: basalt_error_out_of_memory = -100, basalt_error_device = -101, &
                        basalt_error_setting = -102, basalt_error_not_finite = -103, &
                        basalt_error_cancelled = -104, basalt_error_internal = -105, &
                        basalt_error_unstable = -107, basalt_error_file = -108, &
                        basalt_error_function = -109

  integer, parameter :: wide = c_int64_t

  ! basalt.h's basalt_matrix. A stride of 0 marks a section that it cannot describe.
  type, bind(c) :: matrix
    type(c_ptr) :: data
    integer(wide) :: rows, columns, stride
    integer(c_int) :: precision
    integer(c_int) :: layout = iachar('C')
  end type

  ! Where a block that a matrix's function must fill lies. Rows and columns count from 1.
  type :: basalt_block
    integer :: first_row, first_column
    integer :: leading_dimension  ! of the entries, for a kernel that takes their address
    integer :: gpu                ! CUDA's number for the GPU that holds the block, or -1
    type(c_ptr) :: stream         ! the cudaStream_t on which to enqueue its computation
  end type

  ! basalt.h's basalt_block and basalt_function.
  type, bind(c) :: c_block
    type(matrix) :: entries
    integer(wide) :: first_row, first_column, gpu
    type(c_ptr) :: stream
  end type
  type, bind(c) :: c_function
    type(c_funptr) :: fill
    type(c_ptr) :: user_data
    integer(c_int) :: layout, on_device
  end type

  ! Factors that Basalt owns. Assignment shares them, so destroy only one of the copies.
  type :: basalt_factors
    type(c_ptr) :: handle = c_null_ptr
  end type

  interface
    type(c_ptr) function c_last_error() bind(c, name='basalt_last_error')
      import
    end function
    type(c_ptr) function c_version() bind(c, name='basalt_version')
      import
    end function
    integer(c_size_t) function c_length(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
    end function
    type(c_ptr) function c_options_create() bind(c, name='basalt_options_create')
      import
    end function
    subroutine c_options_destroy(options) bind(c, name='basalt_options_destroy')
      import
      type(c_ptr), value :: options
    end subroutine
    integer(wide) function c_options_set(options, name, text) bind(c, name='basalt_options_set')
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*), text(*)
    end function
    integer(wide) function c_init(options) bind(c, name='basalt_init')
      import
      type(c_ptr), value :: options
    end function
    integer(wide) function c_finalize() bind(c, name='basalt_finalize')
      import
    end function
    integer(wide) function c_solve(structure, a, b, options, report) bind(c, name='basalt_solve')
      import
      integer(c_int), value :: structure
      type(matrix), intent(in) :: a, b
      type(c_ptr), value :: options, report
    end function
    integer(wide) function c_factorize(structure, a, factors, options, report) &
        bind(c, name='basalt_factorize')
      import
      integer(c_int), value :: structure
      type(matrix), intent(in) :: a
      type(c_ptr), intent(out) :: factors
      type(c_ptr), value :: options, report
    end function
    integer(wide) function c_least_squares(trans, a, b, options, report) &
        bind(c, name='basalt_least_squares')
      import
      integer(c_signed_char), value :: trans
      type(matrix), intent(in) :: a, b
      type(c_ptr), value :: options, report
    end function
    integer(wide) function c_save(factors, path, options, report) bind(c, name='basalt_factors_save')
      import
      type(c_ptr), value :: factors, options, report
      character(kind=c_char), intent(in) :: path(*)
    end function
    integer(wide) function c_load(path, factors, options, report) bind(c, name='basalt_factors_load')
      import
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), intent(out) :: factors
      type(c_ptr), value :: options, report
    end function
    subroutine c_factors_destroy(factors) bind(c, name='basalt_factors_destroy')
      import
      type(c_ptr), value :: factors
    end subroutine
    integer(wide) function c_factors_solve(factors, trans, b, options, report) &
        bind(c, name='basalt_factors_solve')
      import
      type(c_ptr), value :: factors, options, report
      integer(c_signed_char), value :: trans
      type(matrix), intent(in) :: b
    end function
    integer(wide) function c_factors_invert(factors, x, options, report) &
        bind(c, name='basalt_factors_invert')
      import
      type(c_ptr), value :: factors, options, report
      type(matrix), intent(in) :: x
    end function
    integer(wide) function c_log_determinant(factors, log_abs, sign) &
        bind(c, name='basalt_factors_log_determinant')
      import
      type(c_ptr), value :: factors
      real(c_double), intent(out) :: log_abs
      complex(c_double_complex), intent(out) :: sign
    end function
    integer(wide) function c_inertia(factors, counts) bind(c, name='basalt_factors_inertia')
      import
      type(c_ptr), value :: factors
      integer(wide), intent(inout) :: counts(3)
    end function
    integer(wide) function c_rcond(factors, rcond, options, report) bind(c, name='basalt_factors_rcond')
      import
      type(c_ptr), value :: factors, options, report
      real(c_double), intent(out) :: rcond
    end function
  end interface

contains

  function basalt_version() result(text)
    character(:), allocatable :: text
    allocate (character(c_length(c_version())) :: text)
    call copy_text(c_version(), text)
  end function

  ! Starts the workers, and makes settings such as 'num_gpus=1' this process's defaults.
  subroutine basalt_init(settings, info, errmsg)
    character(*), intent(in) :: settings(:)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: options
    integer :: i, equals
    info = 0
    options = c_options_create()
    call require(c_associated(options), basalt_error_out_of_memory, 'out of memory', info, errmsg)
    do i = 1, size(settings)
      equals = index(settings(i), '=')
      call require(equals > 0, basalt_error_setting, 'a setting has the form name=value', &
                   info, errmsg)
      if (info /= 0) exit
      call finish(c_options_set(options, c_text(settings(i) (:equals - 1)), &
                                c_text(settings(i) (equals + 1:))), info, errmsg)
    end do
    if (info == 0) call finish(c_init(options), info, errmsg)
    call c_options_destroy(options)
  end subroutine

  subroutine basalt_finalize(info, errmsg)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call finish(c_finalize(), info, errmsg)
  end subroutine

  subroutine basalt_factors_destroy(factors)
    type(basalt_factors), intent(inout) :: factors
    call c_factors_destroy(factors%handle)
    factors%handle = c_null_ptr
  end subroutine

  subroutine basalt_factors_save(factors, path, info, errmsg)
    type(basalt_factors), intent(in) :: factors
    character(*), intent(in) :: path
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call finish(c_save(factors%handle, c_text(path), c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

  subroutine basalt_factors_load(path, factors, info, errmsg)
    character(*), intent(in) :: path
    type(basalt_factors), intent(inout) :: factors
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call basalt_factors_destroy(factors)
    call finish(c_load(c_text(path), factors%handle, c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

  ! det A = sign * exp(log_abs).
  subroutine basalt_factors_log_determinant(factors, log_abs, sign, info, errmsg)
    type(basalt_factors), intent(in) :: factors
    real(c_double), intent(out) :: log_abs
    complex(c_double_complex), intent(out) :: sign
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call finish(c_log_determinant(factors%handle, log_abs, sign), info, errmsg)
  end subroutine

  ! The numbers of positive, negative and zero eigenvalues.
  subroutine basalt_factors_inertia(factors, counts, info, errmsg)
    type(basalt_factors), intent(in) :: factors
    integer, intent(out) :: counts(3), info
    character(*), intent(inout), optional :: errmsg
    integer(wide) :: found(3)
    found = 0
    call finish(c_inertia(factors%handle, found), info, errmsg)
    counts = int(found)
  end subroutine

  subroutine basalt_factors_rcond(factors, rcond, info, errmsg)
    type(basalt_factors), intent(in) :: factors
    real(c_double), intent(out) :: rcond
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    call finish(c_rcond(factors%handle, rcond, c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

  subroutine solve_described(structure, a, b, info, errmsg)
    character(*), intent(in) :: structure
    type(matrix), intent(in) :: a, b
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: code
    call check(info, errmsg, a, 2, .true., b, 3)
    call read_structure(structure, code, info, errmsg)
    if (info /= 0) return
    call finish(c_solve(code, a, b, c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

  subroutine factorize_described(structure, a, factors, info, errmsg)
    character(*), intent(in) :: structure
    type(matrix), intent(in) :: a
    type(basalt_factors), intent(inout) :: factors
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: code
    call check(info, errmsg, a, 2, .true.)
    call read_structure(structure, code, info, errmsg)
    if (info /= 0) return
    call basalt_factors_destroy(factors)
    call finish(c_factorize(code, a, factors%handle, c_null_ptr, c_null_ptr), info, errmsg)
  end subroutine

  pure function c_text(text)
    character(*), intent(in) :: text
    character(len_trim(adjustl(text)) + 1, kind=c_char) :: c_text
    c_text = trim(adjustl(text))//c_null_char
  end function

  subroutine copy_text(source, text)
    type(c_ptr), intent(in) :: source
    character(*), intent(out) :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: i
    call c_f_pointer(source, letters, [c_length(source)])
    text = ''
    do i = 1, min(size(letters), len(text))
      text(i:i) = letters(i)
    end do
  end subroutine

  ! As in LAPACK, only the first letter counts, in either case. The result is a number, because
  ! gfortran 12 cannot pass a function's character result by value.
  pure integer(c_signed_char) function letter(word)
    character(*), intent(in) :: word
    character :: first
    integer :: code
    first = word
    code = min(iachar(first), 127)
    if (first >= 'a' .and. first <= 'z') code = code - iachar('a') + iachar('A')
    letter = int(code, c_signed_char)
  end function

  ! The whole word counts here: by its first letter, 'LU' would be a Cholesky factorization.
  subroutine read_structure(word, structure, info, errmsg)
    character(*), intent(in) :: word
    integer(c_int), intent(out) :: structure
    integer, intent(inout) :: info
    character(*), intent(inout), optional :: errmsg
    character(len(word)) :: capitals
    integer :: i
    do i = 1, len(word)
      capitals(i:i) = achar(letter(word(i:i)))
    end do
    structure = letter(word)
    if (capitals == 'SU' .or. capitals == 'HU') structure = structure - iachar('A') + iachar('a')
    call require(any(capitals == [character(7) :: 'G', 'L', 'U', 'GENERAL', 'LOWER', 'UPPER', &
                                  'SL', 'SU', 'HL', 'HU']), &
                 -1, "structure is '"//trim(word)//"'; it must be 'G' for LU, or 'L' or 'U' "// &
                 "for Cholesky from that triangle, or 'SL', 'SU', 'HL' or 'HU' for LDL", info, errmsg)
  end subroutine

  subroutine finish(status, info, errmsg)
    integer(wide), intent(in) :: status
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    info = int(status)
    if (info /= 0 .and. present(errmsg)) call copy_text(c_last_error(), errmsg)
  end subroutine

  ! Records a failure, unless an earlier check has.
  subroutine require(condition, code, message, info, errmsg)
    logical, intent(in) :: condition
    integer, intent(in) :: code
    character(*), intent(in) :: message
    integer, intent(inout) :: info
    character(*), intent(inout), optional :: errmsg
    if (condition .or. info /= 0) return
    info = code
    if (present(errmsg)) errmsg = message
  end subroutine

  subroutine require_equal(what, actual, expected, code, info, errmsg)
    character(*), intent(in) :: what
    integer(wide), intent(in) :: actual, expected
    integer, intent(in) :: code
    integer, intent(inout) :: info
    character(*), intent(inout), optional :: errmsg
    character(120) :: message
    if (actual == expected) return
    write (message, '(a, " is ", i0, "; it must be ", i0)') what, actual, expected
    call require(.false., code, message, info, errmsg)
  end subroutine

  ! The checks of a call's arrays. A is argument `at` of the C routine, and B is argument `b_at`.
  subroutine check(info, errmsg, a, at, square, b, b_at)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(matrix), intent(in), optional :: a, b
    integer, intent(in), optional :: at, b_at
    logical, intent(in), optional :: square
    info = 0
    if (present(a)) then
      call require(a%stride > 0, -at, 'the matrix is a transpose, or a section that skips or '// &
                   'reverses rows, or reverses columns; pass a copy', info, errmsg)
      if (square) call require_equal('size(a, 1)', a%rows, a%columns, -at, info, errmsg)
    end if
    if (.not. present(b)) return
    call require(b%stride > 0, -b_at, 'b must have rank 1 or 2', info, errmsg)
    if (present(a)) call require_equal('size(b, 1)', b%rows, a%rows, -b_at, info, errmsg)
  end subroutine

  ! Of the matrix, or else of its transpose.
  pure integer(wide) function rows_of(a, is_plain)
    type(matrix), intent(in) :: a
    logical, intent(in) :: is_plain
    rows_of = merge(a%rows, a%columns, is_plain)
  end function

  subroutine check_tau(length, count, at, info, errmsg)
    integer(wide), intent(in) :: length, count
    integer, intent(in) :: at
    integer, intent(inout) :: info
    character(*), intent(inout), optional :: errmsg
    if (length < count) call require_equal('size(tau)', length, count, -at, info, errmsg)
  end subroutine

  subroutine check_pivots(ipiv, count, at, info, errmsg)
    integer, intent(in) :: ipiv(:), at
    integer(wide), intent(in) :: count
    integer, intent(inout) :: info
    character(*), intent(inout), optional :: errmsg
    if (size(ipiv) >= count) return
    call require_equal('size(ipiv)', size(ipiv, kind=wide), count, -at, info, errmsg)
  end subroutine
end module

! Fortran has no templates, so the routines are read once for each type.
module basalt_s
#define BASALT_PREFIX 's'
#define BASALT_FUNCTION basalt_function_s
#define BASALT_RELAY relay_s
#define BASALT_SCALAR real(c_float)
#define BASALT_FACTOR real(c_float), value
#define BASALT_IS_COMPLEX .false.
#include "basalt_routines.inc"
end module

module basalt_d
#define BASALT_PREFIX 'd'
#define BASALT_FUNCTION basalt_function_d
#define BASALT_RELAY relay_d
#define BASALT_SCALAR real(c_double)
#define BASALT_FACTOR real(c_double), value
#define BASALT_IS_COMPLEX .false.
#include "basalt_routines.inc"
end module

module basalt_c
#define BASALT_PREFIX 'c'
#define BASALT_FUNCTION basalt_function_c
#define BASALT_RELAY relay_c
#define BASALT_SCALAR complex(c_float_complex)
#define BASALT_FACTOR complex(c_float_complex), intent(in)
#define BASALT_IS_COMPLEX .true.
#include "basalt_routines.inc"
end module

module basalt_z
#define BASALT_PREFIX 'z'
#define BASALT_FUNCTION basalt_function_z
#define BASALT_RELAY relay_z
#define BASALT_SCALAR complex(c_double_complex)
#define BASALT_FACTOR complex(c_double_complex), intent(in)
#define BASALT_IS_COMPLEX .true.
#include "basalt_routines.inc"
end module

module basalt
  use basalt_common, only: basalt_version, basalt_init, basalt_finalize, basalt_factors, &
                           basalt_factors_destroy, basalt_factors_log_determinant, &
                           basalt_factors_inertia, basalt_factors_rcond, basalt_factors_save, &
                           basalt_factors_load, basalt_block, &
                           basalt_error_out_of_memory, basalt_error_device, basalt_error_setting, &
                           basalt_error_not_finite, basalt_error_cancelled, basalt_error_internal, &
                           basalt_error_unstable, basalt_error_file, basalt_error_function
  use basalt_s
  use basalt_d
  use basalt_c
  use basalt_z
  implicit none
end module
