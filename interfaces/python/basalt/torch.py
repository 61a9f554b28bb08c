"""Four functions of `torch.linalg`, with gradients that reuse the factors."""

from __future__ import annotations

import contextvars
from typing import Any

import torch
from numpy.linalg import LinAlgError
from torch import Tensor

from . import _determinants, _factorizations, _solvers
from ._kept_factors import LU
from ._types import SlogdetResult

__all__ = ["cholesky", "inv", "slogdet", "solve"]

_Function: Any = torch.autograd.Function


class _Lu(LU):
    _rcond_setting = b"auto"


class _System:
    """A matrix with its factors. A stack has none: one batched call beats a call for each member."""

    def __init__(self, a: Tensor, keeps_factors: bool) -> None:
        self.a = a.detach()
        self.factors = _Lu(self.a) if keeps_factors and a.dim() == 2 else None
        # The backward pass may run on another thread, which lacks the caller's settings.
        self._context = contextvars.copy_context()

    def solve(self, b: Tensor, adjoint: bool) -> Any:
        run = self._context.copy().run
        if self.factors:
            return run(self.factors.solve, b, 2 if adjoint else 0)
        return run(_solvers.solve, self.a.mH if adjoint else self.a, b)

    def inv(self) -> Any:
        run = self._context.copy().run
        return run(self.factors.inv) if self.factors else run(_solvers.inv, self.a)


def _needs_gradient(*tensors: Tensor) -> bool:
    return bool(torch.is_grad_enabled()) and any(tensor.requires_grad for tensor in tensors)


# Each backward pass is made of differentiable steps, so there are higher derivatives too.


class _Solve(_Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, a: Tensor, b: Tensor, system: _System, adjoint: bool) -> Tensor:
        x = system.solve(b, adjoint)
        # Autograd forbids changing a view that a Function has made.
        x = x.detach()
        context.save_for_backward(a, x)
        context.system, context.adjoint = system, adjoint
        return x

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, None, None]:
        a, x = context.saved_tensors
        of_b = _Solve.apply(a, gradient, context.system, not context.adjoint)
        left, right = (x, of_b) if context.adjoint else (of_b, x)
        return -left @ right.mH if context.needs_input_grad[0] else None, of_b, None, None


class _Inverse(_Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, _: Tensor, system: _System) -> Tensor:
        x = system.inv().detach()
        context.save_for_backward(x)
        return x

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        (x,) = context.saved_tensors
        return -x.mH @ gradient @ x.mH, None


class _Cholesky(_Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, a: Tensor) -> Tensor:
        factor = _factorizations.cholesky(a, lower=True).detach()
        context.save_for_backward(factor)
        return factor

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        (factor,) = context.saved_tensors
        half = (factor.mH @ gradient).tril() / 2
        middle = half + half.tril(-1).mH
        solved = torch.linalg.solve_triangular(factor.mH, middle, upper=True)
        return torch.linalg.solve_triangular(factor, solved, upper=False, left=False)


class _Slogdet(_Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, a: Tensor, system: _System) -> tuple[Tensor, Tensor]:
        sign, log_abs = system.factors.slogdet() if system.factors else _determinants.slogdet(a)
        context.save_for_backward(a, sign)
        context.system = system
        return sign, log_abs

    @staticmethod
    def backward(context: Any, of_sign: Tensor, of_log: Tensor) -> tuple[Tensor, None]:
        a, sign = context.saved_tensors
        weight = of_log + 1j * (of_sign * sign.conj()).imag if a.is_complex() else of_log
        return weight[..., None, None] * _Inverse.apply(a, context.system).mH, None


def solve(a: Tensor, b: Tensor) -> Tensor:
    """As `torch.linalg.solve`: `b` holds vectors if it is 1-D, or has `a`'s shape less one axis."""
    dtype = torch.promote_types(a.dtype, b.dtype)
    a, b = a.to(dtype), b.to(dtype)
    has_vectors = b.dim() == 1 or b.shape == a.shape[:-1]
    x = _Solve.apply(
        a, b[..., None] if has_vectors else b, _System(a, _needs_gradient(a, b)), False
    )
    return x[..., 0] if has_vectors else x


def inv(a: Tensor) -> Tensor:
    """As `torch.linalg.inv`."""
    return _Inverse.apply(a, _System(a, False))


def cholesky(a: Tensor, *, upper: bool = False) -> Tensor:
    """As `torch.linalg.cholesky`. Only the triangle that is asked for is read."""
    return _Cholesky.apply(a.mH).mH if upper else _Cholesky.apply(a)


def slogdet(a: Tensor) -> SlogdetResult:
    """As `torch.linalg.slogdet`. A singular matrix gives (0, -inf), and has no gradient."""
    try:
        system = _System(a, _needs_gradient(a))
    except LinAlgError:
        system = _System(a, False)
    return SlogdetResult(*_Slogdet.apply(a, system))
