! Part of basalt.F90: the routines for a matrix from a function, for one type.
  recursive integer(c_int) function BASALT_RELAY(given, user_data) bind(c, name='') result(status)
    type(c_block), intent(in) :: given
    type(c_ptr), value :: user_data
    type(function_use), pointer :: used
    BASALT_SCALAR, pointer :: entries(:, :)
    type(basalt_block) :: place
    integer :: info
    call c_f_pointer(user_data, used)
    call c_f_pointer(given%entries%data, entries, [given%entries%stride, given%entries%columns])
    place = basalt_block(int(given%first_row) + 1, int(given%first_column) + 1, &
                         int(given%entries%stride), int(given%gpu), given%stream)
    info = 0
    call used%a%fill(entries(:given%entries%rows, :), place, info)
    status = info
  end function

  ! The result refers to `used`.
  type(matrix) function computed(a, used) result(m)
    class(BASALT_FUNCTION), intent(in), target :: a
    type(function_use), intent(out), target :: used
    used%a => a
    used%described = c_function(c_funloc(BASALT_RELAY), c_loc(used), iachar('C'), &
                                merge(1, 0, a%on_device))
    m = matrix(c_loc(used%described), a%rows, a%columns, 1, iachar(BASALT_PREFIX), iachar('F'))
  end function

  subroutine solve_function(structure, a, b, info, errmsg)
    character(*), intent(in) :: structure
    class(BASALT_FUNCTION), intent(in), target :: a
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(function_use), target :: used
    call solve_described(structure, computed(a, used), sides(b), info, errmsg)
  end subroutine

  subroutine factorize_function(structure, a, factors, info, errmsg)
    character(*), intent(in) :: structure
    class(BASALT_FUNCTION), intent(in), target :: a
    type(basalt_factors), intent(inout) :: factors
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(function_use), target :: used
    call factorize_described(structure, computed(a, used), factors, info, errmsg)
  end subroutine

  subroutine gels_function(trans, a, b, info, errmsg)
    character(*), intent(in) :: trans
    class(BASALT_FUNCTION), intent(in), target :: a
    BASALT_SCALAR, intent(inout), target, contiguous :: b(..)
    integer, intent(out) :: info
    character(*), intent(inout), optional :: errmsg
    type(function_use), target :: used
    type(matrix) :: r
    r = sides(b)
    call check(info, errmsg, b=r, b_at=3)
    if (info /= 0) return
    call finish(c_least_squares(letter(trans), computed(a, used), r, c_null_ptr, c_null_ptr), info, &
                errmsg)
  end subroutine
