"""Replays each fuzz target's seeds under gcc's sanitizers, which needs no libFuzzer."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from fuzz.corpus import write_seeds
from fuzz.targets import HERE, TARGETS, build
from support.toolchain import SANITIZE, STRICT, Toolchain

# The flags of the other C tests, whose objects are then shared.
TOOLCHAIN = Toolchain("gcc", (*SANITIZE, *STRICT))


class Replay(unittest.TestCase):
    def test_every_seed_keeps_the_invariants(self):
        for target in TARGETS:
            with self.subTest(target), tempfile.TemporaryDirectory() as folder:
                seeds = write_seeds(target, Path(folder))
                self.assertTrue(seeds)
                program = build(target, TOOLCHAIN, main=HERE / "replay.c")
                done = subprocess.run([program, *seeds], capture_output=True, text=True, check=False)
                self.assertEqual(done.returncode, 0, done.stderr)
