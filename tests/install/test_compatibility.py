"""Holds the library to what docs/compatibility.md promises a C program."""

import re
import struct
import sys
import unittest
from pathlib import Path

from cli import ROOT
from installed import InstalledTest, quoted

HERE = Path(__file__).resolve().parent
PROMISED = (HERE / "abi.txt").read_text().splitlines()


class CompatibilityTest(InstalledTest):
    @unittest.skipUnless(struct.calcsize("P") == 8, "abi.txt has the sizes of 64-bit systems")
    def test_the_headers_hold_what_is_promised(self) -> None:
        today = self.shell(f"{quoted(Path(sys.executable))} {quoted(ROOT / 'tools/abi.py')}")
        self.assertEqual([line for line in PROMISED if line not in today.splitlines()], [],
                         "programs built against a release rely on these")
        self.assertEqual([line for line in today.splitlines() if line not in PROMISED], [],
                         "these become promises: record them with `make abi`")

    def test_the_library_exports_just_the_promised_functions(self) -> None:
        functions = {re.findall(r"(\w+)\(", line)[0] for line in PROMISED
                     if line.startswith("function ")}
        self.assertEqual(self.symbols("libcamber.so"), functions)

    def test_programs_of_past_releases_work_shared_and_static(self) -> None:
        programs = sorted(HERE.glob("release_*.c"))
        self.assertTrue(programs)
        static = "$(pkg-config --static --libs camber | sed s/-lcamber/-l:libcamber.a/)"
        for program in programs:
            self.shell(f"cc -std=c11 -c {quoted(program)} $(pkg-config --cflags camber) -o old.o")
            self.shell("cc old.o $(pkg-config --libs camber) -lcmocka -o old && ./old")
            self.shell(f"cc old.o {static} -lcmocka -o old && LD_LIBRARY_PATH= ./old")
