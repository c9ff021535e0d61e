"""Gives each state its table: a plain one if that will do, and otherwise logic tables."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..errors import Location, Refusal
from ..front.rules import BOOLEAN, CONTAINERS, AtLeast, Kind, Origin
from ..logic.demands import Check
from ..plan.states import Case, Child, Dispatch, Screen, State, subject
from ..profiles import Profile
from ..types.paths import path_words
from ..types.shapes import RAW, Array, Entry, Shape, String, Struct, Union, Variant
from .classes import Classes
from .constants import Address, Constant, Members, Needs, Table
from .context import Context, keyword_constant
from .layouts import Layouts, head
from .lexicon import index_of, longest_beyond_buffer, name_constant
from .plain import MOST_CLASSES, Plain, is_trivial, plain_case, plain_state
from .plain_tables import ANY, ANY_SCALAR, PlainTables, flag_text
from .programs import Program
from .tags import tag_constant
from .value_sizes import LARGEST_TEXT

_CHOICES = {Kind.TRUE: "is_true", Kind.FALSE: "is_false", Kind.NULL: "is_null"}
_WORDS_IN_A_HINT = 3


def _hint(state: State) -> str:
    return " ".join(path_words(subject(state))[-_WORDS_IN_A_HINT:]) or "root"


def _logic(noun: str, logic: str, hint: str, members: Members, reads: list[Table]) -> Table:
    """A table that only hands the value on to one of `reads`."""
    flags = frozenset(flag for table in reads for flag in table.text_flags)
    base: Members = {"head": head("LOGIC", flags), "logic": f"&{logic}"}
    # A stream finds a string's bounds only in a plain table, and behind any other keeps all of it.
    needs = Needs(
        tested_text=None if "tests_text" in flags else 0, stored_text=None if "stores_text" in flags else 0
    )
    value = {"base": base, **members}
    return Table(f"frl_{noun}_table", hint, value, reads=reads, needs=needs, text_flags=flags)


def _base_of(table: Table) -> Members:
    assert isinstance(table.value, dict)
    holder = table.value.get("program", table.value)
    assert isinstance(holder, dict)
    base = holder["base"]
    assert isinstance(base, dict)
    return base


class TableBuilder:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.layouts = Layouts(context)
        self._plain_tables = PlainTables(context, self.layouts, self._child)
        self._plain: dict[State, Plain | None] = {}
        self._tables: dict[tuple[State, bool], Table] = {}
        self._branches: dict[tuple[State, Kind], Table] = {}
        self._unfilled: deque[Callable[[], None]] = deque()  # Filled later, so that cycles can form.
        self._without_layout: list[Callable[[], None]] = []

    def root(self, state: State, shape: Shape) -> Table:
        return self.layouts.alone(shape, partial(self._value, state, None))

    @staticmethod
    def with_profile(table: Table, profile: Profile) -> Table:
        members: Members = {"inner": table, "admits": profile.test}
        restricted = _logic("profile", "frl_set_profile", f"{table.hint} profile", members, [table])
        _base_of(restricted)["head"] = head("PROFILE")
        restricted.needs = Needs()
        return restricted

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
        in_place = bool(where and plain and plain.base == where and plain.kind is not Kind.OBJECT)
        if (state, in_place) not in self._tables:
            self._tables[state, in_place] = (
                self._plain_table(state, plain, in_place=in_place) if plain else self._choice(state)
            )
        return self._tables[state, in_place]

    def of_states(self) -> dict[State, Table]:
        """The tables made so far that carry their own site."""
        return {state: table for (state, in_place), table in self._tables.items() if not in_place}

    def _if_it_fits(self, plain: Plain | None) -> Plain | None:
        return None if plain and self.layouts.is_large(plain.case.shape) else plain

    def _plain_table(self, state: State, plain: Plain, *, in_place: bool = False) -> Table:
        table = self._plain_tables.start(plain, _hint(state), in_place=in_place)
        if plain.kind in CONTAINERS:
            self._unfilled.append(lambda: self._plain_tables.fill(table, plain))
        return table

    def _lay_out_later(self, table: Table, shape: Shape) -> Table:
        self._without_layout.append(lambda: _base_of(table).update(layout=self.layouts.table(shape)))
        return table

    # What a parent adds around the table of its child's state.

    def _value(self, state: State, where: Location | None, shape: Shape) -> Table:
        table = self.of_state(state, where)
        if isinstance(shape, String) and shape.streamed:
            return self._handed(shape, table)
        return self._raw(table) if shape is RAW else table

    def _handed(self, shape: Array | String, inner: Table) -> Table:
        """For an item of a streamed array, or for a streamed string. See note [handlers]."""
        members: Members = {"inner": inner, "recipient": self._context.recipient(shape)}
        hint = f"{self.layouts.hint(shape)} handed"
        if isinstance(shape, Array):
            members["size"] = f"sizeof({self.layouts.hint(shape.item)})"
            table = _logic("handed", "frl_hand_item", hint, members, [inner])
            table.needs = replace(table.needs, frame_words=1)
        else:
            members["size"] = min(shape.most_bytes or LARGEST_TEXT, LARGEST_TEXT)
            table = _logic("handed", "frl_hand_string", hint, members, [inner])
            # A stream passes pieces straight to this table. If another table wraps it, the text is kept.
            table.needs, table.text_flags = Needs(), table.text_flags | {"stores_text"}
            _base_of(table)["head"] = head("LOGIC", table.text_flags)
        self._without_layout.append(lambda: _base_of(table).update(layout=self.layouts.fetched(shape)))
        return table

    def _raw(self, inner: Table) -> Table:
        table = _logic("raw", "frl_keep_raw", f"{inner.hint} raw", {"inner": inner}, [inner])
        table.needs = replace(table.needs, frame_words=1, rereads_to_store=True)
        table.text_flags |= {"stores_spelling"}
        flag_text(table)
        return self._lay_out_later(table, RAW)

    def _variant(self, union: Union, variant: Variant, inner: Table) -> Table:
        hint = f"{self.layouts.hint(union)} {self._context.layout.members[variant]}"
        members = {"inner": inner, **self.layouts.union_members(union, variant)}
        return _logic("variant", "frl_set_variant", hint, members, [inner])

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
            return self._handed(array, item) if array.streamed else item
        assert isinstance(array.item, Entry)
        assert isinstance(array.item.value, Union)
        return self._variant(
            array.item.value, child.slot.variant, self.layouts.alone(child.slot.shape, value)
        )

    # Logic tables.

    def _screen(self, screen: Screen, holder: Struct, other: Table) -> Table:
        assert screen.slot.field
        tables = {"fitting": self._child(Child(screen.state, slot=screen.slot), holder), "other": other}
        tables |= {"test": self.of_state(screen.test)} if screen.test else {}
        members: Members = {**tables, "offsets": self.layouts.offsets(holder, screen.slot.field)}
        for name, kinds in (("fitting_types", screen.fitting), ("tested_types", screen.tested)):
            members[name] = " | ".join(f"FRL_TYPE_{kind.name}" for kind in kinds) or 0
        hint = f"{self.layouts.hint(holder)} {self._context.layout.members[screen.slot.field]} screen"
        table = _logic("screen", "frl_screen", hint, members, list(tables.values()))
        if screen.test:
            table.needs = replace(table.needs, frame_words=1, rereads_to_store=True)
        return table

    def _choice(self, state: State) -> Table:
        if all(is_trivial(case) and not case.children and not case.notes for case in state.cases.values()):
            return ANY
        tables = {kind: self._case(state, kind) for kind in state.cases}
        members: Members = {_CHOICES.get(kind, kind.value): table for kind, table in tables.items()}
        table = _logic("choice", "frl_choice", _hint(state), members, list(tables.values()))
        table.comment = ", ".join(self._context.sites.location(node.location) for node in state.task.must[:4])
        return self._lay_out_later(table, state.task.store) if state.task.store else table

    def _refusal(self, origin: Origin, *, blames_array: bool = False) -> Table:
        members: Members = {"keyword": keyword_constant(origin)}
        if blames_array:
            members["blames_array"] = "true"
        table = _logic(
            "refusal", "frl_refuse_value", f"refuse {' '.join(path_words(origin.location)[-2:])}", members, []
        )
        _base_of(table)["head"] = head("LOGIC", site=self._context.sites.of_origin(origin))
        return table

    def _case(self, state: State, kind: Kind) -> Table:
        case, store = state.cases[kind], state.task.store
        if len(case.children) + len(case.overlaps) > MOST_CLASSES:
            raise Refusal(
                subject(state), f"more than {MOST_CLASSES} members or items are declared for one value"
            )
        if case.refusal:
            return self._refusal(case.refusal)
        if case.dispatch:
            return self._dispatch(case.dispatch, kind, _hint(state))
        if case.variants:
            assert isinstance(store, Union)
            return self._probe(store, case)
        table = self._contents(state, kind)
        if case.shape is RAW:
            table = self._raw(table)
        elif case.variant and isinstance(case.shape, String) and case.shape.streamed:
            table = self._handed(case.shape, table)
        elif store and not case.shape and kind is not Kind.NULL:
            # The type has no place for such a value, so it is sure to be refused in the end.
            table = _logic("raw", "frl_discard", f"{table.hint} unstored", {"inner": table}, [table])
        if case.variant:
            assert isinstance(store, Union)
            table = self._variant(store, case.variant, table)
        return table

    def _contents(self, state: State, kind: Kind) -> Table:
        case = state.cases[kind]
        if not (case.checks or case.answers or case.children or case.notes) and case.shape in (None, RAW):
            return ANY if kind in CONTAINERS else ANY_SCALAR
        if plain := self._if_it_fits(plain_case(state, kind)):
            return self._plain_table(state, plain)
        hint = f"{_hint(state)} {'literal' if kind in (*BOOLEAN, Kind.NULL) else kind.value}"
        program = Program(self._context, case, kind, self.of_state)
        if kind not in CONTAINERS:
            return self._scalar_program(program, case, kind, hint)
        table = Table("frl_container_table", hint, {})
        self._unfilled.append(lambda: self._fill_container(table, program, case, kind))
        return table

    def _dispatch(self, dispatch: Dispatch, kind: Kind, hint: str) -> Table:
        table = _logic(
            "dispatch", "frl_by_tag", f"{hint} dispatch", {"tag": Address(tag_constant(dispatch))}, []
        )
        # A stream holds the text before the tag, in a frame of its own.
        table.needs = Needs(frame_words=1, rereads=True)

        def add_branches() -> None:
            assert isinstance(table.value, dict)
            table.reads = [self._branch(state, kind) for state in dispatch.states]
            table.value["branches"] = Constant("frl_table *const", f"{hint} branches", list(table.reads))

        self._unfilled.append(add_branches)
        return table

    def _branch(self, state: State, kind: Kind) -> Table:
        if (state, kind) not in self._branches:
            table = self._case(state, kind)
            if state.task.is_refused:
                table = _logic("raw", "frl_discard", f"{table.hint} unstored", {"inner": table}, [table])
            self._branches[state, kind] = table
        return self._branches[state, kind]

    def _probe(self, union: Union, case: Case) -> Table:
        stored = {
            variant: self._variant(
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
        table = _logic(
            "probe",
            "frl_probe_variant",
            f"{hint} probe",
            dict(zip(["probe"], probes, strict=False)) | members,
            probes,
        )
        table.reads += stored.values()
        table.needs = Needs(frame_words=len(probes), rereads_to_store=True)
        return table

    def _scalar_program(self, program: Program, case: Case, kind: Kind, hint: str) -> Table:
        program.closing(case.checks)
        members = program.members(hint)
        reads = program.rerun_tables
        if case.shape and case.shape is not RAW:
            reads.append(self.layouts.scalar(case.shape, kind))
            members["store"] = reads[-1]
        table = _logic("program", "frl_scalar_program", hint, members, reads)
        tested = None if table.needs.tested_text != 0 or program.needs.tested_text != 0 else 0
        table.needs = replace(program.needs, tested_text=tested, stored_text=table.needs.stored_text)
        flag_text(table)
        return table

    def _fill_container(self, table: Table, program: Program, case: Case, kind: Kind) -> None:
        program.opening()
        classes = Classes(program, self.layouts, self._child, case.shape)
        checks = list(case.checks)
        members = (
            self._members(classes, program, case)
            if kind is Kind.OBJECT
            else self._items(classes, case, checks)
        )
        members |= {"closing": program.closing(checks), "class_count": len(classes.rows)}
        members["classes"] = Constant("frl_class", f"{table.hint} classes", classes.rows)
        flags = ["tests_text"] if kind is Kind.OBJECT else []
        base: Members = {"head": head("LOGIC", flags), "logic": f"&frl_{kind.value}_program"}
        table.value = {"program": {"base": base, **program.members(table.hint)}, **members}
        table.reads = classes.tables + program.rerun_tables
        table.needs = program.needs
        if kind is Kind.OBJECT:
            is_closed = not case.patterns and None in case.children and bool(case.children[None].refusal)
            is_short = is_closed and not case.names and not longest_beyond_buffer(case.declared)
            keeps_names = not is_closed or classes.has_list
            table.needs = replace(table.needs, keeps_names=keeps_names, tested_text=0 if is_short else None)
            if is_short:
                base["head"] = head("LOGIC")
        if classes.has_list:
            table.decoders = self.layouts.list_routines(case.shape) if kind is Kind.ARRAY else ()
            self._without_layout.append(lambda: self._add_list(table, case.shape))

    def _add_list(self, table: Table, shape: Shape | None) -> None:
        assert isinstance(table.value, dict)
        if isinstance(shape, Struct) and shape.extra:
            extras = self.layouts.rest_members(shape, self.layouts.listed(shape.extra, self.layouts.table))
        else:
            assert isinstance(shape, Array)
            extras = {"rest": Address(self.layouts.table(shape))}
        table.value["extras"] = Address(Constant("frl_struct_extras", f"{table.hint} extras", extras))

    @staticmethod
    def _members(classes: Classes, program: Program, case: Case) -> Members:
        for name in case.declared:
            classes.add(case.children[name], name_constant(name))
        classes.add(case.children.get(None))
        by_pattern = {pattern: classes.add(case.children[pattern]) for pattern in case.patterns}
        overlapping = {
            key: classes.add(child, contingents=case.contingents) for key, child in case.overlaps.items()
        }
        members: Members = {"declared": len(case.declared), "first_seen": program.first_seen}
        members["classify"] = program.classify(by_pattern, overlapping)
        if case.names:
            classes.add(case.names)
            members["checks_names"] = "true"
        return members | index_of(case.declared)

    def _items(self, classes: Classes, case: Case, checks: list[Check]) -> Members:
        """Takes `maxItems` out of `checks`, to test it before each item, so that a list never overflows."""
        for child in case.children.values() or [None]:
            classes.add(child, refusal=self._refusal(child.refusal) if child and child.refusal else None)
        members: Members = {"declared": len(classes.rows) - 1, "max": "FRL_MAX_SIZE"}
        limits = {
            each: atom.count - 1 for each in checks if isinstance(atom := each.formula.negated_atom, AtLeast)
        }
        if limits:
            lowest = min(limits, key=limits.__getitem__)
            classes.add(None, refusal=self._refusal(lowest.origin, blames_array=True))
            checks[:] = [check for check in checks if check not in limits]
            members["max"] = limits[lowest]
        return members
