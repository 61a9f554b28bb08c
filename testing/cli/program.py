"""Runs the basalt program in a scratch folder, and makes and reads its files."""

import ast
import os
import re
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Rows = Sequence[Sequence[complex]]

PROGRAM = str(Path(os.environ["BASALT_PROGRAM"]).resolve())
PATIENCE_SECONDS = 120
USAGE, BAD_INPUT, NO_SOLUTION, OUT_OF_MEMORY, BAD_OUTPUT, INACCURATE = range(2, 8)

# Small ragged tiles, so that even these matrices go through the task graph.
THROUGH_GRAPH = {"BASALT_SMALL": "0", "BASALT_TILE": "16"}

PART_CODES = {"<f4": "f", "<f8": "d", "<c8": "f", "<c16": "d"}


def emulated_gpus(count: int) -> dict[str, str]:
    library = os.environ.get("BASALT_EMULATED_LIBRARY")
    if not library:
        raise unittest.SkipTest("this build has no emulator")
    return {"LD_PRELOAD": library, "BASALT_EMULATED_GPUS": str(count)}


def matrix_market(rows: Rows) -> bytes:
    values = [value for column in zip(*rows) for value in column]
    is_complex = any(isinstance(value, complex) for value in values)
    lines = [
        f"%%MatrixMarket matrix array {'complex' if is_complex else 'real'} general",
        f"{len(rows)} {len(rows[0])}",
        *(f"{v.real} {v.imag}" if is_complex else f"{v}" for v in values),
    ]
    return "\n".join(lines).encode()


def diagonal(order: int, value: float = 3) -> bytes:
    lines = [
        "%%MatrixMarket matrix coordinate real general",
        f"{order} {order} {order}",
        *(f"{i} {i} {value}" for i in range(1, order + 1)),
    ]
    return "\n".join(lines).encode()


def npy(rows: Rows, dtype: str = "<f8", *, is_vector: bool = False) -> bytes:
    """A row-major array, as numpy.save writes by default."""
    shape = (len(rows),) if is_vector else (len(rows), len(rows[0]))
    header = repr({"descr": dtype, "fortran_order": False, "shape": shape}).encode()
    count = 2 if "c" in dtype else 1
    parts = [part for row in rows for v in row for part in (v.real, v.imag)[:count]]
    data = struct.pack(f"<{len(parts)}{PART_CODES[dtype]}", *parts)
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


def split_npy(content: bytes) -> tuple[dict[str, Any], bytes]:
    end = 10 + int.from_bytes(content[8:10], "little")
    return ast.literal_eval(content[10:end].decode()), content[end:]


def parse(content: bytes) -> Rows:
    """The matrix in one of the program's outputs."""
    if content.startswith(b"\x93NUMPY"):
        header, data = split_npy(content)
        assert header["fortran_order"]
        rows, dtype = header["shape"][0], header["descr"]
        entry = PART_CODES[dtype] * (2 if "c" in dtype else 1)
        values = [complex(*parts) for parts in struct.iter_unpack(entry, data)]
    else:
        _, size, *lines = content.decode().splitlines()
        rows = int(size.split()[0])
        values = [complex(*map(float, line.split())) for line in lines]
    return [values[i::rows] for i in range(rows)]


def multiply(a: Rows, b: Rows) -> Rows:
    return [[sum(x * y for x, y in zip(row, c)) for c in zip(*b)] for row in a]


def field(summary: str, label: str) -> float:
    match = re.search(rf"^{label} +(\S+)", summary, re.MULTILINE)
    assert match, f"no {label} in:\n{summary}"
    return float(match[1])


def tasks(summary: str) -> int:
    return sum(int(count) for count in re.findall(r"(\d+) tasks", summary))


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.variables: dict[str, str] = {}

    def put(self, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)

    def get(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def names(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, *arguments: str, **options: Any) -> "subprocess.Popen[str]":
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(
            [PROGRAM, *arguments],
            cwd=self.folder,
            env={**os.environ, **self.variables},
            text=True,
            **options,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def basalt(self, *arguments: str, code: int = 0, **options: Any) -> tuple[str, str]:
        """Returns standard output and standard error."""
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, code, f"{arguments}\n{out}{err}")
        return out, err

    def refuses(self, command: str, code: int, cause: str, **options: Any) -> None:
        """The command fails, names the cause, and leaves no new file."""
        before = self.names()
        out, err = self.basalt(*command.split(), code=code, **options)
        self.assertIn(cause, err)
        self.assertFalse(out)
        self.assertEqual(self.names(), before)

    def assert_near(self, actual: Rows, expected: Rows, limit: float = 1e-12) -> None:
        self.assertEqual([len(row) for row in actual], [len(row) for row in expected])
        for actual_row, expected_row in zip(actual, expected):
            for a, b in zip(actual_row, expected_row):
                self.assertLessEqual(abs(a - b), limit, f"{a} is not {b}")
