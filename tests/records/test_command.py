"""The command's forms, outputs and exit statuses."""

import json
import os
import pty
import resource
import subprocess
import time
import uuid

from support.command import CommandTest, blob_digest, canonical, golden
from support.places import ROOT

LINE = canonical(golden("artifact-ref"))
UNKNOWN = b'{"kind":"Nope","schema_version":"1.0.0"}'


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))


class Command(CommandTest):
    def test_usage(self):
        self.assertRegex(self.output("--version"), r"^ferrule \d")
        for name in ("validate", "canon", "digest", "normalize", "id", "registry", "migrate"):
            self.assertIn(f"\n  {name} ", self.output("--help"))
            self.assertIn(f"Usage: ferrule {name}", self.output(name, "--help"))
            self.assertEqual(self.run_command(name).returncode, 2)
        for wrong in (
            "",
            "nope",
            "canon --nope -",
            "canon --profile x -",
            "digest --algorithm md5 -",
            "id new a --count -1",
        ):
            self.assertEqual(self.run_command(*wrong.split()).returncode, 2, wrong)

    def test_failed_reads_and_writes(self):
        for command in ("validate", "validate --jsonl", "canon", "digest"):
            self.refused("IO_ERROR", *command.split(), "absent.json")
            self.refused("IO_ERROR", *command.split(), "goldens")
        with open("/dev/full", "wb") as full:  # noqa: PTH123
            done = subprocess.run(
                [self.program, "id", "new", "a"], stdout=full, stderr=subprocess.PIPE, check=False
            )
        self.assertEqual((done.returncode, done.stderr[:10]), (1, b"[IO_ERROR]"))

    def test_normalize_writes_each_golden_canonically(self):
        for entry in json.loads((ROOT / "schemas/registry.json").read_bytes())["entries"]:
            for path in entry["golden_paths"]:
                written = self.output("normalize", "--kind", entry["kind"], path)
                self.assertEqual(written.encode(), canonical(json.loads((ROOT / path).read_bytes())))

    def test_lines_go_on_after_bad_ones(self):
        lines = [b"\xef\xbb\xbf" + LINE, b"", b"{\0", UNKNOWN, b" \t", b"x" * 400_000, LINE]
        for ending in (b"\n", b"\r\n", b"\r"):
            done = self.run_command(
                "validate", "--jsonl", "--json", "--max-size=2000", "-", given=ending.join(lines)
            )
            *faults, counts = map(json.loads, done.stdout.splitlines())
            found = [(fault["line"], fault["code"]) for fault in faults]
            self.assertEqual(found, [(3, "INVALID_JSON"), (4, "UNKNOWN_KIND"), (6, "LIMIT_EXCEEDED")])
            self.assertEqual(faults[1]["digest"], blob_digest(UNKNOWN))
            self.assertEqual(counts, {"valid_count": 2, "invalid_count": 2, "quarantined_count": 1})
            self.assertEqual(
                (done.returncode, done.stderr.splitlines()[-1].split()[0]), (1, b"[QUARANTINED]")
            )

    def test_input_larger_than_memory(self):
        data = (LINE + b"\r\n") * 70_000
        done = self.run_command("validate", "--jsonl", "-", given=data, preexec_fn=limit_memory)
        self.assertEqual(done.stdout, b"70000 valid, 0 invalid, 0 quarantined\n")
        for algorithm in ("blake2b-256", "sha256"):
            done = self.run_command(
                "digest", "--algorithm", algorithm, "-", given=data, preexec_fn=limit_memory
            )
            self.assertEqual(done.stdout.decode().strip(), blob_digest(data, algorithm))

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": terminal}
        with subprocess.Popen([self.program, "digest", "-"], **pipes) as process:
            os.close(terminal)
            process.stdin.write(bytes(1 << 20))
            time.sleep(0.6)
            process.communicate(b"more")
        self.assertIn(b" MiB", os.read(screen, 4096))

    def test_json_results(self):
        path = self.folder() / 'a "b".json'
        path.write_bytes(LINE)
        valid = json.loads(self.output("validate", "--json", path))
        self.assertEqual(valid, {"file": str(path), "valid": True, "kind": "ArtifactRef", "version": "1.0.0"})
        done = self.run_command("validate", "--json", "-", given=golden("artifact-ref") | {"size_bytes": -1})
        fault = json.loads(done.stdout)
        self.assertEqual((fault["pointer"], fault["keyword"]), ("/size_bytes", "minimum"))
        listed = [json.loads(line) for line in self.output("registry", "list", "--json").splitlines()]
        for row, entry in zip(
            listed, json.loads((ROOT / "schemas/registry.json").read_bytes())["entries"], strict=True
        ):
            self.assertEqual(row, {name: entry.get(name) for name in row})

    def test_ids(self):
        before = time.time()
        ids = self.output("id", "new", "note2", "--count", "5000").split()
        self.assertEqual((len(ids), ids), (5000, sorted(set(ids))))
        first = uuid.UUID(ids[0].removeprefix("note2_"))
        self.assertEqual(first.version, 7)
        self.assertTrue(before - 0.001 <= (first.int >> 80) / 1000 <= time.time())
        derived = self.output("id", "import", "a", str(uuid.NAMESPACE_URL), "na\u00efve").strip()
        self.assertEqual(derived, "a_" + str(uuid.uuid5(uuid.NAMESPACE_URL, "na\u00efve")))
        self.output("id", "check", ids[0])
        self.output("id", "check", "a", derived, "--origin", "legacy_import")
        self.refused("INVALID_ID", "id", "check", derived)
        self.refused("INVALID_ID", "id", "import", "a", "")
        self.refused("PREFIX_KIND_MISMATCH", "id", "check", "note", ids[0])
        for prefix in ("", "2a", "A", "a_b"):
            self.refused("INVALID_PREFIX", "id", "new", prefix)
