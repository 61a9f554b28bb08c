import numpy as np
import pytest
import scipy.linalg

import basalt


def random(dtype, *shape):
    parts = np.random.default_rng(3).normal(size=(2, *shape))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


@pytest.mark.parametrize("shape", [(7, 7), (9, 4), (4, 9), (1, 1)])
def test_lu_is_scipys(dtype, shape):
    a = random(dtype, *shape)
    for permute_l in (False, True):
        for found, expected in zip(basalt.lu(a, permute_l), scipy.linalg.lu(a, permute_l)):
            np.testing.assert_allclose(found, expected, atol=100 * np.finfo(dtype).eps)
    p, lower, upper = basalt.lu(a, p_indices=True)
    np.testing.assert_allclose(lower[p] @ upper, a, atol=100 * np.finfo(dtype).eps)


@pytest.mark.parametrize("shape", [(2, 3, 5, 5), (2, 6, 3), (0, 4, 4), (0, 0)])
def test_lu_of_a_stack(shape):
    a = random(complex, *shape)
    p, lower, upper = basalt.lu(a)
    np.testing.assert_allclose(p @ lower @ upper, a, atol=1e-13)
    np.testing.assert_array_equal(basalt.lu(a, True)[0], p @ lower)


def test_det_is_numpys(dtype):
    for a in (random(dtype, 6, 6), random(dtype, 3, 4, 4)):
        np.testing.assert_allclose(basalt.det(a), np.linalg.det(a), rtol=1e3 * np.finfo(dtype).eps)
    assert basalt.det(np.ones((3, 3), dtype)) == 0
    assert basalt.det(np.diag([1e30, 1e30]).astype(dtype)) == pytest.approx(1e60)
    with pytest.raises(ValueError, match="NaN"):
        basalt.det(np.full((2, 2), np.nan, dtype))


def slow_call():
    with basalt.settings(tile=16, small=0):
        basalt.lu_factor(random(float, 1500, 1500))


def test_a_progress_function_is_called_and_can_stop_the_call():
    fractions = []
    with basalt.progress(fractions.append):
        slow_call()
    assert fractions and fractions == sorted(fractions) and 0 < fractions[-1] <= 1
    with pytest.raises(ZeroDivisionError), basalt.progress(lambda _: 1 / 0):
        slow_call()


def test_only_a_long_call_shows_a_bar(capsys, monkeypatch):
    tqdm = pytest.importorskip("tqdm.auto")
    with basalt.progress():
        basalt.inv(np.eye(2))
    assert not capsys.readouterr().err
    plain = tqdm.tqdm
    monkeypatch.setattr(
        tqdm, "tqdm", lambda **options: plain(**options | {"delay": 1e-3, "mininterval": 0})
    )
    with basalt.progress():
        slow_call()
    assert "dgetrf:" in capsys.readouterr().err
