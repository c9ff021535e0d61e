"""A pattern's syntax tree. Groups and laziness are gone: neither changes whether a string matches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from . import charset
from .charset import CharSet


class Anchor(Enum):
    START = "^"
    END = "$"
    BOUNDARY = "\\b"
    NOT_BOUNDARY = "\\B"


@dataclass(frozen=True)
class Chars:
    members: CharSet


@dataclass(frozen=True)
class Sequence:
    items: "tuple[Tree, ...]"


@dataclass(frozen=True)
class Choice:
    branches: "tuple[Tree, ...]"


@dataclass(frozen=True)
class Repeat:
    body: "Tree"
    least: int
    most: int | None


@dataclass(frozen=True)
class Look:
    body: "Tree"
    behind: bool
    negated: bool


Tree = Anchor | Chars | Sequence | Choice | Repeat | Look

EMPTY = Sequence(())
ANYTHING = Repeat(Chars(charset.ANY), 0, None)


class Width(NamedTuple):
    """Bounds on a length in code points."""

    least: int
    most: int | None


def items_of(node: Tree) -> tuple[Tree, ...]:
    return node.items if isinstance(node, Sequence) else (node,)


def branches_of(node: Tree) -> tuple[Tree, ...]:
    return node.branches if isinstance(node, Choice) else (node,)


def sequence(nodes: Iterable[Tree]) -> Tree:
    items = tuple(item for node in nodes for item in items_of(node))
    return items[0] if len(items) == 1 else Sequence(items)


def choice(nodes: Iterable[Tree]) -> Tree:
    """Joins one-character branches into a set, so that `(a|b){1000}` gets a counter."""
    branches = [branch for node in nodes for branch in branches_of(node)]
    sets = [branch.members for branch in branches if isinstance(branch, Chars)]
    if len(sets) > 1:
        joined = Chars(charset.from_ranges(span for members in sets for span in members))
        branches = [joined, *(branch for branch in branches if not isinstance(branch, Chars))]
    return branches[0] if len(branches) == 1 else Choice(tuple(branches))


def repeat(body: Tree, least: int, most: int | None) -> Tree:
    if most == 0 or body == EMPTY:
        return EMPTY
    return body if least == most == 1 else Repeat(body, least, most)


def walk(node: Tree) -> Iterator[Tree]:
    yield node
    match node:
        case Sequence(children) | Choice(children):
            for child in children:
                yield from walk(child)
        case Repeat(body) | Look(body):
            yield from walk(body)


def width(node: Tree) -> Width:
    match node:
        case Chars():
            return Width(1, 1)
        case Sequence(children) | Choice(children):
            widths = [width(child) for child in children]
            leasts = [each.least for each in widths]
            mosts = [each.most for each in widths if each.most is not None]
            bounded = len(mosts) == len(widths)
            if isinstance(node, Sequence):
                return Width(sum(leasts), sum(mosts) if bounded else None)
            return Width(min(leasts), max(mosts) if bounded else None)
        case Repeat(body, least, most):
            once = width(body)
            return Width(once.least * least, None if most is None or once.most is None else once.most * most)
    return Width(0, 0)


def is_anchored(node: Tree, anchor: Anchor) -> bool:
    """Whether every branch begins with `^`, or ends with `$`."""
    if isinstance(node, Choice):
        return all(is_anchored(branch, anchor) for branch in node.branches)
    if isinstance(node, Sequence) and node.items:
        return is_anchored(node.items[0 if anchor is Anchor.START else -1], anchor)
    return node is anchor


def is_ascii(node: Tree) -> bool:
    sets = (each.members for each in walk(node) if isinstance(each, Chars))
    return all(last < charset.FIRST_NON_ASCII for members in sets for _, last in members)
