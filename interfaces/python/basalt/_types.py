"""The types in the public signatures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Union

from numpy.typing import NDArray


class SupportsCuda(Protocol):
    """A CuPy array or a PyTorch tensor."""

    @property
    def __cuda_array_interface__(self) -> Any: ...


# A result has the type of the CuPy or PyTorch array that was given, and is otherwise NumPy's.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    ArrayT = TypeVar("ArrayT", bound=Union[SupportsCuda, NDArray[Any]], default=NDArray[Any])
else:
    from typing import TypeVar

    ArrayT = TypeVar("ArrayT")

HostArray = Union[NDArray[Any], Sequence[Any]]
AnyArray = Union[HostArray, SupportsCuda]
Trans = Literal[0, 1, 2, "N", "T", "C"]


class ExpertSolution(NamedTuple):
    """A solution, and how good it is. The errors have one entry for each column of `b`."""

    x: Any
    rcond: float
    """Of the matrix that was factored, which may be a scaled copy of `a`."""
    forward_error: NDArray[Any]
    """An estimated bound on the largest error, over the largest entry."""
    backward_error: NDArray[Any]
    """The least relative change to the entries of `a` and `b` that makes `x` exact."""
    pivot_growth: float


class SlogdetResult(NamedTuple):
    """The determinant is `sign * exp(logabsdet)`."""

    sign: Any
    logabsdet: Any


class Inertia(NamedTuple):
    """The numbers of a matrix's eigenvalues of each sign."""

    positive: int
    negative: int
    zero: int
