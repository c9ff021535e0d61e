"""Cheaper trees that match the same strings."""

from .tree import (
    EMPTY,
    Anchor,
    Choice,
    Repeat,
    Sequence,
    Tree,
    Width,
    branches_of,
    choice,
    is_anchored,
    is_ascii,
    items_of,
    repeat,
    sequence,
    width,
)

# Up to this count, a repeat is no larger unrolled than as a loop and its table.
_LONGEST_UNROLLED = 8
_LONGEST_TAIL = 6
_LONGEST_LENGTH = 2**31 - 1


def trim(tree: Tree) -> Tree:
    """A search gains nothing from optional text at either end: `a*b+` is found exactly where `b` is."""
    return _trim_edge(_trim_edge(tree, 0), -1)


def _trim_edge(node: Tree, edge: int) -> Tree:
    match node:
        case Repeat(body, least, _):
            return _trim_edge(body, edge) if least == 1 else repeat(body, least, least)
        case Choice(branches):
            trimmed = choice(_trim_edge(branch, edge) for branch in branches)
            return EMPTY if EMPTY in branches_of(trimmed) else trimmed
        case Sequence(items):
            kept = list(items)
            while kept:
                kept[edge] = _trim_edge(kept[edge], edge)
                if kept[edge] != EMPTY:
                    break
                del kept[edge]
            return sequence(kept)
    return node


def split_length(tree: Tree) -> tuple[Tree, Width | None]:
    """Turns `^x[a-z]{2,900}$` into `^x[a-z]*$` and a length, if the length settles the count."""
    whole = width(tree)
    spans_text = is_anchored(tree, Anchor.START) and is_anchored(tree, Anchor.END)
    if not spans_text or (whole.most or whole.least) > _LONGEST_LENGTH:
        return tree, None
    items = items_of(tree)
    for index, item in enumerate(items):
        if isinstance(item, Repeat) and (item.most or item.least) > _LONGEST_UNROLLED:
            before, after = sequence(items[:index]), sequence(items[index + 1 :])
            head, unit, tail = width(before), width(item.body), width(after)
            # The DFA must guess where the loop ends, which can double it for each character of the tail.
            if all(map(_is_fixed, (head, unit, tail))) and unit.least and tail.least <= _LONGEST_TAIL:
                return sequence((before, Repeat(item.body, 0, None), after)), whole
    # A known length lets the C compiler drop the matcher's bounds checks.
    return tree, whole if _is_fixed(whole) and is_ascii(tree) else None


def _is_fixed(bounds: Width) -> bool:
    return bounds.least == bounds.most
