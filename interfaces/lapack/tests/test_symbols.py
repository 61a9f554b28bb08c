"""LAPACK's contract, for each symbol of the drop-in. Usage: test_symbols.py BUILD_FOLDER"""

import ctypes
import itertools
import os
import subprocess
import sys
import unittest

try:
    import numpy as np
except ImportError:
    print("skipped: NumPy is missing (Debian: python3-numpy)")
    sys.exit(77)

PATH = os.path.join(sys.argv.pop(1), "lib/libbasalt_lapack.so")
LIBRARY = ctypes.CDLL(PATH)
ROUTINES = ["getrf", "getrs", "gesv", "getri", "potrf", "potrs", "posv", "potri", "geqrf", "gels"]
ROUTINES += ["trtrs", "trtri", "gecon", "pocon"]
TYPES = {"s": np.float32, "d": np.float64, "c": np.complex64, "z": np.complex128}
NAMES = {"{}_": np.int32, "{}_64_": np.int64, "scipy_{}_": np.int32, "scipy_{}_64_": np.int64}
N = 9


class Lapack:
    """One precision under one set of names."""

    def __init__(self, x, pattern):
        self.x, self.pattern, self.type, self.integer = x, pattern, TYPES[x], NAMES[pattern]

    def __call__(self, routine, *arguments):
        info = np.array([-99], self.integer)
        values = [np.array([v], self.integer) if isinstance(v, int) else v for v in arguments]
        pointers = [v if isinstance(v, bytes) else v.ctypes for v in [*values, info]]
        LIBRARY[self.pattern.format(self.x + routine)](*pointers)
        return info[0]

    def random(self, columns):
        parts = np.random.default_rng(columns).normal(size=(2, N, columns))
        return np.asfortranarray(
            parts[0] + 1j * parts[1] if self.x in "cz" else parts[0], self.type
        )

    def pivots(self):
        """The last entry is a sentinel."""
        return np.full(N + 1, -1, self.integer)


class Symbols(unittest.TestCase):
    def each(self):
        return [Lapack(x, pattern) for x, pattern in itertools.product(TYPES, NAMES)]

    def assert_near(self, found, expected, lapack):
        limit = 2000 * np.finfo(lapack.type).eps
        self.assertLess(abs(found - expected).max(), limit, (lapack.x, lapack.pattern))

    def test_nothing_else_is_exported(self):
        table = subprocess.check_output(["nm", "-D", "--defined-only", "-j", PATH], text=True)
        expected = {p.format(x + r) for p, x, r in itertools.product(NAMES, TYPES, ROUTINES)}
        for pattern, stem in itertools.product(NAMES, ["sor", "dor", "cun", "zun"]):
            expected |= {pattern.format(stem + "mqr"), pattern.format(stem + "gqr")}
        for pattern, stem in itertools.product(NAMES, ["ds", "zc"]):
            expected |= {pattern.format(stem + "gesv"), pattern.format(stem + "posv")}
        self.assertEqual(set(table.split()), expected)

    def test_least_squares_after_a_query(self):
        for lapack in self.each():
            a, x, work = lapack.random(4), lapack.random(1)[:4], lapack.random(1)
            b = a @ x
            self.assertEqual(lapack("gels", b"N", N, 4, 1, a, N, b, N, work, -1), 0)
            self.assertEqual(
                lapack("gels", b"N", N, 4, 1, a, N, b, N, work, int(work[0, 0].real)), 0
            )
            self.assert_near(b[:4], x, lapack)

    def test_lu(self):
        for lapack in self.each():
            a, b, ipiv = lapack.random(N), lapack.random(2), lapack.pivots()
            lu, x = a.copy("F"), b.copy("F")
            self.assertEqual(lapack("gesv", N, 2, lu, N, ipiv, x, N), 0)
            self.assert_near(a @ x, b, lapack)
            lu, x, ipiv = a.copy("F"), b.copy("F"), lapack.pivots()
            self.assertEqual(lapack("getrf", N, N, lu, N, ipiv), 0)
            self.assertEqual(lapack("getrs", b"conjugate", N, 2, lu, N, ipiv, x, N), 0)
            self.assert_near(a.conj().T @ x, b, lapack)
            self.assertEqual(lapack("getri", N, lu, N, ipiv, lapack.random(1), N), 0)
            self.assert_near(lu @ a, np.eye(N), lapack)
            self.assertEqual(ipiv[N], -1)

    def test_cholesky(self):
        for lapack in self.each():
            root, b = lapack.random(N), lapack.random(2)
            a = np.asfortranarray(root @ root.conj().T + np.eye(N), lapack.type)
            factor, x = a.copy("F"), b.copy("F")
            self.assertEqual(lapack("posv", b"L", N, 2, factor, N, x, N), 0)
            self.assert_near(a @ x, b, lapack)
            factor, x = a.copy("F"), b.copy("F")
            self.assertEqual(lapack("potrf", b"u", N, factor, N), 0)
            self.assertEqual(lapack("potrs", b"u", N, 2, factor, N, x, N), 0)
            self.assert_near(a @ x, b, lapack)
            self.assertEqual(lapack("potri", b"u", N, factor, N), 0)
            self.assert_near(factor, np.triu(np.linalg.inv(a)) + np.tril(a, -1), lapack)

    def test_workspace_query_touches_only_the_first_entry(self):
        for lapack in self.each():
            a, work = lapack.random(N), np.full(2, -1, lapack.type)
            self.assertEqual(lapack("getri", N, a, N, lapack.pivots(), work, -1), 0)
            self.assertEqual(list(work), [N, -1])
            self.assertTrue((a == lapack.random(N)).all())

    def test_nan_passes_through(self):
        for lapack in self.each():
            a, x, ipiv = lapack.random(N), lapack.random(1), lapack.pivots()
            a[3, 4] = np.nan
            self.assertEqual(lapack("gesv", N, 1, a, N, ipiv, x, N), 0)
            self.assertTrue(np.isnan(x).all())
            self.assertTrue(all(i < ipiv[i] <= N for i in range(N)))
            self.assertEqual(lapack("getri", N, a, N, ipiv, x, N), 0)

    def test_growth_is_no_error(self):
        for lapack in self.each():
            n = 100
            w = np.eye(n) - np.tri(n, k=-1)
            w[:, -1] = 1
            last_column = 2.0 ** np.arange(n)
            lu, ipiv = np.asfortranarray(w, lapack.type), np.zeros(n, lapack.integer)
            self.assertEqual(lapack("getrf", n, n, lu, n, ipiv), 0)
            np.testing.assert_allclose(lu[:, -1], last_column, rtol=1e-4)
            self.assertEqual(list(ipiv), list(range(1, n + 1)))
            # The solution is the first unit vector, which even these factors give exactly.
            lu, x = np.asfortranarray(w, lapack.type), w[:, 0].astype(lapack.type)
            self.assertEqual(lapack("gesv", n, 1, lu, n, ipiv, x, n), 0)
            np.testing.assert_allclose(lu[:, -1], last_column, rtol=1e-4)
            self.assertEqual(list(x), list(np.eye(n)[0]))
            self.assertEqual(lapack("getri", n, lu, n, ipiv, x, n), 0)
            self.assertAlmostEqual(lu[-1, 0], 0.5, 4)

    def test_pivot_that_rounding_leaves_is_no_error(self):
        lapack = Lapack("d", "{}_")
        a, ipiv = np.array([[3.0, 2, 1], [2, 2, 0], [1, 0, 1]], order="F"), lapack.pivots()
        lu, x = a.copy("F"), np.ones(3)
        self.assertEqual(lapack("gesv", 3, 1, lu, 3, ipiv, x, 3), 0)
        self.assertGreater(abs(x).min(), 1e14)
        self.assert_near((np.tril(lu, -1) + np.eye(3)) @ np.triu(lu), a, lapack)
        self.assertEqual(lapack("getri", 3, lu, 3, ipiv, x, 3), 0)
        self.assertGreater(abs(lu).min(), 1e14)
        a, x = np.array([[1, 1], [1, 1 + 2.0**-52]], order="F"), np.array([0.0, 1])
        self.assertEqual(lapack("posv", b"L", 2, 1, a, 2, x, 2), 0)
        self.assertEqual(list(x), [-(2.0**52), 2.0**52])
        self.assertEqual(lapack("potri", b"L", 2, a, 2), 0)
        self.assertEqual(a[1, 1], 2.0**52)

    def test_getri_ignores_the_last_pivot(self):
        for lapack in self.each():
            a, lu, ipiv = lapack.random(N), lapack.random(N), lapack.pivots()
            self.assertEqual(lapack("getrf", N, N, lu, N, ipiv), 0)
            for last in (-5, 1):
                inverse, ipiv[N - 1] = lu.copy("F"), last
                self.assertEqual(lapack("getri", N, inverse, N, ipiv, lapack.random(1), N), 0)
                self.assert_near(inverse @ a, np.eye(N), lapack)

    def test_misaligned_array_goes_to_the_programs_lapack(self):
        lapack = Lapack("d", "{}_")
        a = np.frombuffer(bytearray(12), np.float64, offset=4)
        a[0] = 4
        self.assertEqual(lapack("potrf", b"L", 1, a, 1), 0)
        self.assertEqual(a[0], 2)

    def test_singular_matrix_gets_info_and_pivots(self):
        for lapack in self.each():
            a, ipiv = lapack.random(N), lapack.pivots()
            a[:, 4] = 0
            self.assertEqual(lapack("getrf", N, N, a, N, ipiv), 5)
            self.assertTrue(all(i < ipiv[i] <= N for i in range(N)))

    def test_bad_arguments_with_no_xerbla_in_the_process(self):
        lapack = Lapack("d", "{}_")
        a, ipiv = lapack.random(N), lapack.pivots()
        self.assertEqual(lapack("getri", N, a, N, ipiv, lapack.random(1), N - 1), -6)
        self.assertEqual(lapack("getrs", b"N", 2**31 - 9999, 1, a, N, ipiv, a, N), -5)
        self.assertEqual(lapack("getrs", b"N", N, 1, a, N, ipiv, a, N), -6)
        self.assertEqual(lapack("gesv", N, 1, a, N, ipiv, a, N - 1), -7)
        self.assertTrue((ipiv == -1).all() and (a == lapack.random(N)).all())


if __name__ == "__main__":
    unittest.main()
