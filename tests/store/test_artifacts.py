"""Records and blobs, through the command."""

import fcntl
import hashlib
import json
import os
import pty
import resource
import subprocess
import time

from support.command import blob_digest, golden
from support.stores import StoreTest, files_in, line

RECORD = golden("candidate-artifact")
BODY = json.dumps(RECORD, indent=1).encode()
ID = RECORD["id"]
PARENTS = [f"aref_019b76da-a800-7c3e-9f41-5d20a6b7e80{digit}" for digit in "12"]
TIME = "2026-02-03T04:05:06Z"


class Artifacts(StoreTest):
    def test_the_files_are_those_of_the_format(self):
        options = ("--created-at", TIME, "--parents", ",".join([*PARENTS[::-1], PARENTS[1]]))
        ref = self.result(*self.putting(*options), given=BODY)
        digest = blob_digest(BODY, self.algorithm)
        binding = json.loads(self.keyed("records/bindings", ID).read_bytes())
        label = {
            "schema_version": "1.0.0",
            "digest": digest,
            "classification": "private_operational",
            "size_bytes": len(BODY),
        }
        shared = {
            "schema_version": "1.0.0",
            "classification": "private_operational",
            "created_at": TIME,
            "storage_class": "private_content_addressed",
        }
        wanted_ref = (
            label
            | shared
            | {
                "kind": "ArtifactRef",
                "id": ref["id"],
                "artifact_id": ID,
                "artifact_id_origin": "native",
                "artifact_kind": "CandidateArtifact",
                "artifact_schema_version": "1.0.0",
                "media_type": "application/json",
                "created_by": "test",
                "provenance_parents": PARENTS,
                "availability": "available",
            }
        )
        locator = str(self.body(digest).relative_to(self.root))
        wanted_binding = shared | {
            "kind": "StorageBinding",
            "id": binding["id"],
            "artifact_ref_id": ref["id"],
            "locator": locator,
        }
        wanted = {
            self.root / "ferrule-store.json": line({"algorithm": self.algorithm, "format_version": 1}),
            self.body(digest): BODY,
            self.label(digest): line(label),
            self.keyed("records/refs", ID): line(wanted_ref),
            self.keyed("records/bindings", ID): line(wanted_binding),
            self.keyed("locks", digest, ".lock"): b"",
            self.keyed("locks", f"artifact:{ID}", ".lock"): b"",
        }
        self.assertEqual(ref, wanted_ref)
        self.assertEqual({self.root / path: data for path, data in files_in(self.root).items()}, wanted)
        for path in [self.root, *self.root.rglob("*")]:
            self.assertEqual(path.stat().st_mode & 0o7777, 0o700 if path.is_dir() else 0o600, path)

    def test_reads(self):
        ref = self.result(*self.putting(), given=BODY)
        self.assertEqual(self.result(*self.reading("head", ID)), ref)
        self.assertEqual(self.output(*self.reading("get", ID)).encode(), BODY)
        facts = {name: ref[name] for name in ("artifact_id", "digest", "size_bytes", "classification")}
        self.assertEqual(self.result(*self.reading("verify", ID)), facts | {"result": "verified"})
        self.refused("ARTIFACT_UNAVAILABLE", *self.reading("head", ID[:-1] + "f"))
        self.refused("ACCESS_DENIED", *self.reading("get", ID, ceiling="public"))
        self.refused("UNKNOWN_CLASSIFICATION", *self.reading("get", ID, ceiling="top"))

    def test_an_id_is_immutable(self):
        ref = self.result(*self.putting("--created-at", TIME), given=BODY)
        self.assertEqual(self.result(*self.putting(), given=BODY), ref)
        self.refused("IMMUTABLE_ID_CONFLICT", *self.putting(), given=BODY + b"\n")
        for change in (
            ("--created-by", "other"),
            ("--parents", PARENTS[0]),
            ("--created-at", "2027" + TIME[4:]),
        ):
            self.refused("IMMUTABLE_ID_CONFLICT", *self.putting(*change), given=BODY)
        self.refused("DIGEST_MISMATCH", *self.putting("--expect", blob_digest(b"")), given=BODY + b"\n")

    def test_refused_records_write_nothing(self):
        for code, options, given in (
            ("DUPLICATE_KEY", (), b'{"a":1,"a":1}'),
            ("SCHEMA_VALIDATION", (), RECORD | {"more": 1}),
            ("UNKNOWN_KIND", (), RECORD | {"kind": "Other"}),
            ("ARTIFACT_ID_UNSUPPORTED", (), golden("export-plan")),
            ("DIGEST_MISMATCH", ("--expect", blob_digest(b"", "sha256")), BODY),
            ("INVALID_DIGEST", ("--expect", "md5:0"), BODY),
            ("INVALID_TIME", ("--created-at", "2026-01-01T00:00:00+01:00"), BODY),
            ("SCHEMA_VALIDATION", ("--parents", ID), BODY),
            ("SCHEMA_VALIDATION", ("--created-by", ""), BODY),
        ):
            self.refused(code, *self.putting(*options), given=given)
        self.assertEqual(set(self.census().values()), {0})

    def test_imports_and_secrets(self):
        ref = self.result(*self.putting(), given=golden("artifact-envelope-legacy"))
        self.assertEqual(ref["artifact_id_origin"], "legacy_import")
        secret = self.result(*self.putting(), given=golden("credential-ref"))["artifact_id"]
        binding = json.loads(self.keyed("records/bindings", secret).read_bytes())
        self.assertEqual(binding["classification"], "restricted_source")

    def test_the_label_is_a_high_water_mark(self):
        digest = self.result(*self.putting(), given=BODY)["digest"]
        self.refused("CLASSIFICATION_DOWNGRADE", *self.putting_blob("public"), given=BODY)
        self.output(*self.putting_blob("restricted_source"), given=BODY)
        self.output(*self.reading("get", ID, ceiling="restricted_source"))
        self.body(digest).unlink()
        self.refused("ACCESS_DENIED", *self.reading("head", ID, ceiling="private_human"))
        for level in ("public_derived", "public", "public_derived"):
            self.assertEqual(self.result(*self.putting_blob(level))["classification"], level)

    def test_blobs(self):
        for data in (b"", b"\0\xff\r\n"):
            digest = blob_digest(data, self.algorithm)
            missing = self.run_command(*self.reading("verify-blob", digest))
            self.assertEqual(json.loads(missing.stdout), {"digest": digest, "result": "missing"})
            for algorithm in ("sha256", "blake2b-256"):
                stored = self.result(
                    *self.putting_blob(), "--expect", blob_digest(data, algorithm), given=data
                )
                self.assertEqual(
                    (stored["digest"], self.root / stored["locator"]), (digest, self.body(digest))
                )
            self.assertEqual(self.run_command(*self.reading("get-blob", digest)).stdout, data)
            self.assertEqual(self.result(*self.reading("verify-blob", digest))["result"], "verified")
        self.refused("INVALID_DIGEST", *self.reading("get-blob", "../x"))

    def test_materialize(self):
        ref = self.result(*self.putting(), given=BODY)
        out = self.work / "new/parents/out"
        wanted = {
            "artifact_id": ID,
            "destination_digest": ref["digest"],
            "size_bytes": len(BODY),
            "result": "materialized",
        }
        self.assertEqual(self.result(*self.reading("materialize", ID, out)), wanted)
        self.assertEqual((files_in(out.parent), out.stat().st_mode & 0o777), ({"out": BODY}, 0o600))
        (self.work / "dangling").symlink_to("nowhere")
        (self.work / "link").symlink_to("new")
        for code, path in (
            ("OUTPUT_EXISTS", out),
            ("OUTPUT_EXISTS", "dangling"),
            ("OUTPUT_PATH_INVALID", "link/out"),
            ("OUTPUT_PATH_INVALID", out / "below"),
        ):
            self.refused(code, *self.reading("materialize", ID, self.work / path))
        self.refused("ACCESS_DENIED", *self.reading("materialize", ID, out, ceiling="public"))


class Sha256Artifacts(Artifacts):
    algorithm = "sha256"

    def test_a_store_of_the_reference_implementation_has_no_marker(self):
        ref = self.result(*self.putting(), given=BODY)
        (self.root / "ferrule-store.json").unlink()
        (self.root / "freeze-receipts").rmdir()
        (self.root / "records").chmod(0o755)
        self.assertEqual(self.result(*self.putting(), given=BODY), ref)
        self.assertEqual((self.root / "records").stat().st_mode & 0o777, 0o700)
        self.assertEqual(self.result(*self.store, "init")["algorithm"], "sha256")
        self.refused("STORE_PATH_INVALID", *self.store, "init", "--algorithm", "blake2b-256")


class Stores(StoreTest):
    def test_what_is_no_store_is_left_alone(self):
        plain = self.work / "plain"
        plain.mkdir(0o750)
        (self.work / "link").symlink_to(self.root)
        for root in (plain, self.work / "missing", self.work / "link", f"{self.work}/link/"):
            message = self.refused(
                "STORE_PATH_INVALID", "store", "--root", root, "head", ID, "--ceiling", "public"
            )
            self.assertIn("no store", message)
        self.assertEqual((list(plain.iterdir()), plain.stat().st_mode & 0o777), ([], 0o750))

    def test_markers(self):
        self.assertIn(
            "blake2b-256", self.refused("STORE_PATH_INVALID", *self.store, "check", "--algorithm", "sha256")
        )
        marker = self.root / "ferrule-store.json"
        for code, text in (
            ("UNSUPPORTED_MAJOR", '{"format_version":2}'),
            ("STORE_CORRUPT", '{"format_version":1}'),
            ("STORE_CORRUPT", ""),
        ):
            marker.write_text(text)
            self.refused(code, *self.store, "init")
        marker.unlink()
        self.refused("STORE_CORRUPT", *self.store, "check")
        self.assertEqual(self.result(*self.store, "init")["algorithm"], "blake2b-256")

    def test_wrong_usage(self):
        for arguments in ((), ("get", ID), ("put", "-"), ("check", "more"), ("init", "--expect", "x")):
            self.assertEqual(self.run_command(*self.store, *arguments).returncode, 2)

    def test_large_blobs_take_bounded_memory(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (12 << 20, 12 << 20))

        data = hashlib.shake_128().digest(1 << 20) * 32 + b"end"
        digest = blob_digest(data)
        stored = self.run_command(*self.putting_blob(), given=data, preexec_fn=limit)
        self.assertEqual(json.loads(stored.stdout)["digest"], digest)
        got = self.run_command(*self.reading("get-blob", digest), preexec_fn=limit)
        self.assertEqual(blob_digest(got.stdout), digest)
        self.body(digest).write_bytes(data[:-1] + b"!")
        got = self.run_command(*self.reading("get-blob", digest))
        self.assertEqual((got.returncode, len(got.stdout)), (1, 0))
        self.assertEqual(list(self.root.rglob(".*")), [])

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [self.program, *self.putting_blob()]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal
        ) as process:
            os.close(terminal)
            process.stdin.write(bytes(1 << 20))
            time.sleep(0.6)
            process.stdin.write(bytes(1 << 20))
        self.assertRegex(os.read(screen, 4096), rb"store: \d+ MiB")

    def test_a_writer_waits_for_another_implementations_lock(self):
        with self.keyed("locks", f"artifact:{ID}", ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            writer = self.start(*self.putting())
            self.assertRaises(subprocess.TimeoutExpired, writer.communicate, BODY, timeout=0.3)
        self.assertEqual(writer.wait(), 0)
