"""Unchanged programs under the drop-in. Usage: test_programs.py BUILD_FOLDER [TEST...]

The NumPy and SciPy tests use the interpreter that runs this file: run it with the Python of a
virtual environment to try PyPI's builds.
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
SOLVE = [BUILD / "bin/lapack_caller", "60"]


class Programs(unittest.TestCase):
    def start(self, command, preload="", **variables):
        folders = filter(None, [str(BUILD / "lib"), os.environ.get("LD_LIBRARY_PATH")])
        environment = {
            **os.environ,
            "LD_LIBRARY_PATH": ":".join(folders),
            "LD_PRELOAD": preload,
            "OPENBLAS_NUM_THREADS": "1",
            "BASALT_VERBOSE": "1",
            "BASALT_SMALL": "0",
            "BASALT_TILE": "16",
            **variables,
        }
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=200, check=False
        )

    def check(self, command, routines, preload="", **variables):
        """The program must succeed, with tasks for each of the routines. Gives its stderr."""
        result = self.start(command, preload, **variables)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        called = re.findall(r"^basalt: (\w+) .* tasks=[1-9]", result.stderr, re.MULTILINE)
        self.assertLessEqual(set(routines.split()), set(called), result.stderr)
        return result.stderr

    def check_on_cores(self, cause, preload="", **variables):
        messages = self.check(SOLVE, "dgesv", preload, **variables)
        self.assertRegex(messages, f"basalt_lapack: .*{cause}.*; computing on the cores\n")
        self.assertRegex(messages, "tasks=[1-9].* gpus=none .* rate=")

    def need(self, is_present, what):
        if not is_present:
            self.skipTest(f"{what} is missing")


class Lapacke(Programs):
    def setUp(self):
        self.need((BUILD / "bin/lapacke_caller").exists(), "LAPACKE")

    def test_preloaded(self):
        self.assertEqual(self.check([BUILD / "bin/lapacke_caller"], ""), "")
        self.check([BUILD / "bin/lapacke_caller"], "dgesv dgetri", "libbasalt_lapack.so")

    def test_linked_ahead(self):
        self.check([BUILD / "bin/lapacke_caller_linked"], "dgesv dgetri")


class Python(Programs):
    PRELUDE = """
import numpy as np
root = np.random.default_rng(1).normal(size=(50, 50))
a, b = root @ root.T + np.eye(50), np.arange(50.0)
near = lambda found, expected: np.testing.assert_allclose(found, expected, atol=1e-9)
"""

    def check_script(self, package, script, routines):
        self.need(importlib.util.find_spec(package), package)
        self.check([sys.executable, "-c", self.PRELUDE + script], routines, "libbasalt_lapack.so")

    def test_numpy(self):
        script = """
near(root @ np.linalg.solve(root, b), b)
near(np.linalg.inv(root + 1j * a) @ (root + 1j * a), np.eye(50))
near(np.linalg.cholesky(a) @ np.linalg.cholesky(a).T, a)
near(np.linalg.slogdet(a)[1], np.log(np.linalg.eigvalsh(a)).sum())
assert np.isnan(np.linalg.solve(root * np.nan, b)).all()
np.testing.assert_raises(np.linalg.LinAlgError, np.linalg.solve, 0 * a, b)
"""
        self.check_script("numpy", script, "dgesv zgesv dpotrf dgetrf")

    def test_scipy(self):
        script = """
from scipy import linalg
near(root @ linalg.lu_solve(linalg.lu_factor(root), b), b)
near(a @ linalg.cho_solve(linalg.cho_factor(a), b), b)
near(root @ linalg.solve(root, b), b)
near(linalg.inv(root) @ root, np.eye(50))
"""
        self.check_script("scipy", script, "dgetrf dgetrs dgetri dpotrf dpotrs")


class Octave(Programs):
    def test_operators(self):
        self.need(shutil.which("octave-cli"), "Octave")
        script = r"""
randn("seed", 1); a = randn(50); s = a * a' + eye(50); b = (1:50)';
assert(a * (a \ b), b, 1e-9); assert(s * (s \ b), b, 1e-9);
assert(inv(a) * a, eye(50), 1e-9); assert(inv(s) * s, eye(50), 1e-9);
[l, u, p] = lu(single(a + i * s)); assert(l * u, single(p * (a + i * s)), 1e-2);
"""
        command = ["octave-cli", "--norc", "--no-history", "--eval", script]
        routines = "dgetrf dgetrs dgetri dpotrf dpotrs dpotri cgetrf"
        self.check(command, routines, "libbasalt_lapack.so")


class Fallback(Programs):
    def test_nothing_is_printed_unasked(self):
        self.assertEqual(self.check(SOLVE, "", BASALT_VERBOSE=""), "")

    def test_bad_variable(self):
        self.check_on_cores("BASALT_SCHED is 'fastest'", BASALT_SCHED="fastest")
        self.check_on_cores("BASALT_TILE is 'wide'", BASALT_TILE="wide")

    def test_absent_gpu(self):
        self.check_on_cores("BASALT_GPUS", BASALT_GPUS="0", CUDA_VISIBLE_DEVICES="")

    def test_workers_that_cannot_start(self):
        messages = self.check(SOLVE, "", STARPU_PREFETCH="maybe")
        self.assertRegex(messages, r"basalt_lapack: .*STARPU_PREFETCH(.|\n)*tasks=0 .* rate=")

    def test_the_warning_comes_once(self):
        self.need((BUILD / "bin/lapacke_caller_linked").exists(), "LAPACKE")
        messages = self.check([BUILD / "bin/lapacke_caller_linked"], "dgetri", BASALT_SCHED="?")
        self.assertEqual(messages.count("basalt_lapack:"), 1)


class EmulatedGpu(Programs):
    EMULATOR = "libbasalt_emulated.so"

    def setUp(self):
        self.need((BUILD / "lib" / self.EMULATOR).exists(), "the CUDA emulator")

    def test_gpu_is_used(self):
        messages = self.check(SOLVE, "dgesv", self.EMULATOR, BASALT_PLACEMENT="owner")
        self.assertIn(" gpus=0 ", messages)

    def test_named_gpu_that_does_not_start(self):
        self.check_on_cores(
            "GPU 0", self.EMULATOR, BASALT_GPUS="0", BASALT_EMULATED_FAIL_CUBLAS="1"
        )

    def test_failure_midway_gives_nan_and_says_so(self):
        result = self.start(
            SOLVE, self.EMULATOR, BASALT_PLACEMENT="owner", BASALT_EMULATED_FAIL_LAUNCH="8"
        )
        self.assertRegex(result.stdout, "info = -101, x.1. = nan, 60 of 60")
        self.assertRegex(result.stderr, "basalt_lapack: dgesv: .*; the results are NaN")


if __name__ == "__main__":
    outcome = unittest.main(exit=False).result
    sys.exit(1 if not outcome.wasSuccessful() else 77 if outcome.skipped else 0)
