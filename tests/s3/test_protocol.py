"""The S3 port against a mock, which can do on cue what a real server does once in a million requests."""

import random
import threading
from collections import Counter

from support.command import blob_digest
from support.contexts import entered
from support.s3.cases import S3Test
from support.s3.mock import Bucket
from support.s3.wire import Reply, error, serving
from support.stores import numbered_record

QUICK, PART = 1000, 1000  # The driver's time-out, which also shortens its pauses, and its parts' size.
BLOB = random.Random(1).randbytes(9 * PART + 1)


def is_completion(request):
    return request.method == "POST" and "uploadId" in request.query


def is_part(request):
    return "partNumber" in request.query


class OnMock(S3Test):
    def setUp(self):
        super().setUp()
        self.bucket = Bucket()
        self.server = entered(serving(self.bucket), self.addCleanup)
        self.use_server(self.server.url)

    def disturb(self, applies, fault, times=1):
        """Lets `fault` answer the next few requests that `applies` to."""
        turns = iter(range(times))
        self.server.handler = lambda request: (
            fault(request) if applies(request) and next(turns, None) is not None else self.bucket(request)
        )

    def lose_reply(self, request):
        self.bucket(request)

    def count(self, applies):
        return sum(map(applies, self.server.requests))


class Stores(OnMock):
    def test_the_suite_of_every_port(self):
        self.driven("suite", self.url)

    def test_every_command_works_and_the_layout_is_a_folders(self):
        self.use_prefix("a b+c/é&<%41>")
        files = self.run_every_command()
        below = {
            key.removeprefix(f"{self.prefix}/"): data
            for key, data in self.bucket.objects.items()
            if key.startswith(f"{self.prefix}/")
        }
        # How writers keep out of each other's way is each store's own affair.
        ours, theirs = (
            {name for name in each if not name.startswith(("claims/", "custody/", "locks/"))}
            for each in (below, files)
        )
        self.assertEqual(ours, theirs)
        for name in ours:
            self.assertEqual(below[name], files[name])

    def test_a_store_may_fill_a_bucket_and_slashes_at_the_end_do_not_count(self):
        for prefix, key in (("", "ferrule-store.json"), ("a//", "a/ferrule-store.json")):
            self.bucket.objects.clear()
            self.use_prefix(prefix)
            self.output(*self.store, "init")
            self.assertEqual([*self.bucket.objects], [key])

    def test_reading_writes_nothing(self):
        self.output(*self.store, "init")
        record = numbered_record(1)
        self.output(*self.putting(), given=record)
        self.server.requests.clear()
        self.output(*self.reading("get", record["id"]))
        self.output(*self.reading("list"))
        self.output(*self.store, "gc", "--dry-run")
        self.output(*self.store, "sync", self.work / "copy")
        self.assertLessEqual({request.method for request in self.server.requests}, {"GET", "HEAD"})

    def test_every_write_is_conditional_and_has_a_checksum(self):
        self.driven("put", self.url, QUICK, PART, given=BLOB)
        for request in self.server.requests:
            if request.method == "PUT" or is_completion(request):
                self.assertIn("content-md5", request.headers)
                self.assertTrue(is_part(request) or {"if-match", "if-none-match"} & set(request.headers))

    def test_a_forked_child_makes_its_own_connections(self):
        self.driven("fork", self.url)

    def test_urls_on_aws(self):
        for bucket, region, url in (
            ("logs-1", "eu-west-1", "https://logs-1.s3.eu-west-1.amazonaws.com"),
            ("a.b", "us-east-1", "https://s3.us-east-1.amazonaws.com/a.b"),
            ("logs", "cn-north-1", "https://logs.s3.cn-north-1.amazonaws.com.cn"),
        ):
            self.assertEqual(self.driven("aws", bucket, region).decode(), url)


class Listings(OnMock):
    def setUp(self):
        super().setUp()
        self.use_prefix('it\'s "a&b" +%2F')
        self.output(*self.store, "init")
        for number in range(5):
            self.output(*self.putting(), given=numbered_record(number))

    def test_pages_of_any_size_in_either_encoding(self):
        self.bucket.objects[f"{self.prefix}/records/refs/"] = b""  # As a console makes a folder.
        census = self.census()
        self.assertEqual((census["references"], census["bodies"], census["damaged"]), (5, 5, 0))
        for self.bucket.page_size, self.bucket.encodes_keys in ((1, True), (2, False), (5, True)):
            self.assertEqual(self.census(), census)

    def test_files_are_read_ahead_and_none_twice(self):
        for number in range(5, 20):
            self.output(*self.putting(), given=numbered_record(number))
        listed = self.output(*self.reading("list"))
        last_ten = sorted(key for key in self.bucket.objects if "/refs/" in key)[-10:]
        together = threading.Barrier(10, timeout=60)

        def wait_for_the_others(request):
            together.wait()
            return self.bucket(request)

        self.server.requests.clear()
        self.disturb(lambda request: request.path.endswith(tuple(last_ten)), wait_for_the_others, 10)
        self.assertEqual(self.output(*self.reading("list")), listed)
        self.assertEqual(
            (len(set(listed.splitlines())), self.count(lambda each: "/refs/" in each.path)), (20, 20)
        )

    def test_a_listing_that_may_be_incomplete_stops_gc(self):
        self.output(*self.store, "tombstone", numbered_record(0)["id"])
        start = b"<ListBucketResult><IsTruncated>true</IsTruncated>"
        for page in (
            start + b"</ListBucketResult>",
            start + b"<NextContinuationToken>same</NextContinuationToken></ListBucketResult>",
            b"<ListBucketResult><IsTruncated>false</IsTruncated>",
            b"<html>Welcome</html>",
        ):
            self.disturb(
                lambda request: "bindings" in request.query.get("prefix", ""),
                lambda _, page=page: Reply(200, page),
                99,
            )
            self.refused("IO_ERROR", *self.store, "gc")
        self.assertEqual(
            self.count(lambda request: request.method == "DELETE" and ".tmp." not in request.path), 0
        )


class Repeats(OnMock):
    def test_each_request_may_first_fail_in_each_way(self):
        def cut(request):
            reply = self.bucket(request)
            return Reply(reply.status, reply.body, reply.headers, is_cut=True)

        faults = {
            "500": lambda _: error(500, "InternalError"),
            "503": lambda _: error(503, "SlowDown"),
            "a lost request": lambda _: None,
            "a lost reply": self.lose_reply,
            "half a reply": cut,
        }
        for name, fault in faults.items():
            with self.subTest(name):
                seen = Counter()

                def fail_at_first(request, fault=fault, seen=seen):
                    seen[key := (request.method, request.target, request.headers.get("range"))] += 1
                    return fault(request) if seen[key] == 1 else self.bucket(request)

                self.bucket.objects.clear()
                self.server.handler = fail_at_first
                digest = self.driven("put", self.url, QUICK, PART, given=BLOB).decode()
                self.assertEqual(self.driven("get", self.url, QUICK, PART, digest), BLOB)

    def test_a_record_whose_every_write_loses_its_reply_is_stored_once(self):
        self.output(*self.store, "init")
        self.server.handler = lambda request: (
            reply if (reply := self.bucket(request)).status != 200 or request.method != "PUT" else None
        )
        record = numbered_record(1)
        reference = self.result(*self.putting(), given=record)
        self.assertEqual(self.result(*self.reading("head", record["id"])), reference)
        self.output(*self.store, "tombstone", record["id"])
        self.assertIn("bodies: 1,", self.output(*self.store, "gc"))

    def test_a_conflict_is_tried_again(self):
        self.disturb(
            lambda request: "metadata" in request.path and request.method == "PUT",
            lambda _: error(409, "ConditionalRequestConflict"),
            3,
        )
        self.driven("put", self.url, QUICK, PART, given=b"small")

    def test_a_lasting_failure_ends_after_ten_tries(self):
        for reply, cause in (
            (error(500, "InternalError"), "the server keeps failing"),
            (error(503, "SlowDown"), "overloaded"),
            (None, "the connection keeps failing"),
        ):
            self.server.requests.clear()
            self.server.handler = lambda _, reply=reply: reply
            self.assertIn(cause, self.drive("put", self.url, QUICK // 5, PART).stderr.decode())
            self.assertEqual(len(self.server.requests), 10)

    def test_a_silent_server_is_given_up_after_three_tries(self):
        released = threading.Event()
        self.addCleanup(released.set)
        self.server.handler = lambda _: released.wait() and None
        self.assertIn("does not answer in time", self.drive("put", self.url, 100, PART).stderr.decode())
        self.assertEqual(len(self.server.requests), 3)


class LargeBodies(OnMock):
    def put(self, blob=BLOB):
        digest = self.driven("put", self.url, QUICK, PART, given=blob).decode()
        self.assertEqual(digest, blob_digest(blob))
        self.assertEqual(self.bucket.uploads, {})
        return digest

    def test_sizes_around_the_parts(self):
        for size in (PART - 1, PART, PART + 1, 4 * PART, 4 * PART + 1, 5 * PART, 9 * PART + 1):
            self.server.requests.clear()
            digest = self.put(BLOB[:size])
            self.assertEqual(self.count(is_part), -(-size // PART) if size > PART else 0)
            self.assertEqual(self.driven("get", self.url, QUICK, PART, digest), BLOB[:size])

    def test_the_private_copy_of_a_stream(self):
        self.output(*self.store, "init")
        blob = BLOB * 800
        self.output(*self.putting_blob(), given=blob)
        self.assertTrue(self.run_command(*self.reading("get-blob", blob_digest(blob))).stdout == blob)
        self.use_server(self.server.url, TMPDIR=str(self.work / "missing"))
        self.assertIn("missing (TMPDIR)", self.refused("IO_ERROR", *self.putting_blob(), given=b"piped"))

    def test_bytes_that_are_damaged_on_their_way_are_sent_again(self):
        def damage(request):
            request.body = request.body[::-1]
            return self.bucket(request)

        self.disturb(is_part, damage, 3)
        self.assertEqual(self.driven("get", self.url, QUICK, PART, self.put()), BLOB)

    def test_a_conflict_on_completion_starts_the_upload_anew(self):
        self.disturb(is_completion, lambda _: error(409, "ConditionalRequestConflict"))
        self.put()
        self.assertEqual(self.bucket.upload_count, 2)

    def test_a_lost_reply_to_the_completion_costs_no_second_upload(self):
        self.disturb(is_completion, self.lose_reply)
        self.put()
        self.assertEqual(self.bucket.upload_count, 1)

    def test_a_completion_that_fails_after_200_is_repeated(self):
        self.disturb(is_completion, lambda _: Reply(200, b"   \n" + error(500, "InternalError").body), 2)
        self.assertEqual(self.driven("get", self.url, QUICK, PART, self.put()), BLOB)

    def test_a_failed_upload_is_aborted_and_leaves_no_label(self):
        for applies, reply, cause in (
            (is_part, error(403, "AccessDenied"), "lack the permission"),
            (is_part, error(507, "XMinioStorageFull"), "the server is full"),
            (is_completion, Reply(200, b"  "), "does not confirm"),
            (is_completion, error(200, "EntityTooSmall"), "EntityTooSmall"),
        ):
            self.disturb(applies, lambda _, reply=reply: reply, 99)
            self.assertIn(cause, self.drive("put", self.url, QUICK, PART, given=BLOB).stderr.decode())
            self.assertEqual((self.bucket.uploads, len(self.bucket.objects)), ({}, 1))

    def test_a_reader_gets_all_of_a_body_or_none(self):
        digest = self.put()
        (key,) = (key for key, data in self.bucket.objects.items() if data == BLOB)

        def changing_to(data):
            def change(request):
                self.bucket.objects.pop(key, None)
                self.bucket.objects.update({key: data} if data else {})
                return self.bucket(request)

            return change

        def send_the_start(_):
            return Reply(206, BLOB[:PART], {"content-range": f"bytes 0-{PART - 1}/{len(BLOB)}"})

        for fault, code in (
            (changing_to(None), "ARTIFACT_UNAVAILABLE"),
            (changing_to(BLOB[::-1]), "ARTIFACT_UNAVAILABLE"),
            (send_the_start, "IO_ERROR"),
        ):
            self.bucket.objects[key] = BLOB
            self.disturb(lambda request: request.headers.get("range", "").startswith("bytes=6000-"), fault)
            done = self.drive("get", self.url, QUICK, PART, digest)
            self.assertEqual((done.stdout, done.stderr.decode().split()[0]), (b"", f"[{code}]"))
