"""Constant C objects that point to each other, before they have names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Union

from ..graphs import components
from .sites import SiteBlock

# An initializer. Text is a C expression, a dict has designators, and a list has none.
Value = Union[str, int, "Constant", "Address", "Macro", SiteBlock, dict[str, "Value"], list["Value"]]
Members = dict[str, Value]

_LONGEST_STEM = 26


@dataclass(eq=False)
class Constant:
    """One `static const` object. In an initializer it stands for a pointer to its first element."""

    c_type: str
    hint: str  # What its name is made from.
    value: Value
    comment: str = ""

    @property
    def stem(self) -> str:
        """The last words of the hint, which tell a deep type from its neighbours."""
        if len(self.hint) <= _LONGEST_STEM:
            return self.hint
        return re.split(r"[ _]", self.hint[-_LONGEST_STEM - 1 :], maxsplit=1)[-1]

    @property
    def is_array(self) -> bool:
        return not isinstance(self.value, dict)


@dataclass(frozen=True)
class Needs:
    """What reading a value by one table takes, apart from the values inside it."""

    frame_words: int = 0  # 0 if it opens no frame.
    keeps_names: bool = False
    sorts: bool = False
    rereads: bool = False  # A stream holds the value's text.
    rereads_to_store: bool = False
    # Scratch for a string's text, in bytes: None if only the document's length bounds it.
    tested_text: int | None = 0
    stored_text: int | None = 0
    work: tuple[int, int] = (0, 0)  # A pattern's scratch: fixed, and for each byte of the document.


@dataclass(eq=False)
class Table(Constant):
    """A struct that starts with an frl_table. In an initializer it stands for a pointer to that."""

    reads: list["Table"] = field(default_factory=list)  # Those that the machine may go on with.
    needs: Needs = Needs()
    decoders: tuple[str, ...] = ()
    text_flags: frozenset[str] = frozenset()  # The members of frl_table that tell a stream what to keep.
    is_builtin: bool = False  # The runtime defines it, under the name `hint`.


@dataclass(frozen=True)
class Address:
    """A pointer to a constant, with the constant's own type."""

    target: Constant


@dataclass(frozen=True)
class Macro:
    name: str
    arguments: tuple[Value, ...] = ()


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, (dict, list, Macro)):
        parts = (
            value.values()
            if isinstance(value, dict)
            else value.arguments
            if isinstance(value, Macro)
            else value
        )
        for part in parts:
            if not isinstance(part, (str, int)):
                yield from leaves(part)
    else:
        yield value.target if isinstance(value, Address) else value


def targets(constant: Constant) -> list[Constant]:
    return [leaf for leaf in leaves(constant.value) if isinstance(leaf, Constant)]


@dataclass(frozen=True)
class MergedConstants:
    order: list[Constant]  # Distinct ones, each after those that it points to unless they form a cycle.
    same: dict[Constant, Constant]  # The one that is printed in place of each.


def merge_equal(roots: Iterable[Constant]) -> MergedConstants:
    same: dict[Constant, Constant] = {}
    by_contents: dict[object, Constant] = {}

    def contents(value: Value) -> object:
        if isinstance(value, (str, int, SiteBlock)):
            return value
        if isinstance(value, Constant):
            return same.get(value, value)
        if isinstance(value, Address):
            return "&", contents(value.target)
        if isinstance(value, Macro):
            return value.name, *map(contents, value.arguments)
        if isinstance(value, dict):
            return *value, *map(contents, value.values())
        return tuple(map(contents, value))

    order = []
    for cycle in components(roots, targets):
        # An array cannot be declared ahead of its size, and never points to another.
        for constant in sorted(cycle, key=lambda each: each.is_array)[::-1]:
            same[constant] = by_contents.setdefault((constant.c_type, contents(constant.value)), constant)
            if same[constant] is constant:
                order.append(constant)
    return MergedConstants(order, same)
