#!/usr/bin/env python3
"""Prints the table of docs/cluster.md: a model of dgetrf on nodes of eight H100s, a rank each."""

import math
from dataclasses import dataclass, replace

GPUS = 8
GPU_BYTES = 64e9  # that the matrix fills
RATE = 48e12  # of a GPU's products, in flop/s
PANEL_RATE = 30e12
ROUTING_SECONDS = 0.6e-6  # that every rank spends on every task of the graph
LEAST_ROWS_FOR_TOURNAMENT = 4


def column_latency(height: float) -> float:
    """A taller panel no longer fits a GPU's registers."""
    return 4e-6 if height <= 262144 else 35e-6


@dataclass
class Cluster:
    rows: int
    columns: int
    tile: int
    network: float  # bytes a second, into each rank

    @property
    def ranks(self) -> int:
        return self.rows * self.columns

    @property
    def has_tournaments(self) -> bool:
        return self.rows >= LEAST_ROWS_FOR_TOURNAMENT

    def entries_sent(self, m: float) -> float:
        """By all ranks, to eliminate one column of height m."""
        gathered = 0 if self.has_tournaments else 2 * (self.rows - 1) / self.rows
        return m * (self.columns - 1 + 2 * (self.rows - 1) + gathered)

    def entries_sent_at_end(self, n: float) -> float:
        return n * n * (self.rows - 1) / self.rows

    def chain(self, m: float) -> float:
        """From one panel to the next, for each column."""
        nb, own, trip = self.tile, m / self.rows, 8 / self.network
        # Each tile of the panel is solved, sent and used while the others are.
        passing = max(own * trip, 2 * own * nb / RATE)
        if self.has_tournaments:
            play_off = column_latency(2 * nb) + nb * trip + 2 * nb * nb / PANEL_RATE
            panel = column_latency(own) + own * nb / PANEL_RATE + (self.rows - 1) * nb * trip
            panel += math.ceil(math.log2(self.rows)) * play_off
        else:
            panel = column_latency(m) + m * nb / PANEL_RATE + 2 * (m - own) * trip
        if self.rows == 1:  # Its tiles are too tall for that.
            return panel + m * trip + 2 * m * nb / RATE
        return panel + passing + 2 * (self.rows - 1) * nb * trip

    def efficiency(self, n: float) -> float:
        steps = 1000
        seconds = 8 * self.entries_sent_at_end(n) / self.ranks / self.network
        for step in range(steps):
            m = n * (step + 0.5) / steps
            work = 2 * m * m / (self.ranks * GPUS * RATE)
            network = 8 * self.entries_sent(m) / self.ranks / self.network
            routing = ROUTING_SECONDS * m * m / self.tile**3 if self.rows > 1 else 0
            seconds += max(work, network, self.chain(m), routing) * n / steps
        return 2 * n**3 / 3 / (self.ranks * GPUS * RATE) / seconds


def main() -> None:
    print(
        "| Nodes | Order | Best grid | Blocks | B = 25 GB/s | B = 50 GB/s | One row, B = 25 GB/s |"
    )
    print("|---|---|---|---|---|---|---|")
    for nodes in (2, 4, 8, 16, 32, 64):
        n = round(math.sqrt(nodes * GPUS * GPU_BYTES / 8), -4)
        choices = [
            Cluster(rows, nodes // rows, tile, 25e9)
            for rows in range(1, nodes + 1)
            if nodes % rows == 0
            for tile in range(1024, 4097, 256)
        ]
        efficiencies = [choice.efficiency(n) for choice in choices]
        best = choices[efficiencies.index(max(efficiencies))]
        faster = replace(best, network=50e9).efficiency(n)
        print(
            f"| {nodes} | {n:,.0f} | {best.rows} × {best.columns} | {best.tile} | "
            f"{max(efficiencies):.0%} | {faster:.0%} | {efficiencies[0]:.0%} |"
        )


if __name__ == "__main__":
    main()
