#!/usr/bin/env python3
"""Plots basalt_bench's CSV files: rate against order, beside the peers and the GEMM ceiling."""

import argparse
import csv
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

FORMAT = "basalt-bench-1"
MOST_COLUMNS = 3

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, restval=""))
    for number, row in enumerate(rows, start=1):
        if row.get("format") != FORMAT:
            raise ValueError(f"{path}: row {number} is not in the format {FORMAT}")
    return [row for row in rows if row["status"] == "ok"]


def draw_rates(
    axes: Axes, rows: list[Row], column: str, label: str, style: str, color: str
) -> None:
    """A later row replaces an earlier one of the same order."""
    rates = {int(row["n"]): float(row[column]) / 1000 for row in rows if row[column]}
    orders = sorted(rates)
    if orders:
        text = label.replace("$", r"\$")
        axes.plot(orders, [rates[n] for n in orders], style, color=color, label=text, markersize=4)


def draw_panel(axes: Axes, rows: list[Row], variants: list[str], ceilings: list[float]) -> None:
    for index, variant in enumerate(variants):
        label = "Basalt" if variant == "default" else f"Basalt, {variant}"
        own = [row for row in rows if row["variant"] == variant]
        draw_rates(axes, own, "gflops", label, "o-", f"C{index}")
    beside_cusolver = [row for row in rows if row["peer"].startswith("cuSOLVER")]
    draw_rates(axes, beside_cusolver, "peer_gflops", "cuSOLVER", "s-", "0.25")
    draw_rates(axes, rows, "openblas_gflops", "OpenBLAS", "^-", "0.6")
    if ceilings:
        axes.axhline(statistics.median(ceilings), color="0.4", ls="--", label="sustained GEMM")

    orders = sorted({int(row["n"]) for row in rows})
    ticks = [n for n in orders if n.bit_count() == 1] or orders
    axes.set_xscale("log", base=2)
    axes.set_xticks(ticks, [str(n) for n in ticks], fontsize="small", rotation=45)
    axes.minorticks_off()
    axes.margins(y=0.1)
    axes.set_ylim(bottom=0)
    axes.set(xlabel="order", ylabel="Tflop/s")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")


def draw(rows: list[Row], title: str | None) -> Figure:
    panels: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        panels[f"{row['precision']}{row['routine']}, {row['memory']} memory"].append(row)
    variants = list(dict.fromkeys(row["variant"] for row in rows))
    across = min(len(panels), MOST_COLUMNS)
    down = -(-len(panels) // across)
    figure = Figure(figsize=(4.6 * across, 3.5 * down + 0.3), layout="constrained")
    for place, (name, own) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(down, across, place, title=name)
        gemm_rates = [row["gemm_gflops"] for row in rows if row["precision"] == own[0]["precision"]]
        draw_panel(axes, own, variants, [float(rate) / 1000 for rate in gemm_rates if rate])
    # A small problem's row names only the device that ran it.
    devices = max((row["devices"] for row in rows), key=len)
    figure.suptitle(devices if title is None else title, parse_math=False, wrap=True)
    return figure


def draw_ratios(rows: list[Row], title: str | None) -> Figure:
    """A panel for each routine, and a line for each precision, triangle and kind of memory."""
    routines = list(dict.fromkeys(row["routine"] for row in rows))
    across = min(len(routines), 5)
    down = -(-len(routines) // across)
    figure = Figure(figsize=(3 * across, 2.5 * down + 0.6), layout="constrained")
    styles = {"device": "-", "pinned": "--", "pageable": ":"}
    lines: dict[tuple[str, ...], dict[int, float]] = defaultdict(dict)
    for row in rows:
        key = (row["routine"], row["precision"], row["memory"], row.get("uplo", ""))
        lines[key][int(row["n"])] = float(row["speedup"])
    for place, routine in enumerate(routines, start=1):
        axes = figure.add_subplot(down, across, place, title=routine, xlabel="order")
        for (name, precision, memory, _), ratios in lines.items():
            if name == routine:
                color = f"C{'sdcz'.index(precision)}"
                points = zip(*sorted(ratios.items()), strict=True)
                axes.plot(*points, styles[memory], color=color, linewidth=1)
        axes.axhline(1, color="0.2")
        axes.set_xscale("log", base=2)
        axes.set_yscale("log", base=2)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
    legend = [Line2D([], [], color=f"C{k}", label=name) for k, name in enumerate("sdcz")]
    legend += [Line2D([], [], color="0.4", ls=style, label=name) for name, style in styles.items()]
    figure.legend(handles=legend, loc="lower right")
    worst = min(rows, key=lambda row: float(row["speedup"]))
    default = (
        f"The peer's time over Basalt's. The worst is {float(worst['speedup']):.2f}: "
        f"{worst['precision']}{worst['routine']} of order {worst['n']} in {worst['memory']} memory"
    )
    figure.suptitle(default if title is None else title, parse_math=False, wrap=True)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="CSV")
    parser.add_argument("-o", "--output", required=True, type=Path, help="an .svg or .png file")
    parser.add_argument("--title", help="the default names the devices")
    parser.add_argument("--ratios", action="store_true", help="draw the ratios to the peers")
    selectors = ("routine", "precision", "memory")
    for column in selectors:
        parser.add_argument(f"--{column}", help="a list of those to keep")
    arguments = parser.parse_args()
    try:
        rows = [row for path in arguments.files for row in read_rows(path)]
        rows = [
            row for row in rows if (row["speedup"] if arguments.ratios else row["batch"] == "1")
        ]
        for column in selectors:
            if wanted := getattr(arguments, column):
                rows = [row for row in rows if row[column] in wanted.split(",")]
        if not rows:
            raise ValueError("there are no timed rows to plot")
        (draw_ratios if arguments.ratios else draw)(rows, arguments.title).savefig(
            arguments.output, dpi=150
        )
    except KeyError as column:
        sys.exit(f"plot.py: the column {column} is missing")
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"plot.py: {error}")


if __name__ == "__main__":
    main()
