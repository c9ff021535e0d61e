"""Each sort of damage is refused by readers, and found by the check."""

import json
import os

from support.command import blob_digest, canonical, golden
from support.stores import FILES, StoreTest, candidate_of, line, write_tree

RECORD = golden("candidate-artifact")
ID = RECORD["id"]
DIGEST = blob_digest(canonical(RECORD))
OTHER = blob_digest(b"other")


def edit(**changes):
    return lambda path: path.write_bytes(line(json.loads(path.read_bytes()) | changes))


def write(data):
    return lambda path: path.write_bytes(data)


def remove(path):
    path.unlink()


def flip(path):
    path.write_bytes(path.read_bytes().replace(b"tuner", b"tunes"))


def pad(path):
    path.write_bytes(path.read_bytes() + b" " * (1 << 20))


def hard_link(path):
    os.link(path, path.parents[3] / "elsewhere")


def symbolic_link(path):
    path.symlink_to(path.rename(path.with_name(".moved")))


def fifo(path):
    path.unlink()
    os.mkfifo(path)


def folder(path):
    path.unlink()
    path.mkdir()


SPECIAL = (symbolic_link, fifo, folder)
MALFORMED = (*SPECIAL, write(b""), write(b"[]\n"), write(b'{"a":'), edit(more=1))
CASES = [
    *(("body", change, "STORE_CORRUPT") for change in (*SPECIAL, hard_link)),
    *((part, change, "STORE_CORRUPT") for part in ("label", "binding", "ref") for change in MALFORMED),
    ("body", flip, "DIGEST_MISMATCH"),
    ("body", write(b"{}"), "DIGEST_MISMATCH"),
    ("body", remove, "ARTIFACT_UNAVAILABLE"),
    ("label", remove, "ARTIFACT_UNAVAILABLE"),
    ("label", pad, "STORE_CORRUPT"),
    ("label", edit(digest=OTHER), "STORE_CORRUPT"),
    ("label", edit(classification="top"), "STORE_CORRUPT"),
    ("label", edit(size_bytes=float(len(canonical(RECORD)))), "STORE_CORRUPT"),
    ("label", edit(size_bytes=1), "DIGEST_MISMATCH"),
    ("binding", remove, "STORE_CORRUPT"),
    ("binding", write(line(golden("artifact-ref"))), "STORE_CORRUPT"),
    ("binding", edit(locator="repo/../../secret"), "BINDING_MISMATCH"),
    ("binding", edit(artifact_ref_id=golden("artifact-ref")["id"]), "BINDING_MISMATCH"),
    ("binding", edit(storage_class="git_public"), "BINDING_MISMATCH"),
    ("binding", edit(created_at="2001-01-01T00:00:00Z"), "BINDING_MISMATCH"),
    ("ref", edit(digest=OTHER), "BINDING_MISMATCH"),
    ("ref", edit(size_bytes=1), "STORE_CORRUPT"),
    ("ref", edit(artifact_id=ID[:-1] + "f"), "ARTIFACT_IDENTITY_MISMATCH"),
    ("ref", edit(classification="public"), "ARTIFACT_IDENTITY_MISMATCH"),
    ("ref", edit(media_type="text/plain"), "MEDIA_TYPE_MISMATCH"),
    ("ref", edit(artifact_kind="Other"), "UNKNOWN_KIND"),
]


class Tampering(StoreTest):
    def setUp(self):
        self.new_store()
        self.output(*self.putting(), given=canonical(RECORD))
        self.parts = {
            "body": self.body(DIGEST),
            "label": self.label(DIGEST),
            "binding": self.keyed("records/bindings", ID),
            "ref": self.keyed("records/refs", ID),
        }

    def state(self):
        return {path: (path.lstat().st_mode, path.lstat().st_ctime_ns) for path in self.work.rglob("*")}

    def test_damage(self):
        for number, (part, change, code) in enumerate(CASES):
            with self.subTest(number=number, part=part):
                self.setUp()
                change(self.parts[part])
                self.refused(code, *self.reading("get", ID))
                before = self.state()
                in_check = "ARTIFACT_IDENTITY_MISMATCH" if code == "UNKNOWN_KIND" else code
                self.refused(in_check, *self.store, "check")
                self.assertEqual(self.state(), before)

    def test_a_damaged_body_is_never_overwritten(self):
        flip(self.parts["body"])
        self.output(*self.reading("head", ID))
        for arguments in (self.putting(), self.putting_blob("private_human")):
            self.refused("DIGEST_MISMATCH", *arguments, given=canonical(RECORD))
        self.assertIn(b"tunes", self.parts["body"].read_bytes())

    def test_a_folder_that_is_a_link(self):
        for path in (
            "metadata",
            "records",
            "records/refs",
            "locks",
            self.parts["body"].parent.relative_to(self.root),
        ):
            self.setUp()
            symbolic_link(self.root / path)
            self.refused("STORE_PATH_INVALID", *self.reading("get", ID))
            self.refused("STORE_PATH_INVALID", *self.store, "check")

    def test_a_lock_that_is_no_file(self):
        for change in SPECIAL:
            self.setUp()
            change(self.keyed("locks", f"artifact:{ID}", ".lock"))
            self.refused("STORE_CORRUPT", *self.putting(), given=canonical(RECORD))

    def test_a_lowered_label(self):
        edit(classification="public")(self.parts["label"])
        self.refused("ACCESS_DENIED", *self.reading("get", ID, ceiling="public"))
        self.refused("CLASSIFICATION_DOWNGRADE", *self.store, "check")

    def test_a_withdrawn_artifact_needs_no_body(self):
        edit(availability="tombstoned")(self.parts["ref"])
        remove(self.parts["body"])
        self.assertEqual(self.result(*self.reading("head", ID))["availability"], "tombstoned")
        self.refused("ARTIFACT_UNAVAILABLE", *self.reading("get", ID))
        self.refused("ARTIFACT_UNAVAILABLE", *self.putting(), given=canonical(RECORD))
        self.assertEqual(self.census()["damaged"], 0)

    def test_orphans_are_reported_and_a_retry_takes_them_up(self):
        remove(self.parts["ref"])
        remove(self.parts["label"])
        os.link(self.parts["body"], self.parts["body"].with_name(".put.twin"))
        self.parts["body"].with_name(".put.other").touch()
        self.assertEqual(self.census()["orphaned"], 4)
        self.refused("ARTIFACT_UNAVAILABLE", *self.reading("get-blob", DIGEST))
        self.output(*self.putting(), given=canonical(RECORD))
        self.assertEqual([path.name for path in self.root.rglob(".*")], [".put.other"])
        self.assertEqual(self.census()["orphaned"], 1)

    def test_receipts(self):
        first = blob_digest(next(iter(FILES.values())))
        for part, change, code in (
            ("receipt", edit(file_count=3), "TREE_MANIFEST_INVALID"),
            ("receipt", edit(tree_digest=OTHER), "TREE_DIGEST_MISMATCH"),
            ("receipt", fifo, "STORE_CORRUPT"),
            ("label", remove, "ARTIFACT_UNAVAILABLE"),
            ("body", write(b"# Cooling\n"), "DIGEST_MISMATCH"),
        ):
            self.new_store()
            freezing = (*self.freezer(), "-", write_tree(self.work / "tree", FILES))
            receipt = self.result(*freezing, given=candidate_of(FILES))
            change(
                {
                    "receipt": self.keyed("freeze-receipts", ID),
                    "label": self.label(first),
                    "body": self.body(first),
                }[part]
            )
            self.refused(code, *freezing, given=candidate_of(FILES))
            self.refused(code, *self.store, "check")
            out = self.folder()
            self.refused(
                code,
                *self.freezer(),
                "materialize",
                "-",
                out / "tree",
                "--ceiling",
                "private_human",
                given=receipt,
            )
            self.assertEqual(list(out.iterdir()), [])
