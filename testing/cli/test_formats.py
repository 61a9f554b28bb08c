"""CSV, .npz and .mat files, as other programs write and read them."""

import gzip
import io
import struct
import sys
import unittest
import zipfile
import zlib

from program import BAD_INPUT, BAD_OUTPUT, ProgramTest, diagonal, matrix_market, npy, parse

try:
    import numpy as np
    import scipy.io
    import scipy.sparse
except ImportError:
    print("skipped: needs NumPy and SciPy")
    sys.exit(77)

A = [[1.5, -2, 0.125], [4, 1250.75, 6], [-7, 8, 1e-3]]
CLEAN = "1.5,-2,0.125\n4,1250.75,6\n-7,8,1E-3\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def labelled(heading, label):
    return heading + "".join(
        f"{label.format(i)},{row}\n" for i, row in enumerate(CLEAN.splitlines())
    )


class Formats(ProgramTest):
    def read(self, name, rows=3):
        self.put("I", diagonal(rows, 1))
        self.basalt("multiply", "I", name, "-o", "X.mtx")
        return parse(self.get("X.mtx"))

    def refuses_file(self, name, content, cause):
        self.put(name, content)
        self.refuses(f"invert {name} -o X.mtx", BAD_INPUT, cause)


class Csv(Formats):
    def test_as_people_save_it(self):
        for text in [
            CLEAN,
            "\ufeff" + CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r").replace(",", "\t"),
            "# x 1 2\n" + CLEAN.replace(",", "   "),
            "Loads, by day\n\na;b;c\n" + EUROPEAN.replace("\n", ";;\n;;;\n"),
            "sep=;\n" + EUROPEAN,
            "".join('"' + row.replace(";", '","') + '"\n' for row in EUROPEAN.splitlines()),
            labelled(",0,1,2\n", "{}"),
            labelled('"","V1","V2","V3"\n', '"{}"'),
            labelled('"V1","V2","V3"\n', '"{}"'),
            labelled("name,a,b,c\n", "row {}"),
            labelled(",Title,,\n,a,b,c\n", ""),
        ]:
            with self.subTest(text):
                self.put("A.CSV", text.encode())
                self.assertEqual(self.read("A.CSV"), A)
        self.put("A.csv.gz", gzip.compress(CLEAN.encode()))
        self.assertEqual(self.read("A.csv.gz"), A)

    def test_one_column(self):
        for text in ["b\n1.5\n2\n3.25", "sep=;\n1,5\n2\n3,25"]:
            self.put("b.csv", text.encode())
            self.assertEqual(self.read("b.csv"), [[1.5], [2], [3.25]])

    def test_what_could_be_misread_is_refused(self):
        for text, cause in [
            ("1,2\n3\n", "line 2: the row has 1 entries"),
            ("1,,2\n3,4,5\n", "line 1: cell 2 is empty"),
            ("1,x\n3,4\n", "line 1: 'x' is not a number"),
            ("l.5,2\n3,4\n", "line 2: cell 1 is a number, but in the first row it is 'l.5'"),
            ("a,b\n,2\n3,4\n", "in the first row it is empty"),
            ("#N/A,#N/A\n3,4\n", "'#N/A' is not a number"),
            ("1,nan\n3,4\n", "not a finite number"),
            ("1,2\n3,4\nTotal,6\n", "line 3: 'Total' is not a number"),
            ("1,5\n2,25\n3,5\n", "one with decimal commas"),
            ("0,1\n0.5,2\n3,4\n", "pandas's header"),
            ("1.234;2\n3;4\n", "'1.234' may hold a thousands separator"),
            ('"1,234",2\n3,4\n', "'1,234' may hold a thousands separator"),
            ("1.234,5;2\n3;4\n", "both points and commas"),
            ("a,b\n", "holds no numbers"),
        ]:
            with self.subTest(text):
                self.refuses_file("A.csv", text.encode(), cause)
        self.refuses_file("A.csv", CLEAN.encode("utf-16"), "UTF-16")


class Outputs(Formats):
    def test_others_read_what_is_written(self):
        readers = {
            "csv": lambda file, dtype: np.loadtxt(file, dtype, delimiter=","),
            "npz": lambda file, _: np.load(file)["X"],
            "mat": lambda file, _: scipy.io.loadmat(file)["X"],
        }
        for code in ("<f4", "<f8", "<c8", "<c16"):
            b = (np.array(A) * (1 - 1e-9j if "c" in code else 1)).astype(code)
            self.put("B", npy(b.tolist(), code))
            self.put("A", npy(np.eye(3).tolist(), code))
            for extension, read in readers.items():
                with self.subTest(code + extension):
                    self.basalt("multiply", "A", "B", "-o", f"Y.{extension}")
                    found = read(io.BytesIO(self.get(f"Y.{extension}")), code)
                    self.assertEqual((found.dtype, found.tolist()), (b.dtype, b.tolist()))
            self.assert_near(self.read("Y.csv"), b.tolist(), 1e-7)

    def test_two_whole_numbers_are_read_back(self):
        self.put("B", matrix_market([[1, 2], [3, 4], [5, 6]]))
        self.put("I", diagonal(3, 1))
        self.basalt("solve", "I", "B", "-o", "Y", "--format", "CSV")
        self.assertEqual(self.get("Y"), b"1.0,2.0\n3.0,4.0\n5.0,6.0\n")

    def test_a_mat_file_has_a_limit(self):
        self.put("A", diagonal(16384))
        self.refuses("invert A -o X.mat", BAD_OUTPUT, "only below 2 GiB")


class Containers(Formats):
    def setUp(self):
        super().setUp()
        np.savez(self.folder / "probe.npz", [[1.0]])
        process = self.start("solve", "probe.npz")
        if "needs a build" in process.communicate()[1]:
            self.skipTest("this build has no libzip and matio")

    def each(self, **arrays):
        np.savez(self.folder / "plain.npz", **arrays)
        np.savez_compressed(self.folder / "packed.npz", **arrays)
        scipy.io.savemat(self.folder / "plain.mat", arrays)
        scipy.io.savemat(self.folder / "packed.mat", arrays, do_compression=True)
        scipy.io.savemat(self.folder / "old.mat", arrays, format="4")
        return ["plain.npz", "packed.npz", "plain.mat", "packed.mat", "old.mat"]

    def test_the_only_array(self):
        for a in (
            np.array(A),
            np.array(A) * (1 + 2j),
            np.array(A, np.float32),
            np.array(A, np.int16),
        ):
            for name in self.each(K=a):
                with self.subTest(f"{name} {a.dtype}"):
                    self.assertEqual(self.read(name), a.tolist())

    def test_one_of_several(self):
        for name in self.each(A=A, b=[[1.0], [2], [3]]):
            self.assertEqual(self.read(name + ":b"), [[1], [2], [3]])
            for wrong in (name, name + ":c"):
                self.refuses(f"solve {wrong}", BAD_INPUT, "holds the arrays 'A', 'b', so name one")
            before = self.get(name)
            self.refuses(f"solve {name}:A {name}:b -o {name}", BAD_OUTPUT, "same file")
            self.assertEqual(self.get(name), before)

    def test_a_sparse_matrix_beside_text(self):
        a = np.triu(A) * 1j
        scipy.io.savemat(self.folder / "A.mat", {"note": "text", "A": scipy.sparse.csc_matrix(a)})
        self.assertEqual(self.read("A.mat"), a.tolist())

    def test_damage(self):
        for name in self.each(A=np.random.default_rng(1).normal(size=(200, 200))):
            whole = self.get(name)
            with self.subTest(name):
                self.refuses_file(name, whole[:-999], "cut short")
                if name not in ("plain.mat", "old.mat"):  # These have no checksum.
                    self.refuses_file(name, whole[:200000] + b"1234" + whole[200004:], name)

    def test_a_huge_claim_is_refused_from_the_header(self):
        order = 10**6
        with zipfile.ZipFile(self.folder / "A.npz", "w", zipfile.ZIP_DEFLATED) as archive:
            header = repr({"descr": "<f8", "fortran_order": True, "shape": (order, order)}).encode()
            archive.writestr("A.npy", b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header)
        self.each(A=A)
        start = self.get("plain.mat")
        packed = zlib.compress(
            start[128:].replace(struct.pack("2i", 3, 3), struct.pack("2i", order, order))
        )
        self.put("A.mat", start[:128] + struct.pack("2i", 15, len(packed)) + packed)
        for name in ("A.npz", "A.mat"):
            self.refuses(f"invert {name} -o X.npy", 5, "1000000 x 1000000")


if __name__ == "__main__":
    unittest.main()
