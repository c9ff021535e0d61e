"""What a registered schema must do beyond being valid."""

from ..errors import Refusal
from ..front.resolve import Subschema
from ..logic.lint import keyword_remarks
from .documents import DRAFT, Documents

_CONJUNCTS = ("$ref", "allOf")
_BRANCHES = ("anyOf", "oneOf")
_ON_THE_REST = ("additionalProperties", "unevaluatedProperties")
_ON_CONTENTS = ("properties", "patternProperties", *_ON_THE_REST, "prefixItems", "items", "unevaluatedItems")


def check_keywords(documents: Documents) -> None:
    for subschema in documents.checked:
        if subschema.dialect.draft != DRAFT:
            raise Refusal(subschema.location, f"a registered schema must be Draft {DRAFT}")
    for remark in keyword_remarks(documents.checked, assert_formats=True):
        raise Refusal(remark.location, remark.message)


def check_objects(documents: Documents, root: Subschema) -> None:
    """Each object is open or closed on purpose. Conditions, and parts that only narrow one, need not say."""
    values, seen = [root], {root}
    while values:
        value = values.pop()
        if _is_object(documents, value) and not _decides(documents, value):
            remedy = 'add "additionalProperties": false, or true if it is meant to be open'
            raise Refusal(value.location, f"the object does not say whether it is closed; {remedy}")
        found = [subschema for subschema in _contents(documents, value) if subschema not in seen]
        seen.update(found)
        values += found


def _contents(documents: Documents, subschema: Subschema) -> list[Subschema]:
    lists_all = isinstance(subschema.schema, dict) and "additionalProperties" in subschema.schema
    parts = [] if lists_all else documents.below(subschema, *_CONJUNCTS, *_BRANCHES)
    return documents.below(subschema, *_ON_CONTENTS) + [
        each for part in parts for each in _contents(documents, part)
    ]


def _is_object(documents: Documents, subschema: Subschema) -> bool:
    if not isinstance(subschema.schema, dict):
        return False
    if "type" in subschema.schema:
        return "object" in subschema.schema["type"]
    return any(keyword in subschema.schema for keyword in ("properties", "patternProperties")) or any(
        _is_object(documents, part) for part in documents.below(subschema, *_CONJUNCTS, *_BRANCHES)
    )


def _decides(documents: Documents, subschema: Subschema) -> bool:
    if not isinstance(subschema.schema, dict):
        return False
    objects = [branch for branch in documents.below(subschema, *_BRANCHES) if _is_object(documents, branch)]
    return (
        any(keyword in subschema.schema for keyword in _ON_THE_REST)
        or any(_decides(documents, part) for part in documents.below(subschema, *_CONJUNCTS))
        or (bool(objects) and all(_decides(documents, branch) for branch in objects))
    )
