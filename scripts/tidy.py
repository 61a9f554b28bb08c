"""Runs clang-tidy on source files, and through them on their headers. scripts/lint calls this.

clang-tidy cannot read nvcc's commands, so .cu files are checked as C++, as the emulator compiles
them. A file that this build leaves out, such as x_no_cuda.cpp, borrows a neighbour's command.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAUNCH = re.compile(r"([\w:]+(?:<[^<>]*>)?\s*)<<<(.*?)>>>", re.DOTALL)
# Templates that a file never instantiates, as most of the standard library's, are then not parsed.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-fdelayed-template-parsing"]

Command = dict[str, str]


def host_commands(build: Path) -> dict[Path, Command]:
    """One command for each file: with two, clang-tidy would check it twice."""
    commands: dict[Path, Command] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if Path(shlex.split(entry["command"])[0]).name != "nvcc":
            commands.setdefault(Path(entry["file"]).resolve(), entry)
    return commands


def copy_without_launches(source: Path, folder: Path) -> Path:
    """Rewrites kernel<<<shape>>>(arguments) as two plain calls, keeping the line numbers."""
    copy = folder / source.relative_to(ROOT)
    copy.parent.mkdir(parents=True, exist_ok=True)
    text = LAUNCH.sub(r"launch_shape(\2), \1", source.read_text())
    copy.write_text(f"template <class... Shape> void launch_shape(Shape...);\n#line 1\n{text}")
    return copy


def plan(sources: list[Path], build: Path) -> list[Path]:
    """Writes build/lint/compile_commands.json, and returns the files to check."""
    commands = host_commands(build)
    emulated = next((entry for path, entry in commands.items() if path.suffix == ".cu"), None)
    checked = []
    for source in sources:
        if source in commands or source.stem.endswith("_no_cuda"):
            checked.append(source)
        elif emulated is None:
            print(f"not checked, since this build has no CUDA emulator: {source.relative_to(ROOT)}")
        elif source.suffix == ".cu":
            copy = copy_without_launches(source, build / "lint")
            words = shlex.split(emulated["command"])
            words[words.index(emulated["file"])] = str(copy)
            commands[copy] = {**emulated, "file": str(copy), "command": shlex.join(words)}
            checked.append(copy)
        else:
            checked.append(source)
    (build / "lint").mkdir(exist_ok=True)
    (build / "lint/compile_commands.json").write_text(json.dumps(list(commands.values())))
    return checked


def passes(source: Path, build: Path) -> bool:
    command = [*TIDY, "-p", str(build / "lint"), str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"{source}:\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    sources = [path.resolve() for path in arguments.files if path.suffix in (".c", ".cpp", ".cu")]
    sources.sort(key=lambda path: -path.stat().st_size)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda source: passes(source, build), plan(sources, build)))
    print(f"clang-tidy: {results.count(True)} of {len(results)} source files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
