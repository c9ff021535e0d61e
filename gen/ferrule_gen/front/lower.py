"""Turns the subschemas that a root can reach into nodes, one for each dynamic scope that it is reached in."""

from collections import deque
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from urllib.parse import unquote

from ..errors import Location, Refusal
from .dialects import Dialect
from .keywords import MEANINGS
from .load import Json
from .resolve import Place, Resolver
from .rules import Graph, Node, OfKind, Origin, in_place

MAX_NODES = 200_000
MAX_CHAIN = 5000

# Keywords that check nothing, but that types and comments are made from.
ANNOTATIONS = (
    "title",
    "description",
    "default",
    "format",
    "contentEncoding",
    "x-enumNames",
    "x-enum-varnames",
)

# For each name of a dynamic anchor, the outermost place so far that has it.
Scope = frozenset[tuple[str, Place]]


def active_keywords(place: Place) -> dict[str, Json]:
    """The keywords that have an effect. Before 2019-09, $ref silences its siblings."""
    if "$ref" in place.schema and not place.dialect.has_vocabularies:
        return {"$ref": place.schema["$ref"]}
    return {keyword: value for keyword, value in place.schema.items() if keyword in place.dialect.keywords}


class Lowering:
    def __init__(self, resolver: Resolver, *, assert_formats: bool) -> None:
        self.resolver = resolver
        self.assert_formats = assert_formats
        self.graph = Graph()
        self._nodes: dict[tuple[Place, Scope], Node] = {}
        self._pending: deque[tuple[Node, Place, Scope]] = deque()

    def lower(self, roots: list[Place]) -> list[Node]:
        nodes = [self.node(root, frozenset()) for root in roots]
        while self._pending:
            self._fill(*self._pending.popleft())
        _refuse_endless_chains(self.graph)
        return nodes

    def node(self, place: Place, scope: Scope) -> Node:
        if anchors := place.resource.dynamic_anchors:
            scope = frozenset((anchors | dict(scope)).items())
        if (place, scope) not in self._nodes:
            if len(self._nodes) == MAX_NODES:
                raise Refusal(
                    place.location, f"more than {MAX_NODES} subschemas, counting each dynamic scope"
                )
            self._nodes[place, scope] = node = self.graph.add(place.location)
            self._pending.append((node, place, scope))
        return self._nodes[place, scope]

    def _fill(self, node: Node, place: Place, scope: Scope) -> None:
        if place.schema is False:
            node.rules = (OfKind(Origin("false", place.location, "no value is allowed here"), frozenset()),)
        elif place.schema is not True:
            keywords = active_keywords(place)
            schema = _Subschema(self, place, scope, keywords)
            node.rules = tuple(
                rule
                for keyword, meaning in MEANINGS.items()
                if keyword in keywords
                for rule in meaning(schema, keyword, keywords[keyword])
            )
            node.notes = {key: place.schema[key] for key in ANNOTATIONS if key in place.schema}


@dataclass(frozen=True)
class _Subschema:
    lowering: Lowering
    place: Place
    scope: Scope
    keywords: dict[str, Json]

    @property
    def location(self) -> Location:
        return self.place.location

    @property
    def dialect(self) -> Dialect:
        return self.place.dialect

    @property
    def graph(self) -> Graph:
        return self.lowering.graph

    @property
    def asserts_formats(self) -> bool:
        return self.lowering.assert_formats or self.dialect.asserts_formats

    def child(self, *steps: str | int) -> Node:
        return self.lowering.node(self.lowering.resolver.child(self.place, *steps), self.scope)

    def target(self, keyword: str) -> Node:
        target = self.lowering.resolver.follow(self.place, keyword)
        anchor = unquote(self.keywords[keyword].partition("#")[2])
        if keyword != "$ref" and target.resource.dynamic_anchors.get(anchor) is target:
            target = dict(self.scope).get(anchor, target)
        return self.lowering.node(target, self.scope)


def _refuse_endless_chains(graph: Graph) -> None:
    edges = {node: list(in_place(node)) for node in graph.nodes}
    try:
        order = list(TopologicalSorter(edges).static_order())
    except CycleError as error:
        cycle = [node.location for node in reversed(error.args[1])]
        path = " -> ".join(f"#{location.pointer}" for location in cycle[:10])
        remedy = 'let it pass through "properties" or "items"'
        raise Refusal(cycle[0], f"a reference cycle consumes no input ({path}); {remedy}") from None
    lengths: dict[Node, int] = {}
    for node in order:
        lengths[node] = 1 + max((lengths[other] for other in edges[node]), default=0)
        if lengths[node] > MAX_CHAIN:
            raise Refusal(
                node.location, f"more than {MAX_CHAIN} subschemas apply to one value through each other"
            )
