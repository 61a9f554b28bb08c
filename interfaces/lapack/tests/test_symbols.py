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
ROUTINES = ["getrf", "getrs", "gesv", "getri", "potrf", "potrs", "posv", "potri"]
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
        return np.asfortranarray(parts[0] + 1j * parts[1] if self.x in "cz" else parts[0], self.type)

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
        self.assertEqual(set(table.split()), expected)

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
