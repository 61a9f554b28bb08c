! Part of fortran_test.F90: every routine, for the type SCALAR, against a known solution.
block
  integer, parameter :: n = 11
  SCALAR :: general(n, n), definite(n, n), identity(n, n), exact(n, 2), a(n, n), b(n, 2), vector(n)
  integer :: ipiv(n), i, j
  real(real64) :: tolerance, log_abs
  complex(real64) :: sign
  type(basalt_factors) :: factors

  tolerance = 1000 * epsilon(abs(a(1, 1)))
  identity = 0
  do j = 1, n
    identity(j, j) = 1
    exact(j, :) = [cmplx(1, j), cmplx(j, -1)] / n
    general(:, j) = [(cmplx(sin(real(i * j + i)), cos(real(i + 3 * j))), i = 1, n)] / n
  end do
  general = general + 2 * cshift(identity, 1)  ! The large entries are off the diagonal.
  definite = matmul(general, transpose(conjg(general * (1d0, 0d0))))

#define CLOSE(x, y) info == 0 .and. all(abs(x - (y)) < tolerance)
  a = general; b = matmul(general, exact)
  call basalt_gesv(a, ipiv, b, info)
  call expect(CLOSE(b, exact) .and. ipiv(1) == n, 'gesv')
  a = general; ipiv = 0; vector = matmul(transpose(general), exact(:, 1))
  call basalt_getrf(a, ipiv, info)
  call basalt_getrs('t', a, ipiv, vector, info)
  call expect(CLOSE(vector, exact(:, 1)), 'getrf and getrs')
  call basalt_getri(a, ipiv, info)
  call expect(CLOSE(matmul(a, general), identity), 'getri')
  call basalt_geinv(a, info)
  call expect(CLOSE(a, general), 'geinv')
  b = matmul(general, exact)
  call basalt_solve('G', a, b, info)
  call expect(CLOSE(b, exact), 'solve')

  a = definite; b = matmul(definite, exact)
  call basalt_posv('U', a, b, info)
  call expect(CLOSE(b, exact), 'posv')
  a = definite; b = matmul(definite, exact); a(1, n) = 9
  call basalt_solve('Lower ', a, b, info)
  call expect(CLOSE(b, exact), 'solve from a triangle')
  a = definite; b = matmul(definite, exact)
  call basalt_potrf('L', a, info)
  call basalt_potrs('L', a, b, info)
  call expect(CLOSE(b, exact), 'potrf and potrs')
  b = matmul(definite, exact)
  call basalt_trtrs('L', 'N', 'N', a, b, info)
  call basalt_trtrs('L', 'C', 'N', a, b, info)
  call expect(CLOSE(b, exact), 'trtrs')
  call basalt_potri('L', a, info)
  call expect(CLOSE(matmul(definite, a(:, 1)), identity(:, 1)), 'potri')
  call basalt_poinv('L', a, info)
  call expect(CLOSE(a, definite), 'poinv')

  b = matmul(general, exact)
  call basalt_factorize('G', general, factors, info)
  call basalt_factors_solve(factors, 'N', b, info)
  call expect(CLOSE(b, exact), 'factors_solve')
  call basalt_factors_invert(factors, a, info)
  call expect(CLOSE(matmul(a, general), identity), 'factors_invert')
  call basalt_factorize('G', -2 * identity, factors, info)
  call basalt_factors_log_determinant(factors, log_abs, sign, info)
  call expect(CLOSE([sign * exp(log_abs) / 2**n], -1), 'log_determinant')

  others: block
    SCALAR :: tall(n, 4), reflectors(n, 4), tau(4), one, product(n, 2)
    integer :: counts(3)
    real(real64) :: rcond
    one = 1
    tall = general(:, :4); b = matmul(tall, exact(:4, :))
    call basalt_gels('N', tall, b, info)
    call expect(CLOSE(b(:4, :), exact(:4, :)), 'gels')
    reflectors = general(:, :4); tall = reflectors
    call basalt_geqrf(reflectors, tau, info)
    call basalt_ormqr('L', 'C', reflectors, tau, tall, info)
    call expect(CLOSE(tall(1, :), reflectors(1, :)), 'geqrf')
    call expect(CLOSE(tall(5:, :), 0), 'ormqr')
    call basalt_orgqr(reflectors, tau, info)
    call expect(CLOSE(matmul(reflectors, tall(:4, :)), general(:, :4)), 'orgqr')
    call basalt_geqrf(reflectors, tau(:3), info)
    call expect(info == -5, 'geqrf with a short tau')

    product = exact
    call basalt_gemm('T', 'N', 2 * one, general, exact, -one, product, info)
    call expect(CLOSE(product, 2 * matmul(transpose(general), exact) - exact), 'gemm')
    a = general
    call basalt_trsm('R', 'U', 'N', 'N', 4 * one, 2 * identity, a, info)
    call expect(CLOSE(a, 2 * general), 'trsm')

    a = general + transpose(general) + 5 * identity; b = matmul(a, exact)
    call basalt_sysv('U', a, b, info)
    call expect(CLOSE(b, exact), 'sysv')
    a = -definite; b = matmul(a, exact)
    call basalt_hesv('L', a, b, info)
    call expect(CLOSE(b, exact), 'hesv')
    a = identity; a(2, 2) = -4; a(n, 1) = 9
    call basalt_factorize('HU', a, factors, info)
    call basalt_factors_inertia(factors, counts, info)
    call basalt_factors_rcond(factors, rcond, info)
    call expect(CLOSE([rcond], 0.25) .and. all(counts == [n - 1, 1, 0]), 'inertia and rcond')
  end block others

  hard: block
    integer, parameter :: m = 40
    SCALAR :: wilkinson(m, m), copy(m, m), x(m)
    integer :: pivots(m)
    wilkinson = reshape([((merge(1, merge(-1, 0, i > j), i == j .or. j == m), i = 1, m), j = 1, m)], [m, m])
    copy = wilkinson; x = 1
    call basalt_gesv(copy, pivots, x, info)
    call expect(info == basalt_error_unstable, 'gesv with growth')
    x = matmul(wilkinson, [(1.0 / i, i = 1, m)])
    call basalt_factorize('G', wilkinson, factors, info)
    call basalt_factors_solve(factors, 'N', x, info)
    call expect(CLOSE(x, [(1.0 / i, i = 1, m)]), 'kept factors with growth')
    a = identity; a(1:2, 1:2) = 1; a(2, 2) = 1 + epsilon(abs(a(1, 1))); vector = 1
    call basalt_gesv(a, ipiv, vector, info)
    call expect(info == n + 1, 'gesv of a nearly singular matrix')
  end block hard
  call basalt_factors_destroy(factors)
end block
#undef SCALAR
