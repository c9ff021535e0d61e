"""Explains why a tagged union failed: by the error inside the branch that the value's tag names."""

from collections import Counter

from ..front.constraints import AnyOf, At, AtLeast, Atom, Each, Has, JsonType, Named, Node, Origin, Test
from ..front.keywords import equals
from ..front.wording import must_be_one_of, plural, quote
from . import facts
from .expand import Expander
from .facts import Scalar, Tag, Tags
from .formula import TRUE, Formula

Reruns = tuple[tuple[Formula, Node], ...]


def tagged_reruns(expander: Expander, constraint: AnyOf, branches: list[Node], json_type: JsonType) -> Reruns:
    """A rerun for each branch, under the condition that the tag names it. The last checks the tag itself."""
    tags = {node: facts.tags(expander, node, json_type) for node in branches}
    tag = first_to_read(list(tags.values()))
    if tag is None:
        return ()
    graph, logic, where = expander.graph, expander.logic, constraint.origin.location
    is_there = _presence(tag)

    def tag_among(scalars: list[Scalar]) -> Each:
        listed = [value for _, value in scalars]
        node = graph.add(where, equals(graph, Origin("enum", where, must_be_one_of(listed)), listed))
        return Each(Named(tag) if isinstance(tag, str) else At(tag), node)

    sharing: dict[tuple[Scalar, ...], list[Node]] = {}
    for node in branches:
        sharing.setdefault(tags[node].get(tag, ()), []).append(node)
    uses = Counter(scalar for scalars in sharing for scalar in scalars)
    reruns = []
    for scalars, nodes in sharing.items():
        own = [scalar for scalar in scalars if uses[scalar] == 1]
        # Branches with one tag form a smaller union, which a second tag may explain.
        if own and (len(nodes) == 1 or facts.find_tag([tags[node] for node in nodes]) is not None):
            node = nodes[0] if len(nodes) == 1 else graph.add(where, AnyOf(constraint.origin, tuple(nodes)))
            reruns.append((logic.all([logic.atom(is_there), expander.atom(tag_among(own))]), node))

    constraints = [Test(constraint.origin, json_type, tag_among(list(uses)))] if () not in sharing else []
    if all(_is_required(tag, expander.holds(node, json_type)) for node in branches):
        constraints.append(Test(_missing(tag, constraint.origin), json_type, is_there))
    return (*reruns, (TRUE, graph.add(where, *constraints))) if constraints else tuple(reruns)


def first_to_read(branches: list[Tags]) -> Tag | None:
    """A tag that every branch has, if there is one. In a tuple, the leftmost."""
    common = [tag for tag in branches[0] if all(tag in branch for branch in branches)] if branches else []
    telling = [tag for tag in common if len({branch[tag] for branch in branches}) > 1]
    if positions := [tag for tag in telling if isinstance(tag, int)]:
        return min(positions)
    return facts.find_tag([{tag: each[tag] for tag in telling} for each in branches] if telling else branches)


def _presence(tag: Tag) -> Atom:
    return Has(tag) if isinstance(tag, str) else AtLeast(tag + 1)


def _is_required(tag: Tag, formula: Formula) -> bool:
    return tag in facts.required(formula) if isinstance(tag, str) else facts.least(formula) > tag


def _missing(tag: Tag, union: Origin) -> Origin:
    if isinstance(tag, str):
        return Origin("required", union.location, f"the member {quote(tag)} is missing")
    return Origin("minItems", union.location, f"must have at least {plural(tag + 1, 'item')}")
