"""Snapshots, policies, freezing and materializing, through the command."""

import json
import os
import socket

from support.command import blob_digest, canonical, golden, record_digest
from support.places import ROOT, outside_data
from support.stores import FILES, POLICY, StoreTest, candidate_of, entries_of, files_in, line, write_tree

BASE_POLICY_DIGEST = "sha256:c646dbec19b857519005da5743e66e85e48c5d88eb2553a7ceb19411d1f26db0"
FIXTURE_POLICY_DIGEST = "sha256:28e1ab7d198eca0999c2e768a51ce3d89b6879add1919f9fc32e0246530b7aa2"
MIB = 1 << 20


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def bind_socket(root):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(root / "socket"))


class Snapshots(StoreTest):
    def test_entries(self):
        names = (".hidden", "a.b", "a/b.sh", "a0", 'q"\n\x01', "\u00e9", "\u00c9", "\ue000", "\U0001f600/x")
        files = {name: name.encode() for name in names} | {"empty": b""}
        root = write_tree(self.folder(), files)
        (root / "nothing").mkdir()
        (root / "a/b.sh").chmod(0o401)
        entries = entries_of(files)
        self.assertEqual(
            self.result("snapshot", root), {"entries": entries, "tree_digest": record_digest(entries)}
        )

    def test_an_empty_folder(self):
        digest = self.result("snapshot", self.folder(), "--algorithm", "sha256")["tree_digest"]
        self.assertEqual(digest, "sha256:4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945")

    def test_denials(self):
        denials = {
            "UNSUPPORTED_CANDIDATE_ENTRY": (
                lambda root: (root / "link").symlink_to("file"),
                lambda root: (root / "link").symlink_to("folder"),
                lambda root: os.link(root / "file", self.work / "outside"),
                lambda root: os.mkfifo(root / "folder/fifo"),
                bind_socket,
            ),
            "INVALID_CANDIDATE_PATH": (
                lambda root: (root / "e\u0301").touch(),
                lambda root: (root / "a\\b").mkdir(),
                lambda root: (root / os.fsdecode(b"\xff")).touch(),
            ),
            "CANDIDATE_PATH_COLLISION": (
                lambda root: (root / "FILE").touch(),
                lambda root: (root / "File").mkdir(),
                lambda root: (root / "Folder").mkdir(),
            ),
            "CANDIDATE_TOO_LARGE": (
                lambda root: sparse(root / "big", 16 * MIB + 1),
                lambda root: [sparse(root / str(number), 16 * MIB) for number in range(8)],
                lambda root: root.joinpath(*"d" * 257).mkdir(parents=True),
            ),
        }
        for code, changes in denials.items():
            for change in changes:
                root = write_tree(self.folder(), {"file": b"1", "folder/file": b""})
                change(root)
                self.refused(code, "snapshot", root)

    def test_a_denial_names_the_file(self):
        root = write_tree(self.folder(), {"a/fine": b"", "a/bad\\\x1b": b""})
        self.assertIn(" a/bad\\?: ", self.refused("INVALID_CANDIDATE_PATH", "snapshot", root))

    def test_roots(self):
        (self.work / "link").symlink_to(self.folder())
        for name in ("missing", "link", "link/", "store/ferrule-store.json"):
            self.refused("INVALID_CANDIDATE_ROOT", "snapshot", f"{self.work}/{name}")

    def test_limits_are_inclusive(self):
        root = self.folder()
        root.joinpath(*"d" * 256).mkdir(parents=True)
        for number in range(10_000):
            sparse(root / str(number), 16 * MIB if number < 8 else 0)
        self.assertEqual(len(self.result("snapshot", root)["entries"]), 10_000)
        (root / "one more").touch()
        self.refused("CANDIDATE_TOO_LARGE", "snapshot", root)


class Freezing(StoreTest):
    algorithm = "sha256"

    def freezing(self, files=FILES, policy=POLICY, **changes):
        candidate = self.saved("candidate.json", candidate_of(files, self.algorithm) | changes)
        return (*self.freezer(policy), candidate, write_tree(self.folder(), files))

    def materializing(self, out, policy=POLICY, ceiling="private_operational"):
        return (*self.freezer(policy), "materialize", "-", out, "--ceiling", ceiling)

    def test_the_receipt(self):
        roots = ["skills", "\U0001f600", "\ue000"]
        normal = POLICY | {
            "surfaces": [{"name": 'a"', "roots": ["b"]}, {"name": "skills", "roots": roots}],
            "locked_paths": [],
        }
        policy = {
            "schema_version": "1.0.0",
            "policy_id": "tests",
            "surfaces": [{"name": "skills", "roots": roots[::-1] * 2}, normal["surfaces"][0]],
        }
        receipt = self.result(*self.freezing(policy=policy), "--frozen-at", "2026-02-03T04:05:06Z")
        candidate = candidate_of(FILES, "sha256")
        pair = {
            "base_policy_digest": BASE_POLICY_DIGEST,
            "editable_surface_policy_digest": record_digest(normal, "sha256"),
        }
        wanted = {
            "schema_version": "1.0.0",
            "kind": "FreezeReceipt",
            "id": receipt["id"],
            "candidate_id": candidate["id"],
            "candidate_record_digest": record_digest(candidate, "sha256"),
            "root_production_epoch": candidate["root_production_epoch"],
            "expected_draft_digest": candidate["draft_tree_digest"],
            "tree_digest": candidate["draft_tree_digest"],
            "schema_registry_digest": blob_digest((ROOT / "schemas/registry.json").read_bytes(), "sha256"),
            "freeze_policy_digest": record_digest(pair, "sha256"),
            "entries": entries_of(FILES, "sha256"),
            "file_count": 2,
            "total_size_bytes": 17,
            "classification": "private_operational",
            "frozen_at": "2026-02-03T04:05:06Z",
        }
        self.assertEqual(receipt, wanted)
        self.assertEqual(self.keyed("freeze-receipts", candidate["id"]).read_bytes(), line(wanted))
        self.assertTrue(self.keyed("locks", f"freeze:{candidate['id']}", ".lock").exists())

    def test_a_repeat(self):
        receipt = self.output(*self.freezing())
        self.assertEqual(self.output(*self.freezing()[:-1], "missing"), receipt)
        for changes in (
            {"proposed_by": "other"},
            {"policy": POLICY | {"locked_paths": []}},
            {"files": {"skills/a": b""}},
        ):
            self.refused("FROZEN_CANDIDATE_CONFLICT", *self.freezing(**changes))

    def test_denials_write_no_body(self):
        other = blob_digest(b"", "sha256")
        for code, changes in (
            ("SCHEMA_VALIDATION", {"more": 1}),
            ("DISCRIMINATOR_MISMATCH", golden("credential-ref")),
            ("DRAFT_CHANGED", {"draft_tree_digest": other}),
            ("DRAFT_CHANGED", candidate_of(FILES, "blake2b-256")),
            (
                "EDITABLE_SURFACE_DENIED",
                {"target_editable_surface": "other", "declared_changed_surfaces": [".."]},
            ),
            ("INVALID_CANDIDATE_PATH", {"declared_changed_surfaces": ["skills/../a"]}),
            ("DECLARED_SURFACE_MISMATCH", {"declared_changed_surfaces": [*FILES][:1]}),
            ("DECLARED_SURFACE_MISMATCH", {"declared_changed_surfaces": ["skills/a", "skills/b"]}),
            *(
                ("EDITABLE_SURFACE_DENIED", {"files": FILES | {path: b""}})
                for path in ("skills2/a", "skills/locked", "skills/LOCKED/a")
            ),
            ("EDITABLE_SURFACE_DENIED", {"files": {"Skills/a": b""}}),
        ):
            self.refused(code, *self.freezing(**changes))
        self.refused("DRAFT_DIGEST_CONFLICT", *self.freezing(), "--expect", other)
        self.assertEqual(set(self.census().values()), {0})
        self.output(*self.freezing({"skills/locked2": b""}))

    def test_a_downgrade(self):
        self.output(*self.putting_blob("private_human"), given=b"exit 0\n")
        self.refused("CLASSIFICATION_DOWNGRADE", *self.freezing())
        self.assertEqual(self.census()["receipts"], 0)

    def test_policies(self):
        surface = POLICY["surfaces"][0]
        for changes in (
            {"schema_version": "2.0.0"},
            {"policy_id": ""},
            {"locked_path": []},
            {"locked_paths": "a"},
            {"locked_paths": [1]},
            {"surfaces": {}},
            {"surfaces": [surface, surface]},
            {"surfaces": [surface | {"roots": []}]},
            {"surfaces": [surface | {"more": 1}]},
        ):
            self.refused("EDITABLE_POLICY_INVALID", *self.freezing(policy=POLICY | changes))
        self.refused("EDITABLE_POLICY_INVALID", *self.freezing(policy=[]))
        for path in ("", "/a", "a/", "a/./b", "e\u0301", "a\0"):
            self.refused("INVALID_CANDIDATE_PATH", *self.freezing(policy=POLICY | {"locked_paths": [path]}))

    def test_policy_files_as_people_save_them(self):
        freezing, path, text = self.freezing(), self.work / "policy.json", json.dumps(POLICY, indent=1)
        receipt = self.result(*freezing)
        path.write_text(f"\n{text}\n\n", encoding="utf-8-sig", newline="\r\n")
        self.assertEqual(self.result(*freezing), receipt)
        for data, cause in ((text.encode("utf-16"), "UTF-16"), (f"// ours\n{text}".encode(), "comments")):
            path.write_bytes(data)
            self.assertIn(cause, self.refused("INVALID_JSON", *freezing))

    def test_materialize(self):
        receipt = self.result(*self.freezing())
        out = self.work / "new/out"
        self.refused(
            "FREEZE_POLICY_MISMATCH", *self.materializing(out, POLICY | {"policy_id": "x"}), given=receipt
        )
        self.refused(
            "FROZEN_CANDIDATE_CONFLICT",
            *self.materializing(out),
            given=receipt | {"root_production_epoch": "x"},
        )
        self.refused(
            "ARTIFACT_UNAVAILABLE",
            *self.materializing(out),
            given=receipt | {"candidate_id": receipt["candidate_id"][:-1] + "f"},
        )
        self.assertFalse(out.parent.exists())
        self.refused("ACCESS_DENIED", *self.materializing(out, ceiling="public"), given=receipt)
        self.assertEqual(list(out.parent.iterdir()), [])

        wanted = {
            "candidate_id": receipt["candidate_id"],
            "tree_digest": receipt["tree_digest"],
            "result": "materialized",
        }
        self.assertEqual(self.result(*self.materializing(out), given=receipt), wanted)
        self.assertEqual(files_in(out), FILES)
        for path in [out, *out.rglob("*")]:
            self.assertEqual(path.stat().st_mode & 0o777, 0o600 if path.suffix == ".md" else 0o700)
        self.refused("OUTPUT_EXISTS", *self.materializing(self.folder()), given=receipt)

    def test_the_reference_implementations_digests(self):
        fixtures = outside_data("spec003") / "fixtures"
        policy = json.loads((fixtures / "editable-surface-policy-v1.json").read_bytes())
        theirs = json.loads((fixtures / "records/freeze-receipt.json").read_bytes())
        pair = {
            "base_policy_digest": BASE_POLICY_DIGEST,
            "editable_surface_policy_digest": FIXTURE_POLICY_DIGEST,
        }
        ours = self.result(*self.freezing(policy=policy, target_editable_surface="skill-body"))
        self.assertEqual(
            {ours["freeze_policy_digest"], theirs["freeze_policy_digest"]}, {record_digest(pair, "sha256")}
        )

        # Its bodies are placeholders, so a repeat that finds every digest equal stops at their labels.
        repeat = (*self.freezer(policy), fixtures / "records/candidate-artifact.json", "missing")
        stored = self.keyed("freeze-receipts", theirs["candidate_id"])
        stored.write_bytes(line(theirs))
        self.assertIn("another registry", self.refused("FROZEN_CANDIDATE_CONFLICT", *repeat))
        stored.write_bytes(line(theirs | {"schema_registry_digest": ours["schema_registry_digest"]}))
        self.assertIn("label", self.refused("ARTIFACT_UNAVAILABLE", *repeat))

    def test_a_receipt_from_another_registry_still_materializes(self):
        receipt = self.result(*self.freezing()) | {"schema_registry_digest": blob_digest(b"", "sha256")}
        self.keyed("freeze-receipts", receipt["candidate_id"]).write_bytes(line(receipt))
        self.output(*self.materializing(self.work / "out"), given=canonical(receipt))
        self.assertEqual(files_in(self.work / "out"), FILES)
