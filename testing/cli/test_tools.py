"""basalt check and basalt tune, and the errors for bad variables."""

import os
import re
import subprocess
import sys
import unittest

from program import OUT_OF_MEMORY, USAGE, ProgramTest, diagonal, emulated_gpus

FAULT = 1


def spoiled(how: str) -> dict[str, str]:
    """Makes the result of every dgetrf wrong."""
    return {"LD_PRELOAD": os.environ["BASALT_SPOIL_LIBRARY"], "SPOIL": how, "SPOIL_BY": "1e-3"}


def rows(out: str, status: str) -> list[str]:
    return re.findall(rf"^(\S.*?) +{status} ", out, re.MULTILINE)


class Check(ProgramTest):
    def test_cores(self) -> None:
        self.variables = {"BASALT_NUM_GPUS": "0"}
        out, _ = self.basalt("check")
        names = [f"CPU {letter}{routine}" for letter in "sdcz" for routine in ("gemm", "getrf")]
        self.assertEqual(rows(out, r"ok +\d+\.\d Gflop/s"), names)
        self.assertRegex(out, r"\nStarPU +1\.4\.\d+\nhwloc .*\nOpenBLAS .*\nOpenCL .*\nCUDA +\S")

    def test_a_misspelt_variable_is_named_and_is_no_fault(self) -> None:
        self.variables = {"BASALT_NUM_GPUS": "0", "BASALT_TILES": "64"}
        self.put("a.mtx", diagonal(3))
        for command in ("check", "info", "solve a.mtx", "invert a.mtx -o x.mtx"):
            _, err = self.basalt(*command.split())
            self.assertEqual(err.count("BASALT_TILES (nearest known name: BASALT_TILE)"), 1)

    def test_a_wrong_answer_fails(self) -> None:
        self.variables = {"BASALT_NUM_GPUS": "0", **spoiled("a:5")}
        out, _ = self.basalt("check", code=FAULT)
        self.assertEqual(rows(out, "failed  the residual is"), ["CPU dgetrf"])
        self.assertIn("1 of 8 tests failed", out)

    def test_emulated_gpus_and_links(self) -> None:
        # Through the library, since the command's LUs take long on the emulator.
        script = """if True:
            import ctypes as c
            basalt, rate, direct = c.CDLL("libbasalt.so.0"), c.c_double(), c.c_int64()
            for ends in (-1, 0), (1, 0), (1, 1), (2, 0):
                places = map(c.c_int64, ends)
                print(basalt.basalt_check_link(*places, c.byref(rate), c.byref(direct)), end=" ")
            for letter in b"zq":
                print(basalt.basalt_check_gemm(c.c_int64(1), letter, c.byref(rate)), end=" ")
            print(direct.value, rate.value > 0)"""
        variables = {**os.environ, **emulated_gpus(2)}
        out = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
        self.assertEqual(out, "0 0 -2 -1 0 -2 1 True\n")


class Tune(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.variables = {"BASALT_SMALL": "0", "BASALT_NUM_GPUS": "0"}

    def test_prints_only_lines_to_export(self) -> None:
        out, err = self.basalt("tune", "-n", "100", "--seconds", "100")
        self.assertRegex(
            out,
            r"\Aexport BASALT_TILE=\d+x\d+\nexport BASALT_SCHED=\S+\nexport BASALT_PLACEMENT=\w+\n\Z",
        )
        best = dict(re.findall(r"export (\w+)=(\S+)", out))
        leaders = re.findall(r"^(\S+) +(\S+) +(\S+) .* Gflop/s  \(", err, re.MULTILINE)
        self.assertEqual(leaders[-1], tuple(best.values()))
        for tried in (" owner ", " dynamic ", " lws ", "x32 "):
            self.assertIn(tried, err)
        self.assertNotIn("failed", err)

    def test_every_routine(self) -> None:
        precisions = ["Single", "double", "c", "z", "z"]
        for routine, precision in zip(["gesv", "geinv", "potrf", "posv", "poinv"], precisions):
            choice = ["--routine", routine, "--precision", precision]
            out, err = self.basalt("tune", "-n", "40", "--seconds", "1", *choice)
            self.assertIn("export BASALT_TILE=", out)
            self.assertIn(f"Tuning {precision[0].lower()}{routine} ", err)
            self.assertNotIn("failed", err)

    def test_wrong_answers_are_never_the_best(self) -> None:
        self.variables |= spoiled("a:5")
        out, err = self.basalt("tune", "-n", "100", code=FAULT)
        self.assertFalse(out)
        self.assertGreater(err.count("failed: the residual is"), 5)

    def test_runs_after_a_gpu_has_died_do_not_count(self) -> None:
        self.variables = {**emulated_gpus(1), "BASALT_SMALL": "0", "BASALT_PLACEMENT": "owner"}
        self.variables["BASALT_EMULATED_FAIL_LAUNCH"] = "1"
        out, err = self.basalt("tune", "-n", "40", code=FAULT)
        self.assertFalse(out)
        self.assertIn("failed: GPU 0 cannot be used", err)

    def test_refusals(self) -> None:
        self.refuses("tune --routine geqrf", USAGE, "getrf,gesv")
        self.refuses("tune --memory pinned", USAGE, "needs a GPU")
        self.refuses("tune -n 9000000", OUT_OF_MEMORY, "TiB")
        self.variables["BASALT_SMALL"] = "50"
        self.refuses("tune -n 50", USAGE, "nothing to tune")


class Variables(ProgramTest):
    def test_info_lists_only_what_a_variable_sets(self) -> None:
        out, _ = self.basalt("info")
        names = {line.split()[0] for line in out.partition("<NAME>):\n")[2].splitlines()}
        self.assertIn("tile", names)
        for name in names - {"trace", "dag", "scratch"}:  # Any word names a file.
            self.variables = {f"BASALT_{name.upper()}": "bad"}
            self.refuses("info", USAGE, name.upper())

    def test_a_bad_value_names_the_valid_ones(self) -> None:
        for name, valid in {
            "BASALT_NUM_GPUS": "from 0 to 8",
            "BASALT_NUM_CPUS": "from 0 to 232",
            "BASALT_GPUS": "from 0 to 7",
            "BASALT_SCHED": "basalt, dm, dmda, dmdap, dmdar, dmdas, dmdasd, eager, lws",
            "BASALT_PLACEMENT": "dynamic, owner",
            "BASALT_TILE": "NB or MBxNB",
            "BASALT_LOOKAHEAD": "a whole number from 0",
            "BASALT_GPU_MEMORY": "K, M, G or T",
            "BASALT_SMALL": "a whole number from 0",
            "BASALT_VERBOSE": "from 0 to 1",
            "BASALT_STATS": "from 0 to 1",
            "STARPU_SCHED": "prio, random, ws",
            "STARPU_NCPU": "from 0 to 232",
            "STARPU_NCUDA": "from 0 to 8",
            "STARPU_SCHED_BETA": "a number from 0",
        }.items():
            self.variables = {name: "bad"}
            _, err = self.basalt("info", code=USAGE)
            self.assertRegex(err, f"{name} is 'bad'; it must be .*{valid}")


if __name__ == "__main__":
    unittest.main()
