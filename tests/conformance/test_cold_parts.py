"""Whatever share of a schema the budget leaves to its tables, verdicts and round trips stay right."""

import unittest
from dataclasses import replace
from random import Random

from conformance.test_differential import SCHEMAS, SEED, random_group
from support.exact_json import dumps, loads
from support.harness import INVALID, SANITIZED, Group, Instance
from support.oracle import exact_oracle
from support.tagged_schemas import tagged_instances, tagged_schema
from support.typed import array, closed, generate, ref
from support.verdicts import assert_verdicts

# What shows in the C when a cold part stores, answers, probes, and is encoded.
MARKS = (".out =", ".failed =", ".is_probe =", "frl_out_cold(")
BUDGETS = [round(0.03 * 1.25**step, 3) for step in range(20)]


def partly_cold(group):
    """The group under each budget that splits its schema in another way, with the marks of that split."""
    splits = {}
    for seconds in BUDGETS:
        source = generate(loads(group.schema), build_seconds=seconds)["doc.c"]
        counts = tuple(map(source.count, MARKS))
        if "FRL_READ_COLD" in source or any(counts):
            splits.setdefault(counts, replace(group, options={"build_seconds": seconds}))
        elif "#if FRL_FOR_SPEED" in source:
            break
    return splits


def expression(name):
    return closed({name: array(ref("expression"), minItems=1)}, note={"type": ["string", "null"]})


class ColdParts(unittest.TestCase):
    def test_random_schemas(self):
        rng = Random(SEED)
        with exact_oracle() as oracle:
            whole = [random_group(number, oracle) for number in range(SCHEMAS // 5)]
            whole += [random_group(n, oracle, tagged_schema, tagged_instances) for n in range(SCHEMAS // 20)]
        groups = [rng.choice(list(splits.values())) for splits in map(partly_cold, whole) if splits]
        self.assertGreater(len(groups), len(whole) / 4)
        assert_verdicts(groups, SANITIZED)

    def test_every_split_of_a_recursive_union(self):
        leaf = closed({"id": {"type": "string", "minLength": 1}}, scale={"type": "number"})
        schema = array(ref("expression")) | {
            "$defs": {"expression": {"oneOf": [expression("all"), expression("any"), leaf]}}
        }
        valid = [{"all": [{"any": [{"id": "é", "scale": 2}], "note": None}, {"id": "b"}], "note": "n"}]
        invalid = (
            [{"all": [{"any": [{"id": ""}]}]}],
            [{"all": [{"any": []}]}],
            [{"any": [{"id": "a", "x": 1}]}],
        )
        instances = [Instance(dumps(valid * 40)), *(Instance(dumps(each), INVALID) for each in invalid)]
        splits = partly_cold(Group("expressions", dumps(schema), instances))
        self.assertTrue(all(map(any, zip(*splits, strict=True))), splits.keys())
        assert_verdicts(list(splits.values()), SANITIZED)

    def test_a_recursive_union_with_tags_in_objects_and_in_tuples(self):
        objects = [closed({"op": {"const": tag}}, **{name: {"$ref": "#"}}) for tag, name in ("ax", "by")]
        tuples = [
            {"type": "array", "prefixItems": [{"$ref": "#"}, {"const": tag}], "minItems": 2, "items": False}
            for tag in "cd"
        ]
        instances = [Instance(b'{"x":{"op":"b"},"op":"a"}'), Instance(b'[[{"op":"a"},"d"],"c"]')]
        schema = dumps({"oneOf": [*objects, *tuples, {"type": "null"}]})
        assert_verdicts(list(partly_cold(Group("late tags", schema, instances)).values()), SANITIZED)

    def test_more_answers_than_a_word_holds(self):
        branches = [{"properties": {"a": closed({f"k{number}": {"type": "null"}})}} for number in range(70)]
        instances = [Instance(dumps({"a": {f"k{number}": None}})) for number in (0, 30, 31, 32, 63, 64, 69)]
        invalid = ({}, {"k70": None}, {"k31": None, "k32": None}, {"k64": 0})
        instances += [Instance(dumps({"a": members}), INVALID) for members in invalid]
        splits = partly_cold(Group("wide", dumps({"oneOf": branches}), instances))
        answering = [group for counts, group in splits.items() if counts[MARKS.index(".failed =")]]
        assert_verdicts(answering[:2], SANITIZED)
