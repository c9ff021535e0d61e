"""Real schemas compile unedited, accept their documents, and judge mutations as Python jsonschema does.

FERRULE_SEED and FERRULE_MUTATIONS (per set) give another or a longer run.
"""

import os
import unittest
from decimal import Decimal
from random import Random

from support.corpus import corpus_sets
from support.exact_json import loads
from support.harness import CLANG, GCC, Group, Instance, verdict
from support.mutation import mutated, respelled
from support.oracle import exact_oracle
from support.verdicts import assert_verdicts

SEED = os.environ.get("FERRULE_SEED", "1")
MUTATIONS = int(os.environ.get("FERRULE_MUTATIONS", "200"))
STRANGERS = [None, True, 0, -1, Decimal("1.5"), 2**64, "", "x", [], ["x"], {}, {"x": 1}]


def mutations(corpus_set, oracle):
    rng = Random(f"{SEED} {corpus_set.name}")
    is_valid = oracle(loads(corpus_set.schema.read_bytes()))
    # The oracle is slow on long documents, and exponential in the depth of recursive unions.
    shorter = sorted(corpus_set.documents, key=len)[: len(corpus_set.documents) * 3 // 4]
    for _ in range(MUTATIONS if shorter else 0):
        document, donor = map(loads, rng.sample(shorter, 2))
        members = donor if isinstance(donor, dict) else {}
        value = mutated(rng, document, ["unknown", *members], [*STRANGERS, *members.values()])
        yield Instance(respelled(rng, value), verdict(is_valid(value)), "a mutation")


class Corpus(unittest.TestCase):
    def test_documents_and_mutations(self):
        sets = corpus_sets()
        self.assertEqual(len(sets), 19)
        with exact_oracle() as oracle:
            groups = [
                Group(s.name, s.schema, [*map(Instance, s.documents), *mutations(s, oracle)]) for s in sets
            ]
        assert_verdicts(groups, GCC, CLANG)
