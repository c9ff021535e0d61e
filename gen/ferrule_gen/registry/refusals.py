"""A registry's refusals, each of which has a status code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..errors import Refusal, printable


class ExplainedRefusal(Refusal):
    """A refusal with further lines."""

    def __init__(self, where: object, message: str, code: str, lines: Sequence[str]) -> None:
        super().__init__(where, message, code)
        self.args = ("\n".join([str(self), *map(printable, lines)]),)


@contextmanager
def refusing_as(code: str) -> Iterator[None]:
    """Gives this code to each refusal that has none of its own."""
    try:
        yield
    except Refusal as refusal:
        refusal.code = refusal.code or code
        raise
