"""Tells a schema from a collection: an object that only holds schemas, and so would accept any value."""

from ..errors import Refusal
from .dialects import DEFINITIONS
from .keywords import MEANINGS
from .load import Json
from .outline import Listing
from .resolve import Part, Resolver, Subschema


def is_only_definitions(part: Part) -> bool:
    """Whether it is a whole file, with definitions under a root that constrains nothing."""
    return (
        isinstance(part, Subschema)
        and not part.location.pointer
        and MEANINGS.keys().isdisjoint(part.keywords)
        and any(part.get(section).keys for section in DEFINITIONS)
    )


def entries_of_file(root: Subschema, resolver: Resolver) -> list[Listing] | None:
    """None if the file is one schema."""
    if is_only_definitions(root):
        return [entry for section in DEFINITIONS for entry in _members(root.get(section))]
    if MEANINGS.keys() & root.keywords == {"$ref"}:
        target, where = resolver.follow(root, "$ref"), root.location.child("$ref")
        if is_only_definitions(target):
            remedy = "refer to one of them, or pass that file itself for a library"
            raise Refusal(where, f"{target.location.shown} holds only definitions; {remedy}")
        if _has_schemas_for_keywords(target):
            raise Refusal(where, f"{target.location} holds schemas but is none; refer to one of them")
    return _members_if_schemas(root) if _has_schemas_for_keywords(root) else None


def _has_schemas_for_keywords(subschema: Subschema) -> bool:
    """It constrains nothing, and there are schemas under its unknown keywords."""
    known = subschema.dialect.keywords | {"example"}
    unknown = (key for key in subschema.keys if key not in known and not key.startswith("x-"))
    is_empty = MEANINGS.keys().isdisjoint(subschema.keywords)
    return is_empty and any(_holds_schemas(subschema.written[key]) for key in unknown)


def entries_of_excerpt(part: Part) -> list[Listing] | None:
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


def _members(holder: Part) -> list[Listing]:
    return [Listing((key,), holder.get(key)) for key in holder.keys]


def _members_if_schemas(holder: Part) -> list[Listing]:
    if all(map(looks_like_schema, holder.written.values())):
        return _members(holder)
    inner = next(key for key, value in holder.written.items() if _holds_schemas(value))
    remedy = f'name a schema or an object of schemas, as in "{holder.location.child(inner)}"'
    raise Refusal(holder.location, f"this holds schemas but is none, and would accept any value; {remedy}")
