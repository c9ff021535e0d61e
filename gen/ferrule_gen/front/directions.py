"""In OpenAPI 3.0, a request need not have a required readOnly member, nor a response a writeOnly one."""

from enum import Enum

from .conjuncts import declarations
from .resolve import Resolver, Subschema


class Direction(Enum):
    """Its value is the keyword that marks the members which do not travel this way."""

    REQUEST = "readOnly"
    RESPONSE = "writeOnly"


def required_members(resolver: Resolver, subschema: Subschema, direction: Direction | None) -> list[str]:
    """Without a direction the schema serves both ways, so it can demand no one-way member."""
    whole = subschema
    while whole.parent and whole.location.tokens[-2:-1] in (["allOf"], ["anyOf"], ["oneOf"]):
        whole = whole.parent
    marks = [direction.value] if direction else [each.value for each in Direction]
    return [
        name
        for name in subschema.keywords["required"]
        if not any(
            declaration.keywords.get(mark)
            for holder in {subschema: None, whole: None}
            for declaration in declarations(resolver, holder, name)
            for mark in marks
        )
    ]
