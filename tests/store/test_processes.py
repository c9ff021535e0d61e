"""Real processes that race, or are killed."""

import json
import random
import time

from support.command import blob_digest, canonical
from support.stores import StoreTest, candidate_of, numbered_record, write_tree

RACERS = 16
CLASSES = ("public", "private_operational", "private_human", "restricted_source")


class Processes(StoreTest):
    def race(self, entrants):
        """Each waits for the end of its input, so that all start together. Gives outputs and codes."""
        processes = [self.start(*arguments) for arguments, _ in entrants]
        for process, (_, given) in zip(processes, entrants, strict=True):
            process.stdin.write(given)
            process.stdin.flush()
        for process in processes:
            process.stdin.close()
        return [process.stdout.read() or process.stderr.read().split()[0] for process in processes]

    def expect_clean(self, **counts):
        census = self.census()
        self.assertEqual(census, census | counts | {"damaged": 0, "orphaned": 0})

    def test_one_id(self):
        bodies = [canonical(numbered_record(1) | {"purpose": str(number % 2)}) for number in range(RACERS)]
        results = self.race([(self.putting(), body) for body in bodies])
        winner = self.output(*self.reading("get", numbered_record(1)["id"])).encode()
        ref = self.output(*self.reading("head", numbered_record(1)["id"])).encode()
        self.assertEqual(results, [ref if body == winner else b"[IMMUTABLE_ID_CONFLICT]" for body in bodies])
        self.expect_clean(bodies=1, references=1)

    def test_one_body_at_different_classifications(self):
        classes = CLASSES * (RACERS // len(CLASSES))
        results = self.race([(self.putting_blob(each), b"shared") for each in classes])
        for each, result in zip(classes, results, strict=True):
            if each == CLASSES[-1] or result != b"[CLASSIFICATION_DOWNGRADE]":
                self.assertEqual(json.loads(result)["classification"], each)
        label = self.result(*self.reading("verify-blob", blob_digest(b"shared")))
        self.assertEqual(label["classification"], CLASSES[-1])
        self.expect_clean(bodies=1)

    def test_one_freeze(self):
        files = {f"skills/{number}": bytes([number]) for number in range(8)}
        freezing = (*self.freezer(), "-", write_tree(self.work / "tree", files))
        [receipt] = set(self.race([(freezing, canonical(candidate_of(files)))] * RACERS))
        self.assertEqual(json.loads(receipt)["file_count"], 8)
        self.expect_clean(bodies=8, receipts=1)

    def test_one_init(self):
        store = ("store", "--root", self.work / "new/store", "init", "--algorithm")
        results = self.race([((*store, each), b"") for each in ("sha256", "blake2b-256") * (RACERS // 2)])
        self.assertEqual(results.count(b"[STORE_PATH_INVALID]"), RACERS // 2)
        self.assertEqual(len(set(results)), 2)

    def work_of(self, number):
        if number % 2:
            return (*self.store, "put", self.saved("record", numbered_record(number)), "--created-by", "test")
        files = {f"skills/{each}": f"{number} {each}".encode() for each in range(3)}
        candidate = candidate_of(files) | {"id": f"cand_019b76da-a800-7c3e-9f41-{number:012x}"}
        return (*self.freezer(), self.saved("candidate", candidate), write_tree(self.folder(), files))

    def test_killed_at_random(self):
        chance, patience, killed = random.Random(1), 0.005, 0
        for number in range(40):
            arguments = self.work_of(number)
            for _ in range(3):
                process = self.start(*arguments)
                time.sleep(chance.uniform(0, patience))
                process.kill()
                printed = process.communicate()[0]
                self.assertLessEqual(process.returncode, 0)
                # Follows the machine's speed, so that the kills go on landing inside the work.
                patience *= 1.1 if process.returncode else 0.7
                killed += process.returncode < 0
                self.assertEqual(self.census()["damaged"], 0)
                if process.returncode == 0:
                    break
            self.assertTrue(self.output(*arguments).encode().startswith(printed))
        census = self.census()
        self.assertEqual((census["references"], census["receipts"], census["bodies"]), (20, 20, 80))
        self.assertGreater(killed, 20)
