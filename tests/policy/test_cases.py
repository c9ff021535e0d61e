"""Verdicts, written forms and messages. The verdicts of cases.jsonl are model-labelled."""

import json
from pathlib import Path

from support.command import CommandTest, canonical, golden
from support.policy_driver import is_refusal, rewrite
from support.random_policies import Policies, with_tags_last

WHITE_SPACE = [*range(0x9, 0xE), 0x20, 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]
WHITE_SPACE += [0x2028, 0x2029, 0x202F, 0x205F, 0x3000]


def as_kind(case):
    """A Probability is no kind, so it is tried as a likelihood."""
    if case["type"] != "Probability":
        return case
    calibration = golden("evidence-calibration")
    return case | {
        "type": "EvidenceCalibration",
        "input": json.dumps(calibration | {"likelihood_if_true": "?"}).replace('"?"', case["input"]),
        "written": calibration | {"likelihood_if_true": case.get("written")},
    }


def without(value, name):
    return {key: each for key, each in value.items() if key != name}


CASES = [
    as_kind(json.loads(line)) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
]


class Cases(CommandTest):
    def test_library(self):
        self.assertEqual(len(CASES), 142)
        for case, answer in zip(CASES, rewrite((case["type"], case["input"]) for case in CASES), strict=True):
            with self.subTest(case["name"]):
                if case["valid"]:
                    self.assertEqual(answer, canonical(case["written"]).decode())
                else:
                    self.assertRegex(answer, r"^[^{].* \[[A-Z_]+\]")

    def test_command(self):
        for case in CASES:
            with self.subTest(case["name"]):
                arguments, given = ("--kind", case["type"], "-"), case["input"].encode()
                checked = self.run_command("validate", *arguments, given=given)
                written = self.run_command("normalize", *arguments, given=given)
                expected = (0, 0, canonical(case["written"])) if case["valid"] else (1, 1, b"")
                self.assertEqual((checked.returncode, written.returncode, written.stdout), expected)

    def test_writing_is_a_fixed_point(self):
        written = [(case["type"], case["written"]) for case in CASES if case["valid"]]
        written += [(kind, make()) for kind, make in Policies(1).makers.items() for _ in range(50)]
        texts = [canonical(value).decode() for _, value in written]
        self.assertEqual(rewrite(zip((kind for kind, _ in written), texts, strict=True)), texts)
        self.assertEqual(rewrite(written), texts)
        self.assertEqual(rewrite((kind, with_tags_last(value)) for kind, value in written), texts)

    def test_exactly_white_space_is_blank(self):
        points = [*range(0x200), *range(0x1600, 0x2100), *range(0x2FF0, 0x3010), 0xFEFF]
        answers = rewrite(
            ("KnowledgePredicate", {"namespace": "a", "name": chr(each) * 2}) for each in points
        )
        self.assertEqual(
            [each for each, answer in zip(points, answers, strict=True) if is_refusal(answer)], WHITE_SPACE
        )

    def test_messages(self):
        adaptation, verification = golden("adaptation-rule"), golden("verification-rule")
        action, case, reasoning = (
            golden("attack-action"),
            golden("verification-case"),
            golden("reasoning-rule"),
        )
        claim, calibration = adaptation["condition"], golden("evidence-calibration")
        lost_matcher = without(calibration["selector"], "text_contains_ascii_case_insensitive")

        def deep(leaf):
            inner = {"op": "any", "expressions": [claim, leaf]}
            return verification | {
                "condition": {"op": "all", "expressions": [{"op": "not", "expression": inner}]}
            }

        def calibrated(damaged):
            return reasoning | {
                "conclusion": reasoning["conclusion"] | {"calibrations": [calibration, damaged]}
            }

        leaf, second = "/condition/expressions/0/expression/expressions/1", "/conclusion/calibrations/1"
        ontology = {"op": "ontology_relation", "subject": "a", "relation": "b", "object": "c"}
        expected = {
            "AdaptationRule": [
                (without(adaptation, "condition"), 'the member "condition" is missing'),
                (
                    adaptation | {"condition": None},
                    "/condition_policy_guard: the guard disagrees: it is true, but the condition is null",
                ),
                (
                    adaptation | {"condition_policy_guard": False},
                    "/condition_policy_guard: a guard is true or null",
                ),
                (
                    adaptation | {"condition": without(claim, "value")},
                    '/condition: the member "value" is missing',
                ),
                (adaptation | {"id": " "}, "/id: must not be blank"),
            ],
            "VerificationRule": [
                (without(verification, "condition"), 'the member "condition" is missing'),
                (
                    without(verification, "action_id"),
                    "/verification_scope_guard: the guard disagrees: it names an",
                ),
                (deep(without(claim, "value")), f'{leaf}: the member "value" is missing'),
                (deep(without(claim, "op")), f'{leaf}: the member "op" is missing'),
                (deep({"op": "not"}), f'{leaf}: the member "expression" is missing'),
                (deep(claim | {"op": "clam"}), f'{leaf}/op: must be "all", "any"'),
                (
                    deep(claim | {"value": {"type": "unsigned", "value": -1}}),
                    f"{leaf}/value/value: must be at least 0",
                ),
                (
                    deep(claim | {"layer": "fact"}),
                    f"{leaf}/layer: a rule with case_correlated_evidence can only",
                ),
                (deep(ontology), f"{leaf}/op: a rule with case_correlated_evidence cannot ask the ontology"),
            ],
            "ReasoningRule": [
                (
                    calibrated(calibration | {"selector": lost_matcher}),
                    f"{second}/selector/matcher_policy_guard: the guard disagrees",
                ),
                (
                    calibrated(without(calibration, "aggregation")),
                    f"{second}/aggregation_policy_guard: the guard disagrees",
                ),
            ],
            "AttackAction": [
                (without(action, "verification_target"), "/payload_claim_policy_guard: the guard disagrees"),
                (
                    without(action, "payload_claim_policy_guard"),
                    "the guard disagrees: payload_claim_policy_guard must",
                ),
                (action | {"payload_x": None}, "/payload_x: the name has a reserved prefix"),
            ],
            "VerificationCase": [
                (
                    without(case, "applies_hypothesis_transition"),
                    "/payload_claim_policy_guard: the guard disagrees",
                ),
            ],
        }
        for kind, damaged in expected.items():
            for value, start in [
                (order(value), start) for value, start in damaged for order in (dict, with_tags_last)
            ]:
                with self.subTest(start):
                    (answer,) = rewrite([(kind, value)])
                    self.assertEqual(answer[: len(start)], start)
                    self.assertIn("[SCHEMA_VALIDATION]", answer)
                    self.assertIn(
                        start, self.refused("SCHEMA_VALIDATION", "validate", "--kind", kind, "-", given=value)
                    )

    def test_an_action_cannot_need_itself(self):
        action = golden("attack-action") | {"id": "a", "prerequisites": ["b", "a"]}
        message = self.refused("PREREQUISITE_CYCLE", "validate", "--kind", "AttackAction", "-", given=action)
        self.assertIn("/prerequisites/1: the action would be its own prerequisite", message)
