"""Works out, for each state, all that must be learnt about a value while it is scanned once."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from ..errors import Refusal
from ..front.constraints import (
    CONTAINERS,
    JSON_TYPES,
    Atom,
    Contains,
    Each,
    Has,
    JsonType,
    Matching,
    Names,
    Node,
    Origin,
    Other,
    Selector,
)
from ..graphs import components
from ..logic.demands import Demand, Demands, Gatherer
from ..logic.equivalence import admits_all, admits_none, unalias
from ..logic.expand import Expander
from ..logic.formula import FALSE, TRUE, atoms_of
from ..logic.selection import Index, Key, declared_names, name_patterns, prefix_length
from ..patterns import Pattern, may_overlap
from ..types.shapes import (
    RAW,
    Array,
    Nullable,
    Shape,
    Slot,
    Struct,
    Union,
    Variant,
    json_types_of,
    listed_slot,
    slot_of,
    without_null,
)
from .assuming import Unlisted
from .states import Case, Child, Contingent, Dispatch, Screen, State, Task
from .tags import TagFinder

# Real schemas need fewer states than they have nodes, once to check and once to store.
SPARE_STATES = 10_000
STATES_PER_NODE = 4
_MOST_COMPARED = 16  # Nodes of one value, in the search for implied ones, which takes quadratic time.


@dataclass(frozen=True)
class _Container:
    """All that is needed to plan the members or items of one case."""

    task: Task
    demands: Demands
    asked: list[Each]
    contained: list[Contains]
    stored: Shape | None
    probed: list[Shape]


class Planner:
    def __init__(self, expander: Expander, gatherer: Gatherer, root: Node) -> None:
        self._expander = expander
        self._root = root
        self._tags = TagFinder(expander, gatherer)
        self._budget = SPARE_STATES + STATES_PER_NODE * len(expander.graph.nodes)
        self._surveyed: set[Shape] = set()
        self._choosing: set[Shape] = set()  # The shapes that are, or contain, a union that needs a probe.
        # Most cases only refuse, and those with the same error are one object.
        self._refusing = cache(lambda origin: Case(refusal=origin))
        self._states: dict[Task, State] = {}
        self._unplanned: deque[State] = deque()

    def plan(self, node: Node, store: Shape | None) -> State:
        """The state that checks a node of the root's file, and stores it if a shape is given."""
        if store:
            self._survey(store)
        root = self._state(Task(_musts([node]), store=_stored(store)))
        while self._unplanned:
            state = self._unplanned.popleft()
            state.cases = {json_type: self._case(state.task, json_type) for json_type in JSON_TYPES}
        return root

    def _survey(self, root: Shape) -> None:
        """Adds to `_choosing`. It skips the shapes that it has seen under an earlier root."""
        for cycle in components([root], lambda shape: () if shape in self._surveyed else shape.parts()):
            parts = (part for shape in cycle if shape not in self._surveyed for part in shape.parts())
            if any(map(_needs_probe, cycle)) or not self._choosing.isdisjoint(parts):
                self._choosing.update(cycle)
            self._surveyed.update(cycle)

    def _state(self, task: Task) -> State:
        if task not in self._states:
            if len(self._states) == self._budget:
                busiest = max(self._states, key=lambda other: len(other.ask) + len(other.must))
                cause = f"checking this schema in one pass takes more than {self._budget} states"
                where = (*busiest.ask, *busiest.must, self._root)[0].location
                raise Refusal(where, f"{cause}; too many subschemas combine at values such as this one")
            self._states[task] = State(len(self._states), task)
            self._unplanned.append(self._states[task])
        return self._states[task]

    def _case(self, task: Task, json_type: JsonType) -> Case:
        if task.given and json_type is not task.given[0].json_type:
            return self._refusing(self._unreachable())
        expander, gatherer = self._tags.logic(task.given)
        demands = gatherer.gather(task.must, json_type)
        if demands.refusal:
            return self._refusing(demands.refusal)
        if json_type in CONTAINERS and demands.choices and (dispatch := self._dispatch(task, json_type)):
            return Case(dispatch=dispatch)
        case = Case()
        if isinstance(task.store, Union):
            variants = task.store.of_json_type(json_type)
            if task.given and len(variants) > 1:
                variants = _named_variant(expander, demands, variants, json_type) or variants
            if len(variants) > 1:
                case.probe = (
                    None if task.memoized else self._state(replace(task, store=None, probe=(task.store,)))
                )
                case.variants = {
                    each: self._state(Task(store=_stored(each.shape), memoized=each.shape is not RAW))
                    for each in variants
                }
                return case
            case.variant = next(iter(variants), None)
            case.shape = case.variant.shape if case.variant else None
        elif task.store and json_type in json_types_of(task.store):
            case.shape = task.store
        elif isinstance(task.store, Struct) and task.store.untyped:
            case.shape = RAW
        if task.memoized and case.shape is None and not (json_type is JsonType.NULL and task.nullable):
            return self._refusing(self._unreachable())

        case.checks = demands.checks
        case.reruns = {
            node: self._state(Task(_musts([node]))) for check in case.checks for _, node in check.reruns
        }
        case.answers = [self._expander.holds(node, json_type) for node in task.ask]
        for union in task.probe:
            if isinstance(union, Union) and len(variants := union.of_json_type(json_type)) > 1:
                case.memos[union] = [
                    expander.all_hold(variant.conditions, json_type) for variant in variants[:-1]
                ]
        if json_type in CONTAINERS:
            self._plan_contents(case, task, json_type, demands)
        return case

    def _dispatch(self, task: Task, json_type: JsonType) -> Dispatch | None:
        """A value that is asked about, or probed, must be read in full whatever its tag is."""
        if task.ask or task.probe or task.memoized or task.skips_tag:
            return None
        tagging = self._tags.find(task.must, json_type, task.given, is_union=isinstance(task.store, Union))
        if tagging is None:
            return None
        states = {
            value: self._state(
                Task((outcome,), is_refused=True)
                if isinstance(outcome, Node)
                else replace(task, given=(*task.given, outcome))
            )
            for value, outcome in tagging.outcomes.items()
        }
        listed = [(value[1], state) for value, state in states.items() if not isinstance(value, Unlisted)]
        return Dispatch(
            tagging.tag,
            {value: state for value, state in listed if isinstance(value, str)},
            {value: state for value, state in listed if isinstance(value, int)},
            states[Unlisted.ABSENT],
            states[Unlisted.OTHER],
            self._state(replace(task, skips_tag=True)) if tagging.is_recursive else None,
        )

    def _unreachable(self) -> Origin:
        """For a value that a probe has ruled out. It is refused, since skipping it would need scratch."""
        return Origin("false", self._root.location, "no value is allowed here")

    def _plan_contents(self, case: Case, task: Task, json_type: JsonType, demands: Demands) -> None:
        atoms = atoms_of(case.formulas)
        probed = [
            shape
            for whole in task.probe
            for shape in (
                [variant.shape for variant in whole.of_json_type(json_type)]
                if isinstance(whole, Union)
                else [whole]
            )
            if shape in self._choosing and json_type in json_types_of(shape)
        ]
        stored = case.shape if isinstance(case.shape, (Struct, Array)) else None
        is_constrained = any(not admits_all(child.each.node) for child in demands.children)
        if not (atoms or probed or stored or case.memos or is_constrained):
            return
        asked = [atom for atom in atoms if isinstance(atom, Each)]
        contained = [atom for atom in atoms if isinstance(atom, Contains)]
        container = _Container(task, demands, asked, contained, stored, probed)
        selectors = [each.selector for each in [*(child.each for child in demands.children), *asked]]
        structs = [shape for shape in (stored, *probed) if isinstance(shape, Struct)]

        keys: list[Key]
        if json_type is JsonType.ARRAY:
            positions = (key + 1 for struct in structs for key in struct.fields if isinstance(key, int))
            keys = list(range(max(prefix_length(selectors), *positions, 0) + 1))
        else:
            keys = _member_keys(case, atoms, selectors, structs)
            case.usual_order = declared_names(selectors)
        index = Index((each.selector, each) for each in asked)
        case.children = {key: self._class(container, key, index.selecting(key)) for key in keys}
        if json_type is JsonType.OBJECT:
            _drop_refused_names(
                case, {*_tested_names(atoms), *(key for each in structs for key in each.fields)}
            )
        if Names() in selectors:
            musts = [child for child in demands.children if child.each.selector == Names()]
            case.names = self._child(musts, [each for each in asked if each.selector == Names()], Task())
        if pairs := [{a, b} for a, b in combinations(case.patterns, 2) if may_overlap(a, b)]:
            self._plan_overlap(case, container, set.intersection(*pairs))

    def _class(self, container: _Container, key: Key, asked: list[Each]) -> Child:
        stored = container.stored
        slot = slot_of(stored, key)
        screened = slot if slot and slot.field and slot.field.declaration else None
        if screened:
            assert isinstance(stored, Struct)
            slot = listed_slot(stored, key)
        is_unstored = isinstance(stored, Struct) and (key in stored.skipped or stored.drops_unknown)
        if container.task.memoized and slot is None and not (is_unstored or screened):
            return Child(None, self._unreachable())
        duties = self._duties(container, slot, [key])
        child = self._child(container.demands.applying(key), [*asked, *container.contained], duties, slot)
        if screened and child.state:
            return replace(child, screen=self._screen(container, screened, child.state.task, key))
        return child

    def _screen(self, container: _Container, slot: Slot, other: Task, key: Key) -> Screen:
        assert slot.field
        assert slot.field.declaration
        declaration = slot.field.declaration
        holds = {json_type: self._expander.holds(declaration, json_type) for json_type in JSON_TYPES}
        tested = tuple(json_type for json_type in JSON_TYPES if holds[json_type] not in (TRUE, FALSE))
        duties = self._duties(container, slot, [key])
        must = () if container.task.memoized else _musts([*other.must, declaration])
        return Screen(
            slot,
            self._state(replace(duties, must=must, ask=other.ask)),
            tuple(json_type for json_type in JSON_TYPES if holds[json_type] is TRUE),
            tested,
            self._state(Task(other.must, (self._expander.representative(declaration),))) if tested else None,
        )

    def _duties(self, container: _Container, slot: Slot | None, keys: Iterable[Key]) -> Task:
        """What a child stores or probes."""
        store = _stored(slot.shape if slot else None)
        slots = (each for key in keys for shape in container.probed for each in _slots_of(shape, key))
        probe = dict.fromkeys(without_null(each.shape) for each in slots if each.shape in self._choosing)
        if container.task.memoized and store and slot:
            return Task(store=store, memoized=True, nullable=isinstance(slot.shape, Nullable))
        return Task(store=store, probe=tuple(probe))

    def _child(
        self,
        musts: list[Demand],
        asked: Iterable[Each | Contains],
        duties: Task,
        slot: Slot | None = None,
        *,
        also_ask: tuple[Node, ...] = (),
    ) -> Child:
        if refusal := next((must.origin for must in musts if admits_none(must.each.node)), None):
            return Child(None, refusal)
        must = _musts(demand.each.node for demand in musts)
        certain = {self._expander.representative(node) for node in must}
        must = self._without_implied(must)
        answered: dict[Node, list[Atom]] = {node: [] for node in also_ask}
        broken: list[Atom] = []
        for atom in asked:
            if isinstance(atom, Each) and admits_none(atom.node):
                broken.append(atom)
            elif isinstance(atom, Contains) or atom.node not in certain:
                answered.setdefault(atom.node, []).append(atom)
        ask = tuple(sorted(answered, key=lambda node: node.number))
        state = self._state(replace(duties, must=must, ask=ask))
        return Child(state, None, tuple(tuple(answered[node]) for node in ask), tuple(broken), slot)

    def _without_implied(self, nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        """Drops each node that holds for all the JSON types that the others admit. A catch-all such as
        `patternProperties` would otherwise make a new state of every member that it also covers."""
        if not 1 < len(nodes) <= _MOST_COMPARED:
            return nodes
        for node in reversed(nodes):
            others = tuple(other for other in nodes if other is not node)
            if all(self._expander.holds(node, each) is TRUE for each in self._expander.json_types(*others)):
                nodes = others
        return nodes

    def _plan_overlap(self, case: Case, container: _Container, matched: set[Pattern]) -> None:
        """For names that match several patterns, and so all those in `matched`. Their values are asked about
        each other subschema that might apply, since a class for each set of patterns would be too many."""
        musts = [child for child in container.demands.children if not admits_all(child.each.node)]
        eaches: list[tuple[Each, Origin | None]] = [(child.each, child.origin) for child in musts]
        eaches += [(each, None) for each in container.asked]
        contingent = [(each, origin) for each, origin in eaches if _applies(each.selector, matched) is None]
        nodes = tuple(
            self._expander.representative(each.node) for each, _ in contingent if not admits_none(each.node)
        )
        certain = [child for child in musts if _applies(child.each.selector, matched)]
        asked = [each for each in container.asked if _applies(each.selector, matched)]
        deciding = container.stored.by_name if isinstance(container.stored, Struct) else {}
        for key in dict.fromkeys([*filter(None, deciding), None]):
            slot = slot_of(container.stored, key)
            duties = self._duties(container, slot, [*case.patterns, None])
            case.overlaps[key] = self._child(certain, asked, duties, slot, also_ask=nodes)
        state = case.overlaps[None].state
        if state is None:
            return
        for each, origin in contingent:
            if admits_none(each.node):
                case.contingents.append(Contingent(each, None, origin))
            else:
                ask = state.task.ask.index(self._expander.representative(each.node))
                rerun = self._state(Task(_musts([each.node]))) if origin else None
                case.contingents.append(Contingent(each, ask, origin, rerun))


def _named_variant(
    expander: Expander, demands: Demands, variants: list[Variant], json_type: JsonType
) -> list[Variant]:
    """The one variant that the known tags leave, if its constraints are certain to be checked; else none."""
    live = [variant for variant in variants if expander.all_hold(variant.conditions, json_type) is not FALSE]
    is_certain = bool(live) and all(
        node in demands.parts or expander.holds(node, json_type) is TRUE for node in live[0].conditions
    )
    return live[:1] if is_certain else []


def _musts(nodes: Iterable[Node]) -> tuple[Node, ...]:
    return tuple(
        sorted({unalias(node) for node in nodes if not admits_all(node)}, key=lambda node: node.number)
    )


def _stored(shape: Shape | None) -> Shape | None:
    """The shape that the value's own state stores. Its parent sets a null flag, and copies raw JSON."""
    return None if shape is None or without_null(shape) is RAW else without_null(shape)


def _slots_of(container: Shape, key: Key) -> list[Slot]:
    """All the places where the member or item may go."""
    slots = [slot_of(container, key)]
    if isinstance(container, Struct) and slots[0] and slots[0].field and slots[0].field.declaration:
        slots.append(listed_slot(container, key))
    return [slot for slot in slots if slot]


def _applies(selector: Selector, matched: set[Pattern]) -> bool | None:
    """Whether it selects an undeclared name that matches these patterns. None if further ones decide."""
    if isinstance(selector, Matching):
        return True if selector.pattern in matched else None
    if isinstance(selector, Other) and matched.isdisjoint(selector.patterns):
        return None if selector.patterns else True
    return False


def _tested_names(atoms: list[Atom]) -> list[str]:
    return [atom.name for atom in atoms if isinstance(atom, Has)]


def _drop_refused_names(case: Case, kept: set[Key]) -> None:
    """A name that one subschema declares and a closed one refuses is as good as undeclared."""
    patterns = [key for key in case.children if isinstance(key, Pattern)]
    for name, child in list(case.children.items()):
        if child.refusal and isinstance(name, str) and name not in kept:
            matched: list[Key] = [pattern for pattern in patterns if pattern.matches(name)]
            if len(matched) <= 1 and case.children[next(iter(matched), None)].refusal == child.refusal:
                del case.children[name]
    case.usual_order = [name for name in case.usual_order if name in case.children]


def _member_keys(
    case: Case, atoms: list[Atom], selectors: list[Selector], structs: list[Struct]
) -> list[Key]:
    """Required names come first, so that one mask covers them; then those with fields; then all else."""
    required = [name for check in case.checks if (name := check.required_name) is not None]
    fields = [key for struct in structs for key in (*struct.fields, *sorted(struct.skipped))]
    patterns = [
        *name_patterns(selectors),
        *(pattern for struct in structs for pattern in struct.by_name if pattern),
    ]
    keys: list[Key] = [*required, *fields, *declared_names(selectors), *_tested_names(atoms), *patterns, None]
    return list(dict.fromkeys(keys))


def _needs_probe(shape: Shape) -> bool:
    return isinstance(shape, Union) and any(
        len(shape.of_json_type(json_type)) > 1 for json_type in CONTAINERS
    )
