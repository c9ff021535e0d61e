"""ferrule validate streams a record past 16 MiB, and says of it what it says of a small one."""

import json
import resource
import subprocess

from support.command import CommandTest, blob_digest, golden
from support.places import ROOT

LARGE = 17 << 20
ANY_SIZE = "--max-size=2000000000"


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))


def padded(record, size):
    """Whitespace before the second member, so that the header comes late and positions stay comparable."""
    first, _, rest = json.dumps(record, sort_keys=True, ensure_ascii=False).encode().partition(b", ")
    return b"\xef\xbb\xbf" + first + b"," + b" " * size + b"\r\n" + rest


class LargeRecords(CommandTest):
    def test_memory_does_not_grow_with_the_record(self):
        path = self.folder() / "plan.json"
        item = json.dumps({"a": ['x,"}' * 20, 1]}).encode()
        text = json.dumps(golden("export-request") | {"entries": ["ITEMS"]}, sort_keys=True).encode()
        path.write_bytes(text.replace(b'"ITEMS"', b",".join([item] * 600_000)))
        self.assertGreater(path.stat().st_size, 64 << 20)
        done = self.run_command("validate", ANY_SIZE, path, preexec_fn=cap_memory)
        self.assertEqual((done.stdout, done.stderr), (f"{path}: valid ExportRequest 1.0.0\n".encode(), b""))

    def test_the_same_answers_as_for_a_small_record(self):
        path, binding = self.folder() / "record.json", golden("storage-binding")
        grant = golden("capability-grant-spec")
        for record, options, code in [
            (binding, [], None),
            (golden("legacy-claim"), ["--kind", "LegacyClaim"], None),
            (grant, [], None),
            (grant | {"audience": "other"}, [], "GRANT_DIGEST_MISMATCH"),
            (binding | {"stray é": 1}, [], "SCHEMA_VALIDATION"),
            (golden("export-request") | {"entries": [0.5]}, [], "UNSAFE_NUMBER"),
            (binding | {"kind": "Invoice"}, [], "UNKNOWN_KIND"),
            (binding | {"schema_version": "9.0.0"}, [], "UNSUPPORTED_MAJOR"),
            (golden("legacy-claim"), [], "MISSING_DISCRIMINATOR"),
        ]:
            answers = []
            for size, is_piped in ((0, False), (LARGE, False), (LARGE, True)):
                text = padded(record, size)
                path.write_bytes(b"" if is_piped else text)
                done = self.run_command(
                    "validate", "--json", ANY_SIZE, *options, "-" if is_piped else path, given=text * is_piped
                )
                answer = json.loads(done.stdout)
                self.assertEqual((done.returncode, answer.get("code")), (bool(code), code), done.stderr)
                if "digest" in answer:
                    self.assertEqual(answer["digest"], blob_digest(text))
                answers.append(answer)
            small, *large = answers
            for answer in large:
                for name in answer.keys() - {"file", "digest"}:
                    self.assertEqual(answer[name], small[name], (code, name))
            if code == "SCHEMA_VALIDATION":
                self.assertEqual(large[0]["line"], 2)

    def test_the_header_is_checked_after_the_stream(self):
        example, out = ROOT / "examples/registry", self.folder()
        subprocess.run(
            [ROOT / "tools/ferrule-gen", "--registry", example / "schemas/registry.json", "-o", out],
            check=True,
        )
        self.use_command_around(out)
        note = json.loads((example / "goldens/note.json").read_bytes())
        escaped = padded(note, LARGE).replace(b'"id": "n', b'"\\u0069d": "\\u006e')
        self.output("validate", ANY_SIZE, "-", given=escaped)
        wrong = padded(note | {"id": note["id"].replace("note", "memo")}, LARGE)
        self.assertIn(
            "-: /id: ", self.refused("PREFIX_KIND_MISMATCH", "validate", ANY_SIZE, "-", given=wrong)
        )

    def test_the_limit_and_a_cut(self):
        text = padded(golden("storage-binding"), LARGE)
        self.output("validate", f"--max-size={len(text)}", "-", given=text)
        self.refused("LIMIT_EXCEEDED", "validate", f"--max-size={len(text) - 1}", "-", given=text)
        self.refused("INVALID_JSON", "validate", ANY_SIZE, "-", given=text[:-1])

    def test_standard_input_that_was_partly_read(self):
        path = self.folder() / "two"
        path.write_bytes(b"skip" + padded(golden("storage-binding"), LARGE))
        with path.open("rb", buffering=0) as file:
            file.seek(4)
            subprocess.run(
                [self.program, "validate", ANY_SIZE, "-"], stdin=file, check=True, capture_output=True
            )
