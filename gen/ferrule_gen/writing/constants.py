"""Finds the values that a schema fixes, which the encoder writes for a zeroed field."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..front.constraints import Each, JsonType, Node, json_type_of
from ..front.load import Json, is_integer, spell
from ..logic import facts
from ..logic.expand import Expander
from ..logic.formula import Formula
from ..logic.selection import Index
from ..types.shapes import RAW, Boolean, Enumeration, Integer, Shape, is_streamed, json_types_of
from .values import is_container

_DEEPEST = 32  # A schema may require a member that leads back to itself.


@dataclass(frozen=True)
class Fixed:
    json_type: JsonType
    value: Json

    @property
    def text(self) -> str:
        """Spelt as the encoder would spell it: ECMAScript's way, for a number that a double holds."""
        if isinstance(self.value, dict):
            return (
                f"{{{','.join(f'{spell(name)}:{_fixed(each).text}' for name, each in self.value.items())}}}"
            )
        if isinstance(self.value, list):
            return f"[{','.join(_fixed(each).text for each in self.value)}]"
        if self.json_type is not JsonType.NUMBER:
            return spell(self.value)
        number = Decimal(self.value)
        if is_integer(self.value) and abs(number) < 10**21:
            return str(int(number))
        is_plain = Decimal("1e-6") <= abs(number) < 10**21
        mantissa, marker, exponent = format(number, "f" if is_plain else "e").partition("e")
        return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + marker + exponent


def _fixed(value: Json) -> Fixed:
    return Fixed(json_type_of(value), value)


def only_value(
    expander: Expander, nodes: tuple[Node, ...], json_types: list[JsonType], depth: int = _DEEPEST
) -> Fixed | None:
    """The one value of these JSON types that can satisfy the nodes."""
    live = [json_type for json_type in json_types if json_type in expander.json_types(*nodes)]
    if len(live) != 1:
        return None
    json_type, formula = live[0], expander.all_hold(nodes, live[0])
    if json_type in (JsonType.OBJECT, JsonType.ARRAY):
        return _only_container(expander, formula, json_type, depth)
    literal = {JsonType.NULL: (None,), JsonType.TRUE: (True,), JsonType.FALSE: (False,)}.get(json_type)
    values = literal or facts.values(formula) or ()
    return Fixed(json_type, values[0]) if len(values) == 1 else None


def _only_container(expander: Expander, formula: Formula, json_type: JsonType, depth: int) -> Fixed | None:
    """A `const` is lowered to a count, and a subschema for each member or item."""
    keys: Sequence[str | int] = (
        facts.required(formula) if json_type is JsonType.OBJECT else range(facts.least(formula))
    )
    if depth == 0 or facts.most(formula) != len(keys):
        return None
    atoms = (part.atom for part in (formula.operands if formula.operator == "and" else [formula]))
    index = Index((atom.selector, atom.node) for atom in atoms if isinstance(atom, Each))
    values = {}
    for key in keys:
        if not (part := only_value(expander, tuple(index.selecting(key)), list(JsonType), depth - 1)):
            return None
        values[key] = part.value
    return Fixed(json_type, values if json_type is JsonType.OBJECT else list(values.values()))


def constant_of(expander: Expander, shape: Shape, nodes: tuple[Node, ...] = ()) -> Fixed | None:
    """The one value that the shape can hold, or None. Many subschemas share the shape of a bool or an
    frl_json, so those need the `nodes` of their place. An enum of one value needs no constant: its zero is
    right."""
    if is_container(shape) or isinstance(shape, Enumeration) or is_streamed(shape):
        return None
    if shape is RAW or isinstance(shape, Boolean):
        return only_value(
            expander, nodes, list(JsonType) if shape is RAW else [JsonType.TRUE, JsonType.FALSE]
        )
    constant = only_value(expander, shape.nodes, list(json_types_of(shape)))
    if constant and isinstance(shape, Integer) and not shape.range[0] <= constant.value <= shape.range[-1]:
        return None
    return constant
