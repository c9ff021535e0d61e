"""Stores and candidates for tests, and the store's layout as the format defines it."""

import json
import subprocess
from pathlib import Path

from support.command import CommandTest, blob_digest, canonical, golden, record_digest
from support.contexts import entered

TOP = "secret_reference"
FILES = {"skills/heating/README.md": b"# Heating\n", "skills/heating/tune.sh": b"exit 0\n"}
POLICY = {
    "schema_version": "1.0.0",
    "policy_id": "tests",
    "surfaces": [{"name": "skills", "roots": ["skills"]}],
    "locked_paths": ["skills/locked"],
}


def line(value) -> bytes:
    return canonical(value) + b"\n"


def entries_of(files: dict[str, bytes], algorithm: str = "blake2b-256") -> list[dict[str, object]]:
    return [
        {
            "path": path,
            "entry_type": "file",
            "executable": path.endswith(".sh"),
            "size_bytes": len(files[path]),
            "digest": blob_digest(files[path], algorithm),
        }
        for path in sorted(files, key=lambda path: path.encode("utf-16-be"))
    ]


def candidate_of(files: dict[str, bytes], algorithm: str = "blake2b-256") -> dict[str, object]:
    digest = record_digest(entries_of(files, algorithm), algorithm)
    return golden("candidate-artifact") | {"declared_changed_surfaces": [*files], "draft_tree_digest": digest}


def write_tree(root: Path, files: dict[str, bytes]) -> Path:
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
        (root / path).chmod(0o755 if path.endswith(".sh") else 0o644)
    return root


def files_in(root: Path):
    return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def numbered_record(number: int):
    return golden("credential-ref") | {"id": f"credref_019b76da-a800-7c3e-9f41-{number:012x}"}


class StoreTest(CommandTest):
    algorithm = "blake2b-256"

    def setUp(self):
        self.new_store()

    def new_store(self):
        self.work = self.folder()
        self.root = self.work / "store"
        self.store = ("store", "--root", self.root)
        self.output(*self.store, "init", "--algorithm", self.algorithm)

    def result(self, *arguments, given=b""):
        return json.loads(self.output(*arguments, given=given))

    def saved(self, name: str, value) -> Path:
        (self.work / name).write_text(json.dumps(value))
        return self.work / name

    def putting(self, *options):
        return (*self.store, "put", "-", "--created-by", "test", *options)

    def putting_blob(self, classification="public"):
        return (*self.store, "put-blob", "-", "--classification", classification)

    def reading(self, action: str, *operands, ceiling=TOP):
        return (*self.store, action, *operands, "--ceiling", ceiling)

    def freezer(self, policy=POLICY):
        return ("freeze", "--store", self.root, "--policy", self.saved("policy.json", policy))

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return entered(subprocess.Popen([self.program, *arguments], **pipes), self.addCleanup)

    def census(self):
        return json.loads(self.output(*self.store, "check", "--json").splitlines()[-1])

    def keyed(self, folder: str, key: str, suffix=".json") -> Path:
        return self.root / folder / (blob_digest(key.encode(), self.algorithm)[-64:] + suffix)

    def body(self, digest: str) -> Path:
        return self.root / self.algorithm / digest[-64:-62] / digest[-64:]

    def label(self, digest: str) -> Path:
        return self.root / "metadata" / f"{digest[-64:]}.json"
