"""Runs clang-tidy on source files, and through them on their headers. scripts/lint calls this.

Nearly all of clang-tidy's time goes into headers, so files with the same options are joined and
checked as one. A file in which anything is found is checked again alone, and only that counts.

clang-tidy cannot read nvcc's commands, so .cu files are checked as C++, as the emulator compiles
them. A file that this build leaves out, such as x_no_cuda.cpp, borrows a neighbour's command.
"""

import argparse
import bisect
import itertools
import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAUNCH = re.compile(r"([\w:]+(?:<[^<>]*>)?\s*)<<<(.*?)>>>", re.DOTALL)
INCLUDE = re.compile(r'^#include "(.*?)"', re.MULTILINE)
# What a formatted file declares outside its classes and functions.
DECLARED = re.compile(
    r"^(?:#define |(?!namespace)[A-Za-z_][^(={\n]*?[ *&])(\w+)(?:[(\[;{]| [={]| : | final )",
    re.MULTILINE,
)
ATTRIBUTE = re.compile(r"(?:\[\[.*?\]\]|__launch_bounds__\(.*?\))\s*")
# Templates that a file never instantiates, as most of the standard library's, are then not parsed.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-fdelayed-template-parsing"]

Options = tuple[str, ...]


@dataclass
class Group:
    """Files with the same options and checks, no two of which declare the same name."""

    options: Options
    checks: Path
    sources: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def essential_options(words: list[str]) -> Options:
    """Drops the input, the output, the optimization level and GCC's precompiled header."""
    kept: list[str] = []
    for word in words:
        if kept[-1:] in (["-o"], ["-c"]) or word.endswith("cmake_pch.hxx"):
            kept.pop()
        elif not re.fullmatch(r"-O\d|-Winvalid-pch", word):
            kept.append(word)
    return tuple(kept)


def host_commands(build: Path) -> dict[Path, Options]:
    """One command for each file: with two, clang-tidy would check it twice."""
    commands: dict[Path, Options] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        source = Path(entry["file"]).resolve()
        if Path(words[0]).name != "nvcc" and source.suffix in (".c", ".cpp", ".cu"):
            commands.setdefault(source, essential_options(words))
    return commands


def copy_without_launches(source: Path, folder: Path) -> Path:
    """Rewrites kernel<<<shape>>>(arguments) as two plain calls, keeping the line numbers."""
    copy = folder / source.relative_to(ROOT)
    copy.parent.mkdir(parents=True, exist_ok=True)
    text = LAUNCH.sub(r"launch_shape(\2), \1", source.read_text())
    copy.write_text(f"template <class... Shape> void launch_shape(Shape...);\n#line 1\n{text}")
    return copy


def plan(sources: list[Path], commands: dict[Path, Options], folder: Path) -> list[Path]:
    """Writes the folder's compile_commands.json, and returns the files to check."""
    emulated = next((words for path, words in commands.items() if path.suffix == ".cu"), None)
    checked = []
    for source in sources:
        if source in commands or source.stem.endswith("_no_cuda"):
            checked.append(source)
        elif emulated is None:
            print(f"not checked, since this build has no CUDA emulator: {source.relative_to(ROOT)}")
        elif source.suffix == ".cu":
            copy = copy_without_launches(source, folder)
            commands[copy] = emulated
            checked.append(copy)
        else:
            checked.append(source)
    entries = [
        {"directory": str(folder), "file": str(path), "arguments": [*words, "-c", str(path)]}
        for path, words in commands.items()
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return checked


def make_groups(sources: list[Path], commands: dict[Path, Options]) -> list[Group]:
    groups: list[Group] = []
    for source in sources:
        options = commands.get(source, ()) if source.suffix != ".c" else ()
        checks = next(path for up in source.parents if (path := up / ".clang-tidy").exists())
        names = set(DECLARED.findall(ATTRIBUTE.sub("", source.read_text())))
        for group in groups:
            is_alike = (group.options, group.checks) == (options, checks)
            if options and is_alike and not group.names & names:
                break
        else:
            group = Group(options, checks)
            groups.append(group)
        group.sources.append(source)
        group.names |= names
    return sorted(groups, key=lambda group: -len(group.sources))


def portable_text(source: Path) -> str:
    """The file's text, with the headers that lie beside it named by their full paths."""

    def locate(include: re.Match[str]) -> str:
        header = source.parent / include[1]
        return f'#include "{header}"' if header.exists() else include[0]

    return INCLUDE.sub(locate, source.read_text()) + "\n"


def run_tidy(*arguments: str) -> str:
    """Returns the findings, or "" when there are none."""
    result = subprocess.run([*TIDY, *arguments], capture_output=True, text=True, check=False)
    return f"{result.stdout}{result.stderr}\n" if result.returncode else ""


def run_joined(sources: list[Path], group: Group, folder: Path) -> tuple[str, set[Path]]:
    """Returns the findings, and the sources that they point into."""
    # Not by #include: Clang reports some things, such as unused constants, in the main file only.
    texts = [portable_text(source) for source in sources]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=folder) as joined:
        joined.writelines(texts)
        joined.flush()
        findings = run_tidy(f"--config-file={group.checks}", joined.name, "--", *group.options[1:])
    last_lines = list(itertools.accumulate(text.count("\n") for text in texts))
    lines = re.findall(rf"{re.escape(joined.name)}:(\d+):", findings)
    return findings, {sources[bisect.bisect_left(last_lines, int(line))] for line in lines}


def is_clean(sources: list[Path], group: Group, folder: Path) -> bool:
    if len(sources) == 1:
        findings = run_tidy("-p", str(folder), str(sources[0]))
    else:
        findings, suspects = run_joined(sources, group, folder)
        if suspects or "[clang-diagnostic-error]" in findings:
            others = [source for source in sources if source not in suspects]
            parts = [[source] for source in sorted(suspects)]
            parts += [others] if suspects else [others[::2], others[1::2]]
            verdicts = [is_clean(part, group, folder) for part in parts if part]
            if all(verdicts):
                print(f"clean, but slow to check, as these clash:\n{findings}"[:600], flush=True)
            return all(verdicts)
    print(findings, end="", flush=True)
    return not findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    folder = arguments.build.resolve() / "lint"
    folder.mkdir(exist_ok=True)
    commands = host_commands(arguments.build)
    sources = [path.resolve() for path in arguments.files if path.suffix in (".c", ".cpp", ".cu")]
    sources = plan(sources, commands, folder)
    groups = make_groups(sources, commands)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda group: is_clean(group.sources, group, folder), groups))
    print(f"clang-tidy: {len(sources)} source files; {sum(results)} of {len(groups)} groups clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
