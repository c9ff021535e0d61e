"""Tells a schema from an object that only holds schemas, which as a validator would accept any value."""

from ..errors import Refusal
from .descriptions import Entry
from .dialects import DEFINITIONS
from .keywords import MEANINGS
from .load import Json
from .resolve import Part, Resolver, Subschema


def is_only_definitions(part: Part) -> bool:
    """Whether it is a whole file, with definitions under a root that constrains nothing."""
    return (
        isinstance(part, Subschema)
        and not part.location.pointer
        and MEANINGS.keys().isdisjoint(part.keywords)
        and any(part.get(section).keys for section in DEFINITIONS)
    )


def entries_of_file(root: Subschema, resolver: Resolver) -> list[Entry] | None:
    """None if the file is one schema."""
    if is_only_definitions(root):
        return [entry for section in DEFINITIONS for entry in _members(root.get(section))]
    meaningful = MEANINGS.keys() & root.keywords
    if meaningful == {"$ref"} and is_only_definitions(resolver.follow(root, "$ref")):
        remedy = "refer to one of them, or pass that file itself for a library"
        raise Refusal(root.location.child("$ref"), f"the file holds only definitions; {remedy}")
    unknown = [root.get(key).written for key in root.keys if key not in root.dialect.keywords]
    if not meaningful and any(map(_holds_schemas, unknown)):
        return _members_if_schemas(root)
    return None


def entries_of_excerpt(part: Part) -> list[Entry] | None:
    """None if FILE#/pointer names one schema. FILE# always does."""
    if isinstance(part, Subschema):
        return None
    is_section = part.location.tokens[-1] in (*DEFINITIONS, "properties")
    if is_section and part.keys:
        return _members(part)
    if not looks_like_schema(part.written) and _holds_schemas(part.written):
        return _members_if_schemas(part)
    return None


def looks_like_schema(value: Json) -> bool:
    return isinstance(value, dict) and not MEANINGS.keys().isdisjoint(value)


def _holds_schemas(value: Json) -> bool:
    return looks_like_schema(value) or (isinstance(value, dict) and any(map(_holds_schemas, value.values())))


def _members(holder: Part) -> list[Entry]:
    return [Entry((key,), holder.get(key)) for key in holder.keys]


def _members_if_schemas(holder: Part) -> list[Entry]:
    if all(map(looks_like_schema, holder.written.values())):
        return _members(holder)
    inner = next(key for key, value in holder.written.items() if _holds_schemas(value))
    remedy = f'name a schema or an object of schemas, as in "{holder.location.child(inner)}"'
    raise Refusal(holder.location, f"this holds schemas but is none, and would accept any value; {remedy}")
