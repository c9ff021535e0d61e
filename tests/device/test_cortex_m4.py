"""The store runs on a Cortex-M4, within its limits, and what it leaves opens on a computer."""

import json
import unittest

from support import store_footprint
from support.command import CommandTest, blob_digest
from support.cortex_m4 import binutil, run
from support.stores import TOP, files_in, numbered_record, write_tree


class Example(unittest.TestCase):
    def test_it_puts_lists_gets_tombstones_and_collects(self):
        commands = (store_footprint.EXAMPLE / "commands.txt").read_bytes()
        grant = commands.splitlines()[0].removeprefix(b"put ").decode()
        digest = blob_digest(grant.encode(), "sha256")
        self.assertEqual(
            run(store_footprint.build_example(), commands + b"list\nput {}\n").decode().splitlines(),
            [
                *(digest, "OK", json.loads(grant)["id"], "OK", grant, "OK", "OK", digest[-64:], "OK"),
                *("ARTIFACT_UNAVAILABLE", "OK", "MISSING_DISCRIMINATOR"),
            ],
        )

    def test_no_heap(self):
        self.assertNotRegex(binutil("nm", store_footprint.build_example()), "malloc|sbrk")


class Limits(CommandTest):
    def test_the_store_adds_at_most_32_kb_of_flash(self):
        self.assertLessEqual(store_footprint.added_flash(), 32_000)

    def test_a_blob_of_any_size_moves_in_4_kb_of_ram(self):
        ram = store_footprint.blob_ram(1 << 20)
        self.assertLessEqual(ram.total, 4000, ram)
        sizes = [0, 1, 5, ram.job_memory, 70_000]
        moved = store_footprint.move_blobs(sizes, ram.job_memory)
        self.assertEqual(moved.statuses, [0] * len(sizes))
        self.assertLessEqual(moved.stack + ram.job_memory + ram.structs, 4000)
        blob = bytes(index % 251 for index in range(sizes[-1]))
        digits = blob_digest(blob, "sha256")[-64:]
        self.assertEqual(moved.files[f"sha256/{digits[:2]}/{digits}"], blob)

    def test_its_store_opens_on_a_host_as_it_is(self):
        records = [numbered_record(number) for number in range(4)]
        kept = store_footprint.keep_records(records)
        self.assertEqual(kept.statuses, [0] * len(records))
        store = ("store", "--root", write_tree(self.folder(), kept.files))
        census = json.loads(self.output(*store, "check", "--json"))
        self.assertEqual(
            [census[part] for part in ("references", "bodies", "damaged", "orphaned")], [4, 6, 0, 0]
        )
        self.assertEqual(files_in(store[-1]), kept.files)
        self.assertEqual(
            json.loads(self.output(*store, "get", records[0]["id"], "--ceiling", TOP)), records[0]
        )
        self.refused("ARTIFACT_UNAVAILABLE", *store, "get", records[1]["id"], "--ceiling", TOP)
        self.output(*store, "put", "-", "--created-by", "host", given=numbered_record(9))
