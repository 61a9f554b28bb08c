"""Dense solves and inverses on all cores and GPUs, under SciPy's and NumPy's names.

The functions take NumPy, CuPy and PyTorch arrays, single or stacked. A solution is the same kind
of array as `b`, and any other result the same kind as `a`.
"""

from numpy.linalg import LinAlgError

from . import _loading
from ._expert import solve_expert
from ._factorizations import cho_factor, cho_solve, cholesky, lu_factor, lu_solve, slogdet
from ._kept_factors import LU, Cholesky
from ._library import Device, LinAlgWarning, devices, release_memory, settings
from ._solvers import inv, solve, solve_triangular
from ._types import ExpertSolution, SlogdetResult

__version__ = _loading.native.version

__all__ = [
    "LU",
    "Cholesky",
    "Device",
    "ExpertSolution",
    "LinAlgError",
    "LinAlgWarning",
    "SlogdetResult",
    "cho_factor",
    "cho_solve",
    "cholesky",
    "devices",
    "inv",
    "lu_factor",
    "lu_solve",
    "release_memory",
    "settings",
    "slogdet",
    "solve",
    "solve_expert",
    "solve_triangular",
]
