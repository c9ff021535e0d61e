"""Structs that are filled at random in C, held against Python jsonschema.

FERRULE_SCHEMAS and FERRULE_SEED give a longer or another run.
"""

import json
import os
import unittest
from collections import Counter
from random import Random
from typing import NamedTuple

from support import exact_json
from support.oracle import exact_oracle
from support.places import SUPPORT
from support.random_schemas import random_schema
from support.typed import generate, run_files

COUNT = int(os.environ.get("FERRULE_SCHEMAS", "20"))
SEED = int(os.environ.get("FERRULE_SEED", "1"))

MEMBERS = [
    {"type": "integer", "minimum": 1},
    {"type": "integer", "maximum": 1},
    {"type": "number", "multipleOf": exact_json.loads(b"0.5"), "exclusiveMaximum": 3},
    {"type": "string", "minLength": 2},
    {"type": ["string", "null"], "maxLength": 1},
    {"type": "string", "pattern": "^a"},
    {"type": "boolean"},
    {"type": "array", "items": {"enum": ["a", "b"]}, "uniqueItems": True},
    {"const": 3},
    {"const": True},
    {"const": None},
    {"const": {"a": [1, {}]}},
    {"$ref": "#"},
]


class Encoded(NamedTuple):
    name: str
    status: str
    text: str
    unchecked: str
    variant: str
    read_back: str


def encode_at_random(schemas):
    """Pairs each schema with what became of each of its random structs."""
    named = {f"case{number}": schema for number, schema in enumerate(schemas)}
    files = {}
    for name, schema in named.items():
        generated = generate(schema, name=name)
        files |= {f"{name}.h": generated[f"{name}.h"], f"{name}.inc": generated[f"{name}.c"]}
    files["subjects.c"] = "\n".join(
        [
            '#include "random_structs.h"\n#define frl_make_patch reveal_root',
            *(f'#include "{name}.inc"\nDEFINE_RANDOM_SUBJECT({name})' for name in named),
            "const random_subject random_subjects[] = {",
            *(f"RANDOM_SUBJECT({name})," for name in named),
            "{0}};\n",
        ]
    )
    printed = run_files(files, flags=(str(SUPPORT / "random_structs.c"),))
    return [
        (named[each.name], each) for each in {Encoded(*line.split("\t")) for line in printed.splitlines()}
    ]


def random_union(rng):
    """Each branch has a member of its own, so that the variants are the branches, in their order."""
    tags = rng.choice([["a", "b", "c"], [0, 1, 2], [2, 0, 1], [False, True], [[0, 3], [1, 2]], [None] * 3])
    tag_is_required, branches = rng.random() < 0.4, []
    for number, tag in enumerate(tags):
        members = {name: rng.choice(MEMBERS) for name in rng.sample(["a", "b", "c"], rng.randint(0, 2))}
        required = [name for name, member in members.items() if "$ref" not in member and rng.random() < 0.4]
        members[f"own{number}"] = {"type": "boolean"}
        if tag is not None:
            members["kind"] = {"enum": tag} if isinstance(tag, list) else {"const": tag}
            required += ["kind"] * tag_is_required
        closed = {"additionalProperties": False} if rng.random() < 0.4 else {}
        branches.append({"type": "object", "properties": members, "required": required, **closed})
    return {rng.choice(["oneOf", "anyOf"]): branches}


def load(text):
    return exact_json.loads(text.encode())


def repeats_a_name(text):
    counts = []
    json.loads(text, object_pairs_hook=lambda pairs: counts.append(len(pairs) - len(dict(pairs))))
    return any(counts)


def has_union(schema):
    return any(
        keyword in json.dumps(schema, default=str) for keyword in ("anyOf", "oneOf", '"if"', "const", "enum")
    )


class RandomStructs(unittest.TestCase):
    def test_what_is_written_is_valid_and_nothing_valid_is_refused(self):
        rng, seen = Random(SEED), Counter()
        schemas = [random_schema(rng) for _ in range(COUNT)]
        with exact_oracle() as oracle:
            for schema, each in encode_at_random(schemas):
                seen[each.status] += 1
                context = f"{each} for {exact_json.dumps(schema).decode()}"
                if each.status == "OK":
                    self.assertTrue(
                        oracle(schema)(load(each.text)) and not repeats_a_name(each.text), context
                    )
                elif each.unchecked and not repeats_a_name(each.unchecked) and not has_union(schema):
                    self.assertFalse(oracle(schema)(load(each.unchecked)), context)
        self.assertGreater(min(seen["OK"], seen["SCHEMA_VALIDATION"]), 2 * COUNT, seen)

    def test_a_union_is_written_as_the_variant_that_it_names(self):
        rng, seen = Random(SEED), Counter()
        with exact_oracle() as oracle:
            for schema, each in encode_at_random([random_union(rng) for _ in range(COUNT)]):
                ((keyword, branches),) = schema.items()
                context, variant = f"{each} for {exact_json.dumps(schema).decode()}", int(each.variant)

                def fits(index, text, schema=schema, keyword=keyword):
                    """A reference to the root must still find the whole union."""
                    inner = json.loads(json.dumps(schema, default=float).replace('"#"', '"#/$defs/u"'))
                    return oracle({"$defs": {"u": inner}, "$ref": f"#/$defs/u/{keyword}/{index}"})(load(text))

                is_tagged = "kind" in branches[0]["properties"]
                is_flat = "$ref" not in str(schema)
                if each.status == "OK":
                    seen["tag added" if each.text != each.unchecked else "written"] += 1
                    self.assertTrue(oracle(schema)(load(each.text)) and fits(variant, each.text), context)
                    if is_tagged or keyword == "oneOf":
                        self.assertEqual(each.read_back, each.variant, context)
                if not (is_flat and each.unchecked) or repeats_a_name(each.unchecked):
                    continue
                matching = [index for index in range(len(branches)) if fits(index, each.unchecked)]
                if matching[:1] == [variant] and (keyword == "anyOf" or len(matching) == 1):
                    self.assertEqual(each.text, each.unchecked, context)
                elif variant not in matching:
                    seen["refused"] += 1
                    self.assertNotEqual(each.status, "OK", context)
        self.assertGreater(min(seen["tag added"], seen["written"], seen["refused"]), COUNT, seen)
