"""Makes the reference page from the comments and declarations of the public headers."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator

INTRODUCTION = """\
# Reference

This page lists every function of the C and C++ interfaces. `scripts/generate.py` makes it from the
headers, and [api.md](api.md) has the rules that all routines share.

Of the routines that have a name for each precision, only the double-precision form is shown. The others
have `s`, `c` or `z` in place of `d`, and each has an `_ex` twin that also takes options and a report.
"""

HEADERS = {
    "basalt.h": "C: options, reports, and matrices of either layout",
    "routines.h": "C: the routines with LAPACK's arguments",
    "accuracy.h": "C: accuracy",
    "basalt_mpi.h": "MPI: the layout",
    "mpi_routines.h": "MPI: the routines",
    "grid_routines.h": "MPI: the routines on a grid",
    "basalt_opencl.h": "OpenCL: attaching a buffer",
    "opencl_routines.h": "OpenCL: the routines",
    "matrix_view.hpp": "C++: matrices",
    "options.hpp": "C++: errors, options and reports",
    "routines.hpp": "C++: the routines",
    "function.hpp": "C++: a matrix from a function",
    "factors.hpp": "C++: kept factors",
    "accuracy.hpp": "C++: accuracy",
}

# What only the compiler needs.
HIDDEN = [
    r"/\* NOLINT.*?\*/|\n \*\n \* scripts/generate.py.*?(?= \*/)",
    r"#ifdef __cplusplus\n.*?#endif|#ifndef __cplusplus\n.*?#endif|^#[^\n]*",
    r"namespace detail \{[^\n]*\}|namespace detail \{.*?\}  // namespace detail",
    r"^namespace basalt \{|^\}  // namespace basalt|^ private:\n.*?(?=^\};)",
    r"BASALT_API int64_t basalt_(mpi_|grid_|opencl_)?([scz](ge|po|la|tr|or|un|sy|he)\w+|zc\w+|\w+_ex)\(.*?;\n|BASALT_API ",
]


def without_bodies(code: str) -> str:
    """Replaces each function's body, with any initializers before it, by a semicolon."""
    start = re.compile(r"\)( const)?( noexcept)?(\s*: [^{};]*\))? \{")
    while match := start.search(code):
        end, depth = match.end(), 1
        while depth:
            depth += {"{": 1, "}": -1}.get(code[end], 0)
            end += 1
        code = f"{code[: match.start()]}){match[1] or ''};{code[end:]}"
    return code


def paragraphs(header: str, language: str) -> Iterator[str]:
    """A comment at the margin becomes prose, and what lies between two of them a code block."""
    for pattern in HIDDEN:
        header = re.sub(pattern, "", header, flags=re.DOTALL | re.MULTILINE)
    pieces = re.split(r"(^/\*.*?\*/|(?:^//[^\n]*\n)+)", header, flags=re.DOTALL | re.MULTILINE)
    for number, piece in enumerate(pieces):
        if number % 2:
            text = re.sub(r"^(/\*|//| \*(?!/)) ?| ?\*/$", "", piece, flags=re.MULTILINE)
            for paragraph in text.strip().split("\n\n"):
                yield textwrap.fill(re.sub(r"([*<])", r"\\\1", " ".join(paragraph.split())), 100)
        elif code := re.sub(r"\n{3,}", "\n\n", without_bodies(piece)).strip("\n "):
            yield f"```{language}\n{code}\n```"


def reference_page(read: Callable[[str], str]) -> str:
    parts = [INTRODUCTION.strip()]
    for name, title in HEADERS.items():
        parts += [f"## {title}", f"From [{name}](../include/basalt/{name})."]
        parts += paragraphs(read(f"include/basalt/{name}"), "cpp" if name.endswith("pp") else "c")
    return "\n\n".join(parts) + "\n"
