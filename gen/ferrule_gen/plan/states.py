"""The plan: states, each of which reads one value once."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..errors import Location
from ..front.constraints import Atom, Each, JsonType, Node, Origin
from ..logic.demands import Check
from ..logic.facts import Tag
from ..logic.formula import Formula
from ..logic.selection import Key
from ..patterns import Pattern
from ..types.shapes import Shape, Slot, Struct, Union, Variant
from .assuming import Assumption


@dataclass(frozen=True)
class Task:
    """All that must be done with one value. Equal tasks share a state."""

    must: tuple[Node, ...] = ()  # The document is refused at once if the value fails one of these.
    ask: tuple[Node, ...] = ()  # Only reported to the parent: a bit for each, set if the value fails it.
    store: Shape | None = None  # The C type that the value is parsed into.
    probe: tuple[Shape, ...] = ()  # The types that a second reading may store it as. See note [probing].
    memoized: bool = False  # This is that second reading, so the value has a JSON type that `store` holds...
    nullable: bool = False  # ...or is null.
    given: tuple[Assumption, ...] = ()  # What its tags are known to be. It is then an object or an array.
    is_refused: bool = False  # Its tag has ruled it out, and it is read only to tell why.
    skips_tag: bool = False  # The search for its next tag has given up.


@dataclass(eq=False)
class State:
    """Carries out one task, with a case for each JSON type."""

    number: int
    task: Task
    cases: dict[JsonType, "Case"] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"state {self.number}"


@dataclass(frozen=True)
class Screen:
    """How a member is stored if it fits a declaration that need not apply. See note [screening]."""

    slot: Slot
    state: State  # Reads a value that fits. It has the same `ask` as the state of its Child.
    fitting: tuple[JsonType, ...]  # Every value of these JSON types fits.
    tested: tuple[JsonType, ...]  # A value of these is first read by `test`, to see whether it fits.
    test: State | None


@dataclass(frozen=True)
class Child:
    """How one class of members or items is read."""

    state: State | None
    refusal: Origin | None = None  # Instead of a state: such a member or item is not allowed.
    answered: tuple[tuple[Atom, ...], ...] = ()  # For each ask of the state, the atoms that it decides.
    broken: tuple[Atom, ...] = ()  # The parent's atoms that are false if there is any such member or item.
    slot: Slot | None = None
    screen: Screen | None = None  # With one, `state` and `slot` serve only the values that do not fit.


@dataclass(frozen=True)
class Contingent:
    """An Each that may apply to a name that matches several patterns. Only the name itself tells."""

    each: Each
    ask: int | None  # The bit that answers it; None if its node is `false`.
    origin: Origin | None = None  # Set if it must hold.
    rerun: State | None = None


@dataclass(frozen=True)
class Dispatch:
    """Goes on with the state that the tag names. See note [tags]."""

    tag: Tag
    strings: dict[str, State]
    numbers: dict[int, State]
    absent: State
    other: State
    # In a recursive union the search for the tag stops at an array or an object. This state takes over.
    unfound: State | None

    @property
    def states(self) -> list[State]:
        """In the order of what frl_find_tag returns."""
        return [
            self.absent,
            self.other,
            self.unfound or self.absent,
            *self.strings.values(),
            *self.numbers.values(),
        ]


@dataclass(eq=False)
class Case:
    """What a state does with the values of one JSON type."""

    refusal: Origin | None = None
    dispatch: Dispatch | None = None  # Instead of all that follows.
    checks: list[Check] = field(default_factory=list)
    reruns: dict[Node, State] = field(default_factory=dict)
    answers: list[Formula] = field(default_factory=list)
    # While probing: for each union, the conditions under which the value is each variant but the last.
    memos: dict[Union, list[Formula]] = field(default_factory=dict)

    variant: Variant | None = None
    shape: Shape | None = None  # What the value is stored as, inside the variant if there is one.

    # Instead of all the above, for a union with several variants of this JSON type. See note [probing].
    probe: State | None = None
    variants: dict[Variant, State] = field(default_factory=dict)

    # For a container whose contents matter. The last class takes all members or items that the others do not.
    children: dict[Key, Child] = field(default_factory=dict)
    usual_order: list[str] = field(default_factory=list)  # Of the members: as the schema lists them.
    names: Child | None = None
    # For names that match several patterns. The key is the pattern that decides their C type, if one does.
    overlaps: dict[Pattern | None, Child] = field(default_factory=dict)
    contingents: list[Contingent] = field(default_factory=list)

    @property
    def stores(self) -> bool:
        """Whether anything is written. A struct without members has nothing to write."""
        if self.dispatch:
            return any(state.task.store for state in self.dispatch.states)
        if self.variant or self.variants or not isinstance(self.shape, Struct):
            return bool(self.variant or self.variants or self.shape)
        children = [*self.children.values(), *self.overlaps.values()]
        return any(child.slot or child.screen for child in children) or (
            bool(self.shape.extra) and self.shape.json_type is JsonType.ARRAY
        )

    @property
    def verdict_formulas(self) -> list[Formula]:
        memoized = [formula for conditions in self.memos.values() for formula in conditions]
        return [check.formula for check in self.checks] + self.answers + memoized

    @property
    def formulas(self) -> list[Formula]:
        """The verdict's formulas, and those that only pick the rerun that explains a refusal."""
        return self.verdict_formulas + [when for check in self.checks for when, _ in check.reruns]

    @cached_property
    def declared(self) -> list[str]:
        return [key for key in self.children if isinstance(key, str)]

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [key for key in self.children if isinstance(key, Pattern)]

    def callees(self, *, reruns: bool) -> Iterator[State]:
        if self.refusal:
            return
        children = [*self.children.values(), self.names, *self.overlaps.values()]
        yield from (child.state for child in children if child and child.state)
        for screen in (child.screen for child in self.children.values() if child.screen):
            yield from filter(None, [screen.state, screen.test])
        yield from self.dispatch.states if self.dispatch else ()
        yield from filter(None, [self.probe, *self.variants.values()])
        if reruns:
            yield from self.reruns.values()
            yield from (contingent.rerun for contingent in self.contingents if contingent.rerun)


@dataclass(frozen=True)
class Plan:
    """The states that read one root schema."""

    validate: State
    parse: State


def subject(state: State) -> Location:
    """The subschema that a state is chiefly about."""
    task = state.task
    shapes = filter(None, [task.store, *task.probe])
    places = [
        *(node.location for node in (*task.must, *task.ask)),
        *(shape.home.location for shape in shapes),
    ]
    return places[0] if places else Location("", "")


def reach(*roots: State, reruns: bool = True) -> list[State]:
    found = list(dict.fromkeys(roots))
    seen = set(roots)
    for state in found:
        for callee in (callee for case in state.cases.values() for callee in case.callees(reruns=reruns)):
            if callee not in seen:
                seen.add(callee)
                found.append(callee)
    return found
