"""Chooses the shape that holds every value that some subschemas admit. Equal choices share one shape."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import accumulate, islice

from ..errors import Location
from ..front.constraints import BOOLEAN, CONTAINERS, JSON_TYPES, AnyOf, JsonType, Names, Node, OfType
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
MAX_REPEATED_CONDITIONALS = 2000  # The same for the fields that a second union declares. They go to `extra`.
_LONGEST_SEARCH = 32

TypedAlternative = tuple[tuple[JsonType, ...], Alternative]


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
        self.name_parts: dict[Location, str] = {}  # What the branches of unions are called.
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
        json_types = self._expander.json_types(*nodes)
        if self._options.get("raw", (node.location for node in conjuncts(nodes))):
            return RAW
        if not set(json_types) - {JsonType.NULL}:
            return RAW
        effective = list(dict.fromkeys(unalias(node) for node in nodes if not admits_all(node)))
        home = Home(effective[0].location) if len(effective) == 1 else default_home
        if len(self._known) > MAX_SHAPES:
            return self._fall_back(home, f"the schema has more than {MAX_SHAPES} types")
        if len(json_types) == len(JSON_TYPES) and not self._lists_json_types(nodes):
            return self._untyped(schemas, home)
        groups = dict.fromkeys(
            BOOLEAN if json_type in BOOLEAN else (json_type,)
            for json_type in json_types
            if json_type is not JsonType.NULL
        )
        shape = self._one_of(
            schemas, home, [(group, each) for group in groups for each in self._split(nodes, group[0])]
        )
        if JsonType.NULL not in json_types:
            return shape
        header = None if self._is_library else home.location.shown
        return self._shared(("nullable", shape, header), lambda: Nullable(home, shape))

    def _lists_json_types(self, nodes: tuple[Node, ...]) -> bool:
        """Whether every JSON type is valid because the schema names each, and not because it is silent."""

        def is_typed(branch: Node) -> bool:
            return len(self._expander.json_types(branch)) < len(JSON_TYPES) or self._lists_json_types(
                (branch,)
            )

        return any(
            isinstance(constraint, OfType)
            or (isinstance(constraint, AnyOf) and all(map(is_typed, constraint.nodes)))
            for node in conjuncts(nodes)
            for constraint in node.constraints
        )

    def _split(self, nodes: tuple[Node, ...], json_type: JsonType) -> list[Alternative]:
        return self._splitter.split(nodes, json_type) if json_type in CONTAINERS else [Alternative(nodes)]

    def _has_contents(self, schemas: ValueSchemas, json_type: JsonType) -> bool:
        children = self._gather(schemas.certain, json_type).children
        return any(child.each.selector != Names() for child in children) or bool(
            self._declarations.conditional(schemas, json_type)
        )

    def _untyped(self, schemas: ValueSchemas, home: Home) -> Shape:
        """For a value of any JSON type: containers keep the structure that the schema gives them."""
        choices: list[TypedAlternative] = []
        for json_type in CONTAINERS:
            alternatives = self._split(schemas.certain, json_type)
            if any(self._has_contents(_narrowed(schemas, each), json_type) for each in alternatives):
                choices += [((json_type,), each) for each in alternatives]
        if not choices:
            has_constraints = any(
                self._expander.all_hold(schemas.certain, json_type) is not TRUE for json_type in JSON_TYPES
            )
            return (
                self._fall_back(home, 'without a "type", values of every type are valid')
                if has_constraints
                else RAW
            )
        if len(choices) == 1 and choices[0][0] == (JsonType.OBJECT,):
            return self._of_json_type(_narrowed(schemas, choices[0][1]), JsonType.OBJECT, home, untyped=True)
        others = tuple(
            json_type
            for json_type in JSON_TYPES
            if not any(json_type in json_types for json_types, _ in choices)
        )
        return self._one_of(schemas, home, choices, Variant("other", RAW, others))

    def _one_of(
        self, schemas: ValueSchemas, home: Home, choices: list[TypedAlternative], *more: Variant
    ) -> Shape:
        nodes = schemas.certain
        if len(choices) == 1 and not more:
            return self._of_json_type(_narrowed(schemas, choices[0][1]), choices[0][0][0], home)
        shared = declared_names(
            [child.each.selector for child in self._gather(nodes, JsonType.OBJECT).children]
        )
        if len(choices) * len(shared) > MAX_REPEATED_FIELDS:
            return self._fall_back(home, f"its variants would repeat more than {MAX_REPEATED_FIELDS} fields")
        objects = (_narrowed(schemas, each) for json_types, each in choices if JsonType.OBJECT in json_types)
        repeated = accumulate(len(self._declarations.conditional(each, JsonType.OBJECT)) for each in objects)
        if any(count > MAX_REPEATED_CONDITIONALS for count in repeated):
            schemas = replace(schemas, is_bare=True)
            self._fall_back(
                home, "the members that its other branches declare, too many to repeat in each variant"
            )
        variants = [self._variant(schemas, home, json_types, each) for json_types, each in choices] + list(
            more
        )
        if all(variant.shape is variants[0].shape for variant in variants):
            return variants[0].shape
        key = ("union", *((variant.shape, variant.json_types, variant.conditions) for variant in variants))
        union = self._shared(key, lambda: Union(home, variants, annotations=annotations_of(nodes)))
        # It was first made for an anyOf of this definition and null.
        if home.is_definition and not union.home.is_definition:
            union.home, union.annotations = home, annotations_of(nodes)
        return union

    def _variant(
        self, schemas: ValueSchemas, home: Home, json_types: tuple[JsonType, ...], alternative: Alternative
    ) -> Variant:
        json_type, nodes = json_types[0], schemas.certain
        name_part = self._options.get("name", filter(None, [alternative.branch])) or alternative.name_part
        name_part = name_part or self._type_name_part(nodes, json_type)
        shape = self._of_json_type(
            _narrowed(schemas, alternative), json_type, home.within(name_part), outer=conjuncts(nodes)
        )
        if alternative.branch:
            self.name_parts.setdefault(alternative.branch, name_part)
        # Types written inside the `if`, or in a branch that the JSON type alone picks, share the name part.
        if alternative.branch and alternative.branch.tokens[-1:] == ["then"]:
            self.name_parts.setdefault(alternative.conditions[-1].location, name_part)
        elif not shape.home.name_parts and shape.home.location.tokens[-2:-1] in (["anyOf"], ["oneOf"]):
            self.name_parts.setdefault(shape.home.location, name_part)
        return Variant(name_part, shape, json_types, alternative.conditions)

    def _type_name_part(self, nodes: tuple[Node, ...], json_type: JsonType) -> str:
        if json_type is JsonType.NUMBER and self._scalars.is_integer(nodes):
            return "integer"
        return "boolean" if json_type in BOOLEAN else json_type.value

    def _sharing_key(self, schemas: ValueSchemas, json_type: JsonType) -> Hashable:
        """Values with equal keys get the same shape."""
        if json_type in CONTAINERS:
            return self._containers.sharing_key(schemas, json_type)
        return self._scalars.sharing_key(schemas.certain, json_type)

    def _of_json_type(
        self,
        schemas: ValueSchemas,
        json_type: JsonType,
        default_home: Home,
        *,
        outer: tuple[Node, ...] = (),
        untyped: bool = False,
    ) -> Shape:
        """The shape for one JSON type. In a union, `outer` are the subschemas that name the union itself."""
        nodes = schemas.certain
        demands = self._gather(nodes, json_type)
        if json_type is JsonType.OBJECT and not self._has_contents(schemas, json_type):
            return RAW
        sharing_key = self._sharing_key(schemas, json_type)
        # A `$ref` or an `allOf` that adds nothing must not rename a type. So the type is named after the
        # innermost subschema that would give the same shape by itself.
        parts = [part for part in islice(demands.parts, _LONGEST_SEARCH) if not admits_all(part)]
        alone = (replace(schemas, certain=(part,), possible=()) for part in reversed(parts))
        owner = next(
            (each.certain[0] for each in alone if self._sharing_key(each, json_type) == sharing_key), None
        )
        home = Home(owner.location) if owner and owner not in outer else default_home
        is_structured = json_type in CONTAINERS and bool(demands.children)
        key = (sharing_key, untyped, None if is_structured else owner or default_home)
        if key not in self._known:
            if json_type in CONTAINERS:
                shape, fill = self._containers.make(schemas, json_type, home, untyped=untyped)
                self._unfilled.append(fill)
            else:
                shape = self._scalars.make(nodes, json_type, home)
            shape.annotations, shape.nodes = annotations_of((owner,) if owner else nodes[::-1]), nodes
            self._known[key] = shape
        return self._known[key]


def _narrowed(schemas: ValueSchemas, alternative: Alternative) -> ValueSchemas:
    return replace(schemas, certain=alternative.nodes, excluded=alternative.excluded)
