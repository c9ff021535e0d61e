"""The limits and the rules of a set, for texts and for values alike."""

import unittest

from support.command import canonical, golden
from support.policy_driver import ask

AMPLE = dict.fromkeys(
    ["bytes", "tree_depth", "tree_nodes", "string_bytes", "list_items", "actions", "dependency_depth"], 10_000
)
LEAF = golden("adaptation-rule")["condition"]
HOLDERS = {
    "ReasoningRule": ("reasoning-rule", "condition"),
    "AdaptationRule": ("adaptation-rule", "condition"),
    "VerificationRule": ("verification-rule", "condition"),
    "AttackAction": ("attack-action", "requirements"),
}


def made(kind, **changes):
    return kind, golden(HOLDERS[kind][0]) | changes


def action(name, *prerequisites, **changes):
    return made("AttackAction", id=name, prerequisites=prerequisites, **changes)


def load(sources, *, as_values=False, **limits):
    parts = [part for source in sources for part in source]
    return ask([["load", *(AMPLE | limits).values(), int(as_values), len(sources), *parts]])[0]


class Loading(unittest.TestCase):
    def expect(self, sources, pattern, **limits):
        for as_values in (False, True):
            self.assertRegex(load(sources, as_values=as_values, **limits), pattern)

    def expect_limit(self, sources, cause, **limit):
        self.expect(sources, "loaded$", **limit)
        one_less = {name: value - 1 for name, value in limit.items()}
        self.expect(sources, rf"{cause} than the limit \[LIMIT_EXCEEDED\]$", **one_less)

    def test_bytes(self):
        kind, rule = made("AdaptationRule")
        self.expect_limit([(kind, canonical(rule).decode())], "more bytes", bytes=len(canonical(rule)))
        self.assertIn("[LIMIT_EXCEEDED]", load([(kind, "not even JSON")], bytes=12))

    def test_trees(self):
        tree = {
            "op": "all",
            "expressions": [LEAF, {"op": "not", "expression": {"op": "any", "expressions": [LEAF] * 2}}],
        }
        for kind, (_, member) in HOLDERS.items():
            self.expect_limit([made(kind, **{member: LEAF})], "deeper", tree_depth=1)
            two_trees = [made(kind, id=name, **{member: tree}) for name in "ab"]
            self.expect_limit(two_trees, "deeper", tree_depth=4)
            self.expect_limit(two_trees, "more nodes", tree_nodes=6)
            self.assertIn(f"source 0: /{member}: the expression", load(two_trees, tree_nodes=5))
        unconditional = made("AdaptationRule", condition=None, condition_policy_guard=None)
        self.expect([unconditional], "loaded$", tree_depth=0, tree_nodes=0)

    def test_strings_count_bytes_without_escapes(self):
        text = "é" * 20 + "\n"
        self.expect_limit(
            [action("a", executor=text)], "/executor: the string has more bytes", string_bytes=41
        )
        self.expect_limit(
            [action("a", more=[{"x": text}])], "/more/0/x: the string has more bytes", string_bytes=41
        )
        self.expect_limit([action("a", more={text: 1})], "name has more bytes", string_bytes=41)

    def test_lists_count_repeats(self):
        self.expect_limit(
            [action("a"), action("b", *"aaaaa")],
            "source 1: /prerequisites: the list has more items",
            list_items=5,
        )
        self.expect_limit([action("a", more=[[0] * 7])], "/more/0: the list has more items", list_items=7)

    def test_actions_count_distinct_ids(self):
        self.expect_limit([action(name) for name in "abcab"], "more actions", actions=3)

    def test_dependency_depth(self):
        self.expect_limit([action("a")], "longer", dependency_depth=1)
        diamond = [action("a", "d", "b"), action("b", "c"), action("c", "d"), action("d"), action("e", "d")]
        self.expect_limit(diamond, "longer", dependency_depth=4)
        ladder = [
            action(f"n{at}", *(f"n{at + step}" for step in (1, 2) if at + step < 200)) for at in range(200)
        ]
        self.expect_limit(ladder, "longer", dependency_depth=200)

    def test_no_limit_has_a_default(self):
        for name in AMPLE:
            self.expect([action("a"), action("b", "a")], "LIMIT_EXCEEDED", **{name: 0})

    def test_ids_are_unique_for_each_kind_and_stage(self):
        sources = [made(kind, id=name) for kind in HOLDERS for name in "bab"]
        sources.append(made("VerificationRule", id="a", stage="passive"))
        self.assertEqual(load(sources), "a b | a b | a | a b | a b | loaded")
        self.assertEqual(load([]), "| | | | | loaded")
        for kind, (_, member) in HOLDERS.items():
            other = made(kind, id="a", **{member: {"op": "not", "expression": LEAF}})
            self.expect([*sources, other], r"^source 13: /id: .* \[POLICY_CONFLICT\]")

    def test_definitions_are_equal_if_they_are_written_alike(self):
        selector = {"statuses": ["unknown", "blocked", "unknown"], "stages": ["active", "passive"]}
        old = made("AdaptationRule", condition_policy_guard=None, selector=selector)
        self.expect([made("AdaptationRule"), old], r"^\| back-off \|")
        self.expect([action("a"), action("a", note=1)], "POLICY_CONFLICT")

    def test_prerequisites(self):
        self.expect(
            [action("b"), action("a", "b", "c")], r"^source 1: /prerequisites/1: .* \[PREREQUISITE_UNKNOWN\]"
        )
        cycle = [action("a", "b"), action("b", "c"), action("c", "d"), action("d", "b")]
        self.expect(cycle, r"^source 3: /prerequisites/0: .* \[PREREQUISITE_CYCLE\]")

    def test_one_bad_source_refuses_all(self):
        self.expect([action("a"), ("Expression", LEAF)], "^source 1: a set holds only rules and actions")
        self.assertRegex(
            load([action("a"), action("b", cost=0)]), r"^source 1: /cost: .* \[SCHEMA_VALIDATION\]"
        )
