"""Reads, checks and stores a number."""

from ...ctext import string_literal
from ...front.load import decompose
from ...front.rules import Among, Atom, Compare, IsInteger, MultipleOf
from ...types.rounding import forbidden_edge
from ...types.shapes import Integer, Real
from .bounded import Bounded
from .helpers import comparison, integer_literal
from .reader import address
from .scalars import ScalarReader

_OPPOSITE = {">": "<=", ">=": "<"}
_LONGEST_SMALL_STEP = 18


def _is_multiple(digits: str, exponent: int) -> str:
    scale = integer_literal(exponent)
    if len(digits) <= _LONGEST_SMALL_STEP:
        return f"frl_number_is_multiple(&number, {integer_literal(int(digits))}, {scale})"
    return f"frl_number_is_multiple_big(&number, {string_literal(digits)}, {len(digits)}, {scale})"


class NumberReader(ScalarReader):
    start = "number.text"

    def emit(self, rule: Bounded | None) -> None:
        for check in self.read("number", "number", "read_number", rule):
            self.emit_check(check)
        self.emit_answers()
        if isinstance(self.case.shape, Integer):
            self._store_integer(self.case.shape)
        elif isinstance(self.case.shape, Real):
            self._store_real(self.case.shape)

    def _require(self, fits: str) -> None:
        self.c.line(f"FRL_TRY(frl_fits(s, &number, {fits}));")

    def _store_integer(self, shape: Integer) -> None:
        if shape.bits < 64:
            self.c.line(f"{self.target} = ({self.source.layout.type_of(shape)})frl_narrow(&number);")
        else:
            self._require(
                f"frl_number_to_{'' if shape.signed else 'u'}int64(&number, {address(self.target)})"
            )

    def _store_real(self, shape: Real) -> None:
        self._require(
            f"frl_number_to_{'float' if shape.single else 'double'}(&number, {address(self.target)})"
        )
        for bound, operator in ((shape.low, ">"), (shape.high, "<")):
            edge = forbidden_edge(bound, lower=operator == ">", single=shape.single) if bound else None
            if edge is not None:
                self.c.comment("Rounding must not break the bound.")
                self._require(f"{self.target} {operator} {edge.hex()}{'F' if shape.single else ''}")

    def is_cheap(self, atom: Atom) -> bool:
        return isinstance(atom, IsInteger)

    def atom(self, atom: Atom, *, expected: bool) -> str:
        sign = "" if expected else "!"
        match atom:
            case Compare(operator, bound):
                return f"{comparison(bound)} {operator if expected else _OPPOSITE[operator]} 0"
            case Among((value,)):
                return f"{comparison(value)} {'==' if expected else '!='} 0"
            case Among(values):
                return f"{sign}{self.source.helpers.among(values)}(number)"
            case MultipleOf(step):
                return sign + _is_multiple(*decompose(step))
        return f"{sign}frl_number_is_integer(&number)"
