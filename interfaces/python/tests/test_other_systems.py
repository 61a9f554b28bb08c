"""QR, least squares, indefinite systems and products, against SciPy."""

import numpy as np
import pytest
import scipy.linalg

import basalt


def random(dtype, *shape, order="C"):
    dice = np.random.default_rng(shape)
    values = dice.standard_normal(shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * dice.standard_normal(shape)
    return values.astype(dtype, order)


def assert_close(actual, expected):
    assert (np.shape(actual), actual.dtype) == (np.shape(expected), expected.dtype)
    tolerance = 2000 * np.finfo(actual.dtype).eps * np.abs(expected).max(initial=0)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("shape", [(40, 23), (23, 40), (20, 20)])
def test_qr_in_every_mode(dtype, path, shape):
    a = random(dtype, *shape)
    for mode in ("full", "economic", "r"):
        for ours, theirs in zip(basalt.qr(a, mode=mode), scipy.linalg.qr(a, mode=mode)):
            assert_close(ours, theirs)
    (reflectors, tau), r = basalt.qr(a, mode="raw")
    (their_reflectors, their_tau), their_r = scipy.linalg.qr(a, mode="raw")
    assert_close(reflectors, their_reflectors)
    assert_close(tau, their_tau)
    assert_close(r, their_r)
    assert np.array_equal(a, random(dtype, *shape))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(50, 20), (20, 50), (400, 5)])
def test_lstsq(dtype, path, shape, order):
    a = random(dtype, *shape, order=order)
    for b in (random(dtype, shape[0]), random(dtype, shape[0], 3)):
        x, squares, rank, _ = basalt.lstsq(a, b)
        their_x, their_squares, their_rank, _ = scipy.linalg.lstsq(a, b)
        assert_close(x, their_x)
        assert_close(squares, their_squares.real)
        assert rank == their_rank
    assert np.array_equal(a, random(dtype, *shape))


def test_lstsq_refuses_the_dummy_variable_trap(dtype):
    groups = np.arange(30000) % 3
    a = np.column_stack([np.ones(30000), *(groups == k for k in range(3))]).astype(dtype)
    with pytest.raises(basalt.LinAlgError, match="rank deficient"):
        basalt.lstsq(a, random(dtype, 30000))
    assert basalt.lstsq(a[:, 1:], random(dtype, 30000))[2] == 3


def test_bad_input_is_named():
    a = random(float, 6, 3)
    with pytest.raises(ValueError, match="do not match"):
        basalt.lstsq(a, np.ones(3))
    with pytest.raises(ValueError, match="mode is"):
        basalt.qr(a, mode="reduced")
    with pytest.raises(basalt.LinAlgError, match="not a stack"):
        basalt.qr(a[None])
    a[5, 2] = np.nan
    for run in (basalt.qr, lambda x: basalt.lstsq(x, x), lambda x: basalt.matmul(x, x.T)):
        with pytest.raises(ValueError, match="infs or NaNs"):
            run(a)


def test_empty_matrices():
    assert np.array_equal(basalt.lstsq(np.ones((0, 3)), np.ones(0))[0], np.zeros(3))
    assert basalt.lstsq(np.ones((3, 0)), np.ones(3))[1] == 3
    assert np.array_equal(basalt.qr(np.ones((3, 0)))[0], np.eye(3))
    assert np.array_equal(basalt.matmul(np.ones((2, 0)), np.ones((0, 3))), np.zeros((2, 3)))
    assert basalt.LDL(np.ones((0, 0))).inertia() == (0, 0, 0)


@pytest.mark.parametrize("orders", ["CC", "CF", "FC", "FF"])
def test_matmul(dtype, path, orders):
    a = random(dtype, 33, 21, order=orders[0])
    for b in (random(dtype, 21, 18, order=orders[1]), random(dtype, 21)):
        assert_close(basalt.matmul(a, b), a @ b)


@pytest.mark.parametrize("lower", [False, True])
def test_ldl(dtype, path, lower):
    half = random(dtype, 41, 41)
    a, b = half + half.conj().T, random(dtype, 41, 2)
    factors = basalt.LDL(np.tril(a) if lower else np.triu(a), lower)
    positive = np.count_nonzero(np.linalg.eigvalsh(a) > 0)
    assert factors.inertia() == (positive, 41 - positive, 0)
    assert_close(a @ factors.solve(b), b)
    assert factors.slogdet() == pytest.approx(np.linalg.slogdet(a), rel=1e-3)
    assert 0.99 < factors.rcond * np.linalg.cond(a, 1).real < 4


def test_complex_symmetric_factors_have_no_inertia():
    half = random(complex, 9, 9)
    factors = basalt.LDL(half + half.T, hermitian=False)
    assert_close((half + half.T) @ factors.solve(half), half)
    with pytest.raises(ValueError, match="complex symmetric"):
        factors.inertia()


def test_singular_matrix_has_an_inertia():
    with pytest.warns(basalt.LinAlgWarning):
        factors = basalt.LDL(np.diag([2.0, 0, -1]))
    assert factors.inertia() == (1, 1, 1)
    assert factors.slogdet() == (0, -np.inf)
    with pytest.raises(basalt.LinAlgError, match="exactly zero"):
        factors.solve(np.ones(3))


@pytest.mark.parametrize("overwrite", [False, True])
def test_large_symmetric_solves_take_half_the_arithmetic(overwrite, log):
    half, b = random(float, 2048, 2048), random(float, 2048)
    a = half + half.T
    given = np.triu(a)
    given[-1, 0] = np.nan
    x = basalt.solve(given, b, assume_a="sym", overwrite_a=overwrite)
    assert np.abs(a @ x - b).max() < 1e-9
    assert np.isnan(given[-1, 0])
    first = log()[0]
    assert float(first["time"][:-1]) * float(first["rate"]) < 2048**3 / 2e9
