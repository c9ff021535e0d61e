"""list, tombstone, gc, sync and check, and sealing, through the command."""

import fcntl
import json
import resource
import shutil
import signal
import subprocess

from support.command import blob_digest, canonical, golden, record_digest
from support.places import ROOT
from support.stores import FILES, TOP, StoreTest, candidate_of, files_in, line, numbered_record, write_tree

CANDIDATE = candidate_of(FILES)
SECRET = numbered_record(1)


def without_locks(root):
    return {path: data for path, data in files_in(root).items() if not path.startswith("locks/")}


class Upkeep(StoreTest):
    def setUp(self):
        self.new_store()
        self.copy = self.work / "back ups/é"

    def lines(self, *arguments):
        return [json.loads(each) for each in self.output(*arguments, "--json").splitlines()]

    def fill(self):
        self.ref = self.result(*self.putting(), given=canonical(SECRET))
        self.output(*self.putting(), given=CANDIDATE)
        self.receipt = self.result(
            *self.freezer(), "-", write_tree(self.work / "tree", FILES), given=CANDIDATE
        )
        self.output(*self.putting_blob("private_human"), given=b"plain")

    def listed(self, *options, ceiling=TOP):
        return {
            each.split()[0]
            for each in self.output(*self.reading("list", *options, ceiling=ceiling)).splitlines()
        }

    def test_list(self):
        self.assertEqual(self.listed(), set())
        self.fill()
        self.assertEqual(self.listed(), {SECRET["id"], CANDIDATE["id"], self.receipt["id"]})
        self.assertEqual(self.listed(ceiling="private_human"), {CANDIDATE["id"], self.receipt["id"]})
        self.assertEqual(self.listed("--kind", "CredentialRef@2.0.0"), set())
        hidden = self.run_command(*self.reading("list", ceiling="public"))
        self.assertEqual((hidden.returncode, hidden.stdout, hidden.stderr), (0, b"", b""))
        wanted = {
            name: self.ref[name]
            for name in ("classification", "availability", "created_at", "digest", "size_bytes")
        } | {"id": SECRET["id"], "kind": "CredentialRef", "version": "1.0.0"}
        self.assertEqual(self.lines(*self.reading("list", "--kind", "CredentialRef@1.0.0")), [wanted])

    def test_list_goes_on_past_damage_and_names_nothing(self):
        self.fill()
        self.keyed("records/refs", SECRET["id"]).write_text("{")
        done = self.run_command(*self.reading("list", ceiling="private_human"))
        self.assertEqual((done.returncode, len(done.stdout.splitlines())), (1, 2))
        self.assertNotIn(self.keyed("records/refs", SECRET["id"]).stem.encode(), done.stderr)

    def test_receipts_by_either_id(self):
        self.fill()
        for action, key in (("receipt", "id"), ("receipt", "candidate_id"), ("get", "id")):
            self.assertEqual(
                self.output(*self.reading(action, self.receipt[key])).encode(), line(self.receipt)
            )
            self.refused("ACCESS_DENIED", *self.reading(action, self.receipt[key], ceiling="public"))
        self.refused("ARTIFACT_UNAVAILABLE", *self.reading("receipt", golden("freeze-receipt")["id"]))

    def test_tombstone_and_gc(self):
        self.fill()
        self.output(*self.store, "tombstone", SECRET["id"])
        stored = self.keyed("records/refs", SECRET["id"]).read_bytes()
        self.assertEqual(stored, line(self.ref | {"availability": "tombstoned"}))
        self.assertEqual(self.listed("--all") - self.listed(), {SECRET["id"]})
        before = files_in(self.root)
        totals = {"bodies": 1, "leftovers": 0, "bytes": len(canonical(SECRET))}
        self.assertEqual(self.lines(*self.store, "gc", "--dry-run")[-1], totals)
        self.assertEqual(files_in(self.root), before)
        self.assertEqual(self.lines(*self.store, "gc")[-1], totals)
        self.assertEqual(
            before.keys() - files_in(self.root).keys(),
            {str(self.body(self.ref["digest"]).relative_to(self.root))},
        )
        self.assertIn(
            "freed", self.refused("ARTIFACT_UNAVAILABLE", *self.reading("get-blob", self.ref["digest"]))
        )
        self.assertIn("tombstoned", self.refused("ARTIFACT_UNAVAILABLE", *self.putting(), given=SECRET))
        self.refused("CLASSIFICATION_DOWNGRADE", *self.putting_blob(), given=canonical(SECRET))
        self.refused("ARTIFACT_UNAVAILABLE", *self.store, "tombstone", numbered_record(2)["id"])

    def test_gc_frees_leftovers_but_not_a_writers_or_a_strangers_files(self):
        self.fill()
        self.keyed("records/refs", SECRET["id"]).unlink()
        self.label(self.ref["digest"]).unlink()
        for path in (".tmp.1", "metadata/.tmp.2", ".gitattributes", "metadata/notes.txt"):
            (self.root / path).write_text("x")
        with (self.root / "records/refs/.tmp.busy").open("w") as busy:
            fcntl.flock(busy, fcntl.LOCK_EX)
            totals = self.lines(*self.store, "gc")[-1]
        self.assertEqual((totals["bodies"], totals["leftovers"], totals["spared"]), (1, 3, 1))
        self.assertEqual(self.census()["orphaned"], 3)

    def test_gc_frees_nothing_that_damage_may_need(self):
        self.fill()
        self.label(self.ref["digest"]).unlink()
        self.assertEqual(self.lines(*self.store, "gc")[-1]["bodies"], 0)
        self.output(*self.store, "remove-blob", self.receipt["entries"][0]["digest"])
        receipt = self.keyed("freeze-receipts", CANDIDATE["id"])
        receipt.write_text("{")
        self.assertIn(receipt.name, self.refused("STORE_CORRUPT", *self.store, "gc"))
        self.assertTrue(self.body(self.receipt["entries"][0]["digest"]).exists())

    def test_sync_makes_the_same_files(self):
        self.fill()
        self.output(*self.store, "sync", self.copy)
        self.assertEqual(without_locks(self.copy), without_locks(self.root))
        self.assertEqual(set(self.lines(*self.store, "sync", self.root)[-1].values()), {0})

    def test_a_sync_with_nothing_to_do_reads_no_body(self):
        self.fill()
        self.output(*self.store, "sync", self.copy)
        bodies = [path for root in (self.root, self.copy) for path in root.glob("blake2b-256/*/*")]
        for path in bodies:
            path.write_bytes(bytes(path.stat().st_size))
        self.assertEqual(set(self.lines(*self.store, "sync", self.copy)[-1].values()), {0})

    def test_sync_copies_no_damage_and_mends_what_was_moved_away(self):
        self.fill()
        body = self.body(self.ref["digest"])
        body.write_bytes(body.read_bytes().upper())
        self.assertIn(SECRET["id"], self.refused("DIGEST_MISMATCH", *self.store, "sync", self.copy))
        census = self.lines("store", "--root", self.copy, "check")[-1]
        self.assertEqual((census["references"], census["receipts"], census["bodies"]), (1, 1, 4))
        body.write_bytes(canonical(SECRET))
        self.output(*self.store, "sync", self.copy)
        whole = without_locks(self.root)
        for path in (body, self.keyed("records/bindings", SECRET["id"]), self.label(blob_digest(b"plain"))):
            path.unlink()
        self.output("store", "--root", self.copy, "sync", self.root)
        self.assertEqual(without_locks(self.root), whole)

    def test_sync_names_a_conflict_and_another_algorithm(self):
        self.fill()
        other = ("store", "--root", self.copy)
        self.output(*other, "init")
        self.output(*other, "put", "-", "--created-by", "test", given=SECRET | {"purpose": "another"})
        self.assertIn(SECRET["id"], self.refused("IMMUTABLE_ID_CONFLICT", *self.store, "sync", self.copy))
        self.output("store", "--root", self.work / "sha", "init", "--algorithm", "sha256")
        self.assertIn("sha256", self.refused("STORE_PATH_INVALID", *self.store, "sync", self.work / "sha"))

    def test_sync_beside_writers(self):
        put = '"$0" store --root "$2" put - --created-by w'
        script = f'for n in $(seq 10 49); do sed s/000000000001/0000000000$n/ "$1" | {put}; done'
        arguments = (self.program, self.saved("record", SECRET), self.root)
        with subprocess.Popen(["sh", "-ec", script, *arguments], stdout=subprocess.DEVNULL) as writer:
            is_writing = True
            while is_writing:
                is_writing = writer.poll() is None
                self.output(*self.store, "sync", self.copy)
                census = self.lines("store", "--root", self.copy, "check")[-1]
        self.assertEqual((census["references"], census["orphaned"]), (40, 0))

    def test_the_first_release_is_kept_up_too(self):
        shutil.rmtree(self.root)
        shutil.copytree(ROOT / "tests/store/format_1/store", self.root)
        self.output(*self.store, "sync", self.copy)
        self.assertEqual(without_locks(self.copy), without_locks(self.root))
        self.assertEqual(len(self.listed()), 3)
        self.output(*self.store, "tombstone", golden("credential-ref")["id"])
        self.assertEqual(self.lines(*self.store, "gc")[-1]["bodies"], 1)
        self.assertEqual(self.census()["damaged"], 0)

    def test_check_tells_damage_from_what_it_cannot_read(self):
        self.fill()
        *findings, totals = self.lines(*self.store, "check", "--max-size", "400")
        self.assertEqual(
            [(each["finding"], each["id"]) for each in findings], [("unreadable", CANDIDATE["id"])]
        )
        self.assertEqual((totals["damaged"], totals["unreadable"]), (0, 1))
        body = self.body(self.result(*self.reading("head", CANDIDATE["id"]))["digest"])
        body.write_bytes(body.read_bytes().upper())
        self.assertIn(
            CANDIDATE["id"], self.refused("DIGEST_MISMATCH", *self.store, "check", "--max-size", "400")
        )

    def test_a_hosts_kind_is_unreadable_but_is_listed_copied_and_freed(self):
        record = SECRET | {"kind": "HostNote"}
        blob = self.result(*self.putting_blob(TOP), given=canonical(record))
        ref = self.result(*self.putting(), given=SECRET) | {"artifact_kind": "HostNote"}
        ref |= {"digest": blob["digest"], "size_bytes": blob["size_bytes"]}
        self.keyed("records/refs", SECRET["id"]).write_bytes(line(ref))
        binding = self.keyed("records/bindings", SECRET["id"])
        binding.write_bytes(line(json.loads(binding.read_bytes()) | {"locator": blob["locator"]}))
        finding, totals = self.lines(*self.store, "check")
        self.assertEqual(
            (finding["finding"], finding["code"], totals["damaged"]), ("unreadable", "UNKNOWN_KIND", 0)
        )
        self.assertEqual(self.listed("--kind", "HostNote"), {SECRET["id"]})
        self.assertEqual(self.lines(*self.store, "sync", self.copy)[-1]["references"], 1)
        self.output(*self.store, "remove-blob", blob["digest"])
        self.assertEqual(self.lines(*self.store, "gc")[-1]["bodies"], 0)
        self.output(*self.store, "tombstone", SECRET["id"])
        self.assertEqual(self.lines(*self.store, "gc")[-1]["bodies"], 1)

    def test_one_candidate_id_names_one_record(self):
        other = CANDIDATE | {"proposed_by": "someone else"}
        freezing = (*self.freezer(), "-", write_tree(self.work / "tree", FILES))
        self.output(*self.putting(), given=json.dumps(CANDIDATE, indent=1).encode())
        self.refused("IMMUTABLE_ID_CONFLICT", *freezing, given=other)
        self.output(*freezing, given=CANDIDATE)
        self.keyed("records/refs", CANDIDATE["id"]).unlink()
        self.refused("IMMUTABLE_ID_CONFLICT", *self.putting(), given=other)

    def test_a_refused_freeze_names_the_file(self):
        first, second = FILES
        tree = write_tree(self.work / "tree", FILES)
        undeclared = CANDIDATE | {"declared_changed_surfaces": [first]}
        self.assertIn(
            second, self.refused("DECLARED_SURFACE_MISMATCH", *self.freezer(), "-", tree, given=undeclared)
        )
        self.output(*self.putting_blob(TOP), given=FILES[second])
        self.assertIn(
            second, self.refused("CLASSIFICATION_DOWNGRADE", *self.freezer(), "-", tree, given=CANDIDATE)
        )
        self.assertEqual(self.census()["orphaned"], 0)

    def test_a_store_that_cannot_be_written_is_named(self):
        def forbid_writing():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        self.output(*self.store, "sync", self.copy)
        self.output(*self.putting(), given=SECRET)
        for culprit, arguments in (
            (self.root, self.putting()),
            (self.copy, (*self.store, "sync", self.copy)),
        ):
            done = self.run_command(*arguments, given=CANDIDATE, preexec_fn=forbid_writing)
            self.assertEqual(done.stderr.decode(), f"[IO_ERROR] {culprit}: File too large\n")

    def test_a_freeze_with_few_descriptors(self):
        files = {f"skills/{number}": b"%d" % number for number in range(100)}
        done = self.run_command(
            *self.freezer(),
            "-",
            write_tree(self.work / "tree", files),
            given=candidate_of(files),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)),
        )
        self.assertEqual((done.stderr, self.census()["bodies"], self.census()["orphaned"]), (b"", 100, 0))


class Sealing(StoreTest):
    def sealed(self, record, *options):
        return self.result("seal", "-", "--created-by", "me", *options, given=record)

    def test_an_envelope_as_the_format_defines_it(self):
        plan = golden("export-plan")
        self.assertIn("ferrule seal", self.refused("ARTIFACT_ID_UNSUPPORTED", *self.putting(), given=plan))
        envelope = self.sealed(plan)
        self.output(*self.putting(), given=envelope)
        digest = envelope["integrity"].pop("digest")
        self.assertEqual(digest, record_digest(envelope))
        self.assertEqual((envelope["payload"], envelope["classification"]), (plan, plan["classification"]))
        self.refused(
            "CLASSIFICATION_DOWNGRADE",
            "seal",
            "-",
            "--created-by",
            "me",
            "--classification",
            "public",
            given=plan,
        )

    def test_a_record_with_wider_numbers_goes_in_and_out(self):
        rule = golden("adaptation-rule")
        rule["condition"]["value"]["value"] = 9007199254740993
        envelope = self.sealed(rule, "--kind", "AdaptationRule", "--classification", "public")
        self.output(*self.putting(), given=envelope)
        stored = self.output(*self.reading("get", envelope["id"]))
        self.assertEqual(self.result("unseal", "-", given=stored.encode()), rule)
