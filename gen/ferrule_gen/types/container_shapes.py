"""Makes the shape of an object or an array: its fields, its entries and its items."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations

from ..errors import Location
from ..front.constraints import (
    CONTAINERS,
    JSON_TYPES,
    AnyOf,
    AtLeast,
    Each,
    JsonType,
    Named,
    Names,
    Node,
    Origin,
    Other,
    Selector,
)
from ..logic import facts
from ..logic.declarations import Declarations, ValueSchemas
from ..logic.demands import Demands, Gatherer
from ..logic.equivalence import admits_all, annotations_of, conjuncts
from ..logic.expand import Expander
from ..logic.selection import Index, Key, declared_names, name_patterns, prefix_length
from ..patterns import Pattern, may_overlap
from .known_values import known_values
from .options import Options
from .shapes import RAW, Array, Entry, Field, Home, Shape, Struct, Union, Variant, without_null

MAX_DECLARED_STRUCTURES = 32

Fill = Callable[[], None]


class ContainerShaper:
    def __init__(
        self,
        expander: Expander,
        gatherer: Gatherer,
        declarations: Declarations,
        options: Options,
        shape_of: Callable[[ValueSchemas, Home], Shape],
        fallbacks: dict[Location, str],
    ) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        self._conditional = declarations.conditional
        self._options = options
        self._shape_of = shape_of
        self._fallbacks = fallbacks
        self._any_of = cache(self._new_union)

    def sharing_key(self, schemas: ValueSchemas, json_type: JsonType) -> Hashable:
        """Values with equal keys get the same shape."""
        demands = self._gather(schemas.certain, json_type)
        formula = self._expander.all_hold(schemas.certain, json_type)
        children = frozenset(child.each for child in demands.children if child.each.selector != Names())
        contents = json_type, children, frozenset(self._conditional(schemas, json_type))
        if json_type is JsonType.OBJECT:
            required = frozenset(facts.required(formula))
            return (
                *contents,
                required,
                frozenset(self._assured(schemas)),
                self._option("drop_unknown", demands),
            )
        bounds = facts.least(formula), facts.most(formula), _most_read(demands)
        return (
            *contents,
            *bounds,
            *(self._option(name, demands) for name in ("capacity", "compact", "stream")),
        )

    def make(
        self, schemas: ValueSchemas, json_type: JsonType, home: Home, *, untyped: bool
    ) -> tuple[Shape, Fill]:
        """The shape is empty until the function is called."""
        if json_type is JsonType.ARRAY:
            return self._array(schemas, home)
        struct = Struct(home, json_type, untyped)
        return struct, lambda: self._fill_object(struct, schemas)

    def _option(self, option: str, demands: Demands) -> int | None:
        value: int | None = self._options.get(option, _locations(demands.parts))
        return value

    def _contents(self, schemas: ValueSchemas, json_type: JsonType) -> Callable[[Key], ValueSchemas]:
        """Gives the subschemas that speak of a member or an item."""
        demands = self._gather(schemas.certain, json_type)
        possible = Index((each.selector, each.node) for each in self._conditional(schemas, json_type))
        return lambda key: ValueSchemas(
            tuple(child.each.node for child in demands.applying(key) if _is_certain(child.each, key)),
            tuple(possible.selecting(key)),
        )

    def _field(
        self,
        struct: Struct,
        key: str | int,
        member: ValueSchemas,
        *,
        required: bool,
        declaration: Node | None = None,
    ) -> None:
        named_by = (*member.certain, *member.possible)
        if not self._expander.json_types(*member.certain):
            return
        if isinstance(key, str) and self._options.get("skip", _locations(conjuncts(named_by))):
            struct.skipped.add(key)
            return
        name_part = self._options.get("name", _locations(named_by)) or (
            key if isinstance(key, str) else f"item {key}"
        )
        shape = self._shape_of(
            ValueSchemas((declaration,)) if declaration else member, struct.home.within(name_part)
        )
        is_boxed = (
            not required
            and isinstance(without_null(shape), (Struct, Union))
            and bool(self._options.get_or_default("compact", _locations(conjuncts(named_by))))
        )
        annotations = annotations_of(named_by if declaration else member.certain)
        struct.fields[key] = Field(
            key, name_part, shape, required, annotations, None if shape is RAW else declaration, is_boxed
        )

    def _conditional_field(
        self, struct: Struct, name: str, member: ValueSchemas, *, required: bool, is_assured: bool
    ) -> None:
        """For a member whose type comes from branches. Unless it is sure to fit, it may be in `extra`."""
        if self._has_many_structures(member.possible):
            reason = f"more than {MAX_DECLARED_STRUCTURES} branches declare it as different objects or arrays"
            self._fallbacks.setdefault(member.possible[0].location, reason)
            member = ValueSchemas(member.certain)
        declarations = self._declarations(member)
        declaration = self._any_of(declarations) if len(declarations) > 1 else next(iter(declarations), None)
        self._field(struct, name, member, required=is_assured, declaration=declaration)
        if required and name in struct.fields and not struct.fields[name].declaration:
            struct.fields[name] = replace(struct.fields[name], required=True)

    def _assured(self, schemas: ValueSchemas) -> list[str]:
        """The required members that only branches declare, and that fit their field whichever branch
        holds."""
        conditional = self._conditional(schemas, JsonType.OBJECT)
        if not conditional:
            return []
        formula = self._expander.all_hold(schemas.certain, JsonType.OBJECT)
        member_at = self._contents(schemas, JsonType.OBJECT)

        def is_assured(name: str) -> bool:
            declarations = set(map(self._expander.representative, self._declarations(member_at(name))))
            nodes = facts.one_of_these(formula, name) if declarations else ()
            return nodes is not None and declarations.issuperset(nodes)

        return [name for name in facts.required(formula) if is_assured(name)]

    def _declarations(self, member: ValueSchemas) -> tuple[Node, ...]:
        """The subschemas that give a member its type, where only branches describe it."""
        if not all(map(admits_all, member.certain)) or self._has_many_structures(member.possible):
            return ()
        distinct = {self._expander.representative(node): node for node in reversed(member.possible)}
        nodes = [node for node in reversed(distinct.values()) if not admits_all(node)]
        return tuple(
            [node for node in nodes if len(self._expander.json_types(node)) < len(JSON_TYPES)] or nodes
        )

    def _has_many_structures(self, nodes: tuple[Node, ...]) -> bool:
        distinct = set(map(self._expander.representative, nodes))
        return (
            sum(not set(CONTAINERS).isdisjoint(self._expander.json_types(each)) for each in distinct)
            > MAX_DECLARED_STRUCTURES
        )

    def _new_union(self, nodes: tuple[Node, ...]) -> Node:
        where = nodes[0].location
        return self._expander.graph.add(where, AnyOf(Origin("anyOf", where, "fits no declaration"), nodes))

    def _array(self, schemas: ValueSchemas, home: Home) -> tuple[Shape, Fill]:
        formula = self._expander.all_hold(schemas.certain, JsonType.ARRAY)
        least, most = facts.least(formula), facts.most(formula)
        demands = self._gather(schemas.certain, JsonType.ARRAY)
        item_at = self._contents(schemas, JsonType.ARRAY)
        prefix, read = prefix_length([child.each.selector for child in demands.children]), _most_read(demands)
        has_rest = not prefix or (
            bool(self._expander.json_types(*item_at(prefix).certain)) and (most is None or most > prefix)
        )
        capacity, is_streamed = self._option("capacity", demands), bool(self._option("stream", demands))
        for location in _locations(demands.parts) if is_streamed and (prefix or capacity) else ():
            self._options.refuse_if_set(
                "stream", location, "a tuple, or an array with a capacity, cannot be streamed"
            )
        is_compact = is_streamed or (
            not capacity and bool(self._options.get_or_default("compact", _locations(demands.parts)))
        )
        if has_rest and most is None and not is_compact:
            capacity = capacity or self._options.default("array_capacity")
        rest = Array(
            home.within("rest") if prefix else home,
            RAW,
            read and read - prefix,
            capacity,
            is_compact,
            is_streamed,
        )
        shape = (
            Struct(home, JsonType.ARRAY, untyped=False, extra=rest if has_rest else None) if prefix else rest
        )
        shape.limits = {"MIN_ITEMS": least or None, "MAX_ITEMS": most}

        def fill() -> None:
            for index in range(prefix if most is None else min(prefix, most)):
                assert isinstance(shape, Struct)
                self._field(shape, index, item_at(index), required=index < least)
                if index not in shape.fields:  # No valid array has this item, so none has a later one.
                    break
            if has_rest:
                rest.item = self._shape_of(item_at(prefix), rest.home.within("item"))

        return shape, fill

    def _fill_object(self, struct: Struct, schemas: ValueSchemas) -> None:
        demands = self._gather(schemas.certain, JsonType.OBJECT)
        member_at = self._contents(schemas, JsonType.OBJECT)
        selectors = [child.each.selector for child in demands.children]
        required = facts.required(self._expander.all_hold(schemas.certain, JsonType.OBJECT))
        patterns = name_patterns(selectors)
        entries = {key: member_at(key) for key in [*patterns, None]}
        entries = {key: each for key, each in entries.items() if self._expander.json_types(*each.certain)}
        drops = self._drops_unknown(demands, entries)

        takes_any = drops or not entries or (None in entries and all(map(admits_all, entries[None].certain)))
        declared, assured = set(_named(selectors)), set(self._assured(schemas))
        # unevaluatedProperties also lets the names pass that only some branch declares.
        allowed = dict.fromkeys(declared_names(selectors))
        conditional = dict.fromkeys(
            _named(each.selector for each in self._conditional(schemas, JsonType.OBJECT))
        )
        for name in allowed | dict.fromkeys(required) | conditional:
            member, is_required = member_at(name), name in required
            may_be_extra = takes_any or name not in allowed
            if name in conditional and may_be_extra and all(map(admits_all, member.certain)):
                self._conditional_field(
                    struct, name, member, required=is_required, is_assured=name in assured
                )
            elif name in declared or name in conditional or is_required or not may_be_extra:
                self._field(struct, name, member, required=is_required)

        overflows = any(each.declaration and not each.required for each in struct.fields.values())
        if not entries and (overflows or allowed.keys() - declared - struct.fields.keys()):
            entries = {None: ValueSchemas(())}
        struct.drops_unknown = drops and bool(entries)
        if entries and not drops:
            home = struct.home.within("extra" if struct.fields else "entries")
            values = {key: self._shape_of(each, home.within("value")) for key, each in entries.items()}
            value = self._entry_value(struct, patterns, values, home.within("value"))
            struct.extra = Array(home, Entry(struct.home.within("entry"), value))
        names = tuple(child.each.node for child in demands.children if child.each.selector == Names())
        keys = known_values(names, JsonType.STRING, self._expander.all_hold(names, JsonType.STRING))
        struct.constants = {key: f"key {key}" for key in keys}

    def _drops_unknown(self, demands: Demands, entries: dict[Pattern | None, ValueSchemas]) -> bool:
        """The default spares members that a pattern or `additionalProperties` describes."""
        if (drops := self._option("drop_unknown", demands)) is not None:
            return bool(drops)
        described = (node for each in entries.values() for node in (*each.certain, *each.possible))
        return (
            bool(self._options.default("drop_unknown"))
            and not any(entries)
            and all(map(admits_all, described))
        )

    def _entry_value(
        self, struct: Struct, patterns: list[Pattern], values: dict[Pattern | None, Shape], home: Home
    ) -> Shape:
        shapes = list(dict.fromkeys(values.values()))
        if len(shapes) == 1:
            return shapes[0]
        if any(may_overlap(a, b) for a, b in combinations(patterns, 2)):
            reason = "one name may match several patterns, whose values differ in type"
            self._fallbacks.setdefault(struct.home.location.child("patternProperties"), reason)
            return RAW
        struct.by_name = {
            key: Variant(key.source if key else "other", shape, ()) for key, shape in values.items()
        }
        return Union(home, list(struct.by_name.values()))


def _is_certain(each: Each, key: Key) -> bool:
    """Whether `each` surely applies to a member of this key. A name that matches one pattern may match
    another too, and then escapes the `additionalProperties` beside that other."""
    return not (isinstance(key, Pattern) and isinstance(each.selector, Other) and each.selector.patterns)


def _named(selectors: Iterable[Selector]) -> list[str]:
    return [selector.name for selector in selectors if isinstance(selector, Named)]


def _locations(nodes: Iterable[Node]) -> Iterable[Location]:
    return (node.location for node in nodes)


def _most_read(demands: Demands) -> int | None:
    """The `maxItems` that is checked before each item. One inside a union is checked only at the end."""
    atoms = (check.formula.negated_atom for check in demands.checks)
    return min((atom.count - 1 for atom in atoms if isinstance(atom, AtLeast)), default=None)
