"""Stacks of matrices, broadcasting, and empty arrays."""

import numpy as np
import pytest
import scipy.linalg
from matrices import assert_close, definite, general, random

import basalt

SHAPES = [((3,), (3,)), ((2, 3), ()), ((), (2, 3)), ((2, 1), (3,)), ((1,), (4,)), ((3,), (2, 1))]


@pytest.mark.parametrize(("a_batch", "b_batch"), SHAPES)
def test_solves_broadcast(path, a_batch, b_batch):
    a, b = definite(7, complex, a_batch), random((*b_batch, 7, 2), complex)
    x = np.linalg.solve(a, b.reshape((1,) * (a.ndim - b.ndim) + b.shape))
    assert_close(basalt.solve(a, b), x)
    assert_close(basalt.solve(a.copy(), b.copy(), overwrite_a=True, overwrite_b=True), x)
    assert_close(basalt.solve(a, b, assume_a="pos"), x)
    assert_close(basalt.lu_solve(basalt.lu_factor(a), b), x)
    assert_close(basalt.cho_solve(basalt.cho_factor(a), b), x)
    u = basalt.cholesky(a)
    assert_close(basalt.solve_triangular(u, basalt.solve_triangular(u, b, "C")), x)


def test_a_vector_serves_every_matrix():
    a, b = general(3, batch=(3,)), random(3)
    assert_close(basalt.solve(a, b), np.stack([np.linalg.solve(member, b) for member in a]))


def test_stacks_take_one_batched_call(dtype, log):
    a, b = general(6, dtype, (2, 5)), random((2, 5, 6, 3), dtype)
    assert_close(basalt.solve(a, b), np.linalg.solve(a, b))
    assert_close(basalt.inv(a), np.linalg.inv(a))
    for actual, expected in zip(basalt.slogdet(a), np.linalg.slogdet(a)):
        assert_close(actual, expected)
    lu, piv = basalt.lu_factor(a)
    assert_close(lu[1, 3], scipy.linalg.lu_factor(a[1, 3])[0])
    assert np.array_equal(piv[1, 3], scipy.linalg.lu_factor(a[1, 3])[1])
    routines = [call["routine"][1:] for call in log()]
    assert routines == ["gesv_batched", "geinv_batched", "gesv_batched", "gesv_batched"]


def test_stacks_in_any_layout():
    a = definite(5, complex, (4, 3))
    views = (a.copy("F"), a.swapaxes(0, 1), a.swapaxes(2, 3), a[::2], a[::-1], a[..., :4, :4])
    for view in views:
        assert_close(basalt.cholesky(view, lower=True), np.linalg.cholesky(view))
        assert_close(basalt.inv(view, assume_a="pos"), np.linalg.inv(view))
        expected = np.linalg.inv(view)
        assert_close(basalt.inv(view, overwrite_a=True), expected)


def test_rectangular_stack():
    a = random((3, 6, 4))
    lu, piv = basalt.lu_factor(a)
    assert_close(lu[2], scipy.linalg.lu_factor(a[2])[0])
    assert np.array_equal(piv[2], scipy.linalg.lu_factor(a[2])[1])


def test_the_bad_member_is_named():
    a = definite(4, batch=(2, 3))
    a[1, 2] = 0
    for attempt in (basalt.inv, basalt.cholesky, lambda a: basalt.solve(a, np.ones(4))):
        with pytest.raises(np.linalg.LinAlgError, match="pivot 1 .* index 1, 2 of the stack"):
            attempt(a)
    sign, log_abs = basalt.slogdet(a)
    assert sign.tolist() == [[1, 1, 1], [1, 1, 0]]
    assert log_abs[1, 2] == -np.inf


@pytest.mark.parametrize(
    ("batch", "n", "k"),
    [((), 0, 0), ((), 0, 2), ((), 3, 0), ((0,), 3, 2), ((2,), 0, 2), ((2,), 3, 0)],
)
def test_empty(batch, n, k):
    a, b = definite(n, np.float32, batch), random((*batch, n, k), np.float32)
    for x in (
        basalt.solve(a, b),
        basalt.solve(a, b, assume_a="pos"),
        basalt.solve_triangular(a, b),
        basalt.lu_solve(basalt.lu_factor(a), b),
        basalt.cho_solve(basalt.cho_factor(a), b),
        basalt.LU(np.eye(n, dtype=np.float32)).solve(b),
    ):
        assert_close(x, b)
    assert_close(basalt.inv(a), np.linalg.inv(a))
    assert_close(basalt.cholesky(a, lower=True), np.linalg.cholesky(a))
    for actual, expected in zip(basalt.slogdet(a), np.linalg.slogdet(a)):
        assert_close(actual, expected)
