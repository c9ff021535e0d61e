"""Strongly connected components, which the standard library lacks."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def components(nodes: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """Each comes after those that it leads to (Tarjan's algorithm)."""
    found: list[list[T]] = []
    stack: list[T] = []
    lowest: dict[T, float] = {}

    def visit(node: T) -> None:
        lowest[node] = position = len(stack)
        stack.append(node)
        for successor in successors(node):
            if successor not in lowest:
                visit(successor)
            lowest[node] = min(lowest[node], lowest[successor])
        if lowest[node] == position:
            found.append(stack[position:])
            lowest.update(dict.fromkeys(stack[position:], float("inf")))
            del stack[position:]

    for node in nodes:
        if node not in lowest:
            visit(node)
    return found
