"""Inputs that the program must refuse, with the cause and the right exit code."""

import gzip
import math
import unittest

from program import (
    BAD_INPUT,
    NO_SOLUTION,
    OUT_OF_MEMORY,
    USAGE,
    ProgramTest,
    Rows,
    matrix_market,
    npy,
)


class Refusals(ProgramTest):
    def both_refuse(self, flags: str, code: int, cause: str) -> None:
        """Neither command touches an earlier result."""
        self.put("X.mtx", b"earlier")
        for command in ("solve", "invert"):
            self.refuses(f"{command} A -o X.mtx {flags}", code, cause)
            self.assertEqual(self.get("X.mtx"), b"earlier")

    def test_usage(self) -> None:
        for command, cause in [
            ("", "Usage"),
            ("slove A", "slove"),
            ("solve", "A is required"),
            ("solve A B", "--output"),
            ("invert A", "--output is required"),
            ("solve A --precision half", "half"),
        ]:
            self.refuses(command, USAGE, cause)

    def test_an_output_name_that_promises_another_format(self) -> None:
        self.put("A", matrix_market([[2]]))
        self.refuses("invert A -o X.TSV", USAGE, "X.TSV names a format that is not written")
        for name in ("X.mtx.gz", "X.xlsx", "X.json", "X.parquet", "X.pt", "X.anything"):
            self.refuses(f"solve A -o {name}", USAGE, "--format")
        self.basalt("invert", "A", "-o", "X.mat", "--format", "mtx")
        self.assertEqual(sorted(self.names()), ["A", "X.mat"])

    def test_bad_variable(self) -> None:
        self.put("A", matrix_market([[1]]))
        self.variables = {"BASALT_TILE": "wide"}
        self.both_refuse("", USAGE, "BASALT_TILE")
        self.refuses("info", USAGE, "BASALT_TILE")

    def test_unreadable_files(self) -> None:
        self.both_refuse("", BAD_INPUT, "cannot read A: No such file")
        self.refuses("solve .", BAD_INPUT, "Is a directory")

    def test_malformed_files(self) -> None:
        for content, cause in [
            (matrix_market([[1, 2], [3, 4]])[:-2], "A: line 5: the file ends"),
            (
                matrix_market([[1, math.nan], [3, 4]]),
                "A: line 5: 'nan' is not a finite",
            ),
            (npy([[1, math.inf], [3, 4]]), "row 1, column 2"),
            (gzip.compress(matrix_market([[1]]))[:-3], "A: the gzip data is cut short"),
        ]:
            self.put("A", content)
            self.both_refuse("", BAD_INPUT, cause)

    def test_only_a_square_matrix_has_an_inverse(self) -> None:
        self.put("A", matrix_market([[1, 2]]))
        self.refuses("invert A -o X.mtx", BAD_INPUT, "A is 1 x 2; it must be square")

    def test_b_of_another_height(self) -> None:
        self.put("A", matrix_market([[1, 2], [3, 4]]))
        self.put("B", matrix_market([[1, 2]]))
        self.refuses("solve A B -o X", BAD_INPUT, "B is 1 x 2; it must have 2 rows")

    def test_singular(self) -> None:
        self.put("A", matrix_market([[1, 2, 0], [2, 4, 0], [0, 0, 1]]))
        self.both_refuse("", NO_SOLUTION, "A is singular: pivot 2 of 3")

    def test_indefinite(self) -> None:
        self.put("A", matrix_market([[1, 2], [2, 1]]))
        self.both_refuse("--spd", NO_SOLUTION, "not positive definite: pivot 2 of 2")

    def test_spd_needs_symmetry(self) -> None:
        cases: list[tuple[Rows, str]] = [
            ([[4, 1], [2, 4]], "entry (2, 1) is 2, but entry (1, 2) is 1"),
            ([[4, 1j], [1j, 4]], "not Hermitian, as --spd needs: entry (2, 1) is 0+1i"),
            ([[4, 0], [0, 4 + 1j]], "entry (2, 2) is 4+1i, which is not real"),
        ]
        for rows, cause in cases:
            self.put("A", matrix_market(rows))
            self.both_refuse("--spd", BAD_INPUT, cause)

    def test_overflow(self) -> None:
        self.put("A", matrix_market([[1e-310]]))
        self.put("B", matrix_market([[1]]))
        self.refuses("solve A B -o X", NO_SOLUTION, "overflows in double")
        self.refuses("invert A -o X", NO_SOLUTION, "overflows in double")
        self.put("A", matrix_market([[1e308, 1e308], [0, 1]]))
        self.refuses("solve A", NO_SOLUTION, "A times ones overflows")

    def test_too_large_for_memory(self) -> None:
        banner = b"%%MatrixMarket matrix coordinate real general\n"
        self.put("A", banner + b"16777216 16777216 0\n")
        self.refuses("invert A -o X", OUT_OF_MEMORY, "needs 2.0 PiB")
        self.refuses("solve A", OUT_OF_MEMORY, "needs 4.0 PiB")
        self.refuses("solve A --no-residual", OUT_OF_MEMORY, "needs 2.0 PiB")
        # The stream's missing end is never reached.
        self.put("A", gzip.compress(self.get("A") + b"1 1 1\n" * 10**6)[:-100])
        self.refuses("invert A -o X", OUT_OF_MEMORY, "needs 2.0 PiB")


if __name__ == "__main__":
    unittest.main()
