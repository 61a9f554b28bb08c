"""What the shipped libraries ask of the program that loads them, and what they show it.

Usage: test_linkage.py LIBRARY...
"""

import re
import subprocess
import sys
import unittest

LIBRARIES = sys.argv[1:]
SYSTEM = r"ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s)\.so\.\d+"
NEEDED = re.compile(SYSTEM + r"|libbasalt\.so\.\d+")
CUDA = re.compile(r"lib(cudart|cublas)\.so\.\d+")
EXPORTED = re.compile(
    r"basalt_\w+|magma(blas)?_\w+|(scipy_)?[sdcz][sc]?(ge|po|or|un|tr)\w+|PyInit__native"
)


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols(library, which):
    return output_of("nm", "--dynamic", "--format=just-symbols", which, library).split()


class Linkage(unittest.TestCase):
    def expect_none(self, find, libraries=LIBRARIES):
        self.assertTrue(libraries)
        self.assertEqual({library: find(library) for library in libraries if find(library)}, {})

    # The MPI library is the program's own choice, with whatever that needs.
    def without_mpi(self):
        return [library for library in LIBRARIES if "libbasalt_mpi" not in library]

    def test_only_the_c_library_is_needed(self):
        def others(library):
            names = re.findall(r"\(NEEDED\).*\[(.*)\]", output_of("readelf", "-d", library))
            self.assertTrue(names)
            if "libbasalt_magma" in library:  # Its programs call CUDA themselves.
                names = [name for name in names if not CUDA.fullmatch(name)]
            return [name for name in names if not NEEDED.fullmatch(name)]

        self.expect_none(others, self.without_mpi())

    def test_no_dependency_brings_libstdcxx_or_hwloc(self):
        self.expect_none(
            lambda library: re.findall(r"libstdc\+\+|libhwloc", output_of("ldd", library)),
            self.without_mpi(),
        )

    def test_nothing_comes_from_the_hosts_cxx_runtime_or_hwloc(self):
        # GCC 4 had all that the unwinder is asked for.
        foreign = re.compile(r"@(GLIBCXX|CXXABI|GCC_([5-9]|\d\d))|hwloc_")
        self.expect_none(
            lambda library: list(filter(foreign.search, symbols(library, "--undefined-only")))
        )

    def test_only_the_interface_is_exported(self):
        def others(library):
            names = symbols(library, "--defined-only")
            self.assertTrue(names)
            return [name for name in names if not EXPORTED.fullmatch(name)]

        self.expect_none(others)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
