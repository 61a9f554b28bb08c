"""Gaussian-process regression: factor the kernel matrix once, then reuse the factor.

Usage: python gaussian_process.py [POINTS]
"""

import argparse
import sys
import time

import numpy as np
from numpy.typing import NDArray

import basalt

NOISE = 0.1
LENGTH_SCALES = (0.01, 0.1, 1.0)

Vector = NDArray[np.float64]


def hidden_function(x: Vector) -> Vector:
    return np.sin(12 * x) + 0.5 * np.cos(27 * x)


def kernel(left: Vector, right: Vector, length_scale: float) -> Vector:
    return np.exp(-0.5 * (np.subtract.outer(left, right) / length_scale) ** 2)


class Posterior:
    def __init__(self, x: Vector, y: Vector, length_scale: float) -> None:
        covariance = kernel(x, x, length_scale)
        covariance[np.diag_indices(len(x))] += NOISE**2
        self.x = x
        self.length_scale = length_scale
        self.factor = basalt.Cholesky(covariance, lower=True)  # stays on the GPUs
        self.weights = self.factor.solve(y)
        log_determinant = self.factor.slogdet().logabsdet
        self.log_likelihood = -0.5 * (
            y @ self.weights + log_determinant + len(x) * np.log(2 * np.pi)
        )

    def predict(self, at: Vector) -> tuple[Vector, Vector]:
        """The mean and the standard deviation."""
        cross = kernel(self.x, at, self.length_scale)
        whitened = self.factor.solve_triangular(cross)
        return self.weights @ cross, np.sqrt(1 - (whitened**2).sum(axis=0))


def main() -> int:
    parser = argparse.ArgumentParser(description="Gaussian-process regression with Basalt.")
    parser.add_argument("points", type=int, nargs="?", default=4000)
    points = parser.parse_args().points
    if points < 100:
        parser.error("the fit needs at least 100 points")
    random = np.random.default_rng(1)
    x = random.uniform(0, 1, points)
    y = hidden_function(x) + random.normal(0, NOISE, points)

    start = time.perf_counter()
    fits = [Posterior(x, y, length_scale) for length_scale in LENGTH_SCALES]
    for fit in fits:
        print(f"length scale {fit.length_scale:<4}: log likelihood {fit.log_likelihood:.1f}")
    best = max(fits, key=lambda fit: float(fit.log_likelihood))
    at = np.linspace(0, 1, 200)
    mean, deviation = best.predict(at)
    seconds = time.perf_counter() - start

    error = np.abs(mean - hidden_function(at))
    covered = np.mean(error < 3 * deviation)
    print(f"{points} points in {seconds:.2f} s; length scale {best.length_scale} is the likeliest")
    print(f"mean error {error.mean():.4f}; {covered:.0%} of the truth is within three deviations")
    return 0 if error.mean() < NOISE / 2 and covered > 0.9 else 1


if __name__ == "__main__":
    sys.exit(main())
