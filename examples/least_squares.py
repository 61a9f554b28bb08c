"""Fits a polynomial, where the normal equations lose every digit and QR does not.

Usage: python least_squares.py [POINTS]
"""

import argparse
import sys

import numpy as np
import scipy.linalg

import basalt

DEGREE = 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("points", type=int, nargs="?", default=1_000_000)
    design = np.vander(np.linspace(0, 1, parser.parse_args().points), DEGREE + 1)
    truth = np.random.default_rng(1).standard_normal(DEGREE + 1)
    observed = basalt.matmul(design, truth)

    fits = {
        "basalt.lstsq": basalt.lstsq(design, observed)[0],
        "scipy.linalg.lstsq": scipy.linalg.lstsq(design, observed)[0],
        "the normal equations": np.linalg.solve(design.T @ design, design.T @ observed),
    }
    errors = {name: np.abs(fit - truth).max() for name, fit in fits.items()}
    for name, error in errors.items():
        print(f"{name:22} error {error:.1e}")
    if not errors["basalt.lstsq"] < max(10 * errors["scipy.linalg.lstsq"], 1e-6):
        sys.exit("the fit is worse than SciPy's")


if __name__ == "__main__":
    main()
