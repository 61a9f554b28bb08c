"""Tests of basalt_simulate, and through it of the planner. All times are simulated ones."""

import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

PLATFORMS = Path(__file__).resolve().parent / "platforms"


@dataclass
class Outcome:
    seconds: float
    tflops: float
    cores: float  # percent of the flops
    gpus: list[float]


def run(platform: Path, arguments: str) -> subprocess.CompletedProcess[str]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("BASALT_", "STARPU_"))
    }
    command = [os.environ["SIMULATOR"], "--platform", str(platform), *arguments.split()]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def simulate(platform: str, arguments: str) -> Outcome:
    result = run(PLATFORMS / f"{platform}.toml", arguments)
    summary = re.match(r"simulated .*: (\S+) s, (\S+) Tflop/s", result.stdout)
    if result.returncode != 0 or summary is None:
        raise AssertionError(result.stdout + result.stderr)
    cores, *gpus = map(float, re.findall(r"(\S+)% of the flops", result.stdout))
    return Outcome(float(summary[1]), float(summary[2]), cores, gpus)


class Model(unittest.TestCase):
    def test_one_gpu_is_near_the_measured_h100(self) -> None:
        for arguments, measured in [
            ("-n 16384 --memory device", 0.089),
            ("-n 32768 --memory device --products native", 0.524),
            ("-n 32768 --memory device", 0.455),
            ("-n 32768 --memory device --routine geinv", 1.30),
        ]:
            with self.subTest(arguments):
                seconds = simulate("h100", arguments).seconds
                self.assertAlmostEqual(seconds, measured, delta=0.15 * measured)

    def test_streams_share_their_gpu(self) -> None:
        self.assertLess(simulate("workstation", "-n 16384 --memory device").tflops, 1)

    def test_host_copies_take_time(self) -> None:
        one_core_copying_both_ways = 2 * 8 * 8192**2 / 9e9
        outcome = simulate("h100", "-n 8192 --memory pageable --ncpu 1")
        self.assertGreater(outcome.seconds, one_core_copying_both_ways)


class Planner(unittest.TestCase):
    def test_four_gpus_share_the_work_and_are_faster(self) -> None:
        one = simulate("h100x8-nvlink", "-n 49152 --ncpu 1 --ngpu 1")
        four = simulate("h100x8-nvlink", "-n 49152 --ncpu 1 --ngpu 4")
        self.assertGreater(four.tflops, 2.5 * one.tflops)
        self.assertGreater(min(four.gpus), 20)

    def test_the_other_routines_share_their_work_too(self) -> None:
        for routine in ("geqrf", "gels", "sysv", "gemm", "trsm --nrhs 8192"):
            with self.subTest(routine):
                outcome = simulate(
                    "h100x8-nvlink", f"-n 24576 --ncpu 1 --ngpu 2 --routine {routine}"
                )
                self.assertGreater(min(outcome.gpus), 35)

    def test_a_gpu_that_the_bus_cannot_feed_is_left_out(self) -> None:
        platform = (PLATFORMS / "h100x8-pcie.toml").read_text()
        with tempfile.TemporaryDirectory() as folder:
            slow = Path(folder, "slow")
            slow.with_suffix(".toml").write_text(
                platform.replace("bus_gb_s = 250", "bus_gb_s = 60")
            )
            default = simulate(str(slow), "-n 16384 --ncpu 1")
            eight = simulate(str(slow), "-n 16384 --ncpu 1 --ngpu 8")
        self.assertLess(len(default.gpus), 8)
        self.assertGreater(default.tflops, 1.2 * eight.tflops)

    def test_cores_help_weak_gpus(self) -> None:
        alone = simulate("workstation", "-n 16384 --placement owner")
        together = simulate("workstation", "-n 16384")
        self.assertGreater(together.cores, 10)
        self.assertGreater(together.tflops, 1.1 * alone.tflops)

    def test_cores_stay_out_of_a_problem_that_they_would_slow(self) -> None:
        self.assertEqual(simulate("workstation", "-n 4096").cores, 0)

    def test_work_moves_off_a_gpu_that_slows_down(self) -> None:
        arguments = "-n 49152 --ncpu 1 --ngpu 8 --nb 24576x1024 --throttle 0.05 0.25"
        fixed = simulate("h100x8-nvlink", arguments + " --placement owner")
        moved = simulate("h100x8-nvlink", arguments)
        self.assertLess(moved.gpus[-1], 0.75 * fixed.gpus[-1])
        self.assertGreater(moved.tflops, 1.2 * fixed.tflops)

    def test_panels_go_round_a_ring(self) -> None:
        arguments = "-n 49152 --ncpu 1 --nb 6144x1024 --placement owner"
        from_the_owner = simulate("h100x8-pcie", arguments + " --sched dmdas")
        self.assertGreater(simulate("h100x8-pcie", arguments).tflops, 1.3 * from_the_owner.tflops)

    def test_int8_products_serve_a_card_with_little_fp64(self) -> None:
        arguments = "-n 16384 --memory device --routine gesv"
        native = simulate("graphics-card", arguments + " --products native")
        self.assertGreater(simulate("graphics-card", arguments).tflops, 5 * native.tflops)

    def test_int8_products_are_left_out_where_they_would_be_slower(self) -> None:
        for arguments in ("-n 8192 --precision s", "-n 600"):
            with self.subTest(arguments):
                result = run(PLATFORMS / "graphics-card.toml", arguments + " --memory device")
                self.assertEqual(result.returncode, 0)
                self.assertNotIn("INT8", result.stdout)


class Refusals(unittest.TestCase):
    def test_a_bad_platform_names_its_fault(self) -> None:
        good = (PLATFORMS / "workstation.toml").read_text()
        for text, cause in [
            (good.replace("version = 1", "version = 3"), "version"),
            (good.replace("version = 1", "version = 2"), "gpu_int8_tops"),
            (good.replace("core_gflops = 37\n", ""), "core_gflops"),
            (good + "fans = 3\n", "fans"),
        ]:
            with self.subTest(cause), tempfile.NamedTemporaryFile("w") as file:
                file.write(text)
                file.flush()
                result = run(Path(file.name), "-n 4096")
                self.assertEqual(result.returncode, 1)
                self.assertIn(cause, result.stderr)

    def test_a_bad_request_names_its_fault(self) -> None:
        for arguments, cause in [
            ("-n 4096 --ngpu 2", "num_gpus"),
            ("-n 200000 --memory device", "does not fit GPU 0"),
        ]:
            with self.subTest(arguments):
                result = run(PLATFORMS / "h100.toml", arguments)
                self.assertEqual(result.returncode, 1)
                self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
