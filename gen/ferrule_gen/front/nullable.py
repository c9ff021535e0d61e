"""OpenAPI 3.0's `nullable`, also where the specification gives it no effect but its meaning is plain."""

from .keywords import MEANINGS
from .load import Json
from .resolve import Subschema

_MARKS = ("nullable", "x-nullable")


def admits_null(subschema: Subschema) -> bool:
    """It is marked, or a part of its allOf is nothing but the mark. An enum beside it must list null too."""
    keywords = subschema.keywords
    parts = keywords.get("allOf", ()) if "nullable" in subschema.dialect.keywords else ()
    return (_is_marked(keywords) or any(map(_is_only_mark, parts))) and None in keywords.get("enum", [None])


def is_only_null(subschema: Subschema) -> bool:
    """A branch of oneOf that is nothing but the mark. As "any value" it would rule out all the others."""
    return _is_only_mark(subschema.keywords) and subschema.location.tokens[-2:-1] == ["oneOf"]


def _is_marked(keywords: dict[str, Json]) -> bool:
    return any(keywords.get(mark) is True for mark in _MARKS)


def _is_only_mark(schema: Json) -> bool:
    return isinstance(schema, dict) and _is_marked(schema) and MEANINGS.keys().isdisjoint(schema)
