"""Turns the subschemas that the roots can reach into nodes. Drafts and dialects end here."""

from collections import deque
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from ..errors import Location, Refusal, Remark
from .collection import is_only_definitions
from .constraints import (
    AllOf,
    AnyOf,
    Constraint,
    Each,
    Graph,
    Has,
    JsonType,
    Named,
    Node,
    OfType,
    Origin,
    Test,
    in_place,
)
from .dialects import Dialect
from .directions import Direction, OneWayMembers
from .discriminators import Discriminator, Discriminators, TaggedBranch, union_keyword
from .keywords import MEANINGS, equals
from .nullable import admits_null, is_only_null
from .resolve import Resolver, Subschema
from .wording import must_be_one_of, quote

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

_APPLICATORS = frozenset(("$ref", "allOf", "anyOf", "oneOf", "not", "if", "discriminator"))


class _Use(NamedTuple):
    """A subschema, with all that its meaning takes from the way that it was reached. Each gets one node."""

    subschema: Subschema
    scope: frozenset[tuple[str, Subschema]] = frozenset()  # The outermost holder of each dynamic anchor.
    bases: frozenset[Subschema] = frozenset()  # See Note [base of a variant].
    direction: Direction | None = None  # Inside a body that is written in place.


class Lowering:
    def __init__(
        self, resolver: Resolver, *, assert_formats: bool, skipped_formats: Sequence[str] = ()
    ) -> None:
        self.resolver = resolver
        self.assert_formats = assert_formats
        self.skipped_formats = skipped_formats
        self.remarks: list[Remark] = []
        self.discriminators = Discriminators(resolver, self.remarks.append)
        self.one_way_members = OneWayMembers(resolver)
        self.graph = Graph()
        self._nodes: dict[_Use, Node] = {}
        self._unfilled: deque[tuple[Node, _Use]] = deque()

    def lower(self, roots: Sequence[Subschema], directions: Sequence[Direction | None] = ()) -> list[Node]:
        """`directions` are those of the roots that are the bodies of requests or responses."""
        nodes = [self.node(_Use(root, direction=each)) for root, each in zip_longest(roots, directions)]
        while self._unfilled:
            node, use = self._unfilled.popleft()
            _Filler(self, use).fill(node)
        _refuse_endless_chains(self.graph)
        return nodes

    def node(self, use: _Use) -> Node:
        subschema = use.subschema
        if anchors := subschema.resource.dynamic_anchors:
            use = use._replace(scope=frozenset((anchors | dict(use.scope)).items()))
        if subschema.resource.api and ((parents := self.discriminators.parents(subschema)) or use.bases):
            use = use._replace(bases=use.bases & parents | self.discriminators.bases(subschema))
        if use not in self._nodes:
            if len(self._nodes) == MAX_NODES:
                message = f"more than {MAX_NODES} subschemas, counting each dynamic scope"
                raise Refusal(subschema.location, message)
            self._nodes[use] = self.graph.add(subschema.location)
            self._unfilled.append((self._nodes[use], use))
        return self._nodes[use]


class _Filler:
    """Gives one node its constraints. It is the context that the keywords see."""

    def __init__(self, lowering: Lowering, use: _Use) -> None:
        self.keywords = dict(use.subschema.keywords)
        self.location: Location = use.subschema.location
        self.dialect: Dialect = use.subschema.dialect
        self.graph = lowering.graph
        self._lowering = lowering
        self._use = use

    def asserts_format(self, name: str) -> bool:
        is_asserted = self._lowering.assert_formats or self.dialect.asserts_formats
        return is_asserted and name not in self._lowering.skipped_formats

    def child(self, *steps: str | int) -> Node:
        use = self._use
        bases = use.bases if steps[0] == "allOf" else frozenset()
        child = self._lowering.resolver.child(use.subschema, *steps)
        return self._lowering.node(_Use(child, use.scope, bases, use.direction))

    def target(self, keyword: str) -> Node:
        use = self._use
        target = self._lowering.resolver.follow(use.subschema, keyword)
        if keyword == "$ref" and is_only_definitions(target) and not target.resource.dynamic_anchors:
            message = f"{target.location.shown} holds only definitions, so this admits any value"
            self._lowering.remarks.append(Remark(self.location.child(keyword), message))
        anchor = unquote(self.keywords[keyword].partition("#")[2])
        if keyword != "$ref" and target.resource.dynamic_anchors.get(anchor) is target:
            target = dict(use.scope).get(anchor, target)
        return self._lowering.node(_Use(target, use.scope, use.bases))

    def fill(self, node: Node) -> None:
        schema = self._use.subschema.schema
        if schema is False:
            node.constraints = (
                OfType(Origin("false", self.location, "no value is allowed here"), frozenset()),
            )
        elif schema is not True:
            node.constraints = self._constraints_in_api() if self.dialect.is_api else self._constraints()
            node.annotations = {key: schema[key] for key in ANNOTATIONS if key in schema}
            if self.dialect.is_api and "format" in schema:
                node.annotations["format_is_type"] = True

    def _constraints(self) -> tuple[Constraint, ...]:
        keywords = self.keywords
        return tuple(
            constraint
            for keyword, meaning in MEANINGS.items()
            if keyword in keywords
            for constraint in meaning(self, keyword, keywords[keyword])
        )

    def _constraints_in_api(self) -> tuple[Constraint, ...]:
        """With readOnly, writeOnly, discriminator and nullable, which all change what other keywords mean."""
        keywords, subschema = self.keywords, self._use.subschema
        if "required" in keywords and self.dialect.has_one_way_members:
            keywords["required"] = self._lowering.one_way_members.required(subschema, self._use.direction)
        choice = None
        if "discriminator" in keywords:
            keywords.pop(union_keyword(subschema) or "", None)
            choice = None if subschema in self._use.bases else self._lowering.discriminators.choice(subschema)
        if is_only_null(subschema):
            keywords["type"] = "null"
        has_null = admits_null(subschema)
        is_plain = _APPLICATORS.isdisjoint(keywords)
        if has_null and is_plain and "type" in keywords:
            types = keywords["type"] if isinstance(keywords["type"], list) else [keywords["type"]]
            keywords["type"] = list(dict.fromkeys([*types, "null"]))
        constraints = self._constraints() + ((self._choose(choice),) if choice else ())
        return (self._or_null(constraints),) if has_null and not is_plain else constraints

    def _or_null(self, constraints: tuple[Constraint, ...]) -> AnyOf:
        where = self.location.child("nullable")
        null = self.graph.add(
            where, OfType(Origin("type", where, "must be null"), frozenset([JsonType.NULL]))
        )
        origin = Origin("anyOf", self.location, "is neither null nor valid")
        return AnyOf(origin, (self.graph.add(self.location, *constraints), null))

    def _choose(self, choice: Discriminator) -> AnyOf:
        keyword = choice.keyword or "anyOf"
        where = self.location.child(choice.keyword or "discriminator")
        origin = Origin(keyword, where, f"matches none of the {len(choice.variants)} alternatives")
        nodes = tuple(self._variant(choice, variant) for variant in choice.variants)
        return AnyOf(origin, nodes, exclusive=keyword == "oneOf")

    def _variant(self, choice: Discriminator, variant: TaggedBranch) -> Node:
        subschema, use = variant.subschema, self._use
        bases = frozenset([use.subschema, subschema] if variant.is_base else [use.subschema])
        node = self._lowering.node(
            _Use(subschema, use.scope, bases, use.direction if choice.keyword else None)
        )
        if not variant.tags:
            return node
        # A variant that inherits is written nowhere near its parent, so it is located as if it were listed.
        home = subschema.location if choice.keyword else self.location.child("oneOf", str(variant.tags[0]))
        where, values = self.location.child("discriminator"), list(variant.tags)
        wrong = Origin("enum", where, must_be_one_of(values))
        missing = Origin("required", where, f"the member {quote(choice.tag)} is missing")
        tag = self.graph.add(home.child("properties", choice.tag), equals(self.graph, wrong, values))
        return self.graph.add(
            home,
            AllOf((node,)),
            Test(missing, JsonType.OBJECT, Has(choice.tag)),
            Test(wrong, JsonType.OBJECT, Each(Named(choice.tag), tag)),
        )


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
