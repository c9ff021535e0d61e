"""Inputs that make other validators quadratic or exponential, at one size and at ten times that size."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from bench.contenders import NATIVE, ferrule_validate
from bench.options import Options
from bench.race import Entry, race
from bench.report import Table
from support.exact_json import dumps
from support.toolchain import cached


@dataclass(frozen=True)
class _Case:
    label: str
    n: int
    schema: Callable[[int], object]
    document: Callable[[int], bytes]  # valid, so that all of it is read


def _recursive_union(_n: int) -> object:
    variants = [{"properties": {"next": {"$ref": "#"}, "tag": {"const": tag}}} for tag in "abc"]
    return {"type": "object", "required": ["tag"], "oneOf": variants}


def _doubling_chain(_n: int) -> object:
    """2^30 paths lead to the last link."""
    links: dict[str, object] = {
        f"link{at}": {"allOf": [{"$ref": f"#/$defs/link{at + 1}"}] * 2, "minimum": -at} for at in range(30)
    }
    return {"items": {"$ref": "#/$defs/link0"}, "$defs": {**links, "link30": {"type": "integer"}}}


def _words(n: int) -> list[str]:
    return [f"word{number:06}" for number in Random(n).sample(range(10**6), n)]


_ARITHMETIC = {"type": "integer", "minimum": Decimal("0.5"), "multipleOf": Decimal("0.07")}

_CASES = (
    _Case(
        "recursive oneOf, n deep",
        12,
        _recursive_union,
        lambda n: b'{"next":' * n + b'{"tag":"c"}' + b',"tag":"c"}' * n,
    ),
    _Case("chain of allOf and $ref, n items", 10_000, _doubling_chain, lambda n: dumps([7] * n)),
    _Case(
        "uniqueItems, n objects",
        10_000,
        lambda _: {"uniqueItems": True},
        lambda n: dumps([{"on": True, "id": word} for word in _words(n)]),
    ),
    _Case("n free names", 10_000, lambda _: {"type": "object"}, lambda n: dumps(dict.fromkeys(_words(n), 0))),
    _Case(
        "enum of n strings, each once",
        1_000,
        lambda n: {"items": {"enum": _words(n)}},
        lambda n: dumps(_words(n)),
    ),
    _Case(
        r"(a\|aa)+\s*b$, n letters",
        100_000,
        lambda _: {"not": {"pattern": r"(a|aa)+\s*b$"}},
        lambda n: dumps("a" * n + "bc"),
    ),
    _Case(
        "a[ab]{24}c, n letters",
        100_000,
        lambda _: {"not": {"pattern": "a[ab]{24}c"}},
        lambda n: dumps("".join(Random(n).choices("ab", k=n))),
    ),
    _Case("number of n digits", 10_000, lambda _: _ARITHMETIC, lambda n: b"7" * n),
    _Case("exponent of n digits", 10_000, lambda _: _ARITHMETIC, lambda n: b"7e" + b"9" * n),
)


def run(options: Options) -> None:
    table = Table(
        "Validation time in microseconds as the input grows tenfold.",
        ["case", "n", "time at n", "time at 10n", "ratio"],
        [case.label for case in _CASES],
    )
    for case in _CASES:
        small, large = race([_entry(case, case.n), _entry(case, 10 * case.n)], options.rounds)
        table.row(
            case.label, f"{case.n:,}", f"{small * 1e6:,.2f}", f"{large * 1e6:,.2f}", f"{large / small:.1f}"
        )


def _entry(case: _Case, n: int) -> Entry:
    text = dumps(case.schema(n))
    schema = cached([text.decode()], lambda path: path.write_bytes(text))
    return Entry(case.label, ferrule_validate(schema, NATIVE), [case.document(n)])
