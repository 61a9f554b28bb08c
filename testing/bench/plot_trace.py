#!/usr/bin/env python3
"""Draws a timeline that BASALT_TRACE wrote: a row for each core and GPU stream."""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Patch

VERSION = 1
COPY_COLORS = {"pack": "0.7", "load": "0.7", "unpack": "0.35", "store": "0.35"}

Event = dict[str, Any]


def read_rows(path: Path) -> dict[str, list[Event]]:
    """The tasks' events under each row's name, with the GPUs first."""
    trace = json.loads(path.read_bytes())
    if trace.get("otherData", {}).get("basalt_trace_version") != VERSION:
        raise ValueError(f"it is not a trace of Basalt's version {VERSION}")
    names = {}
    rows = defaultdict(list)
    for event in trace["traceEvents"]:
        key = (event["pid"], event.get("tid"))
        if event["ph"] == "M":
            names[key] = event["args"]["name"]
        else:
            rows[key].append(event)
    order = sorted(rows, key=lambda key: (names[key[0], None] == "Cores", key))
    return {f"{names[key[0], None]}: {names[key]}": rows[key] for key in order}


def draw(rows: dict[str, list[Event]], window: list[float] | None, title: str) -> Figure:
    kinds = sorted({event["name"] for events in rows.values() for event in events})
    numerical = [kind for kind in kinds if kind not in COPY_COLORS]
    colors = {kind: f"C{index}" for index, kind in enumerate(numerical)}
    colors |= {kind: color for kind, color in COPY_COLORS.items() if kind in kinds}

    figure = Figure(figsize=(11, 1.4 + 0.22 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for row, events in enumerate(rows.values()):
        axes.broken_barh(
            [(event["ts"] / 1000, event["dur"] / 1000) for event in events],
            (row - 0.4, 0.8),
            facecolors=[colors[event["name"]] for event in events],
            linewidth=0,
        )
    axes.set_yticks(range(len(rows)), list(rows), fontsize=8)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.margins(x=0.005)
    if window:
        axes.set_xlim(*window)
    axes.set_xlabel("milliseconds")
    axes.set_title(title, parse_math=False)
    patches = [Patch(color=color, label=kind) for kind, color in colors.items()]
    axes.legend(handles=patches, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=8)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a .png or .svg file")
    parser.add_argument("--window", type=float, nargs=2, metavar=("FROM", "TO"), help="in ms")
    parser.add_argument("--title", default="")
    arguments = parser.parse_args()
    try:
        rows = read_rows(arguments.trace)
    except (OSError, ValueError, AttributeError, KeyError) as error:
        sys.exit(f"{parser.prog}: cannot read {arguments.trace}: {error}")
    try:
        draw(rows, arguments.window, arguments.title).savefig(arguments.output, dpi=110)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: cannot write {arguments.output}: {error}")


if __name__ == "__main__":
    main()
