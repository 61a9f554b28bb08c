"""Least squares, indefinite and triangular systems, and products."""

import random
import unittest

from program import (
    BAD_INPUT,
    NO_SOLUTION,
    THROUGH_GRAPH,
    USAGE,
    ProgramTest,
    field,
    matrix_market,
    multiply,
    npy,
    parse,
    tasks,
)


def random_rows(rows, columns, unit=1j):
    dice = random.Random(rows * columns)
    return [
        [dice.uniform(-1, 1) + unit * dice.uniform(-1, 1) for _ in range(columns)]
        for _ in range(rows)
    ]


class OtherSystems(ProgramTest):
    def run_on(self, command, a, b, *flags):
        """The summary, and X."""
        self.variables = THROUGH_GRAPH
        self.put("A.mtx", matrix_market(a))
        self.put("B.npy", npy(b, "<c16"))
        out, _ = self.basalt(command, "A.mtx", "B.npy", "-o", "X.npy", *flags)
        self.assertGreater(tasks(out), 0)
        return out, parse(self.get("X.npy"))

    def solves(self, a, method, *flags):
        x = random_rows(len(a[0]), 2)
        out, found = self.run_on("solve", a, multiply(a, x), *flags)
        self.assertIn(f"by {method}", out)
        self.assertLess(field(out, "residual"), 30)
        self.assert_near(found, x, 1e-10)
        return out

    def test_tall_matrix(self):
        for unit in (0, 1j):
            self.solves(random_rows(50, 21, unit), "QR")
        out, mean = self.run_on("solve", [[1], [1], [1]], [[1], [2], [6]])
        self.assert_near(mean, [[3]])
        self.assertLess(field(out, "residual"), 30)

    def test_wide_matrix_gets_the_least_solution(self):
        self.assert_near(self.run_on("solve", [[3, 4]], [[25]])[1], [[3], [4]])

    def test_rank_deficiency_is_no_solution(self):
        self.put("A.mtx", matrix_market([[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]]))
        self.refuses("solve A.mtx -o X.mtx", NO_SOLUTION, "rank deficient: its columns")
        self.refuses("solve A.mtx --mixed", BAD_INPUT, "must be square")

    def test_indefinite_matrices(self):
        half = random_rows(30, 30)
        pairs = [list(zip(row, column)) for row, column in zip(half, zip(*half))]
        symmetric = [[x + y for x, y in row] for row in pairs]
        self.assertNotIn("inertia", self.solves(symmetric, "LDL", "--symmetric"))
        self.refuses("solve A.mtx --hermitian", BAD_INPUT, "not Hermitian, as --hermitian needs")
        self.solves([[x + y.conjugate() for x, y in row] for row in pairs], "LDL", "--hermitian")
        self.refuses("solve A.mtx --symmetric", BAD_INPUT, "not symmetric")
        self.refuses("solve A.mtx --symmetric --mixed", USAGE, "excludes")
        out = self.solves([[2, 0, 1], [0, 3, 1], [1, 1, 0]], "LDL", "--symmetric")
        self.assertIn("2 positive, 1 negative, 0 zero", out)

    def test_triangles(self):
        self.solves([[2, 0], [1, 4]], "substitution", "--triangular")
        self.solves([[2, 1], [0, 4]], "substitution", "--triangular")
        self.put("A.mtx", matrix_market([[2, 1], [1, 4]]))
        self.refuses("solve A.mtx --triangular", BAD_INPUT, "not triangular")

    def test_product(self):
        for unit in (0, 1j):
            a, b = random_rows(35, 20, unit), random_rows(20, 18)
            self.assert_near(self.run_on("multiply", a, b)[1], multiply(a, b))
        self.refuses("multiply A.mtx A.mtx -o Y.mtx", BAD_INPUT, "must have 20 rows")


if __name__ == "__main__":
    unittest.main()
