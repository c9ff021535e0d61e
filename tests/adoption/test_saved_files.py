"""The generator reads its files as editors save them, and names the cause where they are not JSON."""

import re

from support.consumer import ConsumerTest, attempt
from support.places import ROOT

RUNS = {
    "host/route.json": "host/route.json",
    "host/options.json": "host/route.json --options host/options.json",
    "registry/schemas/registry.json": "--registry registry/schemas/registry.json",
}


class SavedFiles(ConsumerTest):
    def setUp(self):
        self.root = self.example("host").parent
        self.example("registry", self.root)

    def generate(self, name, data):
        """What is printed, and what is written but for digests, which cover exact bytes."""
        path, out = self.root / name, self.folder()
        clean = path.read_bytes()
        path.write_bytes(data)
        done = attempt(ROOT / "tools/ferrule-gen", *RUNS[name].split(), "-o", out, cwd=self.root)
        path.write_bytes(clean)
        return done.stdout, {
            each.name: re.sub("[0-9a-f]{64}", "", each.read_text()) for each in out.iterdir()
        }

    def test_layout_changes_nothing(self):
        for name in RUNS:
            with self.subTest(name):
                clean = (self.root / name).read_bytes()
                saved = b"\xef\xbb\xbf\r\n" + clean.rstrip().replace(b"\n", b"\r\n\r\n")
                printed, written = self.generate(name, clean)
                self.assertTrue(written)
                self.assertEqual(self.generate(name, saved), (printed, written))

    def test_causes(self):
        for name in RUNS:
            for cause, data in {
                "comments": b"// settings\n{}",
                "trailing comma": b'{"a": 1,}',
                "UTF-16": "{}".encode("utf-16"),
            }.items():
                with self.subTest(name, cause=cause):
                    self.assertIn(cause, self.generate(name, data)[0])
