"""Copies a graph with changes, so that no stage alters what an earlier one made."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..front.constraints import Constraint, Graph, Node, Origin
from ..patterns import Pattern


def has_parts(part: object) -> bool:
    """Whether it is a constraint, an atom or a selector, and so may hold nodes."""
    return is_dataclass(part) and not isinstance(part, (Pattern, Origin))


def rewritten(
    roots: Sequence[Node],
    stand_in: Callable[[Node], Node] = lambda node: node,
    constraints_of: Callable[[Node], tuple[Constraint, ...]] = lambda node: node.constraints,
) -> tuple[Graph, list[Node]]:
    """A copy of all that the roots reach, and of the roots. Each node is replaced by its stand-in."""
    graph = Graph()
    copies: dict[Node, Node] = {}

    def copied(part: Any) -> Any:
        if isinstance(part, Node):
            part = stand_in(part)
            if part not in copies:
                copies[part] = replace(part, number=len(graph.nodes), constraints=constraints_of(part))
                graph.nodes.append(copies[part])
            return copies[part]
        if isinstance(part, tuple):
            return tuple([copied(item) for item in part])
        if has_parts(part):
            return replace(part, **{field.name: copied(getattr(part, field.name)) for field in fields(part)})
        return part

    copied_roots = [copied(root) for root in roots]
    for node in graph.nodes:  # The list grows meanwhile.
        node.constraints = copied(node.constraints)
    return graph, copied_roots
