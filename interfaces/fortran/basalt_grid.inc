! scripts/generate.py writes this file from interfaces/routines.toml.
    integer(c_int64_t) function basalt_grid_sgetrf(grid, m, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_dgetrf(grid, m, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_cgetrf(grid, m, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_zgetrf(grid, m, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_sgetrs(grid, trans, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_float) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_dgetrs(grid, trans, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_cgetrs(grid, trans, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      complex(c_float_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_zgetrs(grid, trans, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      complex(c_double_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_sgesv(grid, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_float) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_dgesv(grid, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_cgesv(grid, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      complex(c_float_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_zgesv(grid, n, nrhs, a, desca, ipiv, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      complex(c_double_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_sgetri(grid, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_dgetri(grid, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_cgetri(grid, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_zgetri(grid, n, a, desca, ipiv) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
    end function
    integer(c_int64_t) function basalt_grid_sgeinv(grid, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_dgeinv(grid, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_cgeinv(grid, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_zgeinv(grid, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_spotrf(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_dpotrf(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_cpotrf(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_zpotrf(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_spotrs(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_float) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_dpotrs(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_cpotrs(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_float_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_zpotrs(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_double_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_sposv(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_float) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_dposv(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_cposv(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_float_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_zposv(grid, uplo, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_double_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_spotri(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_dpotri(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_cpotri(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_zpotri(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_spoinv(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_dpoinv(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_cpoinv(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_zpoinv(grid, uplo, n, a, desca) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
    end function
    integer(c_int64_t) function basalt_grid_sgels(grid, trans, m, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_float) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_dgels(grid, trans, m, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_cgels(grid, trans, m, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_float_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_zgels(grid, trans, m, n, nrhs, a, desca, b, descb) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: trans
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: nrhs
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      complex(c_double_complex) :: b(*)
      type(basalt_descriptor), intent(in) :: descb
    end function
    integer(c_int64_t) function basalt_grid_sgecon(grid, norm, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_dgecon(grid, norm, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_cgecon(grid, norm, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_zgecon(grid, norm, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_spocon(grid, uplo, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_dpocon(grid, uplo, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_cpocon(grid, uplo, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_zpocon(grid, uplo, n, a, desca, anorm, rcond) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double), value :: anorm
      real(c_double) :: rcond
    end function
    integer(c_int64_t) function basalt_grid_slange(grid, norm, m, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_dlange(grid, norm, m, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_clange(grid, norm, m, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_zlange(grid, norm, m, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      integer(c_int64_t), value :: m
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_slansy(grid, norm, uplo, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_dlansy(grid, norm, uplo, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_clanhe(grid, norm, uplo, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_zlanhe(grid, norm, uplo, n, a, desca, value) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      character(kind=c_char), value :: norm
      character(kind=c_char), value :: uplo
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: value
    end function
    integer(c_int64_t) function basalt_grid_sgedet(grid, n, a, desca, ipiv, log_abs, sign) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: log_abs
      real(c_double) :: sign(*)
    end function
    integer(c_int64_t) function basalt_grid_dgedet(grid, n, a, desca, ipiv, log_abs, sign) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: log_abs
      real(c_double) :: sign(*)
    end function
    integer(c_int64_t) function basalt_grid_cgedet(grid, n, a, desca, ipiv, log_abs, sign) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: log_abs
      real(c_double) :: sign(*)
    end function
    integer(c_int64_t) function basalt_grid_zgedet(grid, n, a, desca, ipiv, log_abs, sign) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      integer(c_int64_t) :: ipiv(*)
      real(c_double) :: log_abs
      real(c_double) :: sign(*)
    end function
    integer(c_int64_t) function basalt_grid_spodet(grid, n, a, desca, log_abs) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_float) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: log_abs
    end function
    integer(c_int64_t) function basalt_grid_dpodet(grid, n, a, desca, log_abs) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      real(c_double) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: log_abs
    end function
    integer(c_int64_t) function basalt_grid_cpodet(grid, n, a, desca, log_abs) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_float_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: log_abs
    end function
    integer(c_int64_t) function basalt_grid_zpodet(grid, n, a, desca, log_abs) bind(c)
      import
      type(basalt_grid), intent(in) :: grid
      integer(c_int64_t), value :: n
      complex(c_double_complex) :: a(*)
      type(basalt_descriptor), intent(in) :: desca
      real(c_double) :: log_abs
    end function
