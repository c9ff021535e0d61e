"""The generated functions that proofs call: one for a loop, or for a proof too long to repeat."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..types.shapes import (
    Shape,
)
from .conditions import NO, YES, bare, call, callees, negated, truth
from .values import StoredValue


@dataclass(frozen=True)
class Helper:
    """A function of `in`, which points to a value of the shape."""

    shape: Shape
    lines: tuple[str, ...]
    callees: frozenset[str]


class Helpers:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.names: dict[Helper, str] = {}  # Each comes after those that it calls.

    def returning(self, proof: str, value: StoredValue) -> str:
        """Applies to the value a proof that is written for `*in`."""
        return self._call(value, proof, f"return {bare(proof)};")

    def over_items(self, items: StoredValue, proof: str, *, of_all: bool) -> str:
        """That all items satisfy `proof`, or else that one does. It is written for `in->items[i]`."""
        if proof == truth(of_all):
            return proof
        if proof in (YES, NO):
            return f"({items.member('count')} {'==' if of_all else '>'} 0)"
        return self._call(
            items,
            proof,
            "for (size_t i = 0; i < in->count; i++)",
            f"    if ({bare(negated(proof) if of_all else proof)}) return {truth(not of_all)};",
            f"return {truth(of_all)};",
        )

    def reached_from(self, called: Iterable[str]) -> set[str]:
        """These functions, and all that the helpers among them call."""
        reached = set(called)
        for helper, name in reversed(self.names.items()):
            if name in reached:
                reached |= helper.callees
        return reached

    def _call(self, value: StoredValue, proof: str, *lines: str) -> str:
        helper = Helper(value.shape, lines, callees(proof))
        return call(
            self.names.setdefault(helper, f"{self._prefix}__proof__{len(self.names) + 1}"), value.address
        )
