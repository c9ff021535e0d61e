"""What the tests on the mock and on the real server share."""

import functools
import itertools
import json
import os
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from support.command import blob_digest
from support.contexts import entered
from support.places import BUILD, GENERATED, ROOT
from support.s3.signing import BUCKET, KEY_ID, SECRET, environment
from support.stores import FILES, POLICY, TOP, StoreTest, candidate_of, files_in, numbered_record, write_tree
from support.toolchain import LAYER_LIBRARIES, SANITIZE, STRICT, Toolchain

CREDENTIALS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")


@functools.cache
def _driver() -> Path:
    toolchain = Toolchain("gcc", (*SANITIZE, *STRICT))
    port = [toolchain.object(source) for source in sorted(ROOT.glob("runtime/s3/*.c"))]
    main = toolchain.object(ROOT / "tests/s3/driver.c", GENERATED, ROOT / "tests/store")
    return toolchain.program([main, *port, *toolchain.layers(), *toolchain.core()], *LAYER_LIBRARIES, "-ldl")


class S3Test(StoreTest):
    """`self.url` names a place of this test's own. Call `use_server` before anything goes there."""

    def setUp(self) -> None:
        if not (BUILD / "runtime/libferrule_s3.a").exists():
            raise unittest.SkipTest("this build has no S3 port")
        self.work = self.folder()
        self.use_prefix(self.id().rpartition(".")[2])

    def use_prefix(self, prefix: str) -> None:
        self.prefix = prefix
        self.url = f"s3://{BUCKET}/{prefix}"
        self.store = ("store", "--root", self.url)

    def use_server(self, endpoint: str, **changes: str) -> None:
        entered(mock.patch.dict(os.environ, environment(endpoint, **changes), clear=True), self.addCleanup)

    def freezer(self, policy=POLICY):
        return ("freeze", "--store", self.url, "--policy", self.saved("policy.json", policy))

    def drive(self, *arguments: object, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        command = [_driver(), *map(str, arguments)]
        return subprocess.run(command, input=given, capture_output=True, cwd=ROOT, check=False)

    def driven(self, *arguments: object, given: bytes = b"") -> bytes:
        done = self.drive(*arguments, given=given)
        self.assertEqual((done.returncode, done.stderr.decode()), (0, ""))
        return done.stdout

    def refused(self, code: str, *arguments, given=b"") -> str:
        message = super().refused(code, *arguments, given=given)
        for secret in (KEY_ID, SECRET, *(value for name, value in os.environ.items() if name in CREDENTIALS)):
            self.assertFalse(secret.strip() and secret.strip() in message, message)
        return message

    def run_every_command(self) -> dict[str, bytes]:
        """Gives the files of a local copy of the store that this leaves."""
        self.output(*self.store, "init")
        kept, withdrawn = numbered_record(1), numbered_record(2)
        reference = self.result(*self.putting(), given=kept)
        self.assertEqual(self.result(*self.putting(), given=kept), reference)
        self.refused("IMMUTABLE_ID_CONFLICT", *self.putting(), given=kept | {"purpose": "another"})
        self.assertEqual(self.result(*self.reading("head", kept["id"])), reference)
        self.assertEqual(self.result(*self.reading("get", kept["id"])), kept)
        self.assertEqual(self.result(*self.reading("verify", kept["id"]))["result"], "verified")
        self.output(*self.reading("materialize", kept["id"], self.work / "record.json"))
        self.assertEqual(json.loads((self.work / "record.json").read_bytes()), kept)

        for blob in (b"", b"plain", b"unwanted"):
            self.assertEqual(self.result(*self.putting_blob(), given=blob)["digest"], blob_digest(blob))
            self.assertEqual(self.output(*self.reading("get-blob", blob_digest(blob))).encode(), blob)
        self.output(*self.putting_blob("private_human"), given=b"plain")
        self.refused("CLASSIFICATION_DOWNGRADE", *self.putting_blob(), given=b"plain")
        self.output(*self.reading("verify-blob", blob_digest(b"plain")))

        candidate = self.saved("candidate.json", candidate_of(FILES))
        receipt = self.result(*self.freezer(), candidate, write_tree(self.work / "tree", FILES))
        self.assertEqual(self.result(*self.reading("receipt", receipt["id"])), receipt)
        saved = self.saved("receipt.json", receipt)
        self.output(*self.freezer(), "materialize", saved, self.work / "thawed", "--ceiling", TOP)
        self.assertEqual(files_in(self.work / "thawed"), FILES)

        self.output(*self.putting(), given=withdrawn)
        self.output(*self.store, "tombstone", withdrawn["id"])
        self.output(*self.store, "remove-blob", blob_digest(b"unwanted"))
        for options in (["--dry-run"], []):
            self.assertIn("bodies: 2,", self.output(*self.store, "gc", *options))
        self.refused("ARTIFACT_UNAVAILABLE", *self.reading("get", withdrawn["id"]))
        listed = {line.split()[0] for line in self.output(*self.reading("list")).splitlines()}
        self.assertEqual(listed, {kept["id"], receipt["id"]})

        # Down to a folder, up again, and across.
        census = self.census()
        self.assertEqual((census["damaged"], census["orphaned"]), (0, 0))
        places = [self.url, self.work / "copy", f"{self.url}-up", f"{self.url}-across"]
        for source, destination in itertools.pairwise(places):
            self.output("store", "--root", source, "sync", destination)
            self.assertEqual(self.result("store", "--root", destination, "check", "--json"), census)
        return files_in(self.work / "copy")
