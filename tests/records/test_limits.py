"""The command refuses input past a limit under a cap on memory and processor time."""

import json
import resource

from support.command import CommandTest, golden

COMMANDS = (["validate"], ["canon"], ["digest", "--record"], ["normalize", "--kind", "Expression"])


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


def cap_address_space():
    """As `ulimit -v 500000`."""
    resource.setrlimit(resource.RLIMIT_AS, (500_000 << 10, 500_000 << 10))


class Limits(CommandTest):
    def assert_exceeds(self, path):
        for command in COMMANDS:
            with self.subTest(command):
                done = self.run_command(*command, path, preexec_fn=cap)
                self.assertEqual((done.returncode, done.stderr[:16]), (1, b"[LIMIT_EXCEEDED]"), done.stderr)

    def test_a_file_larger_than_memory(self):
        path = self.folder() / "sparse.json"
        with path.open("wb") as file:
            file.truncate(4 << 30)
        self.assert_exceeds(path)

    def test_large_records_under_a_cap_on_address_space(self):
        names = {f"{number:x}": [] for number in range(1_200_000)}
        for kind, record in {
            "LegacyClaim": golden("legacy-claim") | {"claim_text": "x" * 15_000_000},
            "AttackAction": golden("attack-action") | {"notes": names},
        }.items():
            text = json.dumps(record, separators=(",", ":")).encode()
            for command in ("validate", "normalize"):
                with self.subTest(f"{command} {kind}"):
                    done = self.run_command(
                        command, "--kind", kind, "-", given=text, preexec_fn=cap_address_space
                    )
                    self.assertEqual((done.returncode, done.stderr), (0, b""))
        for options in ([], ["--jsonl"]):
            text = b'{"a":"' + b"x" * (17 << 20) + b'"}'
            done = self.run_command("validate", *options, "-", given=text, preexec_fn=cap_address_space)
            self.assertEqual(done.stderr[:16], b"[LIMIT_EXCEEDED]")

    def test_nesting_far_past_the_limit(self):
        path = self.folder() / "deep.json"
        path.write_bytes(b'{"op":"not","expression":' * 20_000)
        self.assert_exceeds(path)

    def test_a_tree_far_past_the_limit(self):
        root = self.folder()
        for number in range(5000):
            with (root / str(number)).open("wb") as file:
                file.truncate(16 << 20)
        done = self.run_command("snapshot", root, preexec_fn=cap)
        self.assertEqual((done.returncode, done.stderr[:21]), (1, b"[CANDIDATE_TOO_LARGE]"), done.stderr)
