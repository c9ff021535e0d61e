"""ferrule policy check and explain."""

import json

from support.command import CommandTest, golden

STATUS = {"namespace": "http", "name": "status"}
SERVER = {"namespace": "http", "name": "server"}
RELATION = {"subject": "nginx", "relation": "is_a", "object": "proxy"}
ACTION = golden("attack-action") | {"id": "read-headers", "prerequisites": []}


def record(predicate, kind, value, **more):
    return {"layer": "evidence", "predicate": predicate, "value": {"type": kind, "value": value}, **more}


class PolicyTest(CommandTest):
    def files(self, *contents):
        folder = self.folder()
        for number, content in enumerate(contents):
            (folder / f"{number}.json").write_text(json.dumps(content, indent=1))
        return sorted(folder.iterdir())


class Check(PolicyTest):
    def test_counts_objects_and_arrays(self):
        rules = [golden(f"{kind}-rule") for kind in ("reasoning", "verification", "adaptation", "adaptation")]
        counts = json.loads(self.output("policy", "check", "--json", *self.files(rules, ACTION, [])))
        self.assertEqual(list(counts.values()), [1, 1, 1, 1, 0])

    def test_warns_of_each_unknown_action(self):
        directive = {"directive": "schedule_action", "action_id": "pro\x1bbe"}
        rules = [golden("verification-rule"), golden("adaptation-rule") | {"directive": directive}]
        done = self.run_command("policy", "check", "-", given=rules)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(
            done.stderr.decode().splitlines(),
            [
                f"warning: {rule} has the action_id {action}, which names no action of the set"
                for rule, action in [
                    ('VerificationRule "banner-seen"', '"read-headers"'),
                    ('AdaptationRule "back-off"', '"pro\\u001bbe"'),
                ]
            ],
        )

    def test_each_limit_at_its_edge(self):
        condition = golden("verification-rule")["condition"]
        first = ACTION | {"requirements": condition, "notes": ["x" * 90] * 9}
        second = first | {"id": "later", "prerequisites": [first["id"]]}
        edges = {"tree-depth": 3, "tree-nodes": 4, "string-bytes": 90, "list-items": 9, "actions": 2}
        for option, edge in (edges | {"dependency-depth": 2, "bytes": len(json.dumps(second))}).items():
            with self.subTest(option):
                self.output("policy", "check", f"--{option}={edge}", "-", given=[first, second])
                self.refused(
                    "LIMIT_EXCEEDED", "policy", "check", f"--{option}={edge - 1}", "-", given=[first, second]
                )

    def test_a_refusal_names_the_file_and_the_place(self):
        rule = golden("adaptation-rule")
        for code, second, place in [
            (
                "SCHEMA_VALIDATION",
                [ACTION, rule | {"condition": None}],
                "/1/condition_policy_guard: the guard",
            ),
            ("POLICY_CONFLICT", rule | {"priority": 1}, "2:8: /id"),
            ("PREREQUISITE_UNKNOWN", [ACTION | {"prerequisites": ["none"]}], "/0/prerequisites/0"),
            ("MISSING_DISCRIMINATOR", [rule, {"id": "a"}], "/1: it has the members of no rule"),
        ]:
            message = self.refused(code, "policy", "check", *self.files(rule, second))
            self.assertRegex(message, rf"1\.json:.*{place}")
        self.refused("SCHEMA_VALIDATION", "policy", "check", "--kind", "ReasoningRule", "-", given=rule)
        self.refused("INVALID_JSON", "policy", "check", "-", given=b"[")
        self.refused("IO_ERROR", "policy", "check", self.folder() / "absent")

    def test_wrong_usage(self):
        for words in ("check", "explain -", "check --evidence - -", "check --kind Expression -"):
            self.assertEqual(self.run_command("policy", *words.split()).returncode, 2, words)


class Explain(PolicyTest):
    def explain(self, rule, **evidence):
        """The result for the rule, and its trace."""
        printed = self.output(
            "policy", "explain", "--json", "--evidence", "-", *self.files([ACTION, rule]), given=evidence
        )
        [result] = [each for each in map(json.loads, printed.splitlines()) if each["id"] == rule["id"]]
        return result["applies"], result["trace"]

    def test_each_reason_of_an_adaptation_rule(self):
        known = {"outcome": "blocked", "stage": "active", "records": [record(STATUS, "unsigned", 429)]}
        claim = "/condition: claim on evidence http/status is "
        for change, applies, line in [
            ({}, True, claim + "true: a record passes"),
            ({"records": [record(SERVER, "unsigned", 429)]}, False, claim + "false: there is no such record"),
            (
                {"records": [record(STATUS, "signed", 429)]},
                False,
                claim + "false: no record has the right type (wanted unsigned, found signed)",
            ),
            (
                {"records": [record(STATUS, "unsigned", 200), record(STATUS, "text", "429")]},
                False,
                claim + "false: no record has the right value",
            ),
            ({"outcome": "success"}, False, "/selector/statuses: the rule is for another outcome status"),
            ({"stage": "passive"}, False, "/selector/stages: the rule is for another stage"),
            ({"applications": {"back-off": 2}}, True, claim + "true: a record passes"),
            (
                {"applications": {"back-off": 3}},
                False,
                "/max_applications: the rule has no applications left",
            ),
        ]:
            rule = golden("adaptation-rule") | {"selector": {"statuses": ["blocked"], "stages": ["active"]}}
            self.assertEqual(self.explain(rule, **known | change), (applies, [line]))
        always = rule | {"condition": None, "condition_policy_guard": None}
        self.assertEqual(self.explain(always, **known), (True, ["/condition: the rule has no condition"]))
        self.assertEqual(self.explain(rule), (None, []))

    def test_a_verification_rule(self):
        rule, case = golden("verification-rule"), golden("verification-case")
        records = [
            record(SERVER, "text", "NGINX", correlation_id=case["id"]),
            record(STATUS, "unsigned", 429),
        ]
        trace = [
            "/condition/expressions/0: text_contains on evidence http/server is true: a record passes",
            (
                "/condition/expressions/1/expression: claim on evidence http/status is false: "
                "no record belongs to this case"
            ),
            "/condition/expressions/1: not is true",
            "/condition: all is true",
        ]
        self.assertEqual(self.explain(rule, case=case, stage="active", records=records), (True, trace))
        self.assertEqual(
            self.explain(rule, case=case, stage="passive"), (False, ["/stage: the rule is for another stage"])
        )
        self.assertEqual(
            self.explain(rule, case=case | {"action_id": "other"}, stage="active"),
            (False, ["/action_id: the rule is for another action"]),
        )

    def test_relations(self):
        rule = golden("reasoning-rule") | {"condition": {"op": "ontology_relation"} | RELATION}
        for holds in (True, False):
            self.assertEqual(self.explain(rule, relations=[RELATION | {"holds": holds}])[0], holds)
        command = ("policy", "explain", "--evidence", "-", *self.files(rule))
        self.refused("ONTOLOGY_UNKNOWN", *command, given={})
        self.assertIn(
            b"/condition: ontology_relation is_a failed", self.run_command(*command, given={}).stdout
        )
        both = [RELATION | {"holds": True}, RELATION | {"holds": False}]
        self.refused("POLICY_CONFLICT", *command, given={"relations": both})
        self.assertIn(
            'did you mean "records"', self.refused("SCHEMA_VALIDATION", *command, given={"record": []})
        )

    def test_a_name_cannot_steer_the_terminal(self):
        leaf = {
            "op": "claim",
            "layer": "fact",
            "predicate": {"namespace": "é\x1b", "name": "\u202e😀"},
            "value": None,
        }
        _, [line] = self.explain(golden("reasoning-rule") | {"condition": leaf})
        self.assertIn("fact é\\u001b/\\u202e😀 is false", line)
