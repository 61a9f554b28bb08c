"""Start-up and a solve on made-up machines with 2 to 8 emulated GPUs.

Usage: test_topologies.py TESTER
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from xml.etree import ElementTree

TESTER = sys.argv.pop(1)
FIRST_BUS = 0xE0  # The emulator's GPU i is on the bus after this one by i.


def add(parent, kind, **attributes):
    return ElementTree.SubElement(parent, "object", type=kind, **attributes)


def add_processors(parent, kind, index, cpus, nodes):
    sets = {"cpuset": hex(cpus), "nodeset": hex(nodes)}
    complete = {f"complete_{name}": value for name, value in sets.items()}
    return add(parent, kind, os_index=str(index), **sets, **complete)


def add_card(parent, gpu, switches):
    """The GPU, behind a host bridge of its own and so many PCI bridges."""
    last = FIRST_BUS + gpu
    buses = [0x10 * (gpu + 1) + level for level in range(switches)] + [last]
    parent = add(parent, "Bridge", bridge_type="0-1", depth="0", bridge_pci=span(buses[0], last))
    for level in range(switches):
        parent = add(
            parent,
            "Bridge",
            bridge_type="1-1",
            depth=str(level + 1),
            bridge_pci=span(buses[level + 1], last),
            pci_busid=f"0000:{buses[level]:02x}:00.0",
        )
    card = add(
        parent, "PCIDev", pci_busid=f"0000:{last:02x}:00.0", pci_type="0302 [10de:0] [0:0] 0"
    )
    add(card, "OSDev", name=f"cuda{gpu}", subtype="CUDA", osdev_type="5")


def span(first, last):
    return f"0000:[{first:02x}-{last:02x}]"


def machine(sockets, cards, numa=True):
    """hwloc's XML. A card is (its socket or None, its depth); a depth of None leaves it out."""
    root = ElementTree.Element("topology", version="2.0")
    all_nodes = 2**sockets - 1 if numa else 1
    top = add_processors(root, "Machine", 0, 2**sockets - 1, all_nodes)
    if not numa:
        add_processors(top, "NUMANode", 0, 2**sockets - 1, 1)
    places = {None: top}
    for socket in range(sockets):
        sets = (socket, 1 << socket, 1 << socket if numa else 1)
        places[socket] = add_processors(top, "Package", *sets)
        if numa:
            add_processors(places[socket], "NUMANode", *sets)
        add_processors(add_processors(places[socket], "Core", *sets), "PU", *sets)
    for gpu, (socket, depth) in enumerate(cards):
        if depth is not None:
            add_card(places[socket], gpu, depth)
    return '<?xml version="1.0"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


class Topologies(unittest.TestCase):
    def check(self, sockets, cards, numa=True):
        gpus = len(cards)
        with tempfile.NamedTemporaryFile("w", suffix=".xml") as file:
            file.write(machine(sockets, cards, numa))
            file.flush()
            variables = {
                "HWLOC_XMLFILE": file.name,
                "BASALT_EMULATED_GPUS": str(gpus),
                "BASALT_EMULATED_MEMORY_MIB": "1024",
                "BASALT_NUM_GPUS": str(gpus),
                "BASALT_SMALL": "0",
                "BASALT_VERBOSE": "1",
            }
            run = subprocess.run(
                [TESTER, "dgesv", "-n", "150", "--nb", "16"],
                env=os.environ | variables,
                capture_output=True,
                text=True,
                check=False,
            )
        output = run.stdout + run.stderr
        self.assertEqual(run.returncode, 0, output)
        self.assertRegex(run.stdout, r"\bok\b")
        line = re.search(r"basalt: dgesv.* tasks=(\d+) .*gpus=([\d,]+)", run.stderr)
        self.assertIsNotNone(line, output)
        self.assertGreater(int(line[1]), 0)
        self.assertEqual(line[2].split(","), [str(gpu) for gpu in range(gpus)])

    def test_two_cards_at_uneven_depths(self):
        self.check(1, [(0, 1), (0, 3)])

    def test_three_cards_of_which_one_is_unlisted(self):
        self.check(2, [(0, 2), (1, None), (1, 0)])

    def test_four_cards_on_two_sockets(self):
        self.check(2, [(0, 1), (1, 4), (0, 2), (1, 1)])

    def test_five_cards_without_numa_information(self):
        self.check(2, [(None, depth) for depth in (0, 1, 2, 3, 1)], numa=False)

    def test_six_cards_without_pci_information(self):
        self.check(2, [(None, None)] * 6)

    def test_eight_cards_on_four_sockets(self):
        self.check(4, [(gpu // 2, 1 + gpu % 3) for gpu in range(8)])


if __name__ == "__main__":
    unittest.main()
