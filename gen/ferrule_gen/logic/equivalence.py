"""Finds nodes that plainly mean the same, so that a value is checked against only one of them."""

from dataclasses import fields, is_dataclass

from ..front.constraints import AllOf, Node, OfType, Origin
from ..front.load import Json
from ..patterns import Pattern


def unalias(node: Node) -> Node:
    """Follows a chain of nodes that are nothing but a `$ref`, or an `allOf` of one."""
    while (
        len(node.constraints) == 1
        and isinstance(constraint := node.constraints[0], AllOf)
        and len(constraint.nodes) == 1
    ):
        node = constraint.nodes[0]
    return node


def conjuncts(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    """The nodes, and those that they pull in through $ref and allOf, outermost first."""
    found = list(nodes)
    seen = set(nodes)
    for node in found:
        for part in (
            part
            for constraint in node.constraints
            if isinstance(constraint, AllOf)
            for part in constraint.nodes
        ):
            if part not in seen:
                seen.add(part)
                found.append(part)
    return tuple(found)


def annotations_of(nodes: tuple[Node, ...]) -> dict[str, Json]:
    """The annotations of all the conjuncts. An outer one overrides an inner one."""
    return {key: value for node in reversed(conjuncts(nodes)) for key, value in node.annotations.items()}


def admits_all(node: Node) -> bool:
    return not unalias(node).constraints


def admits_none(node: Node) -> bool:
    return any(
        isinstance(constraint, OfType) and not constraint.json_types
        for constraint in unalias(node).constraints
    )


class Equivalence:
    MAX_DEPTH = 200

    def __init__(self) -> None:
        self._representatives: dict[Node, Node] = {}
        self._by_outline: dict[object, Node] = {}
        self._depth = 0

    def representative(self, node: Node) -> Node:
        node = unalias(node)
        if node not in self._representatives:
            # Inside a cycle, or very deep down, a node stands for itself. That costs only some sharing.
            self._representatives[node] = node
            if self._depth < self.MAX_DEPTH:
                self._depth += 1
                self._representatives[node] = self._by_outline.setdefault(
                    self._outline(node.constraints), node
                )
                self._depth -= 1
        return self._representatives[node]

    def _outline(self, part: object) -> object:
        if isinstance(part, Node):
            return self.representative(part)
        if isinstance(part, tuple):
            return tuple([self._outline(item) for item in part])
        if isinstance(part, Origin):
            return None
        if is_dataclass(part) and not isinstance(part, Pattern):
            return (type(part), *[self._outline(getattr(part, field.name)) for field in fields(part)])
        return part
