"""Phrases shared by the messages about schemas and about documents."""

from collections.abc import Collection, Sequence

from .errors import printable
from .load import Json, spell
from .rules import BOOLEAN, KINDS, Kind

_LONGEST_VALUE = 60
_MOST_VALUES = 12
_ARTICLES = {"object": "an", "array": "an", "integer": "an", "string": "a", "number": "a", "boolean": "a"}


def shorten(text: str, longest: int = _LONGEST_VALUE) -> str:
    return printable(text if len(text) <= longest else text[:longest] + "...")


def quote(value: Json) -> str:
    return shorten(spell(value))


def either(phrases: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def plural(count: int, noun: str) -> str:
    return f"{quote(count)} {noun}{'' if count == 1 else 's'}"


def must_be_one_of(values: Sequence[Json]) -> str:
    if not values:
        return "no value is allowed here"
    shown = [quote(value) for value in values[:_MOST_VALUES]]
    if len(values) > _MOST_VALUES:
        shown.append(f"one of {len(values) - _MOST_VALUES} more")
    return f"must be {either(shown)}"


def must_have_type(types: Sequence[str]) -> str:
    return "must be " + either([f"{_ARTICLES.get(name, '')} {name}".lstrip() for name in types])


def must_be_of_kind(kinds: Collection[Kind]) -> str:
    both = all(kind in kinds for kind in BOOLEAN)
    types = dict.fromkeys(
        "boolean" if both and kind in BOOLEAN else kind.value for kind in KINDS if kind in kinds
    )
    return must_have_type(list(types)) if types else "no value is allowed here"
