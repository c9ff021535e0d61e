"""Python and TypeScript each give the conformance report that the C command wrote, byte for byte."""

import json
import shutil
import subprocess
import sys

from support.command import CommandTest, golden
from support.places import ROOT

PEERS = ROOT / "tools/peers"
REPORT = ROOT / "goldens/evidence/conformance-report.json"


class Agreement(CommandTest):
    def check(self, *checker):
        self.assertEqual(subprocess.check_output([*checker, ROOT]).decode(), REPORT.read_bytes().decode())
        spoilt = self.folder()
        for name in ("schemas", "goldens"):
            shutil.copytree(ROOT / name, spoilt / name)
        reference = golden("artifact-ref") | {"created_at": "2026-02-30T00:00:00Z"}
        (spoilt / "goldens/artifact/artifact-ref.json").write_text(json.dumps(reference))
        done = subprocess.run([*checker, spoilt], capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(b"created_at", done.stderr)

    def test_python(self):
        self.check(sys.executable, ROOT / "tests/checkers/checker.py")

    def test_typescript(self):
        built = self.folder()
        (built / "node_modules").symlink_to(PEERS / "node_modules")
        tsc = PEERS / "node_modules/.bin/tsc"
        subprocess.run([tsc, "--project", PEERS, "--noCheck", "--outDir", built], check=True)
        self.check("node", built / "checker.mjs")
