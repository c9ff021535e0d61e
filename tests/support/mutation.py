"""Small seeded changes to a JSON value, and other spellings of the same value."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import Any

from support.exact_json import dumps

_LETTERS = "abA0-_/. \né😀"


def mutated(rng: Random, value: Any, names: Sequence[str], values: Sequence[Any]) -> Any:
    """A copy of `value` with one change. New members and replacements come from `names` and `values`."""
    return _changed_at(rng, value, rng.choice(list(_paths(value))), names, values)


def _paths(value: Any) -> Iterator[tuple[Any, ...]]:
    yield ()
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from ((key, *path) for path in _paths(value[key]))


def _changed_at(
    rng: Random, value: Any, path: tuple[Any, ...], names: Sequence[str], values: Sequence[Any]
) -> Any:
    if path:
        copy = value.copy()
        copy[path[0]] = _changed_at(rng, value[path[0]], path[1:], names, values)
        return copy
    other = rng.choice(values)
    neighbours = list(_neighbours(rng, value, rng.choice(names), other))
    return rng.choice([other, [value], *neighbours, *neighbours])


def _neighbours(rng: Random, value: Any, name: str, other: Any) -> Iterator[Any]:
    match value:
        case bool():
            yield not value
        case int() | Decimal():
            yield from (value + 1, value - 1, -value, value + Decimal("0.5"), value + Decimal("1e-20"))
        case str():
            at = rng.randint(0, len(value))
            yield from (
                value[:at],
                value[1:],
                value[:at] + rng.choice(_LETTERS) + value[at:],
                value.swapcase(),
            )
        case list():
            at = rng.randint(0, len(value))
            yield from (
                [*value[:at], other, *value[at:]],
                value[:at] + value[at + 1 :],
                value + value[at:][:1],
            )
            yield rng.sample(value, len(value))
        case dict():
            members = rng.sample(list(value.items()), len(value))
            yield from ({**value, name: other}, dict(members[1:]))
            yield {(name if number == 0 else key): item for number, (key, item) in enumerate(members)}


def respelled(rng: Random, value: Any) -> bytes:
    """The text of `value`, here and there with white space, a needless escape or another form of a number."""
    unusual = rng.randrange(8) == 0
    match value:
        case dict():
            members = (
                b"%b:%b" % (respelled(rng, name), respelled(rng, item)) for name, item in value.items()
            )
            text = b"{%b}" % b",".join(members)
        case list():
            text = b"[%b]" % b",".join(respelled(rng, item) for item in value)
        case str() if unusual and value:
            units = value[0].encode("utf-16-be").hex(" ", 2).split()
            text = b'"' + "".join(rf"\u{unit}" for unit in units).encode() + dumps(value[1:])[1:]
        case int() if unusual and not isinstance(value, bool):
            text = rng.choice([b"%d.0" % value, b"%de0" % value, b"%dE-2" % (value * 100)])
        case _:
            text = dumps(value)
    return rng.choice([b" %b", b"%b\t", b"\r\n  %b "]) % text if rng.randrange(8) == 0 else text
