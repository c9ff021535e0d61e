"""The logic tables that run a program: for a scalar, an object or an array. See note [programs]."""

from collections.abc import Callable
from dataclasses import replace

from ..front.constraints import AtLeast, JsonType
from ..logic.demands import Check
from ..plan.states import Case
from ..types.shapes import RAW, Array, Shape, Struct
from .classes import Classes
from .constants import Address, Constant, Members, Table
from .layouts import Layouts, head
from .lexicon import index_of, longest_beyond_buffer, name_constant
from .plain_tables import ChildTable, flag_text
from .programs import Program
from .wrappers import Wrappers, logic_table


class ProgramTables:
    def __init__(
        self,
        layouts: Layouts,
        wrappers: Wrappers,
        child_table: ChildTable,
        later: Callable[[Callable[[], None]], None],
    ) -> None:
        """`later` puts off a step until every state has its table."""
        self._layouts = layouts
        self._wrappers = wrappers
        self._child = child_table
        self._later = later

    def scalar(self, program: Program, case: Case, json_type: JsonType, hint: str) -> Table:
        program.closing(case.checks)
        members = program.members(hint)
        reads = program.rerun_tables
        if case.shape and case.shape is not RAW:
            reads.append(self._layouts.scalar(case.shape, json_type))
            members["store"] = reads[-1]
        table = logic_table("program", "frl_scalar_program", hint, members, reads)
        tested = None if table.needs.tested_text != 0 or program.needs.tested_text != 0 else 0
        table.needs = replace(program.needs, tested_text=tested, stored_text=table.needs.stored_text)
        flag_text(table)
        return table

    def fill_container(self, table: Table, program: Program, case: Case, json_type: JsonType) -> None:
        program.opening()
        classes = Classes(program, self._layouts, self._child, case.shape)
        checks = list(case.checks)
        members = (
            self._members(classes, program, case)
            if json_type is JsonType.OBJECT
            else self._items(classes, case, checks)
        )
        members |= {"closing": program.closing(checks), "class_count": len(classes.rows)}
        members["classes"] = Constant("frl_class", f"{table.hint} classes", classes.rows)
        flags = ["tests_text"] if json_type is JsonType.OBJECT else []
        base: Members = {"head": head("LOGIC", flags), "logic": f"&frl_{json_type.value}_program"}
        table.value = {"program": {"base": base, **program.members(table.hint)}, **members}
        table.reads = classes.tables + program.rerun_tables
        table.needs = program.needs
        if json_type is JsonType.OBJECT:
            is_closed = not case.patterns and None in case.children and bool(case.children[None].refusal)
            is_short = is_closed and not case.names and not longest_beyond_buffer(case.declared)
            keeps_names = not is_closed or classes.has_list
            table.needs = replace(table.needs, keeps_names=keeps_names, tested_text=0 if is_short else None)
            if is_short:
                base["head"] = head("LOGIC")
        if classes.has_list:
            table.decoders = self._layouts.list_routines(case.shape) if json_type is JsonType.ARRAY else ()
            self._later(lambda: self._add_list(table, case.shape))

    def _add_list(self, table: Table, shape: Shape | None) -> None:
        assert isinstance(table.value, dict)
        if isinstance(shape, Struct) and shape.extra:
            extras = self._layouts.rest_members(shape, self._layouts.listed(shape.extra, self._layouts.table))
        else:
            assert isinstance(shape, Array)
            extras = {"rest": Address(self._layouts.table(shape))}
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
            classes.add(
                child, refusal=self._wrappers.refusal(child.refusal) if child and child.refusal else None
            )
        members: Members = {"declared": len(classes.rows) - 1, "max": "FRL_MAX_SIZE"}
        limits = {
            each: atom.count - 1 for each in checks if isinstance(atom := each.formula.negated_atom, AtLeast)
        }
        if limits:
            lowest = min(limits, key=limits.__getitem__)
            classes.add(None, refusal=self._wrappers.refusal(lowest.origin, blames_array=True))
            checks[:] = [check for check in checks if check not in limits]
            members["max"] = limits[lowest]
        return members
