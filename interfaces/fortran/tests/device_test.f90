! Solves systems in device memory, which neither the module nor the compiler may read.
module on_the_gpu
  use, intrinsic :: iso_c_binding
  use basalt
  implicit none
  interface
    integer(c_int) function cuda_malloc(memory, bytes) bind(c, name='cudaMalloc')
      import
      type(c_ptr), intent(out) :: memory
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function cuda_copy(to, from, bytes, direction) bind(c, name='cudaMemcpy')
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function
    integer(c_int) function cuda_copy_columns(to, to_pitch, from, from_pitch, bytes, count, &
                                              direction, stream) bind(c, name='cudaMemcpy2DAsync')
      import
      type(c_ptr), value :: to, from, stream
      integer(c_size_t), value :: to_pitch, from_pitch, bytes, count
      integer(c_int), value :: direction
    end function
  end interface
  integer, parameter :: to_device = 1, to_host = 2, within_device = 3

  ! A function that copies its blocks from an array in device memory.
  type, extends(basalt_function_d) :: copier
    real(c_double), pointer :: whole(:, :)
  contains
    procedure :: fill
  end type

contains

  subroutine fill(self, entries, place, info)
    class(copier), intent(in) :: self
    real(c_double), intent(out), target :: entries(:, :)
    type(basalt_block), intent(in) :: place
    integer, intent(inout) :: info
    integer(c_size_t), parameter :: bytes = c_sizeof(0.0_c_double)
    info = cuda_copy_columns(c_loc(entries(1, 1)), place%leading_dimension * bytes, &
                             c_loc(self%whole(place%first_row, place%first_column)), &
                             size(self%whole, 1) * bytes, size(entries, 1) * bytes, &
                             size(entries, 2, c_size_t), within_device, place%stream)
    if (place%gpu < 0) info = 1
  end subroutine
end module

program device_test
  use on_the_gpu
  implicit none
  integer, parameter :: n = 50, lda = n + 3, skipped = 77
  real(c_double), target :: a(lda, n), b(n)
  real(c_double), pointer, contiguous :: device_a(:, :), device_b(:)
  type(c_ptr) :: a_memory, b_memory
  type(copier) :: computed
  integer :: ipiv(n), info, i, j
  character(200) :: message

  a = reshape([((1.0_c_double / (1 + abs(i + j - n - 1)), i = 1, lda), j = 1, n)], [lda, n])
  b = sum(a(1:n, :), 2)
  if (cuda_malloc(a_memory, c_sizeof(a)) /= 0) stop skipped
  if (cuda_malloc(b_memory, c_sizeof(b)) /= 0) error stop 'cudaMalloc'
  if (cuda_copy(a_memory, c_loc(a), c_sizeof(a), to_device) /= 0) error stop 'cudaMemcpy'
  if (cuda_copy(b_memory, c_loc(b), c_sizeof(b), to_device) /= 0) error stop 'cudaMemcpy'
  call c_f_pointer(a_memory, device_a, [lda, n])
  call c_f_pointer(b_memory, device_b, [n])

  computed = copier(rows=n, columns=n, on_device=.true., whole=device_a)
  call basalt_solve('G', computed, b, info, message)
  if (info /= 0) error stop trim(message)
  if (.not. all(abs(b - 1) < 1e-12_c_double)) error stop 'the solution from a function is wrong'

  call basalt_gesv(device_a(1:n, :), ipiv, device_b, info, message)
  if (info /= 0) error stop trim(message)
  if (cuda_copy(c_loc(b), b_memory, c_sizeof(b), to_host) /= 0) error stop 'cudaMemcpy'
  if (.not. all(abs(b - 1) < 1e-12_c_double)) error stop 'the solution is wrong'
end program
