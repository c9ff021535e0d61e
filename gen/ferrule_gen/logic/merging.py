"""Merges the definitions that a library's files repeat, so that each gets one type and one set of states.

Two definitions merge if they have the same key and the same meaning. Titles, descriptions and the order of
members are no part of the meaning.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..errors import Location
from ..front.constraints import AllOf, Equals, Graph, Node, Origin
from ..front.load import spell
from .definitions import key_of, outermost_definition
from .rewriting import has_parts, rewritten

_PROSE = ("title", "description")


@dataclass(frozen=True)
class MergedGraph:
    graph: Graph
    roots: list[Node]
    moved: dict[Location, Location]  # For each definition that was dropped, the one that stands for it.


def merge(graph: Graph, roots: Sequence[Node]) -> MergedGraph:
    """Gives a new graph. Of equal definitions, it keeps a root, or else the one that was lowered first."""
    meanings = meaning_classes(graph.nodes)
    node_at = {node.location: node for node in reversed(graph.nodes)}
    first: dict[Hashable, Node] = {}
    kept: dict[Node, Node] = {}
    moved = {}
    for node in dict.fromkeys([*roots, *graph.nodes]):
        definition = outermost_definition(node.location)
        whole = node_at.get(definition)
        # An alias could merge with the alias that it refers to, and so come to refer to itself.
        if whole is None or _aliased(node):
            continue
        key = "".join(filter(str.isalnum, key_of(definition))).casefold()
        inner_pointer = node.location.pointer[len(definition.pointer) :]
        kept[node] = first.setdefault((key, meanings[whole], inner_pointer, meanings[node]), node)
        if node is whole and kept[node].location != definition:
            moved[definition] = kept[node].location
    copy, copied_roots = rewritten(roots, lambda node: kept.get(node, node))
    return MergedGraph(copy, copied_roots, moved)


def meaning_classes(nodes: Sequence[Node]) -> dict[Node, int]:
    """Numbers the nodes so that equal ones, cycles included, get one number (partition refinement)."""
    outlines: dict[Hashable, int] = {}
    constraints: dict[Node, list[tuple[int, list[Node]]]] = defaultdict(list)
    referrers: dict[Node, list[Node]] = defaultdict(list)
    for node in nodes:
        constraints[node].append((outlines.setdefault(_annotations(node), len(outlines)), []))
        for constraint in node.constraints:
            targets: list[Node] = []
            constraints[node].append(
                (outlines.setdefault(_outline(constraint, targets), len(outlines)), targets)
            )
            for target in targets:
                referrers[target].append(node)

    classes = dict.fromkeys(nodes, 0)
    sizes = Counter(classes.values())
    unsettled = dict.fromkeys(nodes)
    while unsettled:
        groups: dict[tuple[int, Hashable], list[Node]] = defaultdict(list)
        for node in unsettled:
            signature = frozenset(
                (constraint, *map(classes.get, targets)) for constraint, targets in constraints[node]
            )
            groups[classes[node], signature].append(node)
        unsettled = {}
        # The largest group comes last, and keeps its number if nothing else is left in the class.
        for (old, _), members in sorted(groups.items(), key=lambda group: len(group[1])):
            if len(members) < sizes[old]:
                new = len(sizes)
                sizes.update({old: -len(members), new: len(members)})
                classes.update(dict.fromkeys(members, new))
                unsettled.update((other, None) for node in members for other in referrers[node])
    return classes


def _annotations(node: Node) -> frozenset[tuple[str, str]]:
    """Those that bear on the C type, such as `default` and `format`."""
    return frozenset((key, spell(value)) for key, value in node.annotations.items() if key not in _PROSE)


def _aliased(node: Node) -> Node | None:
    """The node that this one only refers to."""
    constraint = node.constraints[0] if len(node.constraints) == 1 else None
    return (
        constraint.nodes[0]
        if isinstance(constraint, AllOf) and len(constraint.nodes) == 1 and not _annotations(node)
        else None
    )


def _outline(part: Any, targets: list[Node]) -> Hashable:
    """A constraint without its error texts and its nodes. The nodes are appended to `targets`."""
    if isinstance(part, Node):
        while target := _aliased(part):
            part = target
        targets.append(part)
        return Node
    if isinstance(part, Equals):
        return Equals, frozenset(part.scalars), _outline(part.nodes, targets)
    if isinstance(part, tuple):
        return tuple([_outline(item, targets) for item in part])
    if has_parts(part):
        return type(part), *[_outline(getattr(part, field.name), targets) for field in fields(part)]
    return None if isinstance(part, Origin) else part
