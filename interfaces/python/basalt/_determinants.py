"""Determinants."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import GENERAL, matrices, working_dtype
from ._arrays import COLUMN_MAJOR, Array, Index
from ._factorizations import factor_lu
from ._factors_handle import FactorsHandle
from ._library import Outcome
from ._outcomes import conclude, repair, require_finite
from ._types import AnyArray, SlogdetResult


def slogdet_like(like: Array, dtype: np.dtype[Any], sign: Any, log_abs: Any) -> SlogdetResult:
    return SlogdetResult(
        like.from_host(np.array(sign if dtype.kind == "c" else np.real(sign), dtype)),
        like.from_host(np.array(log_abs, np.finfo(dtype).dtype)),
    )


def _from_factors(diagonal: NDArray[Any], pivots: NDArray[Any]) -> tuple[Any, Any]:
    diagonal = diagonal.astype(np.promote_types(diagonal.dtype, np.float64))
    with np.errstate(all="ignore"):
        # The modulus of a complex number may overflow, and so may its reciprocal.
        larger = np.maximum(np.abs(diagonal.real), np.abs(diagonal.imag))
        phases, logs = np.sign(diagonal.real), np.log(larger)
        if diagonal.dtype.kind == "c":
            reduced = diagonal.real / larger + 1j * (diagonal.imag / larger)
            phases, logs = reduced / np.abs(reduced), logs + np.log(np.abs(reduced))
        sign = np.where(pivots == np.arange(diagonal.shape[-1]), phases, -phases).prod(-1)
        is_singular = (larger == 0).any(-1)
        return np.where(is_singular, 0, sign), np.where(is_singular, -np.inf, logs.sum(-1))


def _sign_and_log(given: Array) -> tuple[NDArray[Any], NDArray[Any]]:
    dtype = working_dtype(given)
    sign, log_abs = np.zeros(given.batch, complex), np.zeros(given.batch)

    def from_kept_factors(index: Index) -> Outcome:
        factors = FactorsHandle.of(GENERAL, given[index].readable(dtype))
        if factors.outcome.code < 0:
            return factors.outcome
        sign[index], log_abs[index] = factors.log_determinant() if factors.address else (0, -np.inf)
        return Outcome()

    is_direct = not given.batch and not given.on_gpu and given.suits(dtype)
    if not is_direct or from_kept_factors(()).code != 0:
        # A matrix has the determinant of its transpose, so either layout will do.
        copy = given.copy(dtype)
        lu = copy if copy.suits(dtype, COLUMN_MAJOR) else copy.transposed
        pivots, outcomes = factor_lu(lu)
        sign[...], log_abs[...] = _from_factors(lu.diagonal().to_host(), pivots)
        del copy, lu
        # Entries at most double in a step, so only then can growth have rounded a pivot to zero.
        may_lose_pivots = given.shape[-1] > np.finfo(dtype).nmant
        doubtful = {
            index: outcome if outcome.code < 0 else Outcome()
            for index, outcome in outcomes.items()
            if outcome.code < 0 or may_lose_pivots
        }
        repair(doubtful, from_kept_factors, given)
        conclude(doubtful, False, given)
    return sign, log_abs


def slogdet(a: AnyArray) -> SlogdetResult:
    """The determinant's sign and the log of its size, as `numpy.linalg.slogdet` gives them.

    A singular matrix gives (0, -inf).
    """
    given = matrices("a", a)
    return slogdet_like(given, working_dtype(given), *_sign_and_log(given))


def det(a: AnyArray, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    """The determinant, in double precision, as `scipy.linalg.det` gives it. `a` is always kept.

    That of a large matrix is seldom in range: use `slogdet`.
    """
    given = matrices("a", a)
    sign, log_abs = _sign_and_log(given)
    if check_finite and not np.isfinite(log_abs).all():
        require_finite(given)
    phase = sign if working_dtype(given).kind == "c" else sign.real
    return given.from_host(np.asarray(phase * np.exp(log_abs)))
