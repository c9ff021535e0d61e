"""Reading policy rules beside Ajv, and evaluating trees of n and 10n nodes."""

import json

from bench.comparison import Row, compare
from bench.contenders import ajv_validate, ferrule_policy, schema_file
from bench.options import Options
from bench.race import Entry, race
from bench.report import Table
from support.places import ROOT
from support.random_policies import Object, Policies, with_tags_last

_RULES = 200
_NAMES = (
    "nginx",
    "read-headers",
    "x-forwarded-for",
    "proxy-from-banner",
    "The server asks for fewer requests.",
)
_NODES = (100, 1_000, 10_000)


def run(options: Options) -> None:
    compare(
        "Reading rules in MB/s. frl_policy_read also builds the structs; Ajv is JSON.parse and validate.",
        [
            row
            for kind in ("ReasoningRule", "VerificationRule", "AdaptationRule")
            for row in _rows(kind, options)
        ],
        [("frl_policy_read", "Ajv")],
        options.rounds,
    )
    labels = [f"{nodes:,}" for nodes in _NODES]
    table = Table("Evaluating one expression.", ["nodes", "microseconds", "ns per node"], labels)
    entries = [Entry(f"{nodes} nodes", ferrule_policy("evaluate"), [_text(_tree(nodes))]) for nodes in _NODES]
    for label, nodes, timing in zip(labels, _NODES, race(entries, options.rounds), strict=True):
        table.row(label, f"{timing.seconds * 1e6:.2f}", f"{timing.seconds * 1e9 / nodes:.1f}")


def _rows(kind: str, options: Options) -> list[Row]:
    commands = {"frl_policy_read": ferrule_policy("read")}
    if "ajv" not in options.skip:
        schema = json.loads((ROOT / "schemas/policy/policy.json").read_bytes())
        commands["Ajv"] = ajv_validate(schema_file(schema | {"$ref": f"#/$defs/{kind}"}))
    make = Policies(1, _NAMES).makers[kind]
    rules = [make() for _ in range(_RULES)]
    return [
        Row(f"{kind}, tag first", commands, [_text(rule) for rule in rules]),
        Row(f"{kind}, tag last", commands, [_text(with_tags_last(rule)) for rule in rules]),
    ]


def _tree(nodes: int) -> Object:
    """Every size repeats the same ten leaves, so that the sizes differ in nothing else."""
    policies = Policies(1, _NAMES)
    leaves = [policies.leaf(correlated=True) for _ in range(10)]
    branches = [{"op": "any", "expressions": leaves}] * ((nodes - 1) // 11)
    return {"op": "all", "expressions": branches + leaves[: (nodes - 1) % 11]}


def _text(value: Object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
