"""A .npy file that is larger than the memory allowed."""

import random
import resource
import unittest

from program import BAD_INPUT, BAD_OUTPUT, OUT_OF_MEMORY, ProgramTest, field, npy, parse, tasks

N = 400


def dominant(is_symmetric=False):
    entry = random.Random(1).random
    rows = [[entry() + N * (i == j) for j in range(N)] for i in range(N)]
    if is_symmetric:
        return [[rows[min(i, j)][max(i, j)] for j in range(N)] for i in range(N)]
    return rows


class ScratchTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "scratch").mkdir()
        self.variables = {
            "BASALT_SCRATCH": "scratch",
            "BASALT_HOST_MEMORY": "640K",
            "BASALT_NUM_GPUS": "0",
        }

    def put_system(self, a, dtype="<f8", by_columns=False):
        """Its solution is 0, 1, 2 and so on."""
        content = npy(list(zip(*a)) if by_columns else a, dtype)
        self.put("a.npy", content.replace(b"False", b"True ", by_columns))
        self.put("b.npy", npy([[sum(j * v for j, v in enumerate(row))] for row in a]))

    def solves(self, command):
        out, _ = self.basalt(*command.split(), "b.npy", "-o", "x.npy")
        self.assert_near(parse(self.get("x.npy")), [[j] for j in range(N)], 1e-9)
        self.assertGreater(tasks(out), 0)
        self.assertRegex(out, r"scratch .* written, [1-9].* read")
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])
        return out

    def test_either_order_in_the_file(self):
        for by_columns in (False, True):
            self.put_system(dominant(), by_columns=by_columns)
            self.assertLess(field(self.solves("solve a.npy"), "residual"), 30)

    def test_structures(self):
        self.put_system(dominant(is_symmetric=True))
        self.solves("solve --spd a.npy")
        self.solves("solve --symmetric a.npy")
        self.put_system(dominant())
        self.refuses("solve --spd a.npy b.npy -o y.npy", BAD_INPUT, "not symmetric")

    def test_saved_factors(self):
        self.put_system(dominant())
        self.basalt("factor", "a.npy", "-o", "factors")
        self.solves("solve --factors factors")

    def test_refusals(self):
        a = dominant()
        self.put_system(a)
        command = "solve a.npy b.npy -o x.npy"

        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

        self.refuses(command, BAD_OUTPUT, "scratch folder", preexec_fn=limit_files)
        self.put("a.npy", self.get("a.npy")[:-8])
        self.refuses(command, BAD_INPUT, "a.npy")
        a[300][200] = float("nan")
        self.put("a.npy", npy(a))
        self.refuses(command, BAD_INPUT, "a.npy")
        del self.variables["BASALT_SCRATCH"]
        self.refuses(command, OUT_OF_MEMORY, "BASALT_SCRATCH")


if __name__ == "__main__":
    unittest.main()
