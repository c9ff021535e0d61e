"""What the dedicated functions of one source file share."""

from ...front.rules import Origin
from ...identifiers import word
from ...plan.states import State, Task, subject
from ...tables.library import Tables
from ...types.paths import path_words
from ..tables import TablePrinter
from .words import WordList

_WORDS_IN_A_NAME = 4
_LONGEST_STEM = 24


class SourceFile:
    def __init__(self, tables: Tables, printer: TablePrinter) -> None:
        self.unit = next(iter(tables.roots))
        self.layout = tables.context.layout
        self.context = tables.context
        self.printer = printer
        self.functions = tables.context.functions.extended()
        self.called: dict[State, str] = {}  # In the order of first use.
        self.word_lists: dict[tuple[str, ...], WordList] = {}

    def function(self, state: State) -> str:
        if state not in self.called:
            words = path_words(subject(state))[-_WORDS_IN_A_NAME:] or ["root"]
            self.called[state] = self.functions.private_name(
                " ".join([_verb(state.task), *words]), str(state.number)
            )
        return self.called[state]

    def call(self, state: State, at: str, out: str | None = None, answer: str = "answer") -> str:
        arguments = ["s", at, *filter(None, [out, answer if state.task.ask else None])]
        return f"{self.function(state)}({', '.join(arguments)})"

    def word_list(self, words: tuple[str, ...]) -> WordList:
        if words not in self.word_lists:
            stem = " ".join(map(word, words[:3]))[:_LONGEST_STEM]
            table = self.functions.private_name(f"words {stem}", repr(words))
            reader = self.functions.private_name(f"read {stem}", repr(words))
            self.word_lists[words] = WordList(words, table, reader)
        return self.word_lists[words]

    def location(self, origin: Origin) -> str:
        return self.context.sites.location(origin.location)


def _verb(task: Task) -> str:
    duties = {"probe": task.probe, "store": task.noted, "parse": task.store, "check": task.must}
    return next((verb for verb, has_it in duties.items() if has_it), "ask")
