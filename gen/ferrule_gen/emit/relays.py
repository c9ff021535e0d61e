"""The functions that entry points share. See note [relays] in the runtime's frl_machine.h."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..ctext import CWriter
from ..tables.functions import SharedFunctions


class Relays:
    """Those of one entry point, such as `_parse`: one for each set of routines."""

    def __init__(self, functions: SharedFunctions, verb: str, routines: Iterable[str]) -> None:
        self._users = Counter(routines)
        self.names = {
            each: functions.private_name(f"{verb} relay {number}")
            for number, each in enumerate(self._users, 1)
        }

    def emit(self, c: CWriter, parameters: str, statements: Sequence[str]) -> None:
        """In the statements, {} stands for the routines."""
        for routines, name in self.names.items():
            inlining = "FRL_NOINLINE static" if self._users[routines] > 1 else "FRL_TINY"
            with c.block(f"{inlining} frl_status {name}({parameters})"):
                c.lines(statement.format(routines) for statement in statements)
            c.line()
