"""Mends faults in a subschema that have only one possible meaning. Each repair becomes a warning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .dialects import HOLD_A_MAP, OPENAPI_3_1, SWAGGER, Dialect
from .foreign_patterns import as_ecma
from .load import Json, exact_number, spell
from .wording import shorten

_ANNOTATION_TYPES = {
    **dict.fromkeys(
        ("title", "description", "$comment", "format", "contentEncoding", "contentMediaType"), str
    ),
    **dict.fromkeys(("readOnly", "writeOnly", "deprecated", "nullable"), bool),
    "examples": list,
}
_TYPE_NAMES = {str: "a string", bool: "true or false", list: "an array"}
# Any other keyword that is null may have lost its value, and ignoring it would broaden the schema.
_HOLD_NO_CONSTRAINT = ("xml", "externalDocs", "$defs", "definitions")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
# Descriptions are seldom checked before they are published, and often have a programming language's types.
_TYPES = {
    **{name: name for name in ("array", "boolean", "integer", "null", "number", "object", "string")},
    **dict.fromkeys(("int", "long"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    "bool": "boolean",
    "file": "string",
}
_TAKE_A_NUMBER = re.compile("(min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|multipleOf")
_ABSENT = object()


class Repair(NamedTuple):
    keyword: str
    value: Json  # What the author meant, or _ABSENT.
    warning: str  # Empty if the dialect allows what is written.


def repair(written: Json, dialect: Dialect) -> tuple[Json, tuple[Repair, ...]]:
    """The schema as it is meant, and what that took. `written` stays as it is."""
    if not isinstance(written, dict):
        return written, ()
    repairs = tuple(
        found
        for keyword, value in written.items()
        if keyword in dialect.keywords
        for found in _repairs(keyword, value, written, dialect)
    )
    if not repairs:
        return written, ()
    meant = written | {each.keyword: each.value for each in repairs}
    return {keyword: value for keyword, value in meant.items() if value is not _ABSENT}, repairs


def _ignored(keyword: str, fault: str) -> Repair:
    return Repair(keyword, _ABSENT, f'"{keyword}" {fault}, and so has no effect')


def _repairs(keyword: str, value: Json, schema: dict[str, Json], dialect: Dialect) -> Iterator[Repair]:
    if keyword in _ANNOTATION_TYPES:
        if not isinstance(value, wanted := _ANNOTATION_TYPES[keyword]):
            yield _ignored(keyword, f"is not {_TYPE_NAMES[wanted]}")
    elif keyword == "type":
        yield from _type(value, dialect)
    elif value is None:
        if keyword in _HOLD_NO_CONSTRAINT:
            yield _ignored(keyword, "is null")
    elif keyword in _BOUNDS and isinstance(value, bool):
        yield from _exclusive_flag(keyword, schema, dialect)
    elif dialect.is_api and (found := list(_in_description(keyword, value, schema, dialect))):
        yield from found
    elif isinstance(value, list):
        yield from _list(keyword, value, dialect)
    elif keyword in HOLD_A_MAP and isinstance(value, dict):
        yield from _map(keyword, value, schema, dialect)


def _in_description(keyword: str, value: Json, schema: dict[str, Json], dialect: Dialect) -> Iterator[Repair]:
    if keyword == "required" and isinstance(value, bool):
        remedy = 'list the name in "required" of the enclosing object'
        yield Repair(keyword, _ABSENT, f'"required": {spell(value)} is not {dialect.name}; {remedy}')
    elif isinstance(value, str) and _TAKE_A_NUMBER.fullmatch(keyword):
        if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
            yield Repair(keyword, exact_number(value), f'"{keyword}" is a number in quotes')
    elif keyword == "pattern" and isinstance(value, str):
        if (meant := as_ecma(value)) != value:
            yield Repair(keyword, meant, f"the pattern is not ECMA-262, and is read as {shorten(meant)}")
    elif keyword == "items" and isinstance(value, list) and dialect is OPENAPI_3_1:
        if value and "prefixItems" not in schema:
            yield Repair("items", schema.get("additionalItems", _ABSENT), 'the list is read as "prefixItems"')
            yield from (Repair("prefixItems", value, ""), Repair("additionalItems", _ABSENT, ""))


def _type(value: Json, dialect: Dialect) -> Iterator[Repair]:
    names = value if isinstance(value, list) else [value]
    if None in names:
        spelt = _distinct(["null" if name is None else name for name in names])
        yield Repair("type", spelt, 'null is read as the type "null"; write it in quotes')
    elif dialect.is_api and isinstance(value, str) and _TYPES.get(value.lower(), value) != value:
        meant = _TYPES[value.lower()]
        is_legal = value == "file" and dialect is SWAGGER
        yield Repair("type", meant, "" if is_legal else f'the type {spell(value)} is read as "{meant}"')
    elif isinstance(value, list):
        yield from _list("type", value, dialect)


def _list(keyword: str, items: list[Json], dialect: Dialect) -> Iterator[Repair]:
    is_draft_4 = dialect.draft == "4"
    if not items and (keyword == "allOf" or (keyword == "required" and is_draft_4)):
        yield _ignored(keyword, f"is empty, which {dialect.name} does not allow")
    must_differ = keyword in ("required", "type") or (keyword == "enum" and is_draft_4)
    if must_differ and len(distinct := _distinct(items)) < len(items):
        yield Repair(keyword, distinct, f'"{keyword}" repeats an item, which {dialect.name} does not allow')


def _map(
    keyword: str, members: dict[str, Json], schema: dict[str, Json], dialect: Dialect
) -> Iterator[Repair]:
    if keyword == "properties" and dialect.is_api:
        # Draft 3's way, which parameters still use. The member's own repair has the warning.
        flagged = [
            name for name, each in members.items() if isinstance(each, dict) and each.get("required") is True
        ]
        if flagged:
            listed = schema["required"] if isinstance(schema.get("required"), list) else []
            yield Repair("required", _distinct(listed + flagged), "")


def _exclusive_flag(keyword: str, schema: dict[str, Json], dialect: Dialect) -> Iterator[Repair]:
    """For an exclusiveMinimum or exclusiveMaximum that is a boolean, as in draft 4 and OpenAPI 3.0."""
    bound = _BOUNDS[keyword]
    if (limit := schema.get(bound)) is None:
        if dialect.is_api or dialect.draft == "4":
            yield _ignored(keyword, f'lacks "{bound}"')
    elif dialect.is_api:
        warning = "" if dialect.has_exclusive_flags else f'in {dialect.name}, "{keyword}" is the bound itself'
        yield Repair(keyword, limit if schema[keyword] else _ABSENT, warning)
        if schema[keyword]:
            yield Repair(bound, _ABSENT, "")


def _distinct(items: list[Json]) -> list[Json]:
    return list({spell(item): item for item in items}.values())
