#!/usr/bin/env python3
"""Compares the default schedule with others on seeded random machines. All times are simulated."""

import argparse
import os
import random
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RIVALS = {"owner": "--placement owner", "dmdas": "--sched dmdas", "lws": "--sched lws"}


def draw(seed: int) -> tuple[str, str, str]:
    """A platform file, the simulator's flags for one call on it, and a description of both."""
    dice = random.Random(seed)
    gpus = dice.randint(1, 8)
    alike = dice.random() < 0.6
    speeds = [1 if alike else round(dice.uniform(0.3, 1), 2) for _ in range(gpus)]
    tflops = dice.choice([0.5, 1, 7, 15, 30, 50])
    pcie = dice.choice([12, 25, 54])
    keys = {
        "version": 1,
        "cores": 8 * gpus + dice.choice([0, 8, 24]),
        "core_gflops": dice.choice([20, 37, 60]),
        "core_copy_gb_s": 9,
        "host_copy_gb_s": dice.choice([40, 100]),
        "host_bus_gb_s": pcie * dice.choice([2, 4]),
        "gpu_name": '"random GPU"',
        "gpu_speeds": speeds,
        "gpu_double_tflops": tflops,
        "gpu_single_tflops": 50,
        "gpu_multiprocessors": dice.choice([80, 132]),
        "gpu_memory_gb": dice.choice([24, 48, 84]),
        "gpu_memory_gb_s": 800 if tflops < 10 else 2000,
        "pcie_gb_s": pcie,
        "pcie_both_ways_gb_s": 1.6 * pcie,
        "nvlink_gb_s": dice.choice([0, 0, 100, 370]),
    }
    # A call of a fraction of a second to a few seconds.
    order = 1024 * round((dice.uniform(0.3, 1) * tflops * sum(speeds) * 1e12) ** (1 / 3) / 1024)
    routine = dice.choice(["getrf", "getrf", "potrf", "gesv"])
    text = "".join(f"{key} = {value}\n" for key, value in keys.items())
    kind = "like" if alike else "unlike"
    description = f"d{routine} {order}, {gpus} {kind} x {tflops} Tflop/s, {keys['cores']} cores"
    return text, f"--routine {routine} -n {order}", description


def seconds(simulator: Path, platform: Path, flags: str) -> float:
    command = [str(simulator), "--platform", str(platform), *flags.split()]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r": (\S+) s,", output)[0])


def compare(simulator: Path, seed: int) -> float:
    """Prints a row, and returns the default's time over the best rival's."""
    text, flags, description = draw(seed)
    with tempfile.TemporaryDirectory() as folder:
        platform = Path(folder) / "platform.toml"
        platform.write_text(text)
        default = seconds(simulator, platform, flags)
        rivals = {
            name: seconds(simulator, platform, f"{flags} {more}") for name, more in RIVALS.items()
        }
    ratio = default / min(rivals.values())
    times = "  ".join(f"{name} {time:.3f}" for name, time in rivals.items())
    print(f"{seed:3} {ratio:.3f}  default {default:.3f}  {times}  {description}", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simulator", type=Path, help="the program basalt_simulate")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 31))
    arguments = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        ratios = list(pool.map(lambda seed: compare(arguments.simulator, seed), arguments.seeds))
    print(f"The default's simulated time is at most {max(ratios):.3f} times the best rival's.")


if __name__ == "__main__":
    main()
