#!/usr/bin/env python3
"""Times a forward and a backward pass of basalt.torch.solve beside torch.linalg.solve, on a GPU."""

import argparse
import statistics
import time
from typing import Any

import torch

import basalt.torch


def measure(solve: Any, a: Any, b: Any, repeat: int) -> tuple[float, Any]:
    """The median of the runs after a first one, and the gradient of a."""
    seconds = []
    for _ in range(repeat + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        gradient, _ = torch.autograd.grad(solve(a, b).sum(), (a, b))
        torch.cuda.synchronize()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:]), gradient


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=16384, help="the order")
    parser.add_argument("--repeat", type=int, default=5)
    flags = parser.parse_args()
    torch.manual_seed(1)
    a, b = (
        torch.randn(shape, dtype=torch.float64, device="cuda", requires_grad=True)
        for shape in [(flags.n, flags.n), (flags.n,)]
    )
    ours, found = measure(basalt.torch.solve, a, b, flags.repeat)
    theirs, expected = measure(torch.linalg.solve, a, b, flags.repeat)
    gap = float((found - expected).norm() / expected.norm())
    if not gap < 1e-6:
        raise SystemExit(f"the gradients differ by {gap:.1e}")
    print(f"Basalt {ours:.4f} s, PyTorch {torch.__version__} {theirs:.4f} s: {theirs / ours:.2f}x")


if __name__ == "__main__":
    main()
