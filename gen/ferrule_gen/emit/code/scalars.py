"""What strings and numbers have in common: one call reads the value, and may check its bounds too."""

from ...logic.demands import Check
from ...tables.codecs import Codec
from .bounded import Bounded
from .reader import Reader, address


class ScalarReader(Reader):
    def read(self, variable: str, plain_reader: str, bounds: Bounded | None) -> list[Check]:
        """Reads into the variable, and returns the checks that are left."""
        if bounds is None:
            self.c.line(f"FRL_TRY(p = {self.writing.reader(plain_reader)}(s, p, &{variable}));")
            return self.case.checks
        arguments = f"s, p, &{variable}, {bounds.least}, {bounds.most}"
        self.c.line(f"FRL_TRY(p = {self.writing.reader(bounds.reader)}({arguments}));")
        return [check for check in self.case.checks if check not in bounds.made]

    def decode(self, codec: Codec, token: str) -> None:
        """`token` is an lvalue of type frl_token."""
        setting = "NULL"
        if codec.setting:
            c_type, items = codec.setting.c_type, self.source.printer.spell(codec.setting.value)
            self.c.declaration(f"static const {c_type} setting{'[]' * codec.setting.is_array} = {items};")
            setting = "setting" if codec.setting.is_array else "&setting"
        self.c.declaration(f"FRL_TRY({codec.decoder}(s, {address(self.target)}, &{token}, {setting}));")
