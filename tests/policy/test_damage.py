"""Removes, misspells, nulls and repeats each member of random policies, one at a time."""

import json
import unittest
from collections import Counter

from support.command import canonical
from support.policy_driver import is_refusal, rewrite
from support.random_policies import Policies

OPTIONAL_GUARDS = (
    "matcher_policy_guard",
    "aggregation_policy_guard",
    "condition_policy_guard",
    "verification_scope_guard",
)

# The only damage that may pass, and why.
OLD_FORMAT = "without an optional guard, an object is in the previous format and keeps its constraints"
EXTENSION = "extensions carry no meaning"
SWAPPED_VALUE = (
    "null is a value that a claim may choose, and guards do not notice one value swapped for another"
)
UNGUARDED = "payload_strategy is optional and has no guard; misspelt within its prefix, it is an extension"


def excuse(path, holder, damage):
    name = path[-1]
    if damage == "repeat":
        return None
    if path[0] == "vendor":
        return EXTENSION
    if name in OPTIONAL_GUARDS and damage in ("remove", "null"):
        return OLD_FORMAT
    if name == "value" and holder.get("op") == "claim" and damage == "null":
        return SWAPPED_VALUE
    if name == "payload_strategy" and damage != "misspell the end":
        return UNGUARDED
    return None


def members(value, path=()):
    """Each member's path, and the object that holds it."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from members(item, (*path, index))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield (*path, name), value
            yield from members(item, (*path, name))


def damages(name, value):
    """The members that take the place of one."""
    yield "remove", []
    yield "misspell the start", [("x" + name[1:], value)]
    yield "misspell the end", [(name[:-1], value)]
    yield "repeat", [(name, value)] * 2
    if value is not None:
        yield "null", [(name, None)]


def spell(value, path, replacement):
    step, *rest = path
    if isinstance(value, list):
        items = (
            spell(item, rest, replacement) if at == step else json.dumps(item)
            for at, item in enumerate(value)
        )
        return f"[{','.join(items)}]"
    texts = []
    for name, item in value.items():
        if name == step and rest:
            texts.append(f'"{name}":{spell(item, rest, replacement)}')
        else:
            texts += [
                f'"{key}":{json.dumps(each)}'
                for key, each in (replacement if name == step else [(name, item)])
            ]
    return f"{{{','.join(texts)}}}"


class Damage(unittest.TestCase):
    def test_each_member(self):
        originals = [(kind, make()) for kind, make in Policies(2).makers.items() for _ in range(20)]
        self.assertFalse(any(map(is_refusal, rewrite(originals))))
        trials = [
            (kind, spell(original, path, replacement), original, excuse(path, holder, damage))
            for kind, original in originals
            for path, holder in members(original)
            for damage, replacement in damages(path[-1], holder[path[-1]])
        ]
        for (_, text, original, reason), answer in zip(
            trials, rewrite(trial[:2] for trial in trials), strict=True
        ):
            self.assertEqual(is_refusal(answer), reason is None, f"{text}\n{answer}")
            if reason is OLD_FORMAT:
                self.assertEqual(answer, canonical(original).decode())
        seen = Counter(reason for *_, reason in trials)
        self.assertEqual(set(seen), {None, OLD_FORMAT, EXTENSION, SWAPPED_VALUE, UNGUARDED})
        self.assertGreater(seen[None], 10_000)
