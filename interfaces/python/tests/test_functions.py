"""A matrix from a function, in memory and spilled to disk."""

import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest
from matrices import N, assert_close, definite, general, one_triangle, random
from test_cupy_and_torch import need

import basalt


def served(a):
    return basalt.MatrixFunction(lambda rows, columns: a[rows, columns], a.shape, a.dtype)


def test_solves(dtype, path):
    a, b = general(N, dtype), random((N, 3), dtype)
    expected = np.linalg.solve(a, b)
    assert_close(basalt.solve(served(a), b), expected)
    assert_close(basalt.solve(served(a), b[:, 0]), expected[:, 0])
    assert_close(basalt.solve(served(a), b, transposed=True), np.linalg.solve(a.T, b))
    assert_close(basalt.solve_expert(served(a), b).x, expected)
    assert_close(pickle.loads(pickle.dumps(basalt.LU(served(a)))).solve(b), expected)


@pytest.mark.parametrize("lower", [False, True])
def test_only_one_triangle_is_used(dtype, path, lower):
    a, b = definite(N, dtype), random((N, 3), dtype)
    function = served(one_triangle(a, lower))
    expected = np.linalg.solve(a, b)
    for kind in ("pos", "her"):
        assert_close(basalt.solve(function, b, assume_a=kind, lower=lower), expected)
    for factors in (basalt.Cholesky, basalt.LDL):
        assert_close(factors(function, lower=lower).solve(b), expected)


@pytest.mark.parametrize("shape", [(60, 21), (21, 60)])
def test_least_squares(dtype, path, shape):
    a, b = random(shape, dtype), random((shape[0], 2), dtype)
    assert_close(basalt.lstsq(served(a), b)[0], np.linalg.lstsq(a, b, rcond=None)[0])


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller(path, error):
    def block(rows, columns):
        raise error("from the function")

    with pytest.raises(error, match="from the function"):
        basalt.solve(basalt.MatrixFunction(block, (N, N)), np.ones(N))
    assert_close(basalt.solve(served(2 * np.eye(N)), np.ones(N)), np.full(N, 0.5))


def test_bad_functions_are_named():
    with pytest.raises(ValueError, match=r"gave shape \(2,\)"):
        basalt.LU(basalt.MatrixFunction(lambda rows, columns: np.ones(2), (N, N)))
    with pytest.raises(TypeError, match="complex128"):
        basalt.LU(basalt.MatrixFunction(lambda i, j: 1j * np.eye(N)[i, j], (N, N)))
    with pytest.raises(ValueError, match="NaN or Inf"):
        basalt.solve(served(np.full((N, N), np.nan)), np.ones(N))
    with pytest.raises(np.linalg.LinAlgError, match="square"):
        basalt.solve(served(np.ones((N, 3))), np.ones(N))
    with pytest.raises(TypeError, match="must be complex"):
        basalt.solve(served(np.eye(N)), np.full(N, 1j))


def test_blocks_on_the_gpu(log):
    cupy = need("cupy")
    n = 3000
    points = cupy.linspace(0, 30, n)
    cupy.cuda.Device().synchronize()

    def kernel(rows, columns):
        return cupy.exp(-abs(points[rows, None] - points[None, columns]))

    a = kernel(slice(n), slice(n)).get()
    function = basalt.MatrixFunction(kernel, (n, n), device=True)
    for kind in ("gen", "pos"):
        x = basalt.solve(function, a @ np.ones(n), assume_a=kind)
        np.testing.assert_allclose(x, 1, atol=1e-8)
    assert all(call["tasks"] != "0" for call in log())


def test_spills_with_basalts_own_tiles(tmp_path, log):
    a = general(1000)
    with basalt.settings(scratch=tmp_path, host_memory=a.nbytes // 3, num_gpus=0):
        x = basalt.solve(served(a), a @ np.ones(1000))
    assert_close(x, np.ones(1000))
    assert any("disk" in call for call in log())
    assert not list(tmp_path.iterdir())


def test_a_kill_leaves_no_scratch_file(tmp_path):
    program = """if True:
        import os, sys, numpy as np, basalt
        def block(rows, columns):
            if columns.stop == 1000:
                os.kill(os.getpid(), 9)
            return np.eye(1000)[rows, columns]
        with basalt.settings(scratch=sys.argv[1], host_memory="2M", num_gpus=0):
            basalt.LU(basalt.MatrixFunction(block, (1000, 1000)))
    """
    killed = subprocess.run([sys.executable, "-c", program, tmp_path], check=False, timeout=100)
    assert killed.returncode == -signal.SIGKILL
    assert not list(tmp_path.iterdir())
