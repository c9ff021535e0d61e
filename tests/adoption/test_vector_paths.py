"""One build of the command serves every x86-64 processor, with the widest vector path that it has."""

import json
import platform
import unittest

from support.consumer import ConsumerTest, run
from support.places import BUILD

VALUE = ["é" * length + '"\n' + "x" * length for length in range(100)]


@unittest.skipUnless(platform.machine() == "x86_64", "the choice is made on x86-64")
class VectorPaths(ConsumerTest):
    def test_each_processor_gets_its_path(self):
        if "FERRULE_PICK_VECTOR:BOOL=ON" not in (BUILD / "CMakeCache.txt").read_text():
            self.skipTest("this build's flags have chosen the path")
        folder = self.folder()
        canonical = json.dumps(VALUE, ensure_ascii=False, separators=(",", ":"))
        (folder / "in.json").write_text(canonical.replace(",", ", "), encoding="utf-8")
        for processor, uses_avx2 in (("qemu64", False), ("max", True)):
            with self.subTest(processor):
                emulator = ("qemu-x86_64", "-cpu", processor, "-d", "in_asm", "-D", folder / "trace")
                self.assertEqual(run(*emulator, BUILD / "ferrule", "canon", folder / "in.json"), canonical)
                self.assertEqual("frl_mark_stops_avx2" in (folder / "trace").read_text(), uses_avx2)
