"""What strings and numbers have in common: one call reads the value, and may check its bounds too."""

from ...logic.demands import Check
from .bounded import Bounded
from .reader import Reader


class ScalarReader(Reader):
    def read(self, noun: str, variable: str, plain_reader: str, rule: Bounded | None) -> list[Check]:
        """Reads into the variable, and returns the checks that are left."""
        c = self.c
        if rule is None:
            c.lines(
                [
                    f"frl_{variable} {variable};",
                    f"FRL_TRY(p = {self.writing.reader(plain_reader)}(s, p, &{variable}));",
                ]
            )
            return self.case.checks
        c.initializer(f"static const frl_{noun}_rule rule", rule.initializer(self.source.sites))
        c.line(f"frl_{variable} {variable};")
        c.line(f"FRL_TRY(p = {self.writing.reader(f'bounded_{noun}')}(s, p, &{variable}, &rule));")
        return rule.rest
