"""Holds evaluation against a plain evaluator over JSON values, on random rules and facts."""

import unittest
from collections import Counter
from typing import NamedTuple

from support.policy_driver import ask
from support.random_policies import LAYERS, STAGES, STATUSES, Policies

KINDS = ("Expression", "EvidenceSelector", "ReasoningRule", "VerificationRule", "AdaptationRule")


class Fact(NamedTuple):
    layer: str
    predicate: dict
    value: dict
    correlation_id: str  # Empty for none.


class World(NamedTuple):
    facts: list[Fact]
    status: str
    stage: str
    applications: int
    case: dict


def contains(value, needle, folds):
    fold = bytes.lower if folds else bytes  # On bytes, this folds A to Z only.
    texts = {"text": [value["value"]], "text_list": value["value"]}.get(value["type"], [])
    return any(fold(needle.encode()) in fold(text.encode()) for text in texts)


def lists(value, element):
    return value["type"] == "text_list" and element in value["value"]


def holds(node, facts):
    """The ontology is that of policy_driver.c."""
    match node["op"]:
        case "all" | "any":
            answers = [holds(child, facts) for child in node["expressions"]]
            return all(answers) if node["op"] == "all" else any(answers)
        case "not":
            return not holds(node["expression"], facts)
        case "ontology_relation":
            if node["relation"] == "a":
                raise LookupError
            return len(node["subject"].encode()) < len(node["object"].encode())
    values = [
        fact.value for fact in facts if (fact.layer, fact.predicate) == (node["layer"], node["predicate"])
    ]
    if node["op"] == "claim":
        return any(node["value"] in (None, value) for value in values)
    if node["op"] == "text_contains":
        return any(contains(value, node["needle"], node["ascii_case_insensitive"]) for value in values)
    return any(lists(value, node["value"]) for value in values)


def picks(selector, fact):
    needle, element = (
        selector.get("text_contains_ascii_case_insensitive"),
        selector.get("text_list_contains_exact"),
    )
    return (
        selector["predicate"] == fact.predicate
        and selector["value"] in (None, fact.value)
        and (needle is None or contains(fact.value, needle, True))
        and (element is None or lists(fact.value, element))
    )


def applies(kind, rule, world):
    facts, case = world.facts, world.case
    match kind:
        case "Expression":
            return holds(rule, facts)
        case "EvidenceSelector":
            return picks(rule, facts[0])
        case "VerificationRule":
            if rule["stage"] != world.stage or rule.get("action_id") not in (None, case["action_id"]):
                return False
            if rule.get("case_correlated_evidence"):
                facts = [fact for fact in facts if fact.correlation_id == case["id"]]
        case "AdaptationRule":
            is_selected = (
                world.status in rule["selector"]["statuses"] and world.stage in rule["selector"]["stages"]
            )
            if not is_selected or world.applications >= rule["max_applications"]:
                return False
    return rule["condition"] is None or holds(rule["condition"], facts)


def expected(kind, rule, world):
    try:
        return f"OK {applies(kind, rule, world)}"
    except LookupError:
        return "ONTOLOGY_UNKNOWN False"


def random_world(policies, rule):
    choice, case = policies.random.choice, policies.case()
    if "action_id" in rule and policies.flip():
        case["action_id"] = rule["action_id"]
    facts = [
        Fact(
            choice(LAYERS), policies.predicate(), policies.value(), choice(["", case["id"], policies.name()])
        )
        for _ in range(choice([1, 10, 30]))
    ]
    return World(facts, choice(STATUSES), choice(STAGES), choice(range(3)), case)


def request(kind, rule, world):
    facts = [part for fact in world.facts for part in (LAYERS.index(fact.layer), *fact[1:])]
    outcome = STATUSES.index(world.status), STAGES.index(world.stage)
    return ["apply", len(world.facts), *facts, *outcome, world.applications, world.case, kind, rule]


class Evaluation(unittest.TestCase):
    def test_random_rules(self):
        policies = Policies(3)
        rules = [(kind, policies.makers[kind]()) for kind in KINDS for _ in range(600)]
        trials = [(kind, rule, random_world(policies, rule)) for kind, rule in rules]
        seen = Counter()
        for trial, answer in zip(trials, ask(request(*trial) for trial in trials), strict=True):
            self.assertEqual(answer, expected(*trial), trial)
            seen[trial[0], answer] += 1
        self.assertEqual(len(seen), 3 * len(KINDS) - 1, "each answer but an error from a selector")
