"""Random schemas agree with Python jsonschema on instances near their boundaries.

FERRULE_SEED and FERRULE_SCHEMAS give another or a longer run.
"""

import os
import unittest
from random import Random

from support.exact_json import dumps
from support.harness import GCC, SANITIZED, VALID, Group, Instance, verdict
from support.mutation import respelled
from support.oracle import exact_oracle
from support.random_schemas import boundary_instances, random_schema
from support.tagged_schemas import tagged_instances, tagged_schema
from support.verdicts import assert_verdicts

SEED = os.environ.get("FERRULE_SEED", "1")
SCHEMAS = int(os.environ.get("FERRULE_SCHEMAS", "200"))
INSTANCES = 60


def random_group(number, oracle, make_schema=random_schema, make_instances=boundary_instances):
    label = f"seed {SEED}, schema {number}"
    rng = Random(label)
    schema = make_schema(rng)
    judged = make_instances(rng, schema, oracle(schema), INSTANCES)
    return Group(
        label, dumps(schema), [Instance(respelled(rng, value), verdict(valid)) for value, valid in judged]
    )


class Differential(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with exact_oracle() as oracle:
            cls.groups = [random_group(number, oracle) for number in range(SCHEMAS)]

    def test_most_schemas_are_probed_from_both_sides(self):
        two_sided = sum(len({i.expected == VALID for i in group.instances}) > 1 for group in self.groups)
        self.assertGreater(two_sided, SCHEMAS / 2)

    def test_verdicts(self):
        assert_verdicts(self.groups[SCHEMAS // 4 :], GCC)

    def test_verdicts_under_sanitizers(self):
        assert_verdicts(self.groups[: SCHEMAS // 4], SANITIZED)

    def test_tagged_unions(self):
        with exact_oracle() as oracle:
            groups = [random_group(n, oracle, tagged_schema, tagged_instances) for n in range(SCHEMAS // 4)]
        assert_verdicts(groups, SANITIZED)
