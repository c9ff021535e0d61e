"""Seeded random policy objects, each in its written form."""

import random
from collections.abc import Callable
from typing import Any

Object = dict[str, Any]

LAYERS = ("evidence", "fact", "hypothesis")
STAGES = ("passive", "active")
STATUSES = ("success", "blocked", "unknown", "false_positive", "needs_review", "confirmed_negative")
# Few and alike, so that facts often match and often just miss. "[" and "{" differ as "A" and "a" do.
NAMES = ("nginx", "NGINX", "gin", "nginx/1.2", "x[", "X{", "é", "É", "a\0b", "a")
PREDICATES = (("a.b", "c"), ("a", "b.c"), ("http", "server"))
TAGS = ("op", "type", "mode", "directive")


class Policies:
    def __init__(self, seed: int, names: tuple[str, ...] = NAMES) -> None:
        self.random = random.Random(seed)
        self._names = names
        self.makers: dict[str, Callable[[], Object]] = {
            "AdaptationRule": self.adaptation_rule,
            "AttackAction": self.action,
            "EvidenceCalibration": self.calibration,
            "EvidenceSelector": self.selector,
            "Expression": self.expression,
            "ReasoningRule": self.reasoning_rule,
            "VerificationCase": self.case,
            "VerificationRule": self.verification_rule,
        }

    def flip(self) -> bool:
        return self.random.random() < 0.5

    def name(self) -> str:
        return self.random.choice(self._names)

    def probability(self) -> int:
        return self.random.randint(1, 1_000_000)

    def subset(self, ordered: tuple[str, ...]) -> list[str]:
        return [each for each in ordered if self.flip()] or [self.random.choice(ordered)]

    def predicate(self) -> Object:
        return dict(zip(("namespace", "name"), self.random.choice(PREDICATES), strict=True))

    def value(self) -> Object:
        values = {
            "boolean": self.flip(),
            "signed": self.random.choice([5, -(2**63), 2**63 - 1]),
            "unsigned": self.random.choice([5, 2**64 - 2, 2**64 - 1]),
            "text": self.random.choice(["", self.name(), self.name() + self.name()]),
            "text_list": [self.name() for _ in range(self.random.randrange(4))],
        }
        tag = self.random.choice(list(values))
        return {"type": tag, "value": values[tag]}

    def leaf(self, *, correlated: bool = False) -> Object:
        where = {
            "layer": "evidence" if correlated else self.random.choice(LAYERS),
            "predicate": self.predicate(),
        }
        leaves: list[Object] = [
            {"op": "claim", **where, "value": self.value() if self.flip() else None},
            {"op": "text_contains", **where, "needle": self.name(), "ascii_case_insensitive": self.flip()},
            {"op": "text_list_contains_exact", **where, "value": self.name()},
            {
                "op": "ontology_relation",
                "subject": self.name(),
                "relation": self.name(),
                "object": self.name(),
            },
        ]
        return self.random.choice(leaves[:3] if correlated else leaves)

    def expression(self, depth: int = 4, *, correlated: bool = False) -> Object:
        op = self.random.choice(["all", "any", "not", None])
        if depth == 1 or op is None:
            return self.leaf(correlated=correlated)
        if op == "not":
            return {"op": op, "expression": self.expression(depth - 1, correlated=correlated)}
        count = self.random.randint(1, 3)
        return {
            "op": op,
            "expressions": [self.expression(depth - 1, correlated=correlated) for _ in range(count)],
        }

    def selector(self) -> Object:
        matchers: list[Object] = [
            {},
            {"value": self.value()},
            {"text_contains_ascii_case_insensitive": self.name()},
            {"text_list_contains_exact": self.name()},
        ]
        matcher = self.random.choice(matchers)
        guard = {"matcher_policy_guard": True} if matcher else {}
        return {"predicate": self.predicate(), "value": None, **matcher, **guard}

    def calibration(self) -> Object:
        cap = {"mode": "max_contributions", "limit": self.random.randint(1, 2**32 - 1)}
        return {
            "selector": self.selector(),
            "likelihood_if_true": self.probability(),
            "likelihood_if_false": self.probability(),
            "rationale": self.name(),
        } | ({"aggregation": cap, "aggregation_policy_guard": True} if self.flip() else {})

    def reasoning_rule(self) -> Object:
        conclusion = {
            "predicate": self.predicate(),
            "value": self.value(),
            "prior": self.probability(),
            "strength": self.random.choice(["weak", "strong"]),
            "state": self.random.choice(["proposed", "supported", "contradicted"]),
            "calibrations": [self.calibration() for _ in range(self.random.randint(1, 2))],
        }
        return {"id": self.name(), "condition": self.expression(), "conclusion": conclusion}

    def directive(self) -> Object:
        plain = ["complete", "await_active_verification", "await_human_review", "halt"]
        directives: list[Object] = [
            {"directive": self.random.choice(plain)},
            {"directive": "schedule_action", "action_id": self.name()},
            {"directive": "replan", "suppress_current_action": self.flip()},
            {"directive": "throttle", "delay_ms": 2**64 - 1, "retry_current_action": self.flip()},
        ]
        return self.random.choice(directives)

    def adaptation_rule(self) -> Object:
        condition = self.random.choice([None, self.expression(), self.expression()])
        return {
            "id": self.name(),
            "selector": {"statuses": self.subset(STATUSES), "stages": self.subset(STAGES)},
            "priority": self.random.randrange(65536),
            "condition": condition,
            "directive": self.directive(),
            "rationale": self.name(),
            "max_applications": self.random.randint(1, 3),
        } | ({"condition_policy_guard": True} if condition else {})

    def verification_rule(self) -> Object:
        by_action, by_case, stage = self.flip(), self.flip(), self.random.choice(STAGES)
        scope = "_and_".join(["action"] * by_action + ["case"] * by_case)
        optional = {
            "action_id": by_action and self.name(),
            "case_correlated_evidence": by_case,
            "verification_scope_guard": scope,
        }
        return {
            "id": self.name(),
            "stage": stage,
            "priority": self.random.randrange(65536),
            "condition": self.expression(correlated=by_case),
            "outcome": self.random.choice(
                ["success", "blocked", *["confirmed_negative"] * (stage == "active")]
            ),
            "confidence": self.probability(),
            "rationale": self.name(),
        } | {name: value for name, value in optional.items() if value}

    def hypothesis(self) -> Object:
        return {
            "predicate": self.predicate(),
            "value": self.value(),
            "minimum_posterior": self.probability(),
            "required_strength": self.random.choice(["any", "strong"]),
        }

    def _extensible(self, members: Object, guarded: Object) -> Object:
        groups: list[Object] = [
            {"payload_strategy": {"id": "probe:1", "revision": self.probability()}},
            {"vendor": {"note": self.name(), "ports": [2**64 - 1]}},
            guarded | {"payload_claim_policy_guard": True},
        ]
        return members | {name: value for group in groups if self.flip() for name, value in group.items()}

    def action(self) -> Object:
        members = {
            "id": "this",
            "executor": self.name(),
            "requirements": self.expression(),
            "confidence_source": self.hypothesis(),
            "gain": self.random.randint(0, 10_000),
            "cost": self.probability(),
            "risk": self.random.randint(1, 10_000),
            "prerequisites": sorted(self.subset(self._names), key=str.encode),
        }
        target = "knowledge_only" if self.flip() else {"distinct": self.hypothesis()}
        return self._extensible(members, {"verification_target": target})

    def case(self) -> Object:
        members = {name: self.name() for name in ("id", "subject", "action_id", "hypothesis_id")}
        return self._extensible(members, {"applies_hypothesis_transition": False})


def with_tags_last(value: Any) -> Any:
    if isinstance(value, list):
        return [with_tags_last(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {name: with_tags_last(value[name]) for name in sorted(value, key=TAGS.__contains__)}
