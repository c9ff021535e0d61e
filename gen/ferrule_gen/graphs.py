"""Strongly connected components, which the standard library lacks, and what can be gathered over them."""

from collections.abc import Callable, Hashable, Iterable
from itertools import compress
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
F = TypeVar("F", bound=Hashable)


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


def collect(
    roots: Iterable[T], successors: Callable[[T], Iterable[T]], facts: Callable[[list[T]], Iterable[F]]
) -> dict[T, list[F]]:
    """For each root, the distinct facts of all the components that it leads to.

    The graph is walked once, where a walk from each of a library's thousands of roots would be quadratic.
    """
    listed = list(roots)
    bits: dict[F, int] = {}
    masks: dict[T, int] = {}
    for cycle in components(listed, successors):
        mask = 0
        for fact in facts(cycle):
            mask |= 1 << bits.setdefault(fact, len(bits))
        for node in cycle:
            for successor in successors(node):
                mask |= masks.get(successor, 0)
        masks.update(dict.fromkeys(cycle, mask))
    return {root: list(compress(bits, map("1".__eq__, f"{masks[root]:b}"[::-1]))) for root in listed}
