"""Types, memory layouts, overwriting, and what is refused."""

import warnings

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
from matrices import N, assert_close, definite, general, random
from numpy.linalg import LinAlgError

import basalt
from basalt import _host_memory, _native

# Each takes a positive definite matrix and right-hand sides.
SOLVES = {
    "solve": basalt.solve,
    "solve_pos": lambda a, b, **options: basalt.solve(a, b, assume_a="pos", **options),
    "solve_triangular": basalt.solve_triangular,
    "lu_solve": lambda a, b, **options: basalt.lu_solve((a, np.arange(len(a))), b, **options),
    "cho_solve": lambda a, b, **options: basalt.cho_solve((a, False), b, **options),
    "LU": lambda a, b, **options: basalt.LU(a).solve(b, **options),
}
FACTORS = {
    "inv": basalt.inv,
    "cholesky": basalt.cholesky,
    "cho_factor": lambda a, **options: basalt.cho_factor(a, **options)[0],
    "lu_factor": lambda a, **options: basalt.lu_factor(a, **options)[0],
}
each_solve = pytest.mark.parametrize("solve", SOLVES.values(), ids=SOLVES)
each_factor = pytest.mark.parametrize("factor", FACTORS.values(), ids=FACTORS)


def disguises(a):
    """The same values, as people's arrays really lie in memory."""
    read_only = a.copy("F")
    read_only.flags.writeable = False
    misaligned = np.ndarray(a.shape, a.dtype, bytearray(a.nbytes + 1), offset=1)
    misaligned[...] = a
    record = np.zeros(a.shape, [("value", a.dtype), ("other", "f8")])
    record["value"] = a
    return [
        read_only,
        misaligned,
        record["value"],
        a.astype(a.dtype.newbyteorder()),
        np.repeat(a, 2, -1)[..., ::2],
        np.flip(np.flip(a).copy()),
        np.pad(a, 2)[(slice(2, -2),) * a.ndim],
        np.pad(a, 2).copy("F")[(slice(2, -2),) * a.ndim],
        a.tolist(),
    ]


@each_solve
@pytest.mark.parametrize("shape", [(6,), (6, 2)])
def test_solves_take_any_layout_and_keep_it(solve, shape):
    a, b = definite(6, complex), random(shape, complex)
    expected = solve(a, b)
    for other_a, other_b in zip(disguises(a), disguises(b)):
        assert_close(solve(other_a, other_b), expected)
        assert np.array_equal(other_a, a) and np.array_equal(other_b, b)
        assert_close(solve(other_a, other_b, overwrite_b=True), expected)
        assert np.array_equal(other_a, a)
        if isinstance(other_b, np.ndarray) and not other_b.flags.writeable:
            assert np.array_equal(other_b, b)


@each_factor
def test_factorizations_take_any_layout_and_keep_it(factor):
    a = definite(6, complex)
    expected = factor(a)
    for other in disguises(a):
        assert_close(factor(other), expected)
        assert np.array_equal(other, a)
        assert_close(factor(other, overwrite_a=True), expected)
        if isinstance(other, np.ndarray) and not other.flags.writeable:
            assert np.array_equal(other, a)


@each_factor
def test_overwrite_a_works_in_place_and_spares_the_padding(path, factor):
    padded = np.pad(definite(), 1, constant_values=7).copy("F")
    a = padded[1:-1, 1:-1]
    expected = factor(a)
    assert np.shares_memory(factor(a, overwrite_a=True), a)
    assert_close(padded, np.pad(expected, 1, constant_values=7))


@each_solve
def test_overwrite_b_works_in_place(solve):
    b = random(N)
    assert np.shares_memory(solve(definite(), b, overwrite_b=True), b)


@pytest.mark.parametrize("overwrite_a", [False, True])
@pytest.mark.parametrize("overwrite_b", [False, True])
def test_b_may_be_part_of_a(overwrite_a, overwrite_b):
    a = general().copy("F")
    x = basalt.solve(a, a[:, 3:5], overwrite_a=overwrite_a, overwrite_b=overwrite_b)
    assert_close(x, np.eye(N)[:, 3:5])
    assert np.array_equal(a, general())


def test_broadcast_views_are_not_overwritten():
    a = np.lib.stride_tricks.as_strided(general(4), (3, 4, 4), (0, 32, 8))
    assert_close(basalt.inv(a, overwrite_a=True), np.stack([np.linalg.inv(general(4))] * 3))


def test_large_arrays_are_copied_by_several_threads(monkeypatch):
    monkeypatch.setattr(_host_memory, "LARGE_BYTES", 40_000)
    monkeypatch.setattr(_host_memory, "_BLOCK_BYTES", 3_000)
    a, stack = definite(301), general(9, batch=(101,))
    assert_close(basalt.lu_factor(a)[0], scipy.linalg.lu_factor(a)[0])
    assert_close(basalt.cholesky(a), scipy.linalg.cholesky(a))
    assert_close(basalt.inv(a, assume_a="pos"), np.linalg.inv(a))
    assert_close(basalt.solve(stack, np.eye(9)), np.linalg.inv(stack))


@pytest.mark.parametrize("a_type", "?bBilfdFD")
@pytest.mark.parametrize("b_type", "?hfdFD")
def test_types_are_promoted_as_by_numpy(a_type, b_type):
    a, b = np.tri(3).astype(a_type), np.ones(3, b_type)
    assert_close(basalt.solve(a, b), np.linalg.solve(a, b))
    assert_close(basalt.inv(a), np.linalg.inv(a))


def test_half_precision_is_computed_in_single():
    assert_close(basalt.inv(2 * np.eye(2, dtype=np.float16)), np.eye(2, dtype=np.float32) / 2)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("matrix", [np.eye(18), definite(18)], ids=["identity", "dense"])
def test_check_finite_finds_every_entry_that_is_read(path, bad, matrix):
    def refuses(function, *arguments):
        with pytest.raises(ValueError, match="must not contain infs or NaNs"):
            function(*arguments)

    b = np.eye(18)[:, :2]
    for row, column in [(0, 0), (0, 1), (0, 17), (16, 17), (17, 17), (17, 0), (17, 16)]:
        a = matrix.copy()
        a[row, column] = bad
        for function in (basalt.inv, basalt.LU, basalt.lu_factor):
            refuses(function, a)
        refuses(basalt.solve, a, b)
        refuses(basalt.solve, np.stack([matrix, a]), b)
        if row <= column:
            refuses(basalt.cholesky, a)
            for name in ("solve_pos", "solve_triangular", "cho_solve"):
                refuses(SOLVES[name], a, b)
        if row < 2:
            refuses(basalt.lu_factor, a[:2])
            refuses(basalt.lu_factor, a[:2].T)
    for solve in SOLVES.values():
        refuses(solve, matrix, np.where(np.arange(18) == 17, bad, 1))


def test_check_finite_holds_when_the_evidence_is_overwritten():
    with pytest.raises(ValueError, match="must not contain infs or NaNs"):
        basalt.inv(np.diag([np.inf, 1]), overwrite_a=True)


def test_without_check_finite_nan_passes_through():
    a = general(4)
    a[1, 2] = np.nan
    assert np.isnan(basalt.solve(a, np.ones(4), check_finite=False)).all()
    assert np.isnan(basalt.inv(a, check_finite=False)).any()
    x = basalt.inv(np.stack([general(4), a]), check_finite=False)
    assert_close(x[0], np.linalg.inv(general(4)))


def test_overflow_is_no_error_of_the_input():
    with pytest.raises(LinAlgError, match="overflows, though the input is finite"):
        basalt.solve([[1e-300]], [1e300])


def test_singular_and_indefinite(path):
    singular, indefinite, b = np.eye(N), np.eye(N), np.ones(N)
    singular[20, 20], indefinite[20, 20] = 0, -1
    assert basalt.LinAlgError is LinAlgError
    for attempt in (basalt.solve, basalt.solve_triangular, SOLVES["LU"]):
        with pytest.raises(LinAlgError, match="^the matrix is singular: .* 21 "):
            attempt(singular, b)
    with pytest.raises(LinAlgError, match="singular"):
        basalt.inv(singular)
    for attempt in (basalt.cholesky, basalt.Cholesky, lambda a: SOLVES["solve_pos"](a, b)):
        with pytest.raises(LinAlgError, match="not positive definite: pivot 21"):
            attempt(indefinite)
    with pytest.raises(LinAlgError, match="not positive definite"):
        basalt.cho_factor(indefinite, overwrite_a=True)
    with pytest.warns(basalt.LinAlgWarning, match="pivot 21") as caught:
        lu, _ = basalt.lu_factor(singular)
    assert caught[0].filename == __file__
    assert np.array_equal(lu, singular)


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda: basalt.inv(np.ones((2, 3))), LinAlgError, r"\(2, 3\); it must be a square"),
        (lambda: basalt.lu_factor(np.ones(3)), LinAlgError, r"\(3,\); it must be a matrix"),
        (lambda: basalt.solve(np.eye(2), np.ones(3)), ValueError, r"\(2, 2\) of a and \(3,\)"),
        (lambda: basalt.solve(np.eye(2), 1), ValueError, "do not match"),
        (lambda: basalt.solve(np.ones((2, 1, 1)), np.ones((3, 1, 1))), ValueError, "not match"),
        (lambda: basalt.solve(np.eye(2), [1, 1], assume_a="x"), ValueError, "assume_a is 'x'"),
        (lambda: basalt.solve_triangular(np.eye(2), [1, 1], 3), ValueError, "trans is 3"),
        (lambda: basalt.lu_solve((np.eye(2), [1, 2]), [1, 1]), ValueError, "from 0 to 1"),
        (lambda: basalt.lu_solve((np.eye(2), [0]), [1, 1]), ValueError, "of piv"),
        (lambda: basalt.inv(np.eye(2, dtype=np.longdouble)), TypeError, "not supported"),
        (lambda: basalt.inv([["a"]]), TypeError, "not supported"),
        (lambda: basalt.inv(np.ma.array(np.eye(2))), TypeError, "masked"),
        (lambda: basalt.inv(scipy.sparse.eye(2)), TypeError, "sparse"),
        (lambda: basalt.LU(np.ones((2, 1, 1))), LinAlgError, "not a stack"),
        (lambda: basalt.settings(tile="wide"), ValueError, "wide"),
        (lambda: basalt.settings(tiles=1), ValueError, "tiles"),
        (lambda: basalt.settings(gpus=None), TypeError, "gpus is None"),
        (lambda: basalt.settings(trace=False), TypeError, "name of a file"),
        (lambda: basalt.cho_solve(np.eye(2), np.ones(2)), TypeError, "cho_factor returns"),
        (lambda: basalt.lu_solve(basalt.LU([[1.0]]), [1.0]), TypeError, "lu_factor returns"),
    ],
)
def test_refusals_name_the_cause(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt()


def test_an_unknown_gpu_array_is_not_copied_to_the_host():
    class Foreign:
        def __dlpack_device__(self):
            return 2, 0

    with pytest.raises(TypeError, match="cupy.from_dlpack"):
        basalt.inv(Foreign())


def test_numpy_matrix_counts_as_an_array():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PendingDeprecationWarning)
        assert_close(basalt.inv(np.matrix(general(3))), np.linalg.inv(general(3)))


def test_dlpack_capsules_are_read():
    a = np.zeros((4, 5, 6))
    for view in (a, a.T, a[1:, ::2, 2:]):
        strides = tuple(stride // 8 for stride in view.strides)
        assert _native.read_dlpack(view.__dlpack__()) == (view.ctypes.data, strides)
