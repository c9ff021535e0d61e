"""Where a value is stored, and the part of storing that its reader leaves to the caller."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ...ctext import CWriter
from ...types.shapes import RAW, Nullable, Shape, without_null
from .reader import address, member


@dataclass(frozen=True)
class Place:
    lvalue: str
    shape: Shape  # Never nullable.
    null_flag: str | None
    boxed: bool = False

    @staticmethod
    def beside(lvalue: str, null_flag: str, shape: Shape, *, boxed: bool = False) -> "Place":
        """For a member, whose flag lies beside it."""
        return Place(lvalue, without_null(shape), null_flag if isinstance(shape, Nullable) else None, boxed)

    @staticmethod
    def alone(lvalue: str, shape: Shape) -> "Place":
        """For an item or a root, which a nullable wraps in a struct."""
        if isinstance(shape, Nullable):
            return Place(member(lvalue, "value"), shape.value, member(lvalue, "is_null"))
        return Place(lvalue, shape, None)


@contextmanager
def storing(c: CWriter, place: Place | None) -> Iterator[str]:
    """Surrounds the reading of a value, and gives the lvalue for the reader to fill."""
    if place is None:
        yield ""
        return
    if place.null_flag:
        c.line(f"{place.null_flag} = *p == 'n';")
    if place.boxed:
        take = f"FRL_TRY({place.lvalue} = frl_take(s, p, sizeof *{place.lvalue}));"
        c.guard("*p != 'n'" if place.null_flag else "true", take)
    if place.shape is RAW:
        c.line("const char *raw = p;")
    yield f"*{place.lvalue}" if place.boxed else place.lvalue
    if place.shape is RAW:
        c.line(f"FRL_TRY(frl_store_json(s, raw, p, {address(place.lvalue)}));")
