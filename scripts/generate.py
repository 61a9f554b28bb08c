#!/usr/bin/env python3
"""Writes the files that are made from interfaces/routines.toml, and docs/reference.md.

Needs Python 3.11 and clang-format. The results are committed, so that a build needs neither.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Literal

from reference import reference_page
from routine_table import ROOT, Parameter, Routine, read_routines

NOTICE = "scripts/generate.py writes this file from interfaces/routines.toml."
C_SCALARS = {"s": "float", "d": "double", "c": "basalt_complex_float", "z": "basalt_complex_double"}
MAGMA_SCALARS = {"s": "float", "d": "double", "c": "magmaFloatComplex", "z": "magmaDoubleComplex"}
EXTRAS = ["const basalt_options* options", "basalt_report* report"]
CONVERTED = ("letter", "matrix", "scalar", "scalars")  # kinds that their checks give another type
WORK = [Parameter("work", "matrix"), Parameter("lwork", "size")]


def commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def names(parameters: list[Parameter]) -> list[str]:
    return [parameter.name for parameter in parameters]


# C, MPI and OpenCL

Form = Literal["", "mpi", "grid", "opencl"]
ON_RANKS = {"mpi": "MPI_Comm comm", "grid": "const basalt_grid* grid"}  # their first parameter


def c_type(parameter: Parameter, scalar: str) -> str:
    types = {"letter": "char", "real": "double", "reals": "double*", "ints": "int64_t*"}
    types["descriptor"] = "const basalt_descriptor*"
    if parameter.kind == "scalar":
        return scalar if scalar in ("float", "double") else f"const {scalar}*"
    name = (types | {"matrix": scalar + "*", "scalars": scalar + "*"}).get(
        parameter.kind, "int64_t"
    )
    return "const " + name if parameter.is_const else name


def with_nb(routine: Routine) -> list[Parameter]:
    """Under MPI, the width of the block columns comes before the first matrix."""
    at = [parameter.kind for parameter in routine.parameters].index("matrix")
    return [*routine.parameters[:at], Parameter("nb", "size"), *routine.parameters[at:]]


def parameters_of(routine: Routine, form: Form) -> list[Parameter]:
    if form == "grid":
        return [
            Parameter("desc" + p.name[2:], "descriptor") if p.kind == "ld" else p
            for p in routine.parameters
        ]
    return with_nb(routine) if form == "mpi" else routine.parameters


def signatures(routine: Routine, form: Form) -> Iterator[tuple[str, str, list[str]]]:
    """For each precision: its letter, the function's name, and its parameters."""
    for prefix in routine.prefixes:
        declared = [ON_RANKS[form]] if form in ON_RANKS else []
        for p in parameters_of(routine, form):
            if form == "opencl" and p.kind == "matrix":
                declared += [f"struct _cl_mem* {p.name}", f"size_t {p.name}_offset"]
            else:
                declared.append(f"{c_type(p, C_SCALARS[prefix[0]])} {p.name}")
        declared += ["struct _cl_command_queue* queue"] * (form == "opencl")
        yield prefix[0], f"basalt_{form and form + '_'}{routine.named(prefix)}", declared


def index_checks(routine: Routine, form: Form) -> Iterator[str]:
    for _, function, declared in signatures(routine, form):
        places = [i + 1 for i, text in enumerate(declared) if "int64_t*" in text]
        checks = "".join(f"BASALT_WIDE({place}, __VA_ARGS__), " for place in places)
        for name in (function, function + "_ex") if places else ():
            yield f"#define {name}(...) ({checks}{name}(__VA_ARGS__))"


def header(routines: list[Routine], form: Form) -> str:
    stem = f"basalt{form and '_' + form}"
    parent = "basalt_mpi.h" if form == "grid" else stem + ".h"
    guard = f"{stem.upper()}_ROUTINES_H"
    lines = [
        f"/* Part of {parent}: the routines that have a name for each precision. Each _ex twin"
    ]
    lines += [" * also takes options and fills a report.", " *", f" * {NOTICE} */"]
    lines += [f'#include "{parent}"', "", f"#ifndef {guard}", f"#define {guard}", ""]
    lines += ["/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */"]
    lines += ["#ifdef __cplusplus", 'extern "C" {', "#endif", ""]
    for routine in routines:
        stem = " and ".join(p + routine.name for p in routine.prefixes)
        title = routine.name if len(routine.prefixes) == 4 else stem
        title += f" and {routine.complex}" if routine.complex else ""
        where = {"mpi": "across the ranks", "grid": "on a grid"}.get(form, "in OpenCL buffers")
        doc = f"basalt_x{routine.name}, {where}." if form else routine.doc
        lines.append(textwrap.fill(f"/* {title}: {doc}", 97, subsequent_indent=" * ") + " */")
        for suffix, more in (("", []), ("_ex", EXTRAS)):
            for _, name, declared in signatures(routine, form):
                lines.append(f"BASALT_API int64_t {name}{suffix}({commas(declared + more)});")
        lines.append("")
    lines += ["#ifdef __cplusplus", "}", "#else", '#include "index_checks.h"', ""]
    lines += [line for routine in routines for line in index_checks(routine, form)]
    lines += ["#endif", "", "/* NOLINTEND(modernize-*, readability-identifier-naming) */", "#endif"]
    return "\n".join(lines)


def check_of(routine: Routine, p: Parameter, form: Form) -> str:
    name = p.name
    used = f", {p.condition}" if p.condition else ""
    if name == "nb":
        return "check.block_size(nb);"
    if name == "norm" and routine.norms:
        return f'const auto norm = check.norm(given_norm, "{routine.norms}");'
    if p.kind == "letter":
        call = f'trans(given_{name}, "{name}")' if name[:-1] == "trans" else f"{name}(given_{name})"
        return f"const auto {name} = check.{call};"
    if p.kind == "scalar":
        return f'const auto {name} = check.scalar("{name}", given_{name});'
    if p.kind == "scalars":
        return f'const auto {name} = check.vector("{name}", given_{name}, {p.shape[0]});'
    if p.most:
        return f'check.size("{name}", {name}, "{p.most}", {p.most});'
    if p.kind == "matrix":
        shape = f'"{p.shape[0]}", {commas(p.shape)}'
        ld = ("desc" if form == "grid" else "ld") + name
        return f'const auto {name} = check.matrix("{name}", given_{name}, {ld}, {shape}{used});'
    if p.kind == "stride":
        matrix = name.removeprefix("stride_")
        return f'const auto {matrix}_batch = check.batch("{name}", {matrix}, {name}, count);'
    if p.kind in ("ints", "reals"):
        count = f"{p.condition} ? {p.shape[0]} : 0" if p.condition else p.shape[0]
        if p.is_const:
            return f"check.pivots({name}, {count}, n);"
        return f'check.{"indices" if p.kind == "ints" else "numbers"}("{name}", {name}, {count});'
    return {
        "size": f'check.size("{name}", {name});',
        "real": f'check.norm_value("{name}", {name});',
    }.get(p.kind, "")


def runner(routine: Routine, form: Form) -> str:
    return f"run_{routine.key}" + (f"_{form}" if form in ON_RANKS else "")


def checked_call(routine: Routine, form: Form) -> str:
    """The function that checks the arguments of any precision, and calls the driver."""
    parameters = parameters_of(routine, form)
    given = commas(
        f"{c_type(p, 'void')} {'given_' * (p.kind in CONVERTED)}{p.name}" for p in parameters
    )
    checks = "\n".join(
        filter(None, (p.definitions + check_of(routine, p, form) for p in parameters))
    )
    first, run = "Call& call, Arguments& check", routine.driver + ";"
    if form in ON_RANKS:
        first, run = "JointArguments& check", f"return [=](Call& call) {{ {run} }};"
    return f"auto {runner(routine, form)}({first}, {given}) {{\n{checks}\n{run}\n}}\n"


def exported(routine: Routine, form: Form) -> Iterator[str]:
    enter, first = {
        "mpi": ("enter_jointly", ["comm"]),
        "grid": ("enter_jointly", ["grid"]),
        "opencl": ("enter_on_queue", ["queue"]),
    }.get(form, ("enter", []))

    def value(p: Parameter, letter: str) -> str:
        if (form, p.kind) == ("opencl", "matrix"):
            return f"InBuffer{{{p.name}, {p.name}_offset}}"
        return f"&{p.name}" if p.kind == "scalar" and letter in "sd" else p.name

    for letter, name, declared in signatures(routine, form):
        values = first + [value(p, letter) for p in parameters_of(routine, form)]
        entry = f'{{"{name.removeprefix("basalt_")}", Precision::{letter}, options, report}}'
        call = f"{enter}<{runner(routine, form)}>({entry}, {commas(values)})"
        yield f"int64_t {name}_ex({commas(declared + EXTRAS)}) {{ return {call}; }}"
        passed = commas(text.split()[-1] for text in declared)
        yield f"int64_t {name}({commas(declared)}) {{ return {name}_ex({passed}, nullptr, nullptr); }}"


def entry_points(routines: list[Routine], forms: list[Form]) -> str:
    """OpenCL's share the checks of the plain ones, and so their file."""
    include = "interfaces/mpi/joint_arguments.hpp" if forms[0] else "interfaces/c/opencl.hpp"
    lines = [f"// {NOTICE}", f'#include "{include}"', "", "namespace basalt::core {", "namespace {"]
    lines += ["", *(checked_call(routine, form) for form in forms for routine in routines)]
    lines += [
        "}  // namespace",
        "}  // namespace basalt::core",
        "",
        "using namespace basalt::core;",
    ]
    lines += ["", *(line for form in forms for r in routines for line in exported(r, form))]
    lines += [line for r in routines if r.opencl and not forms[0] for line in exported(r, "opencl")]
    return "\n".join(lines)


# The other interfaces


def lapack_symbols(routines: list[Routine]) -> str:
    types = {"letter": "const char*", "matrix": "void*", "scalars": "void*", "ints": "void*"}
    array = "static_cast<T*>({})"
    passed = {"letter": "*{}", "matrix": array, "scalars": array, "ints": "{}"}
    lines = [f"// {NOTICE}"]
    for routine in routines:
        parameters = routine.parameters + WORK * routine.work
        values = commas(passed.get(p.kind, "call[{}]").format(p.name) for p in parameters)
        declared = commas(f"{types.get(p.kind, 'Int')} {p.name}" for p in parameters)
        for prefix in routine.prefixes:
            typed = values.replace("<T*>", f"<{C_SCALARS[prefix]}*>")
            lines.append(
                f"BASALT_SYMBOLS({routine.named(prefix)}, ({declared}), "
                f"({commas(names(parameters))}), {routine.lapack}, {typed})"
            )
    return "\n".join(lines)


def magma_functions(routines: list[Routine]) -> Iterator[tuple[str, str, str]]:
    """Each one's name, parameters and body."""
    for routine in routines:
        parameters = routine.parameters + WORK * routine.work
        for form in routine.magma_forms:
            gpus = {"": ", magma_num_gpus()", "_m": ", ngpu"}.get(form, "")
            for prefix in routine.prefixes:
                types = {"matrix": MAGMA_SCALARS[prefix] + "*", "ints": "magma_int_t*"}
                types["letter"] = "magma_{}_t"
                declared = ["magma_int_t ngpu"] * (form == "_m") + [
                    f"{types.get(p.kind, 'magma_int_t').format(p.name)} {p.name}"
                    for p in parameters
                ]
                arguments = f"basalt_{prefix}{routine.name}_ex, {commas(names(parameters))}"
                body = f"return {routine.magma}(Call(__func__, n, info{gpus}), {arguments});"
                yield (
                    f"magma_{prefix}{routine.name}{form}",
                    commas([*declared, "magma_int_t* info"]),
                    body,
                )


def fortran_interfaces(routines: list[Routine]) -> str:
    types = {"letter": "integer(c_signed_char), value", "matrix": "type(c_ptr), value"}
    types |= {"scalars": "type(c_ptr), value", "scalar": "BASALT_FACTOR"}
    lines = [f"! {NOTICE}"]
    for routine in routines:
        name = routine.name
        lines += [
            f"  public :: basalt_{name}",
            f"  interface basalt_{name}; module procedure {name}; end interface",
            "  interface",
        ]
        lines.append(f"    integer(wide) function c_{name}({commas(names(routine.parameters))}) &")
        stem = f"'{name}'"
        if routine.complex:
            stem = f"merge('{routine.complex}', {stem}, BASALT_IS_COMPLEX)"
        lines += [f"        bind(c, name='basalt_'//BASALT_PREFIX//{stem})", "      import"]
        for p in routine.parameters:
            scalar = f"{types.get(p.kind, 'integer(wide), value')} :: {p.name}"
            lines.append(
                "      " + (f"integer(wide) :: {p.name}(*)" if p.kind == "ints" else scalar)
            )
        lines += ["    end function", "  end interface", ""]
    return "\n".join(lines)


def fortran_grid_interfaces(routines: list[Routine]) -> str:
    scalars = {"s": "real(c_float)", "d": "real(c_double)"}
    scalars |= {"c": "complex(c_float_complex)", "z": "complex(c_double_complex)"}
    types = {
        "size": "integer(c_int64_t), value :: {}",
        "letter": "character(kind=c_char), value :: {}",
        "real": "real(c_double), value :: {}",
        "reals": "real(c_double) :: {}(*)",
        "ints": "integer(c_int64_t) :: {}(*)",
        "descriptor": "type(basalt_descriptor), intent(in) :: {}",
    }
    lines = [f"! {NOTICE}"]
    for routine in routines:
        parameters = parameters_of(routine, "grid")
        for prefix in routine.prefixes:
            name = f"basalt_grid_{routine.named(prefix)}({commas(['grid', *names(parameters)])})"
            lines += [f"    integer(c_int64_t) function {name} bind(c)", "      import"]
            lines.append("      type(basalt_grid), intent(in) :: grid")
            for p in parameters:
                text = types.get(p.kind, scalars[prefix] + " :: {}(*)").format(p.name)
                lines.append("      " + (text.removesuffix("(*)") if p.shape == ("1",) else text))
            lines.append("    end function")
    return "\n".join([*lines, ""])


def sources() -> dict[str, str]:
    routines = read_routines()
    on_ranks = [routine for routine in routines if routine.mpi]
    magma = list(magma_functions(routines))
    return {
        "include/basalt/routines.h": header(routines, ""),
        "include/basalt/opencl_routines.h": header([r for r in routines if r.opencl], "opencl"),
        "include/basalt/mpi_routines.h": header(on_ranks, "mpi"),
        "include/basalt/grid_routines.h": header(on_ranks, "grid"),
        "interfaces/c/generated.cpp": entry_points(routines, [""]),
        "interfaces/mpi/generated.cpp": entry_points(on_ranks, ["mpi", "grid"]),
        "interfaces/lapack/generated.inc": lapack_symbols([r for r in routines if r.lapack]),
        "interfaces/magma/include/magma_solvers.h": "\n".join(
            [f"/* Part of magma_v2.h. {NOTICE} */", '#include "magma_v2.h"', ""]
            + ["#ifndef BASALT_MAGMA_SOLVERS_H", "#define BASALT_MAGMA_SOLVERS_H"]
            + [f"BASALT_MAGMA_API(magma_int_t, {name}, {declared});" for name, declared, _ in magma]
            + ["#endif"]
        ),
        "interfaces/magma/generated.inc": "\n".join(
            [f"// {NOTICE}"]
            + [f"Int {name}({declared}) {{ {body} }}" for name, declared, body in magma]
        ),
        "interfaces/fortran/basalt_generated.inc": fortran_interfaces(
            [r for r in routines if r.fortran]
        ),
        "interfaces/fortran/basalt_grid.inc": fortran_grid_interfaces(on_ranks),
        "interfaces/python/generated.inc": "\n".join(
            [f"// {NOTICE}"]
            + [f"EACH_PRECISION({r.name}, {r.complex or r.name})" for r in routines if r.python]
        ),
    }


def formatted(path: str, text: str) -> str:
    if path.startswith("interfaces/fortran"):
        return text
    command = ["clang-format", f"--assume-filename={ROOT / path.replace('.inc', '.cpp')}"]
    return subprocess.run(
        command, input=text + "\n", stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    only_checks = parser.parse_args().check
    files = {path: formatted(path, text) for path, text in sources().items()}
    files["docs/reference.md"] = reference_page(
        lambda path: files.get(path) or (ROOT / path).read_text()
    )
    stale = [
        path
        for path, text in files.items()
        if not (ROOT / path).exists() or (ROOT / path).read_text() != text
    ]
    if only_checks and stale:
        sys.exit(f"out of date: {commas(stale)}; run scripts/generate.py")
    for path in stale:
        (ROOT / path).write_text(files[path])


if __name__ == "__main__":
    main()
