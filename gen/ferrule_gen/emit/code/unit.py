"""What the functions of one source file share."""

from dataclasses import dataclass, field

from ...errors import Location
from ...plan.states import State, Task
from ...types.identifiers import Namespace
from ...types.layout import Layout, Unit, path_words
from ...types.shapes import Union
from ..sites import Sites
from .helpers import Helpers

_WORDS_IN_A_NAME = 4


@dataclass
class Needs:
    """The memory that one function uses."""

    names: bool = False  # It remembers undeclared names.
    skip: bool = False  # It skips containers.
    sort: bool = False  # It checks uniqueItems.
    fixed: int = 0  # Scratch for patterns and for unescaped text...
    per_byte: int = 0  # ...for each byte of the string.
    buffer: int = 0  # Stack for unescaped text.


@dataclass
class Source:
    unit: Unit
    layout: Layout
    names: Namespace = field(default_factory=Namespace)
    needs: dict[State, Needs] = field(default_factory=dict)
    # Those that are called, in the order of first use.
    functions: dict[State, str] = field(default_factory=dict)
    _unions: dict[Union, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.sites = Sites(self.unit.name, self.unit.root.location.shown)
        self.helpers = Helpers(self.unit.name, self.names)

    def function(self, state: State) -> str:
        """No name in a header has a double underscore, so these collide with none."""
        if state not in self.functions:
            words = path_words(subject(state))[-_WORDS_IN_A_NAME:] or ["root"]
            self.functions[state] = self.names.claim(
                [f"{self.unit.name}__{_verb(state.task)}_{'_'.join(words)}"], str(state.number)
            )
        return self.functions[state]

    def call(self, state: State, at: str, out: str | None = None, answer: str = "answer") -> str:
        arguments = ["s", at, *filter(None, [out, answer if state.task.ask else None])]
        return f"{self.function(state)}({', '.join(arguments)})"

    def union_number(self, union: Union) -> int:
        return self._unions.setdefault(union, len(self._unions))


def _verb(task: Task) -> str:
    duties = {"probe": task.probe, "store": task.noted, "parse": task.store, "check": task.must}
    return next((verb for verb, has_it in duties.items() if has_it), "ask")


def subject(state: State) -> Location:
    """The subschema that a state is chiefly about."""
    task = state.task
    shapes = filter(None, [task.store, *task.probe])
    places = [
        *(node.location for node in (*task.must, *task.ask)),
        *(shape.home.location for shape in shapes),
    ]
    return places[0] if places else Location("", "")
