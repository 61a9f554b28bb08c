"""Reads interfaces/routines.toml, whose first lines describe it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import tomllib

ROOT = Path(__file__).resolve().parent.parent
LETTERS = ("trans", "transa", "transb", "side", "uplo", "diag", "norm")

Kind = Literal[
    "size",
    "letter",
    "matrix",
    "ld",
    "descriptor",
    "stride",
    "ints",
    "real",
    "reals",
    "scalar",
    "scalars",
]


@dataclass(frozen=True)
class Parameter:
    """One parameter of the C signature."""

    name: str
    kind: Kind
    is_const: bool = False
    shape: tuple[str, ...] = ()
    condition: str = ""
    most: str = ""
    definitions: str = ""  # C++ that comes before its check


def parse_parameter(text: str) -> list[Parameter]:
    if bounded := re.fullmatch(r"(\w+) up to (\w+)", text.strip()):
        return [Parameter(bounded[1], "size", most=bounded[2])]
    match = re.fullmatch(
        r"(const )?(int |real |scalar )?(\w+)(?:\[(.*)\])?(?: if (.*))?", text.strip()
    )
    if not match:
        raise ValueError(f"routines.toml: {text.strip()!r} is not a parameter")
    const, entries, name, shape, condition = match.groups("")
    if entries:
        kinds: dict[str, tuple[Kind, Kind]] = {
            "int ": ("size", "ints"),
            "real ": ("real", "reals"),
            "scalar ": ("scalar", "scalars"),
        }
        kind = kinds[entries][bool(shape)]
        return [Parameter(name, kind, bool(const), (shape,), condition)]
    if shape:
        matrix = Parameter(name, "matrix", bool(const), tuple(shape.split(", ")), condition)
        return [matrix, Parameter("ld" + name, "ld")]
    if name in LETTERS:
        return [Parameter(name, "letter")]
    return [Parameter(name, "stride" if name.startswith("stride_") else "size")]


def parse_parameters(texts: str) -> list[Parameter]:
    parameters: list[Parameter] = []
    definitions = ""
    for text in map(str.strip, texts.split(";")):
        if text.startswith("let "):
            definitions += f"const Index {text.removeprefix('let ')};"
            continue
        first, *rest = parse_parameter(text)
        parameters += [replace(first, definitions=definitions), *rest]
        definitions = ""
    return parameters


@dataclass
class Routine:
    key: str
    parameters: list[Parameter]
    driver: str
    doc: str
    prefixes: list[str] = field(default_factory=lambda: list("sdcz"))
    complex: str = ""
    norms: str = ""
    mpi: bool = False
    opencl: bool = False
    python: bool = False
    fortran: bool = False
    lapack: str = ""
    magma: str = ""
    magma_forms: list[str] = field(default_factory=list)
    work: bool = False

    @property
    def name(self) -> str:
        """What follows the prefix."""
        return self.key.removeprefix("mixed_")

    def named(self, prefix: str) -> str:
        return prefix + (self.complex if self.complex and prefix in "cz" else self.name)


def read_routines() -> list[Routine]:
    routines = []
    for key, row in tomllib.loads((ROOT / "interfaces/routines.toml").read_text()).items():
        routines.append(Routine(key, parse_parameters(row.pop("parameters")), **row))
    return routines
