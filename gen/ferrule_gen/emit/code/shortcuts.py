"""The dedicated functions that a stream tries before the machine. See note [shortcuts]."""

from dataclasses import replace

from ...ctext import CWriter
from ...front.constraints import JsonType
from ...plan.states import State, Task, reach
from ...tables.constants import Table
from ...tables.library import Tables
from ...types.layout import Unit
from .source_file import SourceFile

_MOST_LISTED = 64  # The machine searches a list from its start.


class Shortcuts:
    def __init__(self, tables: Tables, source: SourceFile) -> None:
        self._tables = tables
        self._source = source
        self._adapters: dict[State, str] = {}
        self._c = CWriter()
        self.validating: dict[Unit, str] = {}
        self.parsing: dict[Unit, str] = {}
        checkers = {
            state.task: stand_in
            for state, stand_in in source.allotment.stand_ins.items()
            if stand_in in source.called
        }
        for unit, root in tables.roots.items():
            listed = self._candidates(root.plan.parse)
            checking = {
                table: checkers[task]
                for table, state in listed.items()
                if (task := replace(state.task, store=None)) in checkers
            }
            # A second reading would repeat the handlers.
            storing = {} if root.encoding.is_streamed else listed
            self.validating[unit] = self._write_list(f"{unit.name} checking shortcuts", checking)
            self.parsing[unit] = self._write_list(
                f"{unit.name} storing shortcuts",
                {table: state for table, state in storing.items() if state in source.called},
            )

    def _candidates(self, root: State) -> dict[Table, State]:
        """The root and the objects nearest to it, if they need nothing from the values around them."""
        listed: dict[Table, State] = {}
        for state in reach(root, reruns=False):
            task, table = state.task, self._tables.of_states.get(state)
            is_independent = task.store and task == Task(task.must, store=task.store)
            if table and is_independent and (state is root or not state.cases[JsonType.OBJECT].refusal):
                listed.setdefault(table, state)
            if len(listed) == _MOST_LISTED:
                break
        return listed

    def _adapter(self, state: State) -> str:
        """The state's function with the signature that all shortcuts share."""
        if state not in self._adapters:
            c, source = self._c, self._source
            name = self._adapters[state] = source.functions.private_name(
                f"shortcut {source.function(state).partition('__')[2]}", str(state.number)
            )
            with c.block(f"static const char *{name}(frl_scan *s, const char *p, void *out)"):
                c.lines([] if state.task.store else ["(void)out;"])
                c.line(f"return {source.call(state, 'p', 'out' if state.task.store else None)};")
            c.line()
        return self._adapters[state]

    def _write_list(self, hint: str, states: dict[Table, State]) -> str:
        if not states:
            return "NULL"
        source, rows = self._source, []
        for table, state in states.items():
            size = f"sizeof({source.layout.type_of(state.task.store)})" if state.task.store else 0
            rows.append(f"{{{source.printer.spell(table)}, {self._adapter(state)}, {size}}}")
        name = source.functions.private_name(hint)
        self._c.initializer(f"static const frl_shortcut {name}[]", [*rows, "{0}"])
        self._c.line()
        return name

    def emit(self, c: CWriter) -> None:
        c.paste(self._c)
