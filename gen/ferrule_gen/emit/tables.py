"""Prints the constant tables, and the pages of sites behind N_schema."""

from collections.abc import Mapping
from itertools import pairwise
from os.path import commonprefix

from ..ctext import LONGEST_LITERAL, CWriter, comment, string_literal
from ..graphs import components
from ..tables.abbreviations import abbreviate
from ..tables.constants import Address, Constant, Macro, Table, Value, targets
from ..tables.library import Tables
from ..tables.sites import Site, SiteBlock
from .header.header import library_schema

_SITES_PER_PAGE = 16  # FRL_SITES_PER_PAGE
_LONGEST_SHARED = 254
_ROW_TYPES = ("frl_slot", "frl_class", "frl_test")


class _Printer:
    def __init__(self, names: Mapping[Constant, str], site_numbers: Mapping[SiteBlock, int]) -> None:
        self._name = names.__getitem__
        self._site_numbers = site_numbers

    def spell(self, value: Value) -> str:
        if isinstance(value, (str, int)):
            return str(value)
        if isinstance(value, SiteBlock):
            return str(self._site_numbers[value])
        if isinstance(value, Address):
            return f"&{self._name(value.target)}"
        if isinstance(value, Constant):
            return f"FRL_TABLE({self._name(value)})" if isinstance(value, Table) else self._name(value)
        if isinstance(value, Macro):
            return f"{value.name}({', '.join(map(self.spell, value.arguments))})"
        return f"{{{', '.join(self._items(value))}}}"

    def _items(self, value: dict[str, Value] | list[Value]) -> list[str]:
        """A member without a name is a macro that brings its own designator, or nothing at all."""
        if isinstance(value, list):
            return list(map(self.spell, value))
        members = sorted(value.items(), key=lambda member: not member[0])
        return [f".{name} = {self.spell(part)}" if name else self.spell(part) for name, part in members]

    def _declaration(self, constant: Constant) -> str:
        return f"static const {constant.c_type} {self._name(constant)}{'[]' * constant.is_array}"

    def emit_constant(self, c: CWriter, constant: Constant) -> None:
        assert isinstance(constant.value, (dict, list))
        if constant.comment:
            c.comment(constant.comment)
        items = self._items(constant.value)
        if constant.c_type in _ROW_TYPES:
            with c.block(f"{self._declaration(constant)} =", "};"):
                for row in items:
                    c.declaration(f"{row},")
        elif isinstance(constant.value, dict) and "" in constant.value:
            with c.block(f"{self._declaration(constant)} =", "};"):
                c.items(items[:-1])
                c.declaration(items[-1])
        else:
            c.initializer(self._declaration(constant), items)
        c.lines([""] * (not constant.is_array))


def emit_alone(c: CWriter, constant: Constant, name: str) -> None:
    """Prints a constant, with all that it points to, apart from the shared tables."""
    order = [each for (each,) in components([constant], targets)]
    objects = [each for each in order if not isinstance(each.value, str)]
    names = {each: str(each.value) for each in order}
    names |= {
        each: name if each is constant else f"{name}__{number}" for number, each in enumerate(objects, 1)
    }
    for each in objects:
        _Printer(names, {}).emit_constant(c, each)


class TablePrinter(_Printer):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        names = {
            constant: constant.hint
            if _is_builtin(constant)
            else tables.context.functions.private_name(constant.stem, str(number))
            for number, constant in enumerate(tables.constants.order)
        }
        super().__init__(
            {each: names[same] for each, same in tables.constants.same.items()}, tables.site_numbers
        )

    def emit(self, c: CWriter) -> None:
        constants = [each for each in self._tables.constants.order if not _is_builtin(each)]
        texts = [each for each in constants if isinstance(each.value, str)]
        others = [each for each in constants if not isinstance(each.value, str)]
        c.lines(f"{self._declaration(each)} = {each.value};" for each in sorted(texts, key=self._name))
        c.lines([""] * bool(texts))
        position = {constant: number for number, constant in enumerate(others)}
        used_early = {
            self._tables.constants.same[target]: None
            for constant in others
            for target in targets(constant)
            if position.get(self._tables.constants.same[target], -1) > position[constant]
        }
        c.lines(f"{self._declaration(each)};" for each in used_early if not each.is_array)
        c.lines([""] * bool(used_early))
        for constant in others:
            self.emit_constant(c, constant)

    def emit_sites(self, c: CWriter) -> None:
        sites, pages, dictionary = self._tables.sites, "NULL", "NULL"
        first, functions = next(iter(self._tables.roots)), self._tables.context.functions
        if sites:
            pages = functions.private_name("site pages")
            c.comment("What errors say of this schema. See note [sites] in the runtime's frl_sites.h.")
            if abbreviations := _emit_pages(c, pages, sites):
                dictionary = functions.private_name("abbreviations")
                c.line(f"static const char {dictionary}[] =")
                with c.indented():
                    literals = [string_literal(phrase + b"\0") for phrase in abbreviations]
                    c.lines([*literals[:-1], f"{literals[-1]};"])
        names = [library_schema(first.library)] if first.library else []
        for name in names or [f"{unit.name}_schema" for unit in self._tables.roots]:
            c.line(f"const frl_schema {name} = {{{pages}, {dictionary}, {len(sites)}}};")


def _is_builtin(constant: Constant) -> bool:
    return isinstance(constant, Table) and constant.is_builtin


def _emit_pages(c: CWriter, name: str, sites: list[Site]) -> list[bytes]:
    """Returns the abbreviations."""
    counts, rests = [], []
    for number, (before, site) in enumerate(pairwise([Site(), *sites])):
        location = site.location.encode()
        shared = len(commonprefix([before.location.encode(), location])) if number % _SITES_PER_PAGE else 0
        counts.append(min(shared, _LONGEST_SHARED))
        rests.append(location[counts[-1] :] + f"\t{site.cause}".rstrip("\t").encode())
    rests, abbreviations = abbreviate(rests)
    lines = [bytes([count + 1]) + rest + b"\n" for count, rest in zip(counts, rests, strict=True)]
    pages = {
        f"{name}__{at + 1}": slice(at, at + _SITES_PER_PAGE) for at in range(0, len(sites), _SITES_PER_PAGE)
    }
    for page, part in pages.items():
        _emit_page(c, page, lines[part], sites[part])
    c.initializer(f"static const char *const {name}[]", list(pages))
    return abbreviations


def _emit_page(c: CWriter, name: str, lines: list[bytes], sites: list[Site]) -> None:
    if sum(map(len, lines)) > LONGEST_LITERAL:
        c.initializer(f"static const char {name}[]", [f"'\\{byte:o}'" for line in lines for byte in line])
        return
    c.line(f"static const char {name}[] =")
    with c.indented():
        for line, site in zip(lines, sites, strict=True):
            literal = f'"\\{line[0]:03o}{string_literal(line[1:])[1:]}{";" * (line is lines[-1])}'
            c.line(f"{literal} {comment(site.location)}" if site.location else literal)
