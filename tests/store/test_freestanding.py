"""The store asks nothing of a C library but the four memory functions and strlen."""

import shutil
import unittest

from support.cortex_m4 import GCC, binutil
from support.places import GENERATED, ROOT


@unittest.skipUnless(shutil.which("arm-none-eabi-gcc"), "arm-none-eabi-gcc is not installed")
class Freestanding(unittest.TestCase):
    def test_no_heap_and_no_printf(self):
        objects = [GCC.object(source, GENERATED) for source in sorted(ROOT.glob("runtime/store/*.c"))]
        needed = {
            name
            for name in binutil("nm", "-uj", *objects).split()
            if not name.startswith(("frl", "__aeabi", "/"))
        }
        self.assertLessEqual(needed, {"memcpy", "memmove", "memcmp", "memset", "strlen"})

        public = "".join(header.read_text() for header in ROOT.glob("runtime/include/*.h"))
        defined = binutil("nm", "-gj", "--defined-only", *objects).split()
        self.assertEqual(
            [name for name in defined if name.startswith("frl_") and f"{name}(" not in public], []
        )
