"""What the Python reference implementation wrote is read here, and gives the same digests and IDs."""

import json

from support.command import CommandTest
from support.places import outside_data


class Reference(CommandTest):
    def setUp(self):
        self.data = outside_data("spec003")

    def read(self, path):
        return json.loads((self.data / path).read_bytes())

    def digest(self, value):
        return self.output("digest", "--record", "--algorithm", "sha256", "-", given=value).strip()

    def test_records_validate(self):
        paths = list(self.data.glob("fixtures/records/*.json"))
        self.assertEqual(len(paths), 21)
        for path in paths:
            kind = path.stem.removesuffix("-utf16").title().replace("-", "")
            self.assertIn(f"valid {kind} 1.0.0", self.output("validate", "--kind", kind, path))

    def test_vectors(self):
        path = "fixtures/canonicalization-v1.json"
        self.assertEqual(
            self.output("digest", "--algorithm", "sha256", self.data / path),
            "sha256:f85913b47745ef1e028a1f36988ce33419658bdcdb382402f76e316386244091\n",
        )
        for case in self.read(path)["cases"]:
            text = case["input_json"].encode(errors="surrogatepass")
            if case["valid"]:
                self.assertEqual(self.output("canon", "-", given=text), case["expected_canonical"])
                self.assertEqual(self.digest(text), case["expected_digest"])
            else:
                self.refused(case["expected_code"], "canon", "-", given=text)

    def test_receipt_digests(self):
        candidate = self.read("fixtures/records/candidate-artifact.json")
        policy = self.digest(self.read("fixtures/editable-surface-policy-v1.json"))
        self.assertEqual(policy, "sha256:28e1ab7d198eca0999c2e768a51ce3d89b6879add1919f9fc32e0246530b7aa2")
        base = "sha256:c646dbec19b857519005da5743e66e85e48c5d88eb2553a7ceb19411d1f26db0"
        pair = {"base_policy_digest": base, "editable_surface_policy_digest": policy}
        for name in ("freeze-receipt", "freeze-receipt-utf16"):
            receipt = self.read(f"fixtures/records/{name}.json")
            self.assertEqual(self.digest(receipt["entries"]), receipt["tree_digest"])
            self.assertEqual(self.digest(candidate), receipt["candidate_record_digest"])
            self.assertEqual(self.digest(pair), receipt["freeze_policy_digest"])
        frozen = self.read("fixtures/records/freeze-receipt.json")["entries"]
        self.assertEqual(self.digest(frozen), candidate["draft_tree_digest"])
        self.assertEqual(
            self.digest([]), "sha256:4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"
        )

    def test_import_ids(self):
        expected = self.read("legacy/expected-ids.json")
        for row in expected["id_only"] + expected["migrated"]:
            scope = [row["source_path"]] if row["kind"] == "LegacyQueueRecord" else []
            name = ":".join([row["kind"], *scope, row["legacy_key"]])
            self.assertEqual(self.output("id", "import", "rec", name).strip(), row["new_id"])
