"""OpenAPI 3.0's `nullable`, also where the specification gives it no effect but its meaning is plain."""

from .keywords import MEANINGS
from .load import Json
from .resolve import Subschema

_MARKS = ("nullable", "x-nullable")


def admits_null(subschema: Subschema) -> bool:
    """Whether it has `nullable: true`, or a part of its allOf has nothing else. An enum must list null
    too."""
    keywords = subschema.keywords
    parts = keywords.get("allOf", ()) if "nullable" in subschema.dialect.keywords else ()
    return (_is_marked(keywords) or any(map(_is_only_mark, parts))) and None in keywords.get("enum", [None])


def is_only_null(subschema: Subschema) -> bool:
    """Whether it is a branch of oneOf with only `nullable: true`. Read as "any value", that would rule out
    all the other branches."""
    return _is_only_mark(subschema.keywords) and subschema.location.tokens[-2:-1] == ["oneOf"]


def _is_marked(keywords: dict[str, Json]) -> bool:
    return any(keywords.get(mark) is True for mark in _MARKS)


def _is_only_mark(schema: Json) -> bool:
    return isinstance(schema, dict) and _is_marked(schema) and MEANINGS.keys().isdisjoint(schema)
