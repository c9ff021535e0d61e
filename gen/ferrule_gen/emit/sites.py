"""Numbers the places where a check can fail, and writes the table that puts them into words."""

import re
from collections.abc import Sequence

from ..ctext import CWriter, own_text
from ..errors import Location, printable
from ..front.rules import Origin


def keyword_constant(origin: Origin) -> str:
    return "FRL_KW_" + re.sub(r"(?=[A-Z])", "_", origin.keyword).upper()


class Sites:
    def __init__(self, prefix: str, document: str) -> None:
        self._prefix = prefix
        self._document = document
        self._sites: list[tuple[Origin, tuple[str, ...]] | None] = []
        self._numbers: dict[object, int] = {}

    def location(self, where: Location) -> str:
        label = "" if where.shown == self._document else where.label
        return printable(f"{label}#{where.pointer}")

    def arguments(self, origin: Origin, names: tuple[str, ...] = ()) -> str:
        """The keyword and the site, as the frl_refuse functions take them. `names` are worth suggesting."""
        if (origin, names) not in self._numbers:
            self._numbers[origin, names] = len(self._sites)
            self._sites.append((origin, names))
        return f"{keyword_constant(origin)}, {self._numbers[origin, names]}"

    def block(self, origins: Sequence[Origin | None]) -> int:
        """The first of consecutive sites, for code that computes which one it blames."""
        key = tuple(origins)
        if key not in self._numbers:
            self._numbers[key] = len(self._sites)
            self._sites += [(origin, ()) if origin else None for origin in origins]
        return self._numbers[key]

    def emit(self, c: CWriter, units: Sequence[str]) -> None:
        lists = {
            site[1]: f"{self._prefix}__declared_{number}"
            for number, site in enumerate(self._sites)
            if site and site[1]
        }
        for names, identifier in lists.items():
            with c.block(f"static const char *const {identifier}[] =", "};"):
                c.items([*(own_text(printable(name)) for name in names), "NULL"])
        if not self._sites:
            c.lines(f"const frl_schema {unit}_schema = {{NULL, 0}};" for unit in units)
            return
        with c.block(f"static const frl_site {self._prefix}__sites[{len(self._sites)}] =", "};"):
            for number, site in enumerate(self._sites):
                if site:
                    origin, names = site
                    texts = ", ".join(map(own_text, (self.location(origin.location), origin.cause)))
                    c.line(f"[{number}] = {{{texts}, {lists.get(names, 'NULL')}}},")
        for unit in units:
            c.line(f"const frl_schema {unit}_schema = {{{self._prefix}__sites, {len(self._sites)}}};")
