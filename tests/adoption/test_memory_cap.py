"""The generator under `ulimit -v`, as containers and shared build machines set it."""

import json

from support.consumer import ConsumerTest, attempt
from support.places import ROOT


class MemoryCap(ConsumerTest):
    def generate(self, schema, kilobytes):
        folder = self.folder()
        (folder / "s.json").write_text(json.dumps(schema))
        script = f'ulimit -v {kilobytes} && exec "$0" s.json -o out'
        done = attempt("sh", "-c", script, ROOT / "tools/ferrule-gen", cwd=folder)
        return done.returncode, done.stdout

    def test_a_deep_schema_fits_in_500_megabytes(self):
        schema = {"type": "string", "pattern": "^[a-z]+$"}
        for _ in range(50):
            schema = {"type": "object", "properties": {"a": schema}}
        self.assertEqual(self.generate(schema, 500_000), (0, ""))

    def test_running_out_is_said_in_words(self):
        status, printed = self.generate({"examples": [[]] * 2_000_000}, 120_000)
        self.assertEqual(status, 1)
        self.assertRegex(printed, r"^error: .*out of memory.*ulimit -v.*\n$")
