"""Names the small functions that tables point to and dedicated code calls: matchers and checks of numbers."""

from copy import copy

from ..front.constraints import Among, Atom, Compare, Matches, MultipleOf
from ..front.load import spell
from ..identifiers import Namespace, name_part
from ..patterns import Pattern

_LONGEST_STEM = 32


class SharedFunctions:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.names = Namespace([f"{prefix}__schema", f"{prefix}__message_names"])  # All that is private.
        self.matchers: dict[Pattern, str] = {}
        self.number_checks: dict[Atom, str] = {}
        self.questions: dict[tuple[Atom, int | None], str] = {}

    def extended(self) -> "SharedFunctions":
        """A copy, to which a printer can add functions of its own. Names stay unique across both."""
        other = copy(self)
        other.matchers, other.number_checks = dict(self.matchers), dict(self.number_checks)
        return other

    def private_name(self, hint: str, identity: str = "") -> str:
        """No name in a header has a double underscore, so these collide with none. These have only one, so
        a name that is derived with a second collides with none either."""
        stem = name_part(hint).removeprefix(f"{self._prefix}_")
        return self.names.claim([f"{self._prefix}__{stem}"], identity)

    def question(self, atom: Atom, buffer: int | None = None) -> str:
        """An frl_question. `buffer` is the stack that a pattern's text fits in, if the schema bounds that."""
        if (atom, buffer) not in self.questions:
            asked = self.matcher(atom.pattern) if isinstance(atom, Matches) else self.number_check(atom)
            self.questions[atom, buffer] = self.private_name(
                f"test {asked.removeprefix(self._prefix)}", str(buffer)
            )
        return self.questions[atom, buffer]

    def matcher(self, pattern: Pattern) -> str:
        if pattern not in self.matchers:
            hint = f"format {pattern.source}" if pattern.is_format else f"pattern {len(self.matchers) + 1}"
            self.matchers[pattern] = self.private_name(hint, pattern.source)
        return self.matchers[pattern]

    def number_check(self, atom: Atom) -> str:
        if atom not in self.number_checks:
            if isinstance(atom, Among):
                hint = f"among {' '.join(map(spell, atom.values[:3]))}"
            elif isinstance(atom, MultipleOf):
                hint = f"multiple of {spell(atom.step)}"
            else:
                assert isinstance(atom, Compare)
                hint = f"{'above' if atom.operator == '>' else 'at least'} {spell(atom.bound)}"
            self.number_checks[atom] = self.private_name(hint[:_LONGEST_STEM], repr(atom))
        return self.number_checks[atom]
