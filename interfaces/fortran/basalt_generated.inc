! scripts/generate.py writes this file from interfaces/routines.toml.
  public :: basalt_getrf
  interface basalt_getrf; module procedure getrf; end interface
  interface
    integer(wide) function c_getrf(m, n, a, lda, ipiv) &
        bind(c, name='basalt_'//BASALT_PREFIX//'getrf')
      import
      integer(wide), value :: m
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
      integer(wide) :: ipiv(*)
    end function
  end interface

  public :: basalt_getrs
  interface basalt_getrs; module procedure getrs; end interface
  interface
    integer(wide) function c_getrs(trans, n, nrhs, a, lda, ipiv, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'getrs')
      import
      integer(c_signed_char), value :: trans
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      integer(wide) :: ipiv(*)
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_gesv
  interface basalt_gesv; module procedure gesv; end interface
  interface
    integer(wide) function c_gesv(n, nrhs, a, lda, ipiv, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'gesv')
      import
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      integer(wide) :: ipiv(*)
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_getri
  interface basalt_getri; module procedure getri; end interface
  interface
    integer(wide) function c_getri(n, a, lda, ipiv) &
        bind(c, name='basalt_'//BASALT_PREFIX//'getri')
      import
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
      integer(wide) :: ipiv(*)
    end function
  end interface

  public :: basalt_geinv
  interface basalt_geinv; module procedure geinv; end interface
  interface
    integer(wide) function c_geinv(n, a, lda) &
        bind(c, name='basalt_'//BASALT_PREFIX//'geinv')
      import
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
    end function
  end interface

  public :: basalt_potrf
  interface basalt_potrf; module procedure potrf; end interface
  interface
    integer(wide) function c_potrf(uplo, n, a, lda) &
        bind(c, name='basalt_'//BASALT_PREFIX//'potrf')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
    end function
  end interface

  public :: basalt_potrs
  interface basalt_potrs; module procedure potrs; end interface
  interface
    integer(wide) function c_potrs(uplo, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'potrs')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_posv
  interface basalt_posv; module procedure posv; end interface
  interface
    integer(wide) function c_posv(uplo, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'posv')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_potri
  interface basalt_potri; module procedure potri; end interface
  interface
    integer(wide) function c_potri(uplo, n, a, lda) &
        bind(c, name='basalt_'//BASALT_PREFIX//'potri')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
    end function
  end interface

  public :: basalt_poinv
  interface basalt_poinv; module procedure poinv; end interface
  interface
    integer(wide) function c_poinv(uplo, n, a, lda) &
        bind(c, name='basalt_'//BASALT_PREFIX//'poinv')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
    end function
  end interface

  public :: basalt_trtrs
  interface basalt_trtrs; module procedure trtrs; end interface
  interface
    integer(wide) function c_trtrs(uplo, trans, diag, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'trtrs')
      import
      integer(c_signed_char), value :: uplo
      integer(c_signed_char), value :: trans
      integer(c_signed_char), value :: diag
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_trsm
  interface basalt_trsm; module procedure trsm; end interface
  interface
    integer(wide) function c_trsm(side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'trsm')
      import
      integer(c_signed_char), value :: side
      integer(c_signed_char), value :: uplo
      integer(c_signed_char), value :: trans
      integer(c_signed_char), value :: diag
      integer(wide), value :: m
      integer(wide), value :: n
      BASALT_FACTOR :: alpha
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_gemm
  interface basalt_gemm; module procedure gemm; end interface
  interface
    integer(wide) function c_gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) &
        bind(c, name='basalt_'//BASALT_PREFIX//'gemm')
      import
      integer(c_signed_char), value :: transa
      integer(c_signed_char), value :: transb
      integer(wide), value :: m
      integer(wide), value :: n
      integer(wide), value :: k
      BASALT_FACTOR :: alpha
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
      BASALT_FACTOR :: beta
      type(c_ptr), value :: c
      integer(wide), value :: ldc
    end function
  end interface

  public :: basalt_geqrf
  interface basalt_geqrf; module procedure geqrf; end interface
  interface
    integer(wide) function c_geqrf(m, n, a, lda, tau) &
        bind(c, name='basalt_'//BASALT_PREFIX//'geqrf')
      import
      integer(wide), value :: m
      integer(wide), value :: n
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: tau
    end function
  end interface

  public :: basalt_ormqr
  interface basalt_ormqr; module procedure ormqr; end interface
  interface
    integer(wide) function c_ormqr(side, trans, m, n, k, a, lda, tau, c, ldc) &
        bind(c, name='basalt_'//BASALT_PREFIX//merge('unmqr', 'ormqr', BASALT_IS_COMPLEX))
      import
      integer(c_signed_char), value :: side
      integer(c_signed_char), value :: trans
      integer(wide), value :: m
      integer(wide), value :: n
      integer(wide), value :: k
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: tau
      type(c_ptr), value :: c
      integer(wide), value :: ldc
    end function
  end interface

  public :: basalt_orgqr
  interface basalt_orgqr; module procedure orgqr; end interface
  interface
    integer(wide) function c_orgqr(m, n, k, a, lda, tau) &
        bind(c, name='basalt_'//BASALT_PREFIX//merge('ungqr', 'orgqr', BASALT_IS_COMPLEX))
      import
      integer(wide), value :: m
      integer(wide), value :: n
      integer(wide), value :: k
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: tau
    end function
  end interface

  public :: basalt_gels
  interface basalt_gels; module procedure gels; end interface
  interface
    integer(wide) function c_gels(trans, m, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'gels')
      import
      integer(c_signed_char), value :: trans
      integer(wide), value :: m
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_sysv
  interface basalt_sysv; module procedure sysv; end interface
  interface
    integer(wide) function c_sysv(uplo, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'sysv')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface

  public :: basalt_hesv
  interface basalt_hesv; module procedure hesv; end interface
  interface
    integer(wide) function c_hesv(uplo, n, nrhs, a, lda, b, ldb) &
        bind(c, name='basalt_'//BASALT_PREFIX//'hesv')
      import
      integer(c_signed_char), value :: uplo
      integer(wide), value :: n
      integer(wide), value :: nrhs
      type(c_ptr), value :: a
      integer(wide), value :: lda
      type(c_ptr), value :: b
      integer(wide), value :: ldb
    end function
  end interface
