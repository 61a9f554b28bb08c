"""One step of an interior-point method: shift the Hessian until the KKT matrix has the inertia of a
minimum, and then solve with it.

Usage: python interior_point.py [VARIABLES]
"""

import argparse
import sys

import numpy as np
import scipy.linalg

import basalt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variables", type=int, nargs="?", default=3000)
    n = parser.parse_args().variables
    m = n // 3
    dice = np.random.default_rng(1)
    half = dice.standard_normal((n, n)) / np.sqrt(n)
    jacobian = dice.standard_normal((m, n))
    right_side = dice.standard_normal(n + m)

    for shift in (0, 0.1, 1, 10):
        hessian = half + half.T + shift * np.eye(n)
        kkt = np.block([[hessian, jacobian.T], [jacobian, np.zeros((m, m))]])
        factors = basalt.LDL(kkt)
        inertia = factors.inertia()
        print(f"shift {shift:4}: {inertia}")
        if inertia.negative != np.count_nonzero(scipy.linalg.eigvalsh(kkt) < 0):
            sys.exit("SciPy's eigenvalues have other signs")
        if inertia == (n, m, 0):
            break

    step = factors.solve(right_side)
    if not np.allclose(step, scipy.linalg.solve(kkt, right_side, assume_a="sym")):
        sys.exit("SciPy finds another step")
    print(f"The step has length {np.linalg.norm(step[:n]):.4f}, as SciPy's has.")


if __name__ == "__main__":
    main()
