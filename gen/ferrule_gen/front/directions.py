"""In OpenAPI 3.0, a request need not have a required readOnly member, nor a response a writeOnly one."""

from enum import Enum

from .conjuncts import all_conjuncts, conjuncts
from .resolve import Resolver, Subschema


class Direction(Enum):
    """Its value is the keyword that marks the members which do not travel this way."""

    REQUEST = "readOnly"
    RESPONSE = "writeOnly"


class OneWayMembers:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._known: dict[Subschema, frozenset[tuple[str, Direction]]] = {}

    def required(self, subschema: Subschema, direction: Direction | None) -> list[str]:
        """Without a direction the schema serves both ways, so it can demand no one-way member."""
        whole = subschema  # A member may be declared beside the allOf or union that requires it.
        while whole.parent and whole.location.tokens[-2:-1] in (["allOf"], ["anyOf"], ["oneOf"]):
            whole = whole.parent
        absent = self._absent(subschema) | self._absent(whole)
        ways = [direction] if direction else list(Direction)
        return [
            name for name in subschema.keywords["required"] if absent.isdisjoint((name, way) for way in ways)
        ]

    def _absent(self, subschema: Subschema) -> frozenset[tuple[str, Direction]]:
        """The one-way members of a subschema and its conjuncts, each with the way that it does not travel."""
        if subschema not in self._known:
            resolver = self._resolver
            self._known[subschema] = own = frozenset(  # Set at once, which ends a cycle.
                (name, way)
                for name in subschema.keywords.get("properties", ())
                for each in all_conjuncts(resolver, resolver.child(subschema, "properties", name))
                for way in Direction
                if each.keywords.get(way.value)
            )
            self._known[subschema] = own.union(*map(self._absent, conjuncts(resolver, subschema)))
        return self._known[subschema]
