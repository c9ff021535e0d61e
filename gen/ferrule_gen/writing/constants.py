"""Finds the values that a schema fixes, which the encoder writes for a zeroed field."""

from dataclasses import dataclass
from decimal import Decimal

from ..front.load import Json, is_integer, spell
from ..front.rules import Kind, Node
from ..logic import facts
from ..logic.expand import Expander
from ..types.shapes import RAW, Boolean, Enumeration, Integer, Shape, is_streamed, kinds_of
from .values import is_container


@dataclass(frozen=True)
class Fixed:
    kind: Kind
    value: Json

    @property
    def text(self) -> str:
        """Spelt as the encoder would spell it: ECMAScript's way, for a number that a double holds."""
        if self.kind is not Kind.NUMBER:
            return spell(self.value)
        number = Decimal(self.value)
        if is_integer(self.value) and abs(number) < 10**21:
            return str(int(number))
        is_plain = Decimal("1e-6") <= abs(number) < 10**21
        mantissa, marker, exponent = format(number, "f" if is_plain else "e").partition("e")
        return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + marker + exponent


def only_value(expander: Expander, nodes: tuple[Node, ...], kinds: list[Kind]) -> Fixed | None:
    """The one value of these kinds that can satisfy the nodes, if it is a scalar or an empty container."""
    live = [kind for kind in kinds if kind in expander.kinds(*nodes)]
    if len(live) != 1:
        return None
    kind, formula = live[0], expander.all_hold(nodes, live[0])
    if kind in (Kind.OBJECT, Kind.ARRAY):
        return Fixed(kind, {} if kind is Kind.OBJECT else []) if facts.most(formula) == 0 else None
    literal = {Kind.NULL: (None,), Kind.TRUE: (True,), Kind.FALSE: (False,)}.get(kind)
    values = literal or facts.values(formula) or ()
    return Fixed(kind, values[0]) if len(values) == 1 else None


def constant_of(expander: Expander, shape: Shape, nodes: tuple[Node, ...] = ()) -> Fixed | None:
    """A bool or an frl_json is one shape for many subschemas, so it needs the `nodes` of its place. An enum
    of one value is right as it is."""
    if is_container(shape) or isinstance(shape, Enumeration) or is_streamed(shape):
        return None
    if shape is RAW or isinstance(shape, Boolean):
        return only_value(expander, nodes, list(Kind) if shape is RAW else [Kind.TRUE, Kind.FALSE])
    constant = only_value(expander, shape.nodes, list(kinds_of(shape)))
    if constant and isinstance(shape, Integer) and not shape.range[0] <= constant.value <= shape.range[-1]:
        return None
    return constant
