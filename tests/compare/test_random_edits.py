"""--compare on random schemas and small edits to them, held against Python jsonschema.

FERRULE_SEED and FERRULE_PAIRS give another or a longer run.
"""

import os
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from random import Random

from ferrule_gen.compare.comparison import Proved, Refuted, Undecided
from ferrule_gen.front.load import spell
from support.exact_json import dumps, loads
from support.oracle import exact_oracle
from support.random_schemas import boundary_instances, random_schema
from support.schema_edits import compare_files, edited

SEED = os.environ.get("FERRULE_SEED", "1")
PAIRS = int(os.environ.get("FERRULE_PAIRS", "150"))
INSTANCES = 60


class RandomEdits(unittest.TestCase):
    def test_no_verdict_is_contradicted(self):
        counts = Counter()
        with exact_oracle() as oracle, tempfile.TemporaryDirectory() as folder:
            for number in range(PAIRS):
                rng = Random(f"seed {SEED}, pair {number}")
                pair = [schema := random_schema(rng), edited(rng, schema)[0]]
                rng.shuffle(pair)
                with self.subTest(number=number, old=dumps(pair[0]), new=dumps(pair[1])):
                    counts[self.check(rng, Path(folder), pair, oracle)] += 1
        if "FERRULE_PAIRS" in os.environ:
            print(dict(counts), file=sys.stderr)
        self.assertLessEqual(counts["undecided"], PAIRS / 100)
        self.assertGreater(min(counts["yes, with valid documents"], counts["no"]), PAIRS / 8)

    def check(self, rng, folder, pair, oracle):
        paths = [folder / "old.json", folder / "new.json"]
        for path, schema in zip(paths, pair, strict=True):
            path.write_bytes(dumps(schema))
        old_accepts, new_accepts = map(oracle, pair)
        match compare_files(*paths):
            case Refuted(document):
                printed = loads(spell(document))
                self.assertEqual((old_accepts(printed), new_accepts(printed)), (True, False), printed)
                return "no"
            case Undecided(_, reason):
                self.assertNotIn("confirm", reason)
                return "undecided"
            case Proved():
                shaped_by_old = boundary_instances(rng, pair[0], old_accepts, INSTANCES)
                valid = [value for value, is_valid in shaped_by_old if is_valid]
                self.assertEqual([value for value in valid if not new_accepts(value)], [])
                shaped_by_new = boundary_instances(rng, pair[1], new_accepts, INSTANCES)
                refused = [value for value, is_valid in shaped_by_new if not is_valid]
                self.assertEqual([value for value in refused if old_accepts(value)], [])
                return "yes, with valid documents" if valid else "yes"
