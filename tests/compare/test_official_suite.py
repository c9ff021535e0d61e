"""The official suite's verdicts, reached by the build-time validator and by the search.

A schema accepts a value exactly if it accepts all that {"const": value} does.
"""

from ferrule_gen.compare.comparison import Comparison, Proved, Refuted
from ferrule_gen.compare.validator import Validator
from ferrule_gen.errors import Location
from ferrule_gen.front.constraints import Graph, Not, Origin
from ferrule_gen.front.keywords import equals
from ferrule_gen.front.load import read_json
from support.exact_json import dumps
from support.places import outside_data
from support.schema_edits import root_of
from support.workspace import Workspace

ORIGIN = Origin("const", Location("test", "test"), "")


class OfficialSuite(Workspace):
    def test_draft_2020_12(self):
        self.check("2020-12", 1299)

    def check(self, draft, count):
        suite = outside_data("json-schema-test-suite")
        refs = (("http://localhost:1234/", suite / "remotes"),)
        groups = [group for path in suite.glob(f"tests/draft{draft}/*.json") for group in read_json(path)]
        self.assertEqual(sum(len(group["tests"]) for group in groups), count)
        for group in groups:
            schema = root_of(self.write("schema.json", dumps(group["schema"])), draft=draft, refs=refs)
            graph, comparison = Graph(), Comparison([schema], None)
            for case in group["tests"]:
                only = graph.add(ORIGIN.location, equals(graph, ORIGIN, [case["data"]]))
                all_but = graph.add(ORIGIN.location, Not(ORIGIN, only))
                verdicts = comparison.verdict(only, schema), comparison.verdict(schema, all_but)
                with self.subTest(group["description"], case=case["description"]):
                    self.assertEqual(Validator().accepts(schema, case["data"]), case["valid"])
                    expected = [Proved, Refuted] if case["valid"] else [Refuted, Proved]
                    self.assertEqual(list(map(type, verdicts)), expected)
