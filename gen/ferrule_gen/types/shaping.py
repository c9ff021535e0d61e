"""Chooses the shape that holds every value that some subschemas admit. Equal choices share one shape."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import accumulate, islice

from ..errors import Location
from ..front.rules import BOOLEAN, CONTAINERS, KINDS, AnyOf, Kind, Names, Node, OfKind
from ..logic.declarations import Declarations, ValueSchemas
from ..logic.demands import Gatherer
from ..logic.equivalence import admits_all, annotations_of, conjuncts, unalias
from ..logic.expand import Expander
from ..logic.formula import TRUE
from ..logic.selection import declared_names
from .alternatives import Alternative, Splitter
from .container_shapes import ContainerShaper
from .options import Options
from .scalar_shapes import ScalarShaper
from .shapes import RAW, Home, Nullable, Shape, Union, Variant

MAX_SHAPES = 20_000  # Past this, merged types stop multiplying and values stay frl_json.
MAX_REPEATED_FIELDS = 20_000  # Each variant repeats the fields that all share. Past this, it stays frl_json.
MAX_REPEATED_CONDITIONALS = 2000  # The same for those that a second union declares, which go to `extra`.
_LONGEST_SEARCH = 32

Choice = tuple[tuple[Kind, ...], Alternative]


class Shaper:
    def __init__(
        self,
        expander: Expander,
        gatherer: Gatherer,
        options: Options,
        *,
        only_integers: bool,
        is_library: bool = False,
    ) -> None:
        self.words: dict[Location, str] = {}  # What the branches of unions are called.
        self.fallbacks: dict[Location, str] = {}  # Why a value that its schema describes stays an frl_json.
        self._expander = expander
        self._gather = gatherer.gather
        self._declarations = Declarations(expander, gatherer)
        self._splitter = Splitter(expander, gatherer)
        self._options = options
        self._is_library = is_library
        self._known: dict[Hashable, Shape] = {}
        # Containers are filled later, so that cycles can form.
        self._unfilled: deque[Callable[[], None]] = deque()
        self._scalars = ScalarShaper(expander, gatherer, options, only_integers=only_integers)
        self._containers = ContainerShaper(
            expander, gatherer, self._declarations, options, self._of, self.fallbacks
        )

    def shape(self, root: Node) -> Shape:
        shape = self._of(ValueSchemas((root,)), Home(root.location))
        while self._unfilled:
            self._unfilled.popleft()()
        while self._declarations.withheld:
            location, _ = self._declarations.withheld.popitem()
            self.fallbacks[location] = (
                "a branch adds this to a definition, whose type others share; see `extra`"
            )
        return shape

    def _shared(self, key: Hashable, make: Callable[[], Shape]) -> Shape:
        if key not in self._known:
            self._known[key] = make()
        return self._known[key]

    def _fall_back(self, home: Home, reason: str) -> Shape:
        self.fallbacks.setdefault(home.location, reason)
        return RAW

    def _of(self, schemas: ValueSchemas, default_home: Home) -> Shape:
        nodes = schemas.certain
        kinds = self._expander.kinds(*nodes)
        if self._options.get("raw", (node.location for node in conjuncts(nodes))):
            return RAW
        if not set(kinds) - {Kind.NULL}:
            return RAW
        effective = list(dict.fromkeys(unalias(node) for node in nodes if not admits_all(node)))
        home = Home(effective[0].location) if len(effective) == 1 else default_home
        if len(self._known) > MAX_SHAPES:
            return self._fall_back(home, f"the schema has more than {MAX_SHAPES} types")
        if len(kinds) == len(KINDS) and not self._lists_kinds(nodes):
            return self._untyped(schemas, home)
        groups = dict.fromkeys(
            BOOLEAN if kind in BOOLEAN else (kind,) for kind in kinds if kind is not Kind.NULL
        )
        shape = self._one_of(
            schemas, home, [(group, each) for group in groups for each in self._split(nodes, group[0])]
        )
        if Kind.NULL not in kinds:
            return shape
        header = None if self._is_library else home.location.shown
        return self._shared(("nullable", shape, header), lambda: Nullable(home, shape))

    def _lists_kinds(self, nodes: tuple[Node, ...]) -> bool:
        """Whether every kind is valid because the schema names each, and not because it is silent."""

        def is_typed(branch: Node) -> bool:
            return len(self._expander.kinds(branch)) < len(KINDS) or self._lists_kinds((branch,))

        return any(
            isinstance(rule, OfKind) or (isinstance(rule, AnyOf) and all(map(is_typed, rule.nodes)))
            for node in conjuncts(nodes)
            for rule in node.rules
        )

    def _split(self, nodes: tuple[Node, ...], kind: Kind) -> list[Alternative]:
        return self._splitter.split(nodes, kind) if kind in CONTAINERS else [Alternative(nodes)]

    def _has_contents(self, schemas: ValueSchemas, kind: Kind) -> bool:
        children = self._gather(schemas.certain, kind).children
        return any(child.each.selector != Names() for child in children) or bool(
            self._declarations.conditional(schemas, kind)
        )

    def _untyped(self, schemas: ValueSchemas, home: Home) -> Shape:
        """For a value of any kind: containers keep the structure that the schema gives them."""
        choices: list[Choice] = []
        for kind in CONTAINERS:
            alternatives = self._split(schemas.certain, kind)
            if any(self._has_contents(_narrowed(schemas, each), kind) for each in alternatives):
                choices += [((kind,), each) for each in alternatives]
        if not choices:
            has_rules = any(self._expander.all_hold(schemas.certain, kind) is not TRUE for kind in KINDS)
            return (
                self._fall_back(home, 'without a "type", values of every type are valid')
                if has_rules
                else RAW
            )
        if len(choices) == 1 and choices[0][0] == (Kind.OBJECT,):
            return self._of_kind(_narrowed(schemas, choices[0][1]), Kind.OBJECT, home, untyped=True)
        others = tuple(kind for kind in KINDS if not any(kind in kinds for kinds, _ in choices))
        return self._one_of(schemas, home, choices, Variant("other", RAW, others))

    def _one_of(self, schemas: ValueSchemas, home: Home, choices: list[Choice], *more: Variant) -> Shape:
        nodes = schemas.certain
        if len(choices) == 1 and not more:
            return self._of_kind(_narrowed(schemas, choices[0][1]), choices[0][0][0], home)
        shared = declared_names([child.each.selector for child in self._gather(nodes, Kind.OBJECT).children])
        if len(choices) * len(shared) > MAX_REPEATED_FIELDS:
            return self._fall_back(home, f"its variants would repeat more than {MAX_REPEATED_FIELDS} fields")
        objects = (_narrowed(schemas, each) for kinds, each in choices if Kind.OBJECT in kinds)
        repeated = accumulate(len(self._declarations.conditional(each, Kind.OBJECT)) for each in objects)
        if any(count > MAX_REPEATED_CONDITIONALS for count in repeated):
            schemas = replace(schemas, is_bare=True)
            self._fall_back(
                home, "the members that its other branches declare, too many to repeat in each variant"
            )
        variants = [self._variant(schemas, home, kinds, each) for kinds, each in choices] + list(more)
        if all(variant.shape is variants[0].shape for variant in variants):
            return variants[0].shape
        key = ("union", *((variant.shape, variant.kinds, variant.conditions) for variant in variants))
        union = self._shared(key, lambda: Union(home, variants, annotations=annotations_of(nodes)))
        if home.is_definition and not union.home.is_definition:  # An anyOf of it and null came first.
            union.home, union.annotations = home, annotations_of(nodes)
        return union

    def _variant(
        self, schemas: ValueSchemas, home: Home, kinds: tuple[Kind, ...], alternative: Alternative
    ) -> Variant:
        kind, nodes = kinds[0], schemas.certain
        word = self._options.get("name", filter(None, [alternative.branch])) or alternative.word
        word = word or self._kind_word(nodes, kind)
        shape = self._of_kind(
            _narrowed(schemas, alternative), kind, home.within(word), outer=conjuncts(nodes)
        )
        if alternative.branch:
            self.words.setdefault(alternative.branch, word)
        # Types written inside the `if`, or inside a branch that the JSON type alone picks, take the word too.
        if alternative.branch and alternative.branch.tokens[-1:] == ["then"]:
            self.words.setdefault(alternative.conditions[-1].location, word)
        elif not shape.home.words and shape.home.location.tokens[-2:-1] in (["anyOf"], ["oneOf"]):
            self.words.setdefault(shape.home.location, word)
        return Variant(word, shape, kinds, alternative.conditions)

    def _kind_word(self, nodes: tuple[Node, ...], kind: Kind) -> str:
        if kind is Kind.NUMBER and self._scalars.is_integer(nodes):
            return "integer"
        return "boolean" if kind in BOOLEAN else kind.value

    def _sharing_key(self, schemas: ValueSchemas, kind: Kind) -> Hashable:
        """Values with equal keys get the same shape."""
        if kind in CONTAINERS:
            return self._containers.sharing_key(schemas, kind)
        return self._scalars.sharing_key(schemas.certain, kind)

    def _of_kind(
        self,
        schemas: ValueSchemas,
        kind: Kind,
        default_home: Home,
        *,
        outer: tuple[Node, ...] = (),
        untyped: bool = False,
    ) -> Shape:
        """The shape for one JSON type. In a union, `outer` are the subschemas that name the union itself."""
        nodes = schemas.certain
        demands = self._gather(nodes, kind)
        if kind is Kind.OBJECT and not self._has_contents(schemas, kind):
            return RAW
        sharing_key = self._sharing_key(schemas, kind)
        # A `$ref` or an `allOf` that adds nothing must not rename a type. So the type is named after the
        # innermost subschema that would give the same shape by itself.
        parts = [part for part in islice(demands.parts, _LONGEST_SEARCH) if not admits_all(part)]
        alone = (replace(schemas, certain=(part,), possible=()) for part in reversed(parts))
        owner = next(
            (each.certain[0] for each in alone if self._sharing_key(each, kind) == sharing_key), None
        )
        home = Home(owner.location) if owner and owner not in outer else default_home
        is_structured = kind in CONTAINERS and bool(demands.children)
        key = (sharing_key, untyped, None if is_structured else owner or default_home)
        if key not in self._known:
            if kind in CONTAINERS:
                shape, fill = self._containers.make(schemas, kind, home, untyped=untyped)
                self._unfilled.append(fill)
            else:
                shape = self._scalars.make(nodes, kind, home)
            shape.annotations, shape.nodes = annotations_of((owner,) if owner else nodes[::-1]), nodes
            self._known[key] = shape
        return self._known[key]


def _narrowed(schemas: ValueSchemas, alternative: Alternative) -> ValueSchemas:
    return replace(schemas, certain=alternative.nodes, excluded=alternative.excluded)
