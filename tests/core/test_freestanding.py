"""The core asks nothing of its host but four functions of string.h, and has no variables."""

import subprocess
import unittest

from support.toolchain import STRICT, Toolchain


class Freestanding(unittest.TestCase):
    def test_symbols(self):
        for level in ("-O2", "-Os"):
            objects = Toolchain("gcc", (*STRICT, level, "-fno-pie", "-fno-stack-protector")).core()
            rows = [
                line.split()[-2:]
                for line in subprocess.check_output(["nm", *objects], text=True).splitlines()
            ]
            symbols = [row for row in rows if len(row) == 2]
            needed = {name for kind, name in symbols if kind == "U"} - {
                name for kind, name in symbols if kind != "U"
            }
            self.assertIn("memmove", needed)
            self.assertLessEqual(needed, {"memcpy", "memmove", "memcmp", "memset"})
            self.assertEqual([name for kind, name in symbols if kind in "bBdDC"], [])
