"""Eliminates the interior unknowns of a definite system, by a triangular solve and a product.

Usage: python schur_complement.py [INTERIOR]
"""

import argparse
import sys

import numpy as np
import scipy.linalg

import basalt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interior", type=int, nargs="?", default=4000)
    n = parser.parse_args().interior
    points = np.random.default_rng(1).random(n + n // 2)
    a = np.exp(-abs(np.subtract.outer(points, points))) + np.eye(len(points))
    interior, coupling, boundary = a[:n, :n], a[:n, n:], a[n:, n:]

    half = basalt.solve_triangular(basalt.cholesky(interior, lower=True), coupling, lower=True)
    complement = boundary - basalt.matmul(half.T, half)

    expected = boundary - coupling.T @ scipy.linalg.solve(interior, coupling, assume_a="pos")
    difference = np.abs(complement - expected).max()
    print(f"The Schur complement differs from SciPy's by {difference:.1e}.")
    if not difference < 1e-10:
        sys.exit("that is too much")


if __name__ == "__main__":
    main()
