"""Factors in files. Under the emulator, they also move between GPUs and the host."""

import pickle
import resource
import struct
from pathlib import Path

import numpy as np
import pytest
import scipy.linalg

import basalt

N = 45
KINDS = {
    "lu": lambda a: (a, basalt.LU(a)),
    "upper": lambda a: (p := like(a, a @ a.conj().T + N * np.eye(N)), basalt.Cholesky(p)),
    "lower": lambda a: (p := like(a, a @ a.conj().T + N * np.eye(N)), basalt.Cholesky(p, True)),
    "hermitian": lambda a: (h := like(a, a + a.conj().T), basalt.LDL(h)),
    "symmetric": lambda a: (s := like(a, a + a.T), basalt.LDL(s, True, hermitian=False)),
}


def like(a, values):
    return np.array(values, a.dtype, order="F" if a.flags.f_contiguous else "C")


def random(dtype, order="F"):
    parts = np.random.default_rng(7).normal(size=(2, N, N))
    return np.array(
        parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0], dtype, order=order
    )


def growing(n):
    a = np.eye(n) - np.tri(n, k=-1)
    a[:, -1] = 1
    return np.asfortranarray(a)


def assert_solves(factors, a):
    for trans, matrix in enumerate([a, a.T, a.conj().T]):
        b = matrix @ np.arange(len(a), dtype=a.dtype)
        x = factors.solve(b, trans)
        assert abs(matrix @ x - b).max() < 300 * np.finfo(a.dtype).eps * abs(b).max()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "factors"


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", KINDS)
def test_they_load_under_other_settings(dtype, kind, order, path, log):
    with basalt.settings(small=0, tile=16):
        a, factors = KINDS[kind](random(dtype, order))
    factors.save(path)
    for settings in ({"small": 0, "tile": 12}, {"gpus": "none"}):
        with basalt.settings(**settings):
            loaded = basalt.load(path)
            log()
            assert_solves(loaded, a)
            assert all(int(call["tasks"]) > 0 for call in log()) == ("tile" in settings)
        assert (type(loaded), loaded.shape, loaded.dtype) == (type(factors), a.shape, a.dtype)
        np.testing.assert_allclose(loaded.slogdet(), factors.slogdet(), atol=1e-13)
        np.testing.assert_allclose(loaded.inv() @ a, np.eye(N), atol=3e4 * np.finfo(dtype).eps)
        loaded.save(again := path.with_name("again"))
        assert again.read_bytes() == path.read_bytes()


def test_pickle_keeps_all_that_they_know():
    a, factors = KINDS["lower"](random(float))
    copy = pickle.loads(pickle.dumps(factors))
    assert (copy.lower, copy.rcond) == (True, factors.rcond)
    np.testing.assert_allclose(copy.solve_triangular(a), factors.solve_triangular(a), atol=1e-12)
    with pytest.warns(basalt.LinAlgWarning):
        singular = basalt.LDL(np.diag([1e-30, 0, -3]))
    assert pickle.loads(pickle.dumps(singular)).inertia() == (1, 1, 1)
    assert_solves(pickle.loads(pickle.dumps(basalt.LU(growing(100)))), growing(100))
    assert pickle.loads(pickle.dumps(basalt.LU(np.eye(0)))).shape == (0, 0)


@pytest.mark.parametrize("small", [0, 500])
def test_from_scipys_factors(dtype, small):
    a = random(dtype)
    lu, piv = scipy.linalg.lu_factor(a)
    with basalt.settings(small=small, tile=16):
        factors = basalt.LU.from_factors((lu, piv))
        lu[3, 3] = 0
        assert_solves(factors, a)
        with pytest.raises(basalt.LinAlgError):
            basalt.LU.from_factors((lu, piv))
        lu[3, 3:5] = 1, np.nan
        with pytest.raises(ValueError, match="NaN"):
            basalt.LU.from_factors((lu, piv))


def test_files_of_version_1_still_open():
    folder = Path(__file__).with_name("factors-1")
    assert_solves(basalt.load(folder / "lu"), np.array([[0, 2, 1], [4, 1, 0], [1, 1, 3.0]]))
    assert_solves(basalt.load(folder / "cholesky"), np.array([[4, 2j], [-2j, 5]], np.complex64))
    ldl = basalt.load(folder / "ldl")
    assert_solves(ldl, np.array([[0, 2, 1], [2, 0, 0], [1, 0, 3.0]]))
    assert ldl.inertia() == (2, 1, 0)


def test_any_damage_is_refused(path):
    basalt.LU(np.array([[0, 2], [4, 1.0]])).save(path)
    whole = path.read_bytes()
    for at in range(len(whole)):
        for content, cause in [
            (whole[:at], "cut short|not a file of"),
            (
                whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :],
                "altered|cut short|not a file of",
            ),
        ]:
            path.write_bytes(content)
            with pytest.raises(OSError, match=cause):
                basalt.load(path)
    path.write_bytes(whole + b"\0")
    with pytest.raises(OSError, match="goes on"):
        basalt.load(path)


def sealed(section):
    a = b = c = d = 0
    for (word,) in struct.iter_unpack("<I", section):
        d += (c := c + (b := b + (a := a + word)))
    return section + struct.pack("<4Q", *(total % 2**64 for total in (a, b, c, d)))


def test_forged_files_are_refused_or_harmless(path):
    """A seeded fuzzer, which mends the checksums."""
    generator = np.random.default_rng(1)
    words = [struct.pack("<q", value) for value in (-1, 0, 1, 2, 5, 6, 71, 76, 83, 2**40)]
    words += [struct.pack("<d", value) for value in (1, -1, 1e308, np.nan)]
    loaded = 0
    for factors, entries in [(basalt.LU(growing(5)), 25), (basalt.LDL(1 - np.eye(5)), 15)]:
        factors.save(path)
        whole = path.read_bytes()
        end = len(whole) - 8 * entries - 32
        assert sealed(whole[:40]) == whole[:72]
        for _ in range(300):
            sections = [
                bytearray(part) for part in (whole[:40], whole[72 : end - 32], whole[end:-32])
            ]
            section = sections[generator.choice([0, 1, 1, 1, 2])]
            at = 8 * generator.integers(len(section) // 8)
            section[at : at + 8] = words[generator.integers(len(words))]
            path.write_bytes(b"".join(sealed(bytes(part)) for part in sections))
            try:
                assert basalt.load(path).solve(np.ones(5)).shape == (5,)
                loaded += 1
            except (OSError, ValueError, basalt.LinAlgError):
                continue
    assert 50 < loaded < 500


def test_a_later_version_is_named(path):
    path.write_bytes(sealed(b"\x89BASALT\n" + struct.pack("<4q", 2, 0, 0, 0)))
    with pytest.raises(OSError, match="version 2"):
        basalt.load(path)


def test_a_failed_save_leaves_the_earlier_file(path):
    factors = basalt.LU(random(float))
    path.write_bytes(b"earlier")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8 * N * N + 100, before[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            factors.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    for place, cause in [
        (path.parent, "not a regular file"),
        (path.parent / "no/f", "No such file"),
    ]:
        with pytest.raises(OSError, match=cause):
            factors.save(place)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"earlier"]
