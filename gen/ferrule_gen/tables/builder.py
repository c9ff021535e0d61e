"""Gives each state its table: a plain one if that will do, and otherwise logic tables."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..errors import Location, Refusal
from ..front.constraints import BOOLEAN, CONTAINERS, JsonType
from ..plan.states import Case, Child, Dispatch, Screen, State, subject
from ..types.paths import path_name_parts
from ..types.shapes import RAW, Array, Entry, Shape, String, Struct, Union
from .constants import Address, Constant, Members, Needs, Table
from .context import Context
from .layouts import Layouts
from .plain import MOST_CLASSES, Plain, is_trivial, plain_case, plain_state
from .plain_tables import ANY, ANY_SCALAR, PlainTables
from .program_tables import ProgramTables
from .programs import Program
from .tags import tag_constant
from .wrappers import Wrappers, discarding, logic_table

_CHOICES = {JsonType.TRUE: "is_true", JsonType.FALSE: "is_false", JsonType.NULL: "is_null"}
_PARTS_IN_A_HINT = 3


def _hint(state: State) -> str:
    return " ".join(path_name_parts(subject(state))[-_PARTS_IN_A_HINT:]) or "root"


class TableBuilder:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.layouts = Layouts(context)
        self._plain_tables = PlainTables(context, self.layouts, self._child)
        self._plain: dict[State, Plain | None] = {}
        self._tables: dict[tuple[State, bool], Table] = {}
        self._branches: dict[tuple[State, JsonType], Table] = {}
        self._unfilled: deque[Callable[[], None]] = deque()  # Filled later, so that cycles can form.
        self._without_layout: list[Callable[[], None]] = []
        self._wrappers = Wrappers(context, self.layouts, self._without_layout.append)
        self._programs = ProgramTables(self.layouts, self._wrappers, self._child, self._without_layout.append)

    def root(self, state: State, shape: Shape) -> Table:
        return self.layouts.alone(shape, partial(self._value, state, None))

    def finish(self) -> None:
        """Layouts come last, so that each can use a plain table if any state has one."""
        while self._unfilled:
            self._unfilled.popleft()()
        while self._without_layout:
            self._without_layout.pop()()
        self.layouts.finish()

    def of_state(self, state: State, where: Location | None = None) -> Table:
        if state not in self._plain:
            self._plain[state] = self._if_it_fits(plain_state(state))
        plain = self._plain[state]
        in_place = bool(where and plain and plain.base == where and plain.json_type is not JsonType.OBJECT)
        if (state, in_place) not in self._tables:
            self._tables[state, in_place] = (
                self._plain_table(state, plain, in_place=in_place) if plain else self._choice(state)
            )
        return self._tables[state, in_place]

    def of_states(self) -> list[tuple[State, Table]]:
        """All the tables made so far that read whatever their state may meet. A branch is for one JSON type,
        which only a known tag settles."""
        branches = [(state, table) for (state, _), table in self._branches.items() if state.task.given]
        return [*branches, *((state, table) for (state, _), table in self._tables.items())]

    def _if_it_fits(self, plain: Plain | None) -> Plain | None:
        return None if plain and self.layouts.is_large(plain.case.shape) else plain

    def _plain_table(self, state: State, plain: Plain, *, in_place: bool = False) -> Table:
        table = self._plain_tables.start(plain, _hint(state), in_place=in_place)
        if plain.json_type in CONTAINERS:
            self._unfilled.append(lambda: self._plain_tables.fill(table, plain))
        return table

    # What a parent adds around the table of its child's state.

    def _value(self, state: State, where: Location | None, shape: Shape) -> Table:
        table = self.of_state(state, where)
        if isinstance(shape, String) and shape.streamed:
            return self._wrappers.handed(shape, table)
        return self._wrappers.raw(table) if shape is RAW else table

    def _child(self, child: Child, holder: Shape | None, where: Location | None = None) -> Table:
        assert child.state
        if child.screen:
            assert isinstance(holder, Struct)
            return self._screen(child.screen, holder, self._child(replace(child, screen=None), holder))
        if not child.slot:
            return self.of_state(child.state, where)
        value = partial(self._value, child.state, where)
        if child.slot.field:
            assert isinstance(holder, Struct)
            return self.layouts.member(holder, child.slot.field, value)
        array = holder.extra if isinstance(holder, Struct) else holder
        assert isinstance(array, Array)
        if not child.slot.variant:
            item = self.layouts.listed(array, value)
            return self._wrappers.handed(array, item) if array.streamed else item
        assert isinstance(array.item, Entry)
        assert isinstance(array.item.value, Union)
        return self._wrappers.variant(
            array.item.value, child.slot.variant, self.layouts.alone(child.slot.shape, value)
        )

    # Logic tables that pick one of several others.

    def _screen(self, screen: Screen, holder: Struct, other: Table) -> Table:
        assert screen.slot.field
        tables = {"fitting": self._child(Child(screen.state, slot=screen.slot), holder), "other": other}
        tables |= {"test": self.of_state(screen.test)} if screen.test else {}
        members: Members = {**tables, "offsets": [self.layouts.offsets(holder, screen.slot.field)]}
        for name, json_types in (("fitting_types", screen.fitting), ("tested_types", screen.tested)):
            members[name] = " | ".join(f"FRL_TYPE_{json_type.name}" for json_type in json_types) or 0
        hint = f"{self.layouts.hint(holder)} {self._context.layout.members[screen.slot.field]} screen"
        table = logic_table("screen", "frl_screen", hint, members, list(tables.values()))
        if screen.test:
            table.needs = replace(table.needs, frame_words=1, rereads_to_store=True)
        return table

    def _choice(self, state: State) -> Table:
        if all(is_trivial(case) and not case.children and not case.memos for case in state.cases.values()):
            return ANY
        tables = {json_type: self._case(state, json_type) for json_type in state.cases}
        members: Members = {
            _CHOICES.get(json_type, json_type.value): table for json_type, table in tables.items()
        }
        table = logic_table("choice", "frl_choice", _hint(state), members, list(tables.values()))
        table.comment = ", ".join(self._context.sites.location(node.location) for node in state.task.must[:4])
        return self._wrappers.lay_out_later(table, state.task.store) if state.task.store else table

    def _case(self, state: State, json_type: JsonType) -> Table:
        case, store = state.cases[json_type], state.task.store
        if len(case.children) + len(case.overlaps) > MOST_CLASSES:
            raise Refusal(
                subject(state), f"more than {MOST_CLASSES} members or items are declared for one value"
            )
        if case.refusal:
            return self._wrappers.refusal(case.refusal)
        if case.dispatch:
            return self._dispatch(case.dispatch, json_type, _hint(state))
        if case.variants:
            assert isinstance(store, Union)
            return self._probe(store, case)
        table = self._contents(state, json_type)
        if case.shape is RAW:
            table = self._wrappers.raw(table)
        elif case.variant and isinstance(case.shape, String) and case.shape.streamed:
            table = self._wrappers.handed(case.shape, table)
        elif store and not case.shape and json_type is not JsonType.NULL:
            # The type has no place for such a value, so it is sure to be refused in the end.
            table = discarding(table)
        if case.variant:
            assert isinstance(store, Union)
            table = self._wrappers.variant(store, case.variant, table)
        return table

    def _contents(self, state: State, json_type: JsonType) -> Table:
        case = state.cases[json_type]
        if not (case.checks or case.answers or case.children or case.memos) and case.shape in (None, RAW):
            return ANY if json_type in CONTAINERS else ANY_SCALAR
        if plain := self._if_it_fits(plain_case(state, json_type)):
            return self._plain_table(state, plain)
        hint = f"{_hint(state)} {'literal' if json_type in (*BOOLEAN, JsonType.NULL) else json_type.value}"
        program = Program(self._context, case, json_type, self.of_state)
        if json_type not in CONTAINERS:
            return self._programs.scalar(program, case, json_type, hint)
        table = Table("frl_container_table", hint, {})
        self._unfilled.append(lambda: self._programs.fill_container(table, program, case, json_type))
        return table

    def _dispatch(self, dispatch: Dispatch, json_type: JsonType, hint: str) -> Table:
        table = logic_table(
            "dispatch", "frl_by_tag", f"{hint} dispatch", {"tag": Address(tag_constant(dispatch))}, []
        )
        # A stream holds the text before the tag, in a frame of its own.
        table.needs = Needs(frame_words=1, rereads=True)

        def add_branches() -> None:
            assert isinstance(table.value, dict)
            table.reads = [self._branch(state, json_type) for state in dispatch.states]
            table.value["branches"] = Constant("frl_table *const", f"{hint} branches", list(table.reads))

        self._unfilled.append(add_branches)
        return table

    def _branch(self, state: State, json_type: JsonType) -> Table:
        if (state, json_type) not in self._branches:
            table = self._case(state, json_type)
            if state.task.is_refused:
                table = discarding(table)
            self._branches[state, json_type] = table
        return self._branches[state, json_type]

    def _probe(self, union: Union, case: Case) -> Table:
        stored = {
            variant: self._wrappers.variant(
                union, variant, self.layouts.alone(variant.shape, partial(self._value, state, None))
            )
            for variant, state in case.variants.items()
        }
        hint = self.layouts.hint(union)
        variants = Constant(
            "frl_table *const", f"{hint} stores", [stored.get(each, "NULL") for each in union.variants]
        )
        probes = [self.of_state(case.probe)] if case.probe else []
        members: Members = {"variants": variants, "type": self._context.union_number(union)}
        table = logic_table(
            "probe",
            "frl_probe_variant",
            f"{hint} probe",
            dict(zip(["probe"], probes, strict=False)) | members,
            probes,
        )
        table.reads += stored.values()
        table.needs = Needs(frame_words=len(probes), rereads_to_store=True)
        return table
