"""Reads, checks and stores a number."""

from ...front.constraints import Atom, IsInteger
from ...tables.codecs import codec_of
from ...types.shapes import Integer
from ..functions import number_condition
from .bounded import Bounded
from .reader import address
from .scalars import ScalarReader


class NumberReader(ScalarReader):
    _number = "number"

    def emit(self, bounds: Bounded | None) -> None:
        codec = (
            None
            if isinstance(self.case.shape, Integer)
            else codec_of(self.case.shape, self.source.context.writing)
        )
        if codec:
            self._number = "token.number"  # Read in place, since a copy would wait for each of its stores.
        self.c.line("frl_token token;" if codec else "frl_number number;")
        for check in self.read(self._number, "read_number", bounds):
            self.emit_check(check)
        self.emit_answers()
        if isinstance(self.case.shape, Integer):
            self._store_integer(self.case.shape)
        elif codec:
            self.decode(codec, "token")

    def _store_integer(self, shape: Integer) -> None:
        c, c_type = self.c, self.source.layout.type_of(shape)
        if shape.bits == 64:
            fits = f"frl_number_to_{'' if shape.signed else 'u'}int64(&number, {address(self.target)})"
            c.line(f"FRL_TRY(frl_fits(s, &number, {fits}));")
        elif shape.may_overflow:
            c.line("int64_t wide;")
            fits = f"frl_number_to_int64(&number, &wide) && ({c_type})wide == wide"
            c.line(f"FRL_TRY(frl_fits(s, &number, {fits}));")
            c.line(f"{self.target} = ({c_type})wide;")
        else:
            c.line(f"{self.target} = ({c_type})frl_narrow(&number);")

    def is_cheap(self, atom: Atom) -> bool:
        return isinstance(atom, IsInteger)

    def atom(self, atom: Atom, *, expected: bool) -> str:
        return (
            number_condition(f"&{self._number}", atom, expected=expected)
            or f"{'' if expected else '!'}{self.source.functions.number_check(atom)}(&{self._number})"
        )
