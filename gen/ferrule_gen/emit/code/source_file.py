"""What the dedicated functions of one source file share."""

from ...budget.allotment import Allotment
from ...front.constraints import Origin
from ...identifiers import name_part
from ...plan.states import State, Task, subject
from ...tables.library import Tables
from ...types.paths import path_name_parts
from ..tables import TablePrinter
from .string_lists import StringList

_PARTS_IN_A_NAME = 4
_LONGEST_STEM = 24


class SourceFile:
    def __init__(self, tables: Tables, printer: TablePrinter, allotment: Allotment) -> None:
        self.allotment = allotment
        self.unit = next(iter(tables.roots))
        self.layout = tables.context.layout
        self.context = tables.context
        self.printer = printer
        self.functions = tables.context.functions.extended()
        self.called: dict[State, str] = {}  # In the order of first use.
        self._has_decoders = any(root.decoders for root in tables.roots.values())
        self.cold_decoders: str | None = None  # The name of their array, once a cold part needs it.
        self.string_lists: dict[tuple[str, ...], StringList] = {}

    def function(self, state: State) -> str:
        state = self.allotment.stand_ins[state]
        if state not in self.called:
            name_parts = path_name_parts(subject(state))[-_PARTS_IN_A_NAME:] or ["root"]
            self.called[state] = self.functions.private_name(
                " ".join([_verb(state.task), *name_parts]), str(state.number)
            )
        return self.called[state]

    def call(self, state: State, at: str, out: str | None = None, answer: str = "answer") -> str:
        if table := self.allotment.cold.get(self.allotment.stand_ins[state]):
            return self._call_machine(state.task, self.printer.spell(table), at, out, answer)
        arguments = ["s", at, *filter(None, [out, answer if state.task.ask else None])]
        return f"{self.function(state)}({', '.join(arguments)})"

    def _call_machine(self, task: Task, table: str, at: str, out: str | None, answer: str) -> str:
        options = [f".out = {out}"] * bool(out)
        options += [f".failed = {answer}", f".answer_count = {len(task.ask)}"] * bool(task.ask)
        options += [".is_probe = true"] * bool(task.probe)
        if out and self._has_decoders:
            self.cold_decoders = self.cold_decoders or self.functions.private_name("all decoders")
            options.append(f".decoders = {self.cold_decoders}")
        return f"FRL_READ_COLD(s, {at}, {', '.join([f'.table = {table}', *options])})"

    def string_list(self, strings: tuple[str, ...]) -> StringList:
        if strings not in self.string_lists:
            stem = " ".join(map(name_part, strings[:3]))[:_LONGEST_STEM]
            table = self.functions.private_name(f"strings {stem}", repr(strings))
            reader = self.functions.private_name(f"read {stem}", repr(strings))
            self.string_lists[strings] = StringList(strings, table, reader)
        return self.string_lists[strings]

    def location(self, origin: Origin) -> str:
        return self.context.sites.location(origin.location)


def _verb(task: Task) -> str:
    duties = {"probe": task.probe, "store": task.memoized, "parse": task.store, "check": task.must}
    return next((verb for verb, has_it in duties.items() if has_it), "ask")
