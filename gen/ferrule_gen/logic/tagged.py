"""Explains why a tagged union failed: by the error inside the branch that the value's tag names."""

from collections import Counter

from ..front.keywords import equals
from ..front.rules import AnyOf, At, AtLeast, Atom, Each, Has, Kind, Named, Node, Origin, Test
from ..front.wording import must_be_one_of, plural, quote
from . import facts
from .expand import Expander
from .facts import Scalar, Tag, Tags
from .formula import TRUE, Formula

Reruns = tuple[tuple[Formula, Node], ...]


def tagged_reruns(expander: Expander, rule: AnyOf, branches: list[Node], kind: Kind) -> Reruns:
    """A rerun for each branch, under the condition that the tag names it. The last checks the tag itself."""
    tags = {node: facts.tags(expander, node, kind) for node in branches}
    tag = first_to_read(list(tags.values()))
    if tag is None:
        return ()
    graph, logic, where = expander.graph, expander.logic, rule.origin.location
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
            node = nodes[0] if len(nodes) == 1 else graph.add(where, AnyOf(rule.origin, tuple(nodes)))
            reruns.append((logic.all([logic.atom(is_there), expander.atom(tag_among(own))]), node))

    rules = [Test(rule.origin, kind, tag_among(list(uses)))] if () not in sharing else []
    if all(_is_required(tag, expander.holds(node, kind)) for node in branches):
        rules.append(Test(_missing(tag, rule.origin), kind, is_there))
    return (*reruns, (TRUE, graph.add(where, *rules))) if rules else tuple(reruns)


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
