"""Finds the shape that holds every value that some nodes admit. Equal findings share one shape."""

from collections import deque
from collections.abc import Callable, Hashable
from itertools import combinations, islice

from ..errors import Location
from ..front.load import Json
from ..front.rules import BOOLEAN, CONTAINERS, KINDS, AllOf, AtLeast, Kind, Names, Node, Other
from ..logic import facts
from ..logic.demands import Demands, Gatherer
from ..logic.equivalence import admits_all, unalias
from ..logic.expand import Expander
from ..logic.selection import Key, declared_names, name_patterns, prefix_length
from ..patterns import Pattern, may_overlap
from .alternatives import Alternative, Splitter
from .options import Options
from .scalar_shapes import integer_shape, real_shape, string_shape
from .shapes import RAW, Array, Boolean, Entry, Field, Home, Nullable, Shape, String, Struct, Union, Variant

MAX_SHAPES = 20_000  # Past this, merged types stop multiplying and values stay frl_json.
MAX_REPEATED_FIELDS = 20_000  # Each variant repeats the fields that all share. Past this, it stays frl_json.
_LONGEST_SEARCH = 32

Nodes = tuple[Node, ...]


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
        self._expander = expander
        self._gather = gatherer.gather
        self._splitter = Splitter(expander, gatherer)
        self._options = options
        self._only_integers = only_integers
        self._is_library = is_library
        self._known: dict[Hashable, Shape] = {}
        # Containers are filled later, so that cycles can form.
        self._unfilled: deque[Callable[[], None]] = deque()

    def shape(self, root: Node) -> Shape:
        shape = self._of((root,), Home(root.location))
        while self._unfilled:
            self._unfilled.popleft()()
        return shape

    def _shared(self, key: Hashable, make: Callable[[], Shape]) -> Shape:
        if key not in self._known:
            self._known[key] = make()
        return self._known[key]

    def _of(self, nodes: Nodes, fallback: Home) -> Shape:
        conjuncts = _conjuncts(nodes)
        kinds = self._expander.kinds(*nodes)
        if self._options.get("raw", (node.location for node in conjuncts)) or len(self._known) > MAX_SHAPES:
            return RAW
        if not set(kinds) - {Kind.NULL}:
            return RAW
        effective = list(dict.fromkeys(unalias(node) for node in nodes if not admits_all(node)))
        home = Home(effective[0].location) if len(effective) == 1 else fallback
        if len(kinds) == len(KINDS):
            return self._untyped(nodes, home)
        groups = dict.fromkeys(
            BOOLEAN if kind in BOOLEAN else (kind,) for kind in kinds if kind is not Kind.NULL
        )
        shape = self._one_of(
            nodes, home, [(group, each) for group in groups for each in self._split(nodes, group[0])]
        )
        if Kind.NULL not in kinds:
            return shape
        header = None if self._is_library else home.location.shown
        return self._shared(("nullable", shape, header), lambda: Nullable(home, shape))

    def _split(self, nodes: Nodes, kind: Kind) -> list[Alternative]:
        return self._splitter.split(nodes, kind) if kind in CONTAINERS else [Alternative(nodes)]

    def _untyped(self, nodes: Nodes, home: Home) -> Shape:
        """Containers keep the structure that the schema gives them, and all else is raw."""
        choices: list[tuple[tuple[Kind, ...], Alternative]] = []
        for kind in CONTAINERS:
            alternatives = self._split(nodes, kind)
            if any(_has_contents(self._gather(each.nodes, kind)) for each in alternatives):
                choices += [((kind,), each) for each in alternatives]
        if not choices:
            return RAW
        if len(choices) == 1 and choices[0][0] == (Kind.OBJECT,):
            return self._of_kind(choices[0][1].nodes, Kind.OBJECT, home, untyped=True)
        others = tuple(kind for kind in KINDS if not any(kind in kinds for kinds, _ in choices))
        return self._one_of(nodes, home, choices, Variant("other", RAW, others))

    def _one_of(
        self, nodes: Nodes, home: Home, choices: list[tuple[tuple[Kind, ...], Alternative]], *more: Variant
    ) -> Shape:
        if len(choices) == 1 and not more:
            return self._of_kind(choices[0][1].nodes, choices[0][0][0], home)
        shared = declared_names([child.each.selector for child in self._gather(nodes, Kind.OBJECT).children])
        if len(choices) * len(shared) > MAX_REPEATED_FIELDS:
            return RAW
        variants = [self._variant(nodes, home, kinds, each) for kinds, each in choices] + list(more)
        if all(variant.shape is variants[0].shape for variant in variants):
            return variants[0].shape
        key = ("union", *((variant.shape, variant.kinds, variant.conditions) for variant in variants))
        union = self._shared(key, lambda: Union(home, variants, notes=_notes(nodes)))
        if home.is_definition and not union.home.is_definition:  # It was first met as "this or null".
            union.home, union.notes = home, _notes(nodes)
        return union

    def _variant(
        self, nodes: Nodes, home: Home, kinds: tuple[Kind, ...], alternative: Alternative
    ) -> Variant:
        kind = kinds[0]
        word = self._options.get("name", filter(None, [alternative.branch])) or alternative.word
        word = word or self._kind_word(nodes, kind)
        shape = self._of_kind(alternative.nodes, kind, home.within(word), outer=_conjuncts(nodes))
        if alternative.branch:
            self.words.setdefault(alternative.branch, word)
        # The `if` beside a `then`, and a branch that the kind alone picks, have no other word.
        if alternative.branch and alternative.branch.tokens[-1:] == ["then"]:
            self.words.setdefault(alternative.conditions[-1].location, word)
        elif not shape.home.words and shape.home.location.tokens[-2:-1] in (["anyOf"], ["oneOf"]):
            self.words.setdefault(shape.home.location, word)
        return Variant(word, shape, kinds, alternative.conditions)

    def _kind_word(self, nodes: Nodes, kind: Kind) -> str:
        if kind is Kind.NUMBER and self._is_integer(nodes):
            return "integer"
        return "boolean" if kind in BOOLEAN else kind.value

    def _is_integer(self, nodes: Nodes) -> bool:
        return self._only_integers or facts.only_integers(self._expander.all_hold(nodes, Kind.NUMBER))

    def _essence(self, nodes: Nodes, kind: Kind) -> tuple[Hashable, ...]:
        """All that the shape for one kind depends on. The last part is the user's option."""
        demands, formula = self._gather(nodes, kind), self._expander.all_hold(nodes, kind)
        locations = [part.location for part in demands.parts]
        children = frozenset(child.each for child in demands.children if child.each.selector != Names())
        if kind is Kind.OBJECT:
            return kind, children, frozenset(facts.required(formula)), None
        if kind is Kind.ARRAY:
            return (
                kind,
                children,
                facts.least(formula),
                facts.most(formula),
                _most_read(demands),
                self._options.get("capacity", locations),
            )
        if kind is Kind.STRING:
            return kind, formula, self._options.get("capacity", locations)
        if kind is Kind.NUMBER and not self._is_integer(nodes):
            return kind, formula, self._options.get("float", locations)
        return (kind, formula, None) if kind is Kind.NUMBER else (BOOLEAN, None)

    def _of_kind(
        self, nodes: Nodes, kind: Kind, fallback: Home, *, outer: Nodes = (), untyped: bool = False
    ) -> Shape:
        """It is named after the innermost node that says it all, unless that is an `outer` one."""
        demands = self._gather(nodes, kind)
        if kind is Kind.OBJECT and not _has_contents(demands):
            return RAW
        essence = self._essence(nodes, kind)
        parts = [part for part in islice(demands.parts, _LONGEST_SEARCH) if not admits_all(part)]
        owner = next((part for part in reversed(parts) if self._essence((part,), kind) == essence), None)
        home = Home(owner.location) if owner and owner not in outer else fallback
        key = (
            (essence, untyped, owner or fallback)
            if kind not in CONTAINERS or not demands.children
            else (essence, untyped)
        )
        if key not in self._known:
            shape = self._known[key] = self._make(nodes, kind, home, essence[-1], untyped=untyped)
            shape.notes = _notes((owner,) if owner else nodes[::-1])
            shape.nodes = nodes
        return self._known[key]

    def _make(self, nodes: Nodes, kind: Kind, home: Home, option: Json, *, untyped: bool) -> Shape:
        formula = self._expander.all_hold(nodes, kind)
        if kind in BOOLEAN:
            return Boolean(home)
        if kind is Kind.STRING:
            shape = string_shape(home, formula, option)
            if isinstance(shape, String) and shape.capacity is None:
                capacity = self._options.default("string_capacity")
                shape.capacity = capacity and min(capacity, shape.most_bytes or capacity)
            return shape
        if kind is Kind.NUMBER:
            if self._is_integer(nodes):
                return integer_shape(home, formula)
            return real_shape(
                home, formula, single=bool(self._options.default("float") if option is None else option)
            )
        if kind is Kind.ARRAY:
            return self._array(nodes, home, option)
        struct = Struct(home, kind, untyped)
        self._unfilled.append(lambda: self._fill_object(struct, nodes))
        return struct

    def _applying(self, nodes: Nodes, kind: Kind, key: Key) -> Nodes:
        return tuple(child.each.node for child in self._gather(nodes, kind).applying(key))

    def _field(self, struct: Struct, nodes: Nodes, key: str | int, *, required: bool) -> None:
        own = self._applying(nodes, struct.kind, key)
        if self._expander.kinds(*own):
            word = self._options.get("name", (node.location for node in own)) or (
                key if isinstance(key, str) else f"item {key}"
            )
            struct.fields[key] = Field(
                key, word, self._of(own, struct.home.within(word)), required, _notes(own)
            )

    def _array(self, nodes: Nodes, home: Home, capacity: int | None) -> Shape:
        formula = self._expander.all_hold(nodes, Kind.ARRAY)
        least, most = facts.least(formula), facts.most(formula)
        demands = self._gather(nodes, Kind.ARRAY)
        prefix, read = prefix_length([child.each.selector for child in demands.children]), _most_read(demands)
        rest_nodes = self._applying(nodes, Kind.ARRAY, prefix)
        has_rest = not prefix or (bool(self._expander.kinds(*rest_nodes)) and (most is None or most > prefix))
        if has_rest and most is None:
            capacity = capacity or self._options.default("array_capacity")
        rest = Array(home.within("rest") if prefix else home, RAW, read and read - prefix, capacity)
        shape = Struct(home, Kind.ARRAY, untyped=False, extra=rest if has_rest else None) if prefix else rest
        shape.limits = {"MIN_ITEMS": least or None, "MAX_ITEMS": most}

        def fill() -> None:
            for index in range(prefix if most is None else min(prefix, most)):
                assert isinstance(shape, Struct)
                self._field(shape, nodes, index, required=index < least)
            if has_rest:
                rest.item = self._of(rest_nodes, rest.home.within("item"))

        self._unfilled.append(fill)
        return shape

    def _fill_object(self, struct: Struct, nodes: Nodes) -> None:
        selectors = [child.each.selector for child in self._gather(nodes, Kind.OBJECT).children]
        required = dict.fromkeys(facts.required(self._expander.all_hold(nodes, Kind.OBJECT)))
        for name in dict.fromkeys(declared_names(selectors)) | required:
            self._field(struct, nodes, name, required=name in required)

        keys = [*name_patterns(selectors), None]
        home = struct.home.within("extra" if struct.fields else "entries")
        values = {
            key: self._of(own, home.within("value"))
            for key in keys
            if self._expander.kinds(*(own := self._of_entry(nodes, key)))
        }
        if values:
            value = self._entry_value(struct, name_patterns(selectors), values, home.within("value"))
            struct.extra = Array(home, Entry(struct.home.within("entry"), value))

    def _of_entry(self, nodes: Nodes, key: Pattern | None) -> Nodes:
        """What holds for a name that matches this pattern, whichever others it matches too."""
        eaches = (child.each for child in self._gather(nodes, Kind.OBJECT).applying(key))
        return tuple(
            each.node
            for each in eaches
            if not (key and isinstance(each.selector, Other) and each.selector.patterns)
        )

    @staticmethod
    def _entry_value(
        struct: Struct, patterns: list[Pattern], values: dict[Pattern | None, Shape], home: Home
    ) -> Shape:
        shapes = list(dict.fromkeys(values.values()))
        if len(shapes) == 1:
            return shapes[0]
        if any(may_overlap(a, b) for a, b in combinations(patterns, 2)):
            return RAW
        struct.by_name = {
            key: Variant(key.source if key else "other", shape, ()) for key, shape in values.items()
        }
        return Union(home, list(struct.by_name.values()))


def _has_contents(demands: Demands) -> bool:
    return any(child.each.selector != Names() for child in demands.children)


def _most_read(demands: Demands) -> int | None:
    """The count at which reading stops. A bound inside a union is judged only at the closing bracket."""
    atoms = (check.formula.negated_atom for check in demands.checks)
    return min((atom.count - 1 for atom in atoms if isinstance(atom, AtLeast)), default=None)


def _conjuncts(nodes: Nodes) -> Nodes:
    """The nodes, and those that they pull in through $ref and allOf, outermost first."""
    found = list(nodes)
    seen = set(nodes)
    for node in found:
        for part in (part for rule in node.rules if isinstance(rule, AllOf) for part in rule.nodes):
            if part not in seen:
                seen.add(part)
                found.append(part)
    return tuple(found)


def _notes(nodes: Nodes) -> dict[str, Json]:
    return {key: value for node in reversed(_conjuncts(nodes)) for key, value in node.notes.items()}
