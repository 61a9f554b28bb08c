"""CuPy arrays and PyTorch tensors. A test is skipped where its library or a GPU is missing."""

import importlib.util

import numpy as np
import pytest
import scipy.linalg
from matrices import N, assert_close, definite, general, one_triangle, random
from test_process import run_python

import basalt


def need(library, on_gpu=True):
    if on_gpu and len(basalt.devices()) == 1:
        pytest.skip("needs a GPU")
    return pytest.importorskip(library)


class Cupy:
    def __init__(self):
        self.module = need("cupy")

    def put(self, a):
        return self.module.array(a, order="K")

    def get(self, x):
        assert isinstance(x, self.module.ndarray)
        return x.get()

    def side_stream(self):
        return self.module.cuda.Stream(non_blocking=True)


class Torch:
    def __init__(self, device):
        self.module = need("torch", device == "cuda")
        self.device = device

    def put(self, a):
        return self.module.from_numpy(a.copy("K")).to(self.device)

    def get(self, x):
        assert x.device.type == self.device
        return x.cpu().numpy()

    def side_stream(self):
        return self.module.cuda.stream(self.module.cuda.Stream())


@pytest.fixture(params=["cupy", "torch-cuda", "torch-cpu"])
def kind(request):
    return Cupy() if request.param == "cupy" else Torch(request.param.partition("-")[2])


@pytest.mark.parametrize("order", "CF")
def test_every_function_returns_the_callers_kind(kind, path, dtype, order):
    host_a, host_s, host_b = general(N, dtype), definite(N, dtype), random((N, 3), dtype)
    a, s, b = (kind.put(x.copy(order)) for x in (host_a, one_triangle(host_s, False), host_b))
    x, y = np.linalg.solve(host_a, host_b), np.linalg.solve(host_s, host_b)
    lu, piv = basalt.lu_factor(a)
    u = basalt.cholesky(s)
    for actual, expected in [
        (basalt.solve(a, b), x),
        (basalt.solve(a, b[:, 1]), x[:, 1]),
        (basalt.lu_solve((lu, piv), b), x),
        (basalt.LU(a).solve(b), x),
        (basalt.solve(s, b, assume_a="pos"), y),
        (basalt.solve(s, b, assume_a="her"), y),
        (basalt.cho_solve(basalt.cho_factor(s), b), y),
        (basalt.solve_triangular(u, basalt.solve_triangular(u, b, "C")), y),
        (u, scipy.linalg.cholesky(host_s)),
        (basalt.inv(a), np.linalg.inv(host_a)),
        (basalt.inv(s, assume_a="pos"), np.linalg.inv(host_s)),
        (basalt.Cholesky(s).inv(), np.linalg.inv(host_s)),
        *zip(basalt.slogdet(a), np.linalg.slogdet(host_a)),
        *zip(basalt.LU(a).slogdet(), np.linalg.slogdet(host_a)),
    ]:
        assert_close(kind.get(actual), expected)
    assert np.array_equal(kind.get(piv), scipy.linalg.lu_factor(host_a)[1])
    assert np.array_equal(kind.get(a), host_a) and np.array_equal(kind.get(b), host_b)


def test_stacks_views_and_mixtures(kind):
    host_a, host_b = definite(8, batch=(2, 3)), random((3, 8, 2))
    a, b = kind.put(host_a), kind.put(host_b)
    x = np.linalg.solve(host_a, host_b[None])
    for actual, expected in [
        (basalt.solve(a, b), x),
        (basalt.solve(a, b, assume_a="pos"), x),
        (basalt.solve(host_a, b), x),
        (basalt.lu_solve(basalt.lu_factor(a), b), x),
        (basalt.solve(a[0, 0], b), np.linalg.solve(host_a[0, :1], host_b)),
        (basalt.LU(host_a[0, 0]).solve(b[0] * 1j), x[0, 0] * 1j),
        (basalt.inv(a[:, 1:, ::2, ::2]), np.linalg.inv(host_a[:, 1:, ::2, ::2])),
        (basalt.slogdet(a).logabsdet, np.linalg.slogdet(host_a)[1]),
        (basalt.inv(kind.put(np.tri(3, dtype=np.int32))), np.linalg.inv(np.tri(3))),
        (basalt.inv(a[0, 0], assume_a="diagonal"), np.diag(1 / host_a[0, 0].diagonal())),
        (basalt.inv(a[:0]), host_a[:0]),
        (basalt.solve(a[0, 0, :0, :0], b[0, :0]), host_b[0, :0]),
    ]:
        assert_close(kind.get(actual), expected)
    assert_close(basalt.solve(a, host_b), x)


def test_overwriting_and_errors(kind):
    padded = kind.put(np.pad(general(), 1))
    basalt.inv(padded[1:-1, 1:-1], overwrite_a=True)
    assert_close(kind.get(padded), np.pad(np.linalg.inv(general()), 1))
    with pytest.raises(basalt.LinAlgError, match="singular"):
        basalt.inv(padded)
    padded[3, 4] = np.nan
    with pytest.raises(ValueError, match="infs or NaNs"):
        basalt.inv(padded[1:-1, 1:-1])


@pytest.mark.parametrize("n", [200, 2500])
@pytest.mark.parametrize("overwrite", [False, True])
def test_input_still_being_written_on_the_current_stream_is_waited_for(kind, n, overwrite):
    if getattr(kind, "device", "cuda") == "cpu":
        pytest.skip("the host has no streams")
    source, busy = kind.put(np.eye(n) + 1), kind.put(np.zeros((4096, 4096)))
    a = source * 0
    basalt.inv(source)  # The first call's start-up would hide a missing wait.
    with kind.side_stream():
        for _ in range(30):
            busy = busy @ busy
        a += source
        x = kind.get(basalt.inv(a, overwrite_a=overwrite))
    np.testing.assert_allclose(x, np.eye(n) - 1 / (n + 1), atol=1e-10)


def test_torchs_own_kinds_of_tensor():
    torch = need("torch", on_gpu=False)
    host = general(4, complex)
    a = torch.tensor(host)
    assert_close(basalt.inv(a.mH).numpy(), np.linalg.inv(host.conj().T))
    assert_close(basalt.inv(a.conj().imag).numpy(), np.linalg.inv(-host.imag))
    assert basalt.inv(torch.eye(2, dtype=torch.bfloat16)).dtype == torch.float32
    with pytest.raises(TypeError, match="sparse"):
        basalt.inv(a.to_sparse())
    a.requires_grad_()
    with pytest.raises(ValueError, match="gradient"):
        basalt.inv(a)
    with torch.no_grad():
        assert_close(basalt.inv(a).numpy(), np.linalg.inv(host))


@pytest.mark.parametrize("imports", ["basalt, torch", "torch, basalt"])
def test_either_may_be_imported_first(imports):
    if importlib.util.find_spec("torch") is None:
        pytest.skip("needs PyTorch")
    program = f"""
import {imports}
a = torch.eye(600, dtype=torch.float64, device="cuda" if torch.cuda.is_available() else "cpu") + 1
print(torch.allclose(basalt.inv(a), torch.linalg.inv(a @ a) @ a))
files = {{line.split()[-1] for line in open("/proc/self/maps") if "/libcublas.so" in line}}
print(len(files) <= 1)"""
    assert run_python(program) == "True\nTrue\n"
