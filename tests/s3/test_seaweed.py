"""The S3 port against a real server, which `tools/setup s3` installs."""

import contextlib
import functools
import json
import os
import random
import subprocess
import threading
import time
import unittest
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.command import blob_digest
from support.contexts import entered
from support.s3 import seaweed
from support.s3.cases import S3Test
from support.s3.signing import BUCKET
from support.s3.wire import Reply, error, forward, serving
from support.stores import FILES, candidate_of, numbered_record, write_tree

MIB = 1 << 20
CLASSES = ("public", "private_operational", "private_human", "restricted_source")


class Unreliable:
    """Passes requests on, but drops, delays or fails a quarter of them. Some that it drops arrive later."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.faults = Counter()
        self.late = []
        self.send = functools.partial(forward, seaweed.PORT)

    def __call__(self, request):
        faults = ("lost", "lost reply", "cut", "late", "slow", "slow reply", "500", "503", "409")
        fault = self.random.choice(faults) if self.random.random() < 0.25 else None
        self.faults[fault] += 1
        if fault == "late":
            self.late.append(timer := threading.Timer(self.random.uniform(0, 1.5), self.send, [request]))
            timer.start()
        if fault in ("lost", "late"):
            return None
        if fault in ("500", "503") or (fault == "409" and request.method == "PUT"):
            return error(
                int(fault),
                {"500": "InternalError", "503": "SlowDown"}.get(fault, "ConditionalRequestConflict"),
            )
        time.sleep(self.random.uniform(0, 0.1) * (fault == "slow"))
        reply = self.send(request)
        time.sleep(self.random.uniform(0, 0.1) * (fault == "slow reply"))
        return (
            None if fault == "lost reply" else Reply(reply.status, reply.body, reply.headers, fault == "cut")
        )

    def deliver_all(self):
        for timer in self.late:
            timer.join()


class OnSeaweed(S3Test):
    @classmethod
    def setUpClass(cls):
        if not os.environ.get("FERRULE_WEED"):
            raise unittest.SkipTest("FERRULE_WEED does not name SeaweedFS's program")
        entered(seaweed.running(Path(os.environ["FERRULE_WEED"])), cls.addClassCleanup)

    def setUp(self):
        super().setUp()
        self.use_server(seaweed.URL)

    def test_the_suite_of_every_port(self):
        self.driven("suite", self.url)

    def test_the_model_of_every_port(self):
        self.driven("model", self.url)

    def test_gc_against_a_writer_at_every_step(self):
        self.driven("duels", self.url)

    def test_every_command(self):
        self.use_prefix("a b+c/é&d")
        self.run_every_command()

    def test_wrong_credentials_and_buckets(self):
        self.assertIn("no such bucket", self.refused("IO_ERROR", "store", "--root", "s3://another/a", "init"))
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
            self.use_server(seaweed.URL, **{name: "mistaken"})
            self.assertIn(name, self.refused("IO_ERROR", *self.store, "init"))

    def test_a_listing_of_several_pages(self):
        self.output(*self.store, "init")
        strays = {f".tmp.{number}" for number in range(2100)}
        with ThreadPoolExecutor(4) as pool:
            [*pool.map(lambda name: seaweed.ask("PUT", f"/{BUCKET}/{self.prefix}/metadata/{name}"), strays)]
        findings = map(json.loads, self.output(*self.store, "check", "--json").splitlines()[:-1])
        self.assertCountEqual([finding["name"] for finding in findings], strays)

    def test_a_large_blob_moves_in_bounded_memory(self):
        self.output(*self.store, "init")
        blob = random.Random(1).randbytes(MIB + 1) * 200
        (self.work / "blob").write_bytes(blob)

        def run_in_128_mib(*arguments):
            limited = ["prlimit", f"--data={128 * MIB}", self.program, *arguments]
            return subprocess.run(limited, stdout=subprocess.PIPE, check=True).stdout

        run_in_128_mib(*self.store, "put-blob", self.work / "blob", "--classification", "public")
        self.assertTrue(run_in_128_mib(*self.reading("get-blob", blob_digest(blob))) == blob)

    def test_eight_processes_race_through_an_unreliable_proxy(self):
        self.output(*self.store, "init")
        for seed in range(2):
            race = Race(self, seed)
            network = Unreliable(seed)
            with serving(network) as proxy, ThreadPoolExecutor(8) as pool:
                self.use_server(proxy.url)
                [*pool.map(race.run, range(8))]
            network.deliver_all()
            self.assertGreater(min(network.faults.values()), 20)
            self.use_server(seaweed.URL)
            race.check()


class Race:
    """All racers go through the same IDs and bytes at about the same time, and note what is acknowledged."""

    STEPS = 8

    def __init__(self, test, seed):
        self.test, self.seed = test, seed
        self.references = defaultdict(list)
        self.receipts = []
        self.labels = defaultdict(list)
        self.kept = []
        self.barrier = threading.Barrier(8)
        candidate = candidate_of(FILES) | {"id": f"cand_019b76da-a800-7c3e-9f41-{seed:012x}"}
        self.freezing = (
            *test.freezer(),
            test.saved("candidate.json", candidate),
            write_tree(test.work / "tree", FILES),
        )

    def attempt(self, *arguments, given=b"", may_give=""):
        done = self.test.run_command(*arguments, given=given)
        if may_give and done.stderr.startswith(f"[{may_give}]".encode()):
            return None
        self.test.assertEqual((done.returncode, done.stderr), (0, b""), arguments)
        return done.stdout

    def run(self, racer):
        choices = random.Random(f"{self.seed} {racer}")
        try:
            with contextlib.suppress(threading.BrokenBarrierError):
                for step in range(self.STEPS):
                    self.barrier.wait()
                    self.take_step(racer, 100 * self.seed + step, choices)
                self.receipts.append(self.attempt(*self.freezing))
        except BaseException:
            self.barrier.abort()
            raise

    def take_step(self, racer, number, choices):
        test = self.test
        record = numbered_record(number) | {"purpose": f"rival {racer % 2}"}
        if reference := self.attempt(*test.putting(), given=record, may_give="IMMUTABLE_ID_CONFLICT"):
            self.references[record["id"]].append((reference, record))

        blob, rank = f"label {number}".encode(), choices.randrange(len(CLASSES))
        if self.attempt(*test.putting_blob(CLASSES[rank]), given=blob, may_give="CLASSIFICATION_DOWNGRADE"):
            self.labels[blob].append(rank)

        # One racer gives up bytes and collects them, while another stores them as a record.
        contested = numbered_record(number + 50)
        if racer == 0:
            data = json.dumps(contested).encode()
            self.attempt(*test.putting_blob("secret_reference"), given=data)
            self.attempt(*test.store, "remove-blob", blob_digest(data))
            self.attempt(*test.store, "gc")
        elif racer == 1:
            time.sleep(choices.uniform(0, 2))
            self.attempt(*test.putting(), given=contested)
            self.kept.append(contested)

    def check(self):
        test = self.test
        test.output(*test.store, "gc")
        test.assertEqual(test.census()["damaged"], 0)
        test.assertEqual(
            (len(self.references), len(self.labels), len(set(self.receipts))), (self.STEPS, self.STEPS, 1)
        )
        for name, answers in self.references.items():
            reference, record = answers[0]
            test.assertEqual(answers, [answers[0]] * 4)
            test.assertEqual(test.output(*test.reading("head", name)).encode(), reference)
            test.assertEqual(test.result(*test.reading("get", name)), record)
        for record in self.kept:
            test.assertEqual(test.result(*test.reading("get", record["id"])), record)
        for blob, ranks in self.labels.items():
            label = test.result(*test.reading("verify-blob", blob_digest(blob)))
            test.assertEqual(label["classification"], CLASSES[max(ranks)])
