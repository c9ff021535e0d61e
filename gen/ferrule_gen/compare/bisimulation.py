"""Finds the nodes that have the same constraints all the way down, through cycles too.

The parts of a schema that an edit left alone then give the same atoms in OLD and NEW, and cancel out.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from functools import cache

from ..front.constraints import Node, Origin
from ..logic.equivalence import unalias
from ..patterns import Pattern


def representatives(roots: Iterable[Node]) -> dict[Node, Node]:
    """Maps each node that the roots reach, aliases aside, to one of its equals."""
    nodes = list(dict.fromkeys(map(unalias, roots)))
    numbers = {node: number for number, node in enumerate(nodes)}
    constraint_labels: dict[object, int] = {}
    node_labels: dict[tuple[int, ...], int] = {}
    blocks, successors = [], []
    for node in nodes:
        constraints = []
        for constraint in node.constraints:
            children: list[Node] = []
            constraints.append(
                (
                    constraint_labels.setdefault(_outline(constraint, children), len(constraint_labels)),
                    children,
                )
            )
        constraints.sort(key=lambda constraint: constraint[0])
        blocks.append(node_labels.setdefault(tuple(label for label, _ in constraints), len(node_labels)))
        targets = [child for _, children in constraints for child in children]
        for child in targets:
            if numbers.setdefault(child, len(nodes)) == len(nodes):
                nodes.append(child)
        successors.append([numbers[child] for child in targets])
    _refine(blocks, successors)
    first: dict[int, Node] = {}
    return {node: first.setdefault(block, node) for node, block in zip(nodes, blocks, strict=True)}


def _outline(part: object, children: list[Node]) -> object:
    """A constraint without its wording. The nodes that it names are moved to `children`."""
    if isinstance(part, Node):
        children.append(unalias(part))
        return Node
    if isinstance(part, tuple):
        return tuple([_outline(item, children) for item in part])
    if isinstance(part, Origin):
        return Origin
    sort: type = type(part)
    if (names := _field_names(sort)) is None:
        return part
    return (sort, *[_outline(getattr(part, name), children) for name in names])


@cache
def _field_names(sort: type) -> list[str] | None:
    return [field.name for field in fields(sort)] if is_dataclass(sort) and sort is not Pattern else None


def _refine(blocks: list[int], successors: list[list[int]]) -> None:
    """Splits blocks until the members of each have their successors in the same blocks."""
    predecessors = defaultdict(list)
    members: dict[int, set[int]] = defaultdict(set)
    for node, targets in enumerate(successors):
        members[blocks[node]].add(node)
        for target in targets:
            predecessors[target].append(node)
    touched = set(range(len(blocks)))
    while touched:
        splits: dict[int, dict[tuple[int, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
        for node in touched:
            splits[blocks[node]][tuple([blocks[target] for target in successors[node]])].append(node)
        touched = set()
        for block, by_successors in splits.items():
            # A touched node has a successor in a new block, so it differs from every untouched one.
            parts = sorted(by_successors.values(), key=len)
            if sum(map(len, parts)) == len(members[block]):
                parts.pop()
            for part in parts:
                members[block].difference_update(part)
                new_block = len(members)
                members[new_block] = set(part)
                for node in part:
                    blocks[node] = new_block
                    touched.update(predecessors[node])
