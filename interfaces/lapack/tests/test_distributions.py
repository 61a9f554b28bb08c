"""The drop-in under the SciPy, PyTorch, R and Julia of another distribution, such as conda-forge.

Usage: test_distributions.py BUILD_FOLDER PREFIX [TEST...]

PREFIX holds bin/python, bin/Rscript or bin/julia. What it lacks is skipped. ctest does not run this.
"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from test_programs import Programs

PREFIX = Path(sys.argv.pop(1)).resolve()

MATRICES = """
import numpy as np
root = np.random.default_rng(1).normal(size=(800, 800))
a, b = root @ root.T + 800 * np.eye(800), np.ones(800)
near = lambda found, expected: np.testing.assert_allclose(found, expected, atol=1e-8)
"""


class Environment(Programs):
    def check_program(self, command, routines, preload="libbasalt_lapack.so"):
        """With default tiles. Setting `small` sends the solves to the workers too."""
        messages = self.check(command, routines, preload, BASALT_SMALL="500", BASALT_TILE="")
        self.assertNotIn("basalt_lapack:", messages)
        print("", *re.findall("^basalt: .*", messages, re.MULTILINE), sep="\n")

    def check_python(self, package, script, routines):
        python = PREFIX / "bin/python"
        self.need(python.exists(), python)
        trial = subprocess.run(
            [python, "-c", f"import {package}"], capture_output=True, check=False
        )
        self.need(trial.returncode == 0, package)
        self.check_program([python, "-c", MATRICES + script], routines)

    def test_scipy(self):
        # These two subpackages are C++, and need the environment's own libstdc++.
        script = """
from scipy import linalg, optimize, spatial
near(root @ np.linalg.solve(root, b), b)
near(root @ linalg.solve(root, b), b)
near(a @ linalg.cho_solve(linalg.cho_factor(a), b), b)
near(linalg.inv(root) @ root, np.eye(800))
"""
        self.check_python("scipy", script, "dgesv dgetrf dgetrs dgetri dpotrf dpotrs")

    def test_pytorch(self):
        script = """
import torch
root, a, b = map(torch.from_numpy, (root, a, b))
near(root @ torch.linalg.solve(root, b), b)
near(torch.cholesky_inverse(torch.linalg.cholesky(a)) @ a, np.eye(800))
"""
        self.check_python("torch", script, "dgetrf dgetrs dpotrf dpotri")

    def test_r(self):
        self.need((PREFIX / "bin/Rscript").exists(), "R")
        script = """
set.seed(1); n <- 800; root <- matrix(rnorm(n * n), n); a <- crossprod(root) + n * diag(n)
near <- function(found, expected) stopifnot(max(abs(found - expected)) < 1e-8)
near(root %*% solve(root, rep(1, n)), 1)
near(chol2inv(chol(a)) %*% a, diag(n))
stopifnot(rcond(a) > 0.001)
near(determinant(a)$modulus, 2 * sum(log(diag(chol(a)))))
"""
        command = [
            PREFIX / "bin/Rscript",
            "--vanilla",
            "-e",
            "; ".join(script.strip().splitlines()),
        ]
        self.check_program(command, "dgesv dgetrf dgecon dpotrf dpotri")

    def test_julia(self):
        self.need((PREFIX / "bin/julia").exists(), "Julia")
        script = """
using Libdl, LinearAlgebra
basalt = dlopen("libbasalt_lapack.so")
for name in BLAS.get_config().exported_symbols
    routine = dlsym(basalt, name * "64_"; throw_error = false)
    isnothing(routine) || BLAS.lbt_set_forward(name, routine, :ilp64)
end
n = 800; root = randn(n, n); a = root * root' + n * I; b = ones(n)
@assert root * (root \\ b) ≈ b
@assert inv(root) * root ≈ I
@assert a * (cholesky(a) \\ b) ≈ b
@assert UpperTriangular(a) * (UpperTriangular(a) \\ b) ≈ b
@assert LAPACK.trtri!('U', 'N', triu(a)) * UpperTriangular(a) ≈ I
@assert cond(a, 1) > 1
@assert iszero(LAPACK.gels!('N', zeros(3, 2), ones(3))[2])  # Julia's own LAPACK takes this one.
"""
        command = [PREFIX / "bin/julia", "--startup-file=no", "-e", script]
        self.check_program(command, "dgetrf dgetrs dgetri dpotrf dpotrs dtrtrs dtrtri", preload="")


if __name__ == "__main__":
    outcome = unittest.main(exit=False).result
    has_run = outcome.testsRun > len(outcome.skipped)
    sys.exit(0 if outcome.wasSuccessful() and has_run else 1)
