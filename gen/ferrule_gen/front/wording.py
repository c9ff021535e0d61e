"""Phrases shared by the messages about schemas and about documents."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from ..errors import printable
from .constraints import BOOLEAN, JSON_TYPES, JsonType
from .load import Json, spell

_LONGEST_VALUE = 60
_MOST_VALUES = 12
_ARTICLES = {"object": "an", "array": "an", "integer": "an", "string": "a", "number": "a", "boolean": "a"}


def shorten(text: str, longest: int = _LONGEST_VALUE) -> str:
    return printable(text if len(text) <= longest else text[:longest] + "...")


def quote(value: Json) -> str:
    return shorten(spell(value))


def suggestion(name: str, known: Iterable[str]) -> str:
    """Ends a message with the known name that was probably meant, if there is one."""
    by_folded = {name.lower(): name for name in sorted(known)}
    nearest = get_close_matches(name.lower(), by_folded, n=1, cutoff=0.6 if len(name) <= 3 else 0.7)
    return f'; did you mean "{by_folded[nearest[0]]}"?' if nearest else ""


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


def must_be_of_json_type(json_types: Collection[JsonType], *, integers: bool) -> str:
    names = {JsonType.NUMBER: "integer"} if integers else {}
    if all(json_type in json_types for json_type in BOOLEAN):
        names |= dict.fromkeys(BOOLEAN, "boolean")
    types = dict.fromkeys(
        names.get(json_type, json_type.value) for json_type in JSON_TYPES if json_type in json_types
    )
    return must_have_type(list(types)) if types else "no value is allowed here"
