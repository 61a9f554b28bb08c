! Basalt's routines on a grid of MPI ranks: `use basalt_mpi`, and link libbasalt_mpi. They are the
! functions of basalt_mpi.h, whose comments describe them. The module needs no MPI of its own.
module basalt_mpi
  use, intrinsic :: iso_c_binding
  implicit none

  type, bind(c) :: basalt_grid
    integer(c_int) :: comm  ! as `use mpi` has it, or comm%MPI_VAL with mpi_f08
    integer(c_int) :: rows, columns
    integer(c_int) :: row, column  ! this rank's place, from 0
  end type

  type, bind(c) :: basalt_descriptor
    integer(c_int64_t) :: row_block, column_block, ld
    integer(c_int64_t) :: source_row = 0, source_column = 0, first_row = 0, first_column = 0
  end type

  interface
    ! These two serve for rows too. Ranks and columns count from 0.
    integer(c_int64_t) function basalt_mpi_local_columns(n, nb, rank, ranks) bind(c)
      import
      integer(c_int64_t), value :: n, nb
      integer(c_int), value :: rank, ranks
    end function
    integer(c_int64_t) function basalt_mpi_global_column(local_column, nb, rank, ranks) bind(c)
      import
      integer(c_int64_t), value :: local_column, nb
      integer(c_int), value :: rank, ranks
    end function

#include "basalt_grid.inc"
  end interface

contains

  ! The cause of this thread's last failure.
  function basalt_mpi_last_error() result(text)
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: i
    interface
      type(c_ptr) function c_last_error() bind(c, name='basalt_last_error')
        import
      end function
      integer(c_size_t) function c_length(text) bind(c, name='strlen')
        import
        type(c_ptr), value :: text
      end function
    end interface
    call c_f_pointer(c_last_error(), letters, [c_length(c_last_error())])
    allocate (character(size(letters)) :: text)
    do i = 1, size(letters)
      text(i:i) = letters(i)
    end do
  end function
end module
