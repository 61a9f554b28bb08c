#!/usr/bin/env python3
"""Fails if an include points upward in the layers of docs/design.md, or a folder is crowded."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 22

# From the bottom. A file may include its own layer and those before it.
LAYERS = [
    "include",
    *(
        f"runtime/{name}"
        for name in ["base", "platform", "device", "memory", "starpu", "sched", "data", "mpi"]
    ),
    "codelets/kernels",
    "codelets/graph",
    "codelets",
    "algorithms",
    *(
        f"drivers/{name}"
        for name in ["control", "plan", "exec", "refine", "saved", "routines", "mpi"]
    ),
    "interfaces",
]
# Back ends implement what the runtime and the kernels declare, and nothing else includes them.
BACKENDS_SEE = "codelets/kernels"
# Who may include other libraries' headers.
PRIVATE = {
    "starpu": ("runtime/starpu", "runtime/mpi", "backends"),
    "cuda|cublas": ("backends/cuda", "interfaces/magma"),
    "CL/|clblast": ("backends/opencl",),
    r"mpi\.h": ("runtime/mpi", "include"),
}


def layer_of(path: str) -> int | None:
    holders = [layer for layer in LAYERS if path.startswith(layer + "/")]
    return LAYERS.index(max(holders, key=len)) if holders else None


def faults_in(path: str) -> Iterator[str]:
    is_backend = path.startswith("backends/")
    own = LAYERS.index(BACKENDS_SEE) if is_backend else layer_of(path)
    if own is None:
        yield f"{path} lies in no layer"
        return
    for name in re.findall(r'^#include ["<](.*?)[">]', (ROOT / path).read_text(), re.MULTILINE):
        other = layer_of(name)
        if (other is not None and other > own) or (name.startswith("backends/") and not is_backend):
            yield f"{path} includes {name}, which lies above it"
        for pattern, folders in PRIVATE.items():
            if re.match(pattern, name) and not path.startswith(folders):
                yield f"{path} includes {name}, which is for {' and '.join(folders)}"


def main() -> None:
    tops = {layer.split("/")[0] for layer in LAYERS} | {"backends"}
    files = [
        path.relative_to(ROOT)
        for top in sorted(tops)
        for path in sorted((ROOT / top).rglob("*"))
        if path.suffix in (".h", ".hpp", ".cpp", ".cu", ".cuh")
        and "tests" not in path.relative_to(ROOT).parts
    ]
    faults = [fault for path in files for fault in faults_in(str(path))]
    for folder, count in Counter(path.parent for path in files).items():
        if count > MOST_FILES:
            faults.append(f"{folder} has {count} source files; split it")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
