"""Inputs that make other validators quadratic or exponential, at one size and at ten times that size."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from bench.contenders import Command, ferrule, ferrule_core, schema_file
from bench.options import Options
from bench.race import Entry, race
from bench.report import Table
from support.exact_json import dumps


@dataclass(frozen=True)
class _Case:
    label: str
    n: int
    command: Callable[[int], Command]
    document: Callable[[int], bytes]  # valid, so that all of it is read


def _validating(schema: object) -> Callable[[int], Command]:
    return lambda _: ferrule("validate", schema_file(schema))


def _recursive_union() -> object:
    variants = [{"properties": {"next": {"$ref": "#"}, "tag": {"const": tag}}} for tag in "abc"]
    return {"type": "object", "required": ["tag"], "oneOf": variants}


def _tagged_union() -> object:
    """Its variants hold different members, so the parser cannot store one before it knows the tag."""

    def variant(tag: str, member: str, schema: object) -> object:
        properties = {member: schema, "tag": {"const": tag}}
        return {
            "type": "object",
            "properties": properties,
            "required": [*properties],
            "additionalProperties": False,
        }

    node = {"$ref": "#"}
    return {
        "oneOf": [
            variant("a", "next", {"type": "array", "items": node}),
            variant("b", "leaf", {"type": "integer"}),
            variant("c", "next", node),
        ]
    }


def _tags_last(depth: int, innermost: bytes) -> bytes:
    return b'{"next":' * depth + innermost + b',"tag":"c"}' * depth


def _doubling_chain() -> object:
    """2^30 paths lead to the last link."""
    links: dict[str, object] = {
        f"link{at}": {"allOf": [{"$ref": f"#/$defs/link{at + 1}"}] * 2, "minimum": -at} for at in range(30)
    }
    return {"items": {"$ref": "#/$defs/link0"}, "$defs": {**links, "link30": {"type": "integer"}}}


def _words(n: int) -> list[str]:
    return [f"word{number:06}" for number in Random(n).sample(range(10**6), n)]


def _free_names(n: int) -> bytes:
    return dumps(dict.fromkeys(_words(n), 0))


_ARITHMETIC = {"type": "integer", "minimum": Decimal("0.5"), "multipleOf": Decimal("0.07")}

_CASES = (
    _Case(
        "recursive oneOf, n deep",
        12,
        _validating(_recursive_union()),
        lambda n: _tags_last(n, b'{"tag":"c"}'),
    ),
    _Case(
        "chain of allOf and $ref, n items", 10_000, _validating(_doubling_chain()), lambda n: dumps([7] * n)
    ),
    _Case(
        "uniqueItems, n objects",
        10_000,
        _validating({"uniqueItems": True}),
        lambda n: dumps([{"on": True, "id": word} for word in _words(n)]),
    ),
    _Case(
        "uniqueItems, n deep around 1 MB",
        12,
        _validating({"uniqueItems": True, "items": {"$ref": "#"}}),
        lambda n: b"[0," * n + dumps("x" * 10**6) + b"]" * n,
    ),
    _Case("n free names", 10_000, _validating({"type": "object"}), _free_names),
    _Case(
        "enum of n strings, each once",
        1_000,
        lambda n: ferrule("validate", schema_file({"items": {"enum": _words(n)}})),
        lambda n: dumps(_words(n)),
    ),
    _Case(
        r"(a\|aa)+\s*b$, n letters",
        100_000,
        _validating({"not": {"pattern": r"(a|aa)+\s*b$"}}),
        lambda n: dumps("a" * n + "bc"),
    ),
    _Case(
        "a[ab]{24}c, n letters",
        100_000,
        _validating({"not": {"pattern": "a[ab]{24}c"}}),
        lambda n: dumps("".join(Random(n).choices("ab", k=n))),
    ),
    _Case("number of n digits", 10_000, _validating(_ARITHMETIC), lambda n: b"7" * n),
    _Case("exponent of n digits", 10_000, _validating(_ARITHMETIC), lambda n: b"7e" + b"9" * n),
    _Case(
        "parse: union with tags last, n deep",
        10,
        lambda _: ferrule("parse", schema_file(_tagged_union())),
        lambda n: _tags_last(n, b'{"leaf":1,"tag":"b"}'),
    ),
    _Case(
        "canon: unsorted objects, n deep",
        12,
        lambda _: ferrule_core("canon"),
        lambda n: b'{"z":"%s","next":' % (b"x" * 100) * n + b"0" + b',"a":0}' * n,
    ),
    _Case("canon: n unsorted names", 10_000, lambda _: ferrule_core("canon"), _free_names),
)


def run(options: Options) -> None:
    table = Table(
        "Nanoseconds per byte as the input grows tenfold. A ratio of 1 is linear. Unmarked rows validate.",
        ["case", "n", "at n", "at 10n", "ratio"],
        [case.label for case in _CASES],
    )
    for case in _CASES:
        entries = [Entry(case.label, case.command(n), [case.document(n)]) for n in (case.n, 10 * case.n)]
        small, large = (timing.seconds * 1e9 / timing.size for timing in race(entries, options.rounds))
        table.row(case.label, f"{case.n:,}", f"{small:.2f}", f"{large:.2f}", f"{large / small:.2f}")
