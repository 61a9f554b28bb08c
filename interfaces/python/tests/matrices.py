"""Inputs and comparisons that the tests share."""

import numpy as np

N = 37


def random(shape, dtype=np.float64, seed=0):
    generator = np.random.default_rng([seed, *np.atleast_1d(shape)])
    values = generator.standard_normal(shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * generator.standard_normal(shape)
    return values.astype(dtype)


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def general(n=N, dtype=np.float64, batch=()):
    """Well conditioned, and in need of pivoting."""
    return random((*batch, n, n), dtype) + np.roll(np.eye(n, dtype=dtype), 1, 0) * (4 * n**0.5)


def definite(n=N, dtype=np.float64, batch=()):
    a = random((*batch, n, n), dtype)
    a = a @ adjoint(a) + n * np.eye(n, dtype=dtype)
    return (a + adjoint(a)) / 2


def one_triangle(a, lower):
    """With NaN where nothing may read."""
    keep = np.tri(a.shape[-1], dtype=bool)
    return np.where(keep if lower else keep.T, a, a.dtype.type(np.nan))


def assert_close(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    scale = np.abs(expected).max(initial=0)
    np.testing.assert_allclose(
        actual, expected, rtol=0, atol=200 * np.finfo(actual.dtype).eps * scale
    )
