"""A constant of the generator that is marked `# FRL_NAME` equals that macro of the runtime."""

import importlib
import re
import tempfile
import unittest
from pathlib import Path

from support.toolchain import ROOT, STRICT, Toolchain

HEADERS = ("include/internal/frl_output.h", "core/error/frl_sites.h")
MARKED = re.compile(r"^([A-Z_]+) = .*  # (FRL_\w+)", re.MULTILINE)
DERIVED = {"FRL_OUTPUT_SLACK": "FRL_OUTPUT_SLACK - 2", "FRL_PAD": "sizeof FRL_PAD - 1"}


def assertions():
    for path in sorted((ROOT / "gen").rglob("*.py")):
        module = ".".join(path.relative_to(ROOT / "gen").with_suffix("").parts)
        for name, macro in MARKED.findall(path.read_text(encoding="utf-8")):
            value = getattr(importlib.import_module(module), name)
            yield f'_Static_assert({DERIVED.get(macro, macro)} == {value}, "{module}.{name}");'


class MirroredConstants(unittest.TestCase):
    def test_the_compiler_finds_them_equal(self):
        asserted = list(assertions())
        self.assertGreaterEqual(len(asserted), 10)
        includes = [f'#include "{ROOT / "runtime" / header}"' for header in HEADERS]
        with tempfile.TemporaryDirectory() as temporary:
            source = Path(temporary, "mirrored.c")
            source.write_text("\n".join([*includes, *asserted, ""]), encoding="utf-8")
            Toolchain("gcc", STRICT).run("-fsyntax-only", source)
