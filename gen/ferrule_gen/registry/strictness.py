"""What a registered schema must keep to, beyond its meta-schema."""

from ..errors import Refusal
from ..front.resolve import Subschema
from ..logic.lint import keyword_remarks
from .schemas import DRAFT, RegisteredSchemas

_CONJUNCTS = ("$ref", "allOf")
_BRANCHES = ("anyOf", "oneOf")
_ON_OTHER_MEMBERS = ("additionalProperties", "unevaluatedProperties")
_ON_CONTENTS = (
    "properties",
    "patternProperties",
    *_ON_OTHER_MEMBERS,
    "prefixItems",
    "items",
    "unevaluatedItems",
)


def check_keywords(registered: RegisteredSchemas) -> None:
    for subschema in registered.checked:
        if subschema.dialect.draft != DRAFT:
            raise Refusal(subschema.location, f"a registered schema must be Draft {DRAFT}")
    for remark in keyword_remarks(registered.checked, assert_formats=True):
        raise Refusal(remark.location, remark.message)


def check_objects(registered: RegisteredSchemas, root: Subschema) -> None:
    """Each object must say whether it is closed. An `if`, or a part that narrows another, need not."""
    values, seen = [root], {root}
    while values:
        value = values.pop()
        if _is_object(registered, value) and not _says_if_closed(registered, value):
            remedy = 'add "additionalProperties": false, or true if it is meant to be open'
            raise Refusal(value.location, f"the object does not say whether it is closed; {remedy}")
        found = [subschema for subschema in _contents(registered, value) if subschema not in seen]
        seen.update(found)
        values += found


def _contents(registered: RegisteredSchemas, subschema: Subschema) -> list[Subschema]:
    """The subschemas that describe the members or items of a value."""
    lists_all = isinstance(subschema.schema, dict) and "additionalProperties" in subschema.schema
    parts = [] if lists_all else registered.below(subschema, *_CONJUNCTS, *_BRANCHES)
    return registered.below(subschema, *_ON_CONTENTS) + [
        each for part in parts for each in _contents(registered, part)
    ]


def _is_object(registered: RegisteredSchemas, subschema: Subschema) -> bool:
    if not isinstance(subschema.schema, dict):
        return False
    if "type" in subschema.schema:
        return "object" in subschema.schema["type"]
    return any(keyword in subschema.schema for keyword in ("properties", "patternProperties")) or any(
        _is_object(registered, part) for part in registered.below(subschema, *_CONJUNCTS, *_BRANCHES)
    )


def _says_if_closed(registered: RegisteredSchemas, subschema: Subschema) -> bool:
    if not isinstance(subschema.schema, dict):
        return False
    objects = [branch for branch in registered.below(subschema, *_BRANCHES) if _is_object(registered, branch)]
    return (
        any(keyword in subschema.schema for keyword in _ON_OTHER_MEMBERS)
        or any(_says_if_closed(registered, part) for part in registered.below(subschema, *_CONJUNCTS))
        or (bool(objects) and all(_says_if_closed(registered, branch) for branch in objects))
    )
