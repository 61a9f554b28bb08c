"""basalt factor, and solve --factors."""

import unittest

from program import (
    BAD_INPUT,
    BAD_OUTPUT,
    NO_SOLUTION,
    THROUGH_GRAPH,
    USAGE,
    ProgramTest,
    matrix_market,
    multiply,
    parse,
    tasks,
)

A = [[4, 1, 0], [1, 5, 2], [0, 2, 6]]
X = [[1 + 2j, 0j], [-1, 2], [3j, 4]]


class SavedFactors(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("A", matrix_market(A))
        self.put("B", matrix_market(multiply(A, X)))

    def test_each_structure(self) -> None:
        self.variables = THROUGH_GRAPH
        for flags in ([], ["--spd"], ["--symmetric"]):
            self.assertGreater(tasks(self.basalt("factor", "A", "-o", "A.factors", *flags)[0]), 0)
            self.assertGreater(
                tasks(self.basalt("solve", "--factors", "A.factors", "B", "-o", "X")[0]), 0
            )
            self.assert_near(parse(self.get("X")), X)

    def test_a_nearly_singular_matrix_is_remembered(self) -> None:
        self.put("A", matrix_market([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]))
        for command in ("factor A -o F", "solve --factors F B -o X"):
            self.assertIn("singular to working precision", self.basalt(*command.split())[1])

    def test_refusals(self) -> None:
        self.basalt("factor", "A", "-o", "F")
        self.put("cut", self.get("F")[:-1])
        self.put("zero", matrix_market([[0]]))
        for command, code, cause in [
            ("factor A -o A", BAD_OUTPUT, "same file"),
            ("factor A -o -", USAGE, "standard output"),
            ("factor B -o G", BAD_INPUT, "must be square"),
            ("factor zero -o G", NO_SOLUTION, "singular"),
            ("solve --factors F", USAGE, "B"),
            ("solve --factors F B -o F", BAD_OUTPUT, "same file"),
            ("solve --factors F zero -o X", BAD_INPUT, "must have 3 rows"),
            ("solve --factors A B -o X", BAD_INPUT, "not a file of Basalt's factors"),
            ("solve --factors cut B -o X", BAD_INPUT, "cannot read cut: the file is cut short"),
        ]:
            self.refuses(command, code, cause)


if __name__ == "__main__":
    unittest.main()
