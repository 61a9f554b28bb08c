"""Dense solves and inverses on all cores and GPUs, under SciPy's and NumPy's names.

The functions take NumPy, CuPy and PyTorch arrays, single or stacked. A solution is the same kind
of array as `b`, and any other result the same kind as `a`.
"""

import importlib as _importlib
import typing as _typing

from numpy.linalg import LinAlgError

from . import _loading, _threads
from ._determinants import det, slogdet
from ._expert import solve_expert
from ._factorizations import cho_factor, cho_solve, cholesky, lu, lu_factor, lu_solve
from ._functions import MatrixFunction
from ._kept_factors import LDL, LU, Cholesky, load
from ._library import Device, devices, release_memory, settings
from ._progress import progress
from ._rectangular import lstsq, matmul, qr
from ._solvers import inv, solve, solve_triangular
from ._types import ExpertSolution, Inertia, SlogdetResult

if _typing.TYPE_CHECKING:
    from ._warning import LinAlgWarning
else:

    def __getattr__(name: str) -> _typing.Any:
        if name != "LinAlgWarning":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module("._warning", __name__).LinAlgWarning

    def __dir__() -> list[str]:
        return [*globals(), "LinAlgWarning"]


__version__ = _loading.native.version

_threads.register_with_threadpoolctl()

__all__ = [
    "LDL",
    "LU",
    "Cholesky",
    "Device",
    "ExpertSolution",
    "Inertia",
    "LinAlgError",
    "LinAlgWarning",
    "MatrixFunction",
    "SlogdetResult",
    "cho_factor",
    "cho_solve",
    "cholesky",
    "det",
    "devices",
    "inv",
    "load",
    "lstsq",
    "lu",
    "lu_factor",
    "lu_solve",
    "matmul",
    "progress",
    "qr",
    "release_memory",
    "settings",
    "slogdet",
    "solve",
    "solve_expert",
    "solve_triangular",
]
