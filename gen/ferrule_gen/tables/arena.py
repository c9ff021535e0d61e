"""Bounds on the arena that parsing a text takes, from the C types alone.

Note [surplus]. Let each byte of text pay for `rate` bytes of memory. A value's surplus is what it takes
beyond what its text has paid for, and the greatest surplus of a type follows from those of its parts. Any
text of `len` bytes then takes at most `rate * len` plus the root's surplus. Every rate gives a true bound, so
a macro can take the least of several. At too low a rate, an unbounded list has an infinite surplus.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ..front.constraints import JsonType
from ..graphs import components
from ..types.shapes import (
    RAW,
    Array,
    Boolean,
    Bytes,
    Entry,
    Enumeration,
    Field,
    Nullable,
    Raw,
    Shape,
    String,
    Struct,
    without_null,
)
from ..types.storage import Storage

DEFAULT_DEPTH = 128  # FRL_DEFAULT_DEPTH
PADDING = 7  # What aligning one end of an allocation may waste.
NAME_NODE = 16  # An frl_name_node with a name of up to four bytes.

# Each is at most a quarter more than the last. Few rates, so that the roots of a library share their results.
_RATES = [quarters * 2.0**power for power in range(-6, 36) for quarters in range(4, 8)]
# Values that are begun and never ended may gain this much at each level, since the depth limit bounds those.
_LEVEL_ALLOWANCES = [0, *(halves << power for power in range(2, 36) for halves in (2, 3))]
_LENGTHS = (1 << 20, 1 << 14, 1 << 10)  # A macro has a line for each of these that the others serve badly.
_WORTH_A_LINE = 1.2
_ROUNDS = 8  # A cycle of types whose surplus still grows after this many counts as infinite.


class Line(NamedTuple):
    """Bytes of memory: for each byte of text, for each open array or object, and once."""

    per_byte: float = 0
    per_level: int = 0
    fixed: int = 0

    def at(self, length: int) -> float:
        return self.per_byte * length + self.per_level * min(length, DEFAULT_DEPTH) + self.fixed


class _Surplus(NamedTuple):
    whole: float  # Of a complete, valid value.
    begun: float  # At any point in any text, apart from `per_level` for each open array or object.
    per_level: int = 0


class _Part(NamedTuple):
    """A container's members or items of one sort. Each surplus includes the name, the comma and the place."""

    whole: float
    begun: float
    least: int = 0
    most: float = 1


def _limit(shape: Shape, name: str) -> int:
    return int(str(shape.limits.get(name) or 0))


class _AtRate:
    """The surplus of each type at one rate."""

    def __init__(self, storage: Storage, rate: float) -> None:
        self._storage, self._rate = storage, rate
        self._known: dict[Shape, _Surplus] = {}

    def of(self, root: Shape) -> _Surplus:
        if root not in self._known:
            for cycle in components([root], lambda shape: self._unknown(shape.parts())):
                if len(cycle) > 1 or cycle[0] in set(cycle[0].parts()):
                    self._solve(cycle[::-1])
                else:
                    self._known[cycle[0]] = self._measure(cycle[0], 0)
        return self._known[root]

    def _unknown(self, shapes: Iterable[Shape]) -> list[Shape]:
        return [shape for shape in shapes if shape not in self._known]

    def _solve(self, cycle: list[Shape]) -> None:
        # Starting below every value gives the least figures. Starting above settles at once, at a high rate.
        if self._settles(cycle, -math.inf) or self._settles(cycle, -self._rate):
            return
        cycle.sort(key=lambda shape: isinstance(shape, Struct))
        if isinstance(cycle[-1], Struct) and [type(shape) for shape in cycle[:-1]] in ([], [Nullable]):
            # A linked list ends at the depth limit, and each round adds one link.
            self._known |= dict.fromkeys(cycle, _Surplus(-math.inf, 0))
            for shape in cycle * (DEFAULT_DEPTH + 1):
                self._known[shape] = self._measure(shape, 0)
        else:
            self._known |= dict.fromkeys(cycle, _Surplus(math.inf, math.inf))

    def _settles(self, cycle: list[Shape], start: float) -> bool:
        """Looks for figures that a further round does not raise. By induction on the text, those hold."""
        for per_level in _LEVEL_ALLOWANCES:
            self._known |= dict.fromkeys(cycle, _Surplus(start, 0))
            for _ in range(_ROUNDS):
                whole_grows = begun_grows = False
                for shape in cycle:
                    old, new = self._known[shape], self._measure(shape, per_level)
                    whole_grows |= new.whole > old.whole
                    begun_grows |= new.begun > old.begun
                    self._known[shape] = new
                if not (whole_grows or begun_grows):
                    most = max(self._known[shape].per_level for shape in cycle)
                    self._known |= {shape: self._known[shape]._replace(per_level=most) for shape in cycle}
                    return True
            if whole_grows:
                break
        return False

    def _measure(self, shape: Shape, per_level: int) -> _Surplus:
        inner = [self._known[part] for part in shape.parts()]
        inherited = max((each.per_level for each in inner), default=0)
        if isinstance(shape, (Array, Struct)):
            whole, begun = self._container(shape)
            return _Surplus(whole, max(whole, begun - per_level, 0), max(inherited, per_level))
        if not inner:
            whole = self._scalar(shape)
            return _Surplus(whole, max(whole, 0))
        wholes = [each.whole for each in inner] + [-self._rate * len("null")] * isinstance(shape, Nullable)
        return _Surplus(max(wholes), max(each.begun for each in inner), inherited)

    def _scalar(self, shape: Shape) -> float:
        """Of the shortest text. The rate is high enough for each further byte to pay for itself."""
        least = _limit(shape, "MIN_LENGTH") if isinstance(shape, String) else 0
        match shape:
            case Raw():
                return len("0\0") - self._rate
            case String(capacity=None, streamed=False) | Bytes(capacity=None):
                return least + len("\0") - self._rate * (least + len('""'))
            case String():
                return -self._rate * (least + len('""'))
            case Enumeration(values=values):
                return -self._rate * (min(map(len, values), default=0) + len('""'))
            case Boolean():
                return -self._rate * len("true")
        return -self._rate

    def _container(self, shape: Array | Struct) -> tuple[float, float]:
        """Each part pays for the comma or the opening bracket before it."""
        padding = 0
        parts = list(self._fields(shape)) if isinstance(shape, Struct) else []
        if listed := shape if isinstance(shape, Array) else shape.extra:
            least = _limit(shape, "MIN_ITEMS") if listed is shape else 0
            parts += self._items(listed, least)
            padding = list_padding(listed, self._storage)
        gains = sum(part.most * part.whole for part in parts if part.whole > 0)
        losses = sum(part.least * part.whole for part in parts if part.least and part.whole < 0)
        # If a required part has no value, neither has the container.
        whole = losses if losses == -math.inf else gains + losses
        if not gains and not any(part.least for part in parts):
            whole = max((part.whole for part in parts), default=-math.inf)
        whole += padding
        if not any(part.least for part in parts):
            whole = max(whole, -self._rate)  # Empty.
        whole -= self._rate
        last = max((part.begun - max(part.whole, 0) * (part.most == 1) for part in parts), default=0)
        begun = math.inf if gains == math.inf else gains + padding + max(last, 0)
        if isinstance(shape, Struct) and shape.untyped:
            whole = max(whole, self._scalar(RAW))
        return whole, begun

    def _fields(self, struct: Struct) -> Iterator[_Part]:
        for field in struct.fields.values():
            value = self._known[field.shape]
            text = len(f',"{field.key}":') if struct.json_type is JsonType.OBJECT else len(",")
            own = box_size(field, self._storage) - self._rate * text
            if field.declaration and struct.extra:  # It has an entry until its value has been screened.
                own += self._entry_size(struct.extra) + 2 * text
                other = self._known[struct.extra.item]
                value = _Surplus(max(value.whole, other.whole), max(value.begun, other.begun))
            yield _Part(own + value.whole, own + value.begun, int(field.required))

    def _entry_size(self, entries: Array) -> int:
        return self._storage.extents[entries.item].size + NAME_NODE + len("\0")

    def _items(self, array: Array, least: int) -> Iterator[_Part]:
        item, size = self._known[array.item], self._storage.extents[array.item].size
        most = self._storage.capacities.get(array, array.most)
        count = math.inf if most is None else most
        if array.streamed:  # It holds one item at a time.
            yield _Part(-self._rate, size + 2 * PADDING + item.begun, 0, count)
        elif isinstance(array.item, Entry):  # Only one name is empty.
            own = self._entry_size(array) - self._rate * len(',"":')
            yield _Part(own + item.whole, own + item.begun)
            yield _Part(own + 1 - self._rate + item.whole, own + item.begun, 0, math.inf)
        elif count:
            own = size * (array not in self._storage.capacities) - self._rate
            yield _Part(own + item.whole, own + item.begun, least, max(count, least))


def list_padding(array: Array, storage: Storage) -> int:
    if array in storage.capacities or array.streamed:
        return 0
    return PADDING + PADDING * bool(storage.extents[array.item].size % 8)


def box_size(field: Field, storage: Storage) -> int:
    return storage.extents[without_null(field.shape)].size + PADDING if field in storage.boxed else 0


class ArenaBounds:
    """See note [surplus]."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._rates: dict[float, _AtRate] = {}

    def lines(self, root: Shape, least_rate: int) -> list[Line]:
        """Each of them bounds the arena. `least_rate` must pay for a byte of a string or of a name."""
        line = partial(self._line, root)
        position = bisect_left(_RATES, least_rate)
        if line(_RATES[position]) is None:
            position = bisect_left(_RATES, 1, position, key=lambda rate: int(line(rate) is not None))
        best = line(_RATES[position])
        assert best is not None
        chosen: list[Line] = []
        for length in _LENGTHS:
            while (steeper := line(_RATES[position + 1])) and steeper.at(length) < best.at(length):
                best, position = steeper, position + 1
            if all(each.at(length) > _WORTH_A_LINE * best.at(length) for each in chosen):
                chosen.append(best)
        return chosen

    def _line(self, root: Shape, rate: float) -> Line | None:
        if rate not in self._rates:
            self._rates[rate] = _AtRate(self._storage, rate)
        surplus = self._rates[rate].of(root)
        return None if surplus.begun >= 2**40 else Line(rate, surplus.per_level, math.ceil(surplus.begun))
