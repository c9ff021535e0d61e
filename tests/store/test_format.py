"""Every release must read format_1/, which the first one wrote. Never remake it: add another beside it."""

import json
import shutil

from support.command import blob_digest
from support.places import ROOT
from support.stores import FILES, StoreTest, files_in, numbered_record

FIXTURE = ROOT / "tests/store/format_1"


class Format1(StoreTest):
    def test_it_opens_whole(self):
        shutil.rmtree(self.root)
        shutil.copytree(FIXTURE / "store", self.root)
        wanted = {
            "bodies": 4,
            "labels": 4,
            "bindings": 2,
            "references": 2,
            "receipts": 1,
            "damaged": 0,
            "orphaned": 0,
        }
        self.assertEqual(self.census(), wanted)
        for path in self.root.glob("records/refs/*"):
            ref = json.loads(path.read_bytes())
            self.assertEqual(self.result(*self.reading("head", ref["artifact_id"])), ref)
            self.assertEqual(
                blob_digest(self.output(*self.reading("get", ref["artifact_id"])).encode()), ref["digest"]
            )
        [receipt] = self.root.glob("freeze-receipts/*")
        freezer = ("freeze", "--store", self.root, "--policy", FIXTURE / "policy.json")
        self.output(*freezer, "materialize", receipt, self.work / "out", "--ceiling", "private_operational")
        self.assertEqual(files_in(self.work / "out"), FILES)
        self.output(*self.putting(), given=numbered_record(1))
