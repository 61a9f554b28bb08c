"""basalt.torch against torch.linalg and finite differences, on the host and on a GPU."""

import pytest

import basalt

torch = pytest.importorskip("torch")
ours = pytest.importorskip("basalt.torch")


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    return request.param


@pytest.fixture(params=[torch.float64, torch.complex128], ids=["d", "z"])
def random(request, device):
    torch.manual_seed(1)
    return lambda *shape: torch.randn(shape, dtype=request.param, device=device, requires_grad=True)


def definite(a):
    return a @ a.mH + torch.eye(a.shape[-1], device=a.device)


FUNCTIONS = {
    "inv": lambda library, a: library.inv(a),
    "slogdet": lambda library, a: tuple(library.slogdet(a)),
    "lower": lambda library, a: library.cholesky(definite(a)),
    "upper": lambda library, a: library.cholesky(definite(a), upper=True),
}


def check(function, *inputs):
    torch.testing.assert_close(function(ours, *inputs), function(torch.linalg, *inputs))
    assert torch.autograd.gradcheck(lambda *given: function(ours, *given), inputs)
    assert torch.autograd.gradgradcheck(lambda *given: function(ours, *given), inputs)


@pytest.mark.parametrize("stack", [(), (2,)])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_of_one_matrix(random, name, stack):
    check(FUNCTIONS[name], random(*stack, 3, 3))


@pytest.mark.parametrize(
    "a, b",
    [
        ((3, 3), (3,)),
        ((3, 3), (3, 2)),
        ((3, 3), (2, 3, 1)),
        ((2, 3, 3), (2, 3)),
        ((2, 3, 3), (3, 2)),
    ],
)
def test_solve(random, a, b):
    check(lambda library, a, b: library.solve(a, b), random(*a), random(*b))


def test_the_backward_pass_factors_nothing(random, log):
    a, b = random(70, 70), random(70)
    with basalt.settings(small=0, tile=16):
        loss = ours.solve(a, b).abs().sum() + ours.slogdet(a).logabsdet
    assert sum("factorize" in call["routine"] for call in log()) == 2
    found = torch.autograd.grad(loss, (a, b))
    calls = log()
    assert len(calls) == 2
    assert all("factorize" not in call["routine"] and int(call["tasks"]) > 0 for call in calls)
    expected = torch.linalg.solve(a, b).abs().sum() + torch.linalg.slogdet(a).logabsdet
    torch.testing.assert_close(found, torch.autograd.grad(expected, (a, b)))


def test_a_singular_matrix(device):
    a = torch.ones(2, 2, device=device, requires_grad=True)
    with pytest.raises(basalt.LinAlgError):
        ours.solve(a, a[0])
    sign, log_abs = ours.slogdet(a)
    assert (sign.item(), log_abs.item()) == (0, -torch.inf)
    with pytest.raises(basalt.LinAlgError):
        log_abs.backward()
