"""Finds the values that a schema lists for a number or an open string, and what each is called."""

from collections.abc import Iterator

from ..front.constraints import AllOf, AnyOf, Equals, JsonType, Node
from ..front.load import Json, spell
from ..logic import facts
from ..logic.formula import Formula

_NAME_LISTS = ("x-enum-varnames", "x-enumNames")


def known_values(nodes: tuple[Node, ...], json_type: JsonType, formula: Formula) -> dict[Json, str]:
    """Each value, with the text that its constant is named after."""
    allowed = facts.values(formula)
    possible = None if allowed is None else set(allowed)
    names: dict[Json, str | None] = {}
    for value, name in _listed(nodes, json_type):
        if possible is None or value in possible:
            names[value] = names.get(value) or name
    if possible is not None and len(names) == 1 and not any(names.values()):
        return {}  # A plain `const` leaves nothing to choose.
    return {value: name or _spelt(value) for value, name in names.items()}


def _spelt(value: Json) -> str:
    return value if isinstance(value, str) else spell(value).replace("-", "minus ")


def _listed(nodes: tuple[Node, ...], json_type: JsonType) -> Iterator[tuple[Json, str | None]]:
    # A title names a value only on a union's branch. Elsewhere it names the member.
    queue: list[tuple[Node, bool]] = [(node, False) for node in nodes]
    seen = set(nodes)
    for node, is_branch in queue:
        for constraint in node.constraints:
            if isinstance(constraint, Equals):
                names = _names(
                    node, len(constraint.scalars), is_branch=is_branch and json_type is JsonType.NUMBER
                )
                yield from (
                    (value, name)
                    for (own, value), name in zip(constraint.scalars, names, strict=True)
                    if own is json_type
                )
            elif isinstance(constraint, (AllOf, AnyOf)):
                queue += [
                    (each, is_branch or isinstance(constraint, AnyOf))
                    for each in constraint.nodes
                    if each not in seen
                ]
                seen.update(constraint.nodes)


def _names(node: Node, count: int, *, is_branch: bool) -> list[str | None]:
    lists = [*(node.annotations.get(key) for key in _NAME_LISTS), [node.annotations.get("title")] * is_branch]
    names = next((each for each in lists if isinstance(each, list) and len(each) == count), [None] * count)
    return [name if isinstance(name, str) else None for name in names]
