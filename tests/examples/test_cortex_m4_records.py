"""The bare-metal node validates and digests records through its own hash port, with no heap."""

import json
import unittest

from support.command import record_digest
from support.cortex_m4 import EXAMPLE, binutil, build_with_records, run

GRANT = json.loads((EXAMPLE / "records/grant.json").read_bytes())


def sealed(**changes):
    grant = {name: value for name, value in (GRANT | changes).items() if name != "grant_digest"}
    return grant | {"grant_digest": record_digest(grant, "sha256")}


class Records(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.image = build_with_records(sorted(EXAMPLE.glob("records/*.c")), "frl_capability_grant_spec")

    def replies(self, records):
        return run(self.image, "\n".join(map(json.dumps, records)).encode()).decode().splitlines()

    def test_digests_match_hashlib_at_every_length_of_padding(self):
        grants = [GRANT, *(sealed(actor_id="é" + "x" * length) for length in range(64))]
        self.assertEqual(self.replies(grants), [record_digest(grant, "sha256") for grant in grants])

    def test_refusals(self):
        refused = {
            "GRANT_DIGEST_MISMATCH": GRANT | {"audience": "another"},
            "CAPABILITY_WINDOW": sealed(expires_at=GRANT["issued_at"]),
            "SCHEMA_VALIDATION": sealed(operations=[]),
            "UNKNOWN_KIND": sealed(kind="Other"),
            "LIMIT_EXCEEDED": sealed(actor_id="x" * 1024),
        }
        self.assertEqual(self.replies(refused.values()), list(refused))

    def test_no_heap(self):
        self.assertNotRegex(binutil("nm", self.image), "malloc|sbrk")
