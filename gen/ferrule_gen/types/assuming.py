"""The option `assume_object`: a subschema with `properties` and no `type` gets `"type": "object"`."""

from collections.abc import Iterator, Sequence

from ..front.constraints import (
    AllOf,
    AnyOf,
    Conditional,
    Constraint,
    Dependent,
    Each,
    Equals,
    Graph,
    JsonType,
    Named,
    Names,
    Node,
    OfType,
    Origin,
    Test,
    Unevaluated,
)
from ..front.wording import must_have_type
from ..logic.equivalence import conjuncts, unalias
from ..logic.rewriting import rewritten
from .options import Options


def assume_objects(roots: Sequence[Node], options: Options) -> tuple[Graph, list[Node]]:
    """Gives a new graph. What `if` and `not` test is left as it is, and so is a part of a typed `allOf`."""
    objects = {
        unalias(node)
        for value in _values(roots)
        for node in _untyped_objects(value)
        if options.get_or_default("assume_object", (part.location for part in conjuncts((node,))))
    }

    def constraints_of(node: Node) -> tuple[Constraint, ...]:
        if node not in objects:
            return node.constraints
        origin = Origin("type", node.location, must_have_type(["object"]))
        return (OfType(origin, frozenset([JsonType.OBJECT])), *node.constraints)

    return rewritten(roots, constraints_of=constraints_of)


def _values(roots: Sequence[Node]) -> list[Node]:
    """The subschemas that describe a whole document, a member or an item."""
    values = dict.fromkeys(roots)
    queue, seen = list(values), set(values)
    for node in queue:
        for constraint in node.constraints:
            in_place: Sequence[Node | None] = ()
            inside: Sequence[Node] = ()
            match constraint:
                case AllOf(nodes) | AnyOf(_, nodes):
                    in_place = nodes
                case Conditional(_, then, otherwise):
                    in_place = (then, otherwise)
                case Dependent(_, other):
                    in_place = (other,)
                case Unevaluated(_, _, other):
                    inside = (other,)
                case Test(_, _, Each(selector, other)) if selector != Names():
                    inside = (other,)
            values.update(dict.fromkeys(inside))
            queue += (fresh := [each for each in (*in_place, *inside) if each and each not in seen])
            seen.update(fresh)
    return list(values)


def _untyped_objects(value: Node) -> Iterator[Node]:
    """The value, or the branches of its unions, that declare members while nothing states a type."""
    queue, seen = [value], {value}
    for node in queue:
        constraints = [constraint for part in conjuncts((node,)) for constraint in part.constraints]
        if any(isinstance(constraint, (OfType, Equals)) for constraint in constraints):
            continue
        if any(isinstance(constraint, Test) and _declares(constraint) for constraint in constraints):
            yield node
            continue
        branches = [
            each for constraint in constraints if isinstance(constraint, AnyOf) for each in constraint.nodes
        ]
        queue += [each for each in branches if each not in seen]
        seen.update(branches)


def _declares(constraint: Test) -> bool:
    return isinstance(constraint.atom, Each) and isinstance(constraint.atom.selector, Named)
