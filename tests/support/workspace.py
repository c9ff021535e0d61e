"""A temporary folder in which a test writes files and runs the generator as a user would."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from support.contexts import entered
from support.places import ROOT


class Workspace(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(entered(tempfile.TemporaryDirectory(), self.addCleanup)).resolve()

    def write(self, name: str, content: Any) -> Path:
        """Bytes are written as they are, and anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def contents(self, name: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

    def generate(
        self, *arguments: str | Path, status: int = 0, inside: str = ".", stdin: str = "", **environment: str
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [ROOT / "tools" / "ferrule-gen", *arguments],
            cwd=self.folder / inside,
            env=os.environ | {"FERRULE_PYTHON": sys.executable} | environment,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertNotIn("Traceback", done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        return done
