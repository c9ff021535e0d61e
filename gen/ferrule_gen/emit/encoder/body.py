"""The statements of one dedicated encoder, with the checks of the room that they need."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...ctext import CWriter, string_literal
from ...writing.conditions import NO, YES, bare, callees
from ...writing.values import StoredValue

SLACK = 192 - 2  # FRL_OUTPUT_SLACK, less a container's brackets.


class Body:
    """`spent` is how much of the slack may have been used since the last check."""

    def __init__(self) -> None:
        self.c = CWriter(1)
        self.spent = SLACK
        self.callees: set[str] = set()  # Of its proofs.

    def spend(self, count: int) -> None:
        if self.spent + count > SLACK:
            self.c.line("FRL_NEED_ROOM(o, p);")
            self.spent = 0
        self.spent += count

    def literal(self, text: str) -> None:
        size = len(text.encode())
        if size > SLACK:
            self.call(f"frl_out_bytes(o, p, {string_literal(text)}, {size})")
        else:
            self.spend(size)
            self.c.line(
                f"*p++ = '{text}';" if text in ",:" else f"p = FRL_OUT_LITERAL(p, {string_literal(text)});"
            )

    def call(self, call: str, *, spent: int = 0) -> None:
        """For a writer that checks the room itself."""
        self.c.line(f"FRL_TRY(p = {call});")
        self.spent = spent

    def require(self, condition: str) -> None:
        self.callees |= callees(condition)
        self.c.line(f"FRL_TRY({bare(condition)});")

    def prove(self, proof: str) -> None:
        self.callees |= callees(proof)
        if proof != YES:
            self.c.line("o->doubts++;" if proof == NO else f"FRL_PROVE(o, {bare(proof)});")

    def choose(self, condition: str, if_so: Callable[[], None], otherwise: Callable[[], None] | None) -> None:
        if condition in (YES, NO):
            (if_so if condition == YES else otherwise or (lambda: None))()
            return
        before = self.spent
        with self.c.block(f"if ({bare(condition)})"):
            if_so()
        after, self.spent = self.spent, before
        if otherwise:
            with self.c.block("else"):
                otherwise()
        self.spent = max(after, self.spent)

    @contextmanager
    def each_item(self, items: StoredValue) -> Iterator[None]:
        with self.c.block(f"for (size_t i = 0; i < {items.member('count')}; i++)"):
            before, self.spent = self.spent, SLACK
            yield
        self.spent = max(before, self.spent)
