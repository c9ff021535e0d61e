"""A host's receipt is bound to the inherited kinds too, and one that covers only the file still verifies."""

import subprocess

from support.command import blob_digest
from support.places import ROOT
from support.stores import FILES, POLICY, StoreTest, candidate_of, line, write_tree

REGISTRY = ROOT / "examples/registry/schemas/registry.json"


class HostReceipts(StoreTest):
    algorithm = "sha256"

    def test_a_repeated_freeze(self):
        out = self.folder()
        subprocess.run([ROOT / "tools/ferrule-gen", "--registry", REGISTRY, "-o", out], check=True)
        self.use_command_around(out)
        candidate = self.saved("candidate.json", candidate_of(FILES, self.algorithm))
        freezing = (*self.freezer(POLICY), candidate, write_tree(self.folder(), FILES))
        receipt = self.result(*freezing)
        of_file = blob_digest(REGISTRY.read_bytes(), self.algorithm)
        self.assertNotEqual(receipt["schema_registry_digest"], of_file)
        self.assertEqual(self.result(*freezing), receipt)

        stored = self.keyed("freeze-receipts", receipt["candidate_id"])
        earlier = receipt | {"schema_registry_digest": of_file}
        stored.write_bytes(line(earlier))
        self.assertEqual(self.result(*freezing), earlier)
        stored.write_bytes(line(receipt | {"schema_registry_digest": blob_digest(b"", self.algorithm)}))
        self.assertIn("another registry", self.refused("FROZEN_CANDIDATE_CONFLICT", *freezing))
