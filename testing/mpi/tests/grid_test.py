"""basalt.mpi, on four ranks. Exits with 77 where mpi4py is missing."""

import importlib.util
import sys
import unittest

import numpy as np

import basalt

if importlib.util.find_spec("mpi4py") is None:
    sys.exit(77)

from mpi4py import MPI

from basalt.mpi import Grid

N = 50
GRID = Grid(MPI.COMM_WORLD, 2, 2, block=4)


def own(a):
    return np.asfortranarray(a[np.ix_(*GRID.indices(*a.shape))])


def random(rows, columns):
    real, imaginary = np.random.default_rng(columns).standard_normal((2, rows, columns))
    return real + 1j * imaginary


class GridTest(unittest.TestCase):
    def assert_is_part_of(self, part, whole):
        np.testing.assert_allclose(part, own(whole), atol=1e-11)

    def test_lu(self):
        a, b = random(N, N), random(N, 3)
        lu, x, y = own(a), own(b), own(b)
        norm = GRID.lange(lu)
        self.assertAlmostEqual(norm, np.linalg.norm(a, 1))
        piv = GRID.gesv(lu, x)
        self.assert_is_part_of(x, np.linalg.solve(a, b))
        self.assertEqual(list(GRID.getrf(own(a))), list(piv))
        GRID.getrs(lu, piv, y, trans=1)
        self.assert_is_part_of(y, np.linalg.solve(a.T, b))
        np.testing.assert_allclose(GRID.gedet(lu, piv), np.linalg.slogdet(a))
        self.assertTrue(0.99 < GRID.gecon(lu, norm) * abs(np.linalg.cond(a, 1)) < 3)
        inverse = own(a)
        GRID.getri(lu, piv)
        GRID.geinv(inverse)
        for part in (lu, inverse):
            self.assert_is_part_of(part, np.linalg.inv(a))

    def test_cholesky(self):
        a, b = random(N, 2 * N).real, random(N, 3).real
        a = a @ a.T
        factor, x, y = own(np.tril(a)), own(b), own(b)
        norm = GRID.lanhe(factor, lower=True)
        GRID.posv(factor, x, lower=True)
        GRID.potrs(factor, y, lower=True)
        for part in (x, y):
            self.assert_is_part_of(part, np.linalg.solve(a, b))
        self.assertAlmostEqual(GRID.podet(factor), np.linalg.slogdet(a)[1])
        self.assertTrue(0.99 < GRID.pocon(factor, norm, lower=True) * np.linalg.cond(a, 1) < 3)
        factor, inverse = own(np.triu(a)), own(np.triu(a))
        GRID.potrf(factor)
        GRID.potri(factor)
        GRID.poinv(inverse)
        for part in (factor, inverse):
            self.assert_is_part_of(part, np.triu(np.linalg.inv(a)))

    def test_least_squares(self):
        a, x = random(N, 20), random(20, 2)
        b = own(a @ x)
        GRID.gels(own(a), b)
        self.assert_is_part_of(b, np.vstack([x, np.zeros((N - 20, 2))]))

    def test_every_rank_raises(self):
        a = own(np.eye(N))
        with self.assertRaisesRegex(np.linalg.LinAlgError, "singular"):
            GRID.geinv(0 * a)
        with self.assertRaisesRegex(ValueError, "on rank 3, a must be a writable, column-major"):
            GRID.geinv(np.ascontiguousarray(a) if MPI.COMM_WORLD.rank == 3 else a)
        with self.assertRaisesRegex(ValueError, "on rank 1, a has shape"):
            GRID.geinv(a[:-1] if MPI.COMM_WORLD.rank == 1 else a)
        with self.assertRaisesRegex(ValueError, "it must have 4 ranks"):
            Grid(MPI.COMM_WORLD, 3, 1)


if __name__ == "__main__":
    with basalt.settings(tile=8, verbose=True):
        unittest.main()
