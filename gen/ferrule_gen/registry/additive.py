"""Checks `backward-additive`: a record of the version before is valid once it states the new version."""

from collections.abc import Sequence
from dataclasses import replace

from ..compare.comparison import Comparison, Proved, Undecided, Verdict
from ..compare.validator import Validator
from ..front.constraints import (
    AllOf,
    Conditional,
    Constraint,
    Each,
    Graph,
    Has,
    Named,
    Node,
    OfType,
    Origin,
    Test,
    in_place,
)
from ..front.keywords import equals
from .entries import RegistryEntry
from .guard import explain, narrower_entry
from .refusals import ExplainedRefusal
from .schemas import RegisteredSchemas

_VERSION = "schema_version"


def check_additive(entries: Sequence[RegistryEntry], registered: RegisteredSchemas) -> None:
    for new in entries:
        earlier = [
            old for old in entries if old.kind == new.kind and old.version_numbers < new.version_numbers
        ]
        if new.compatibility != "backward-additive" or not earlier:
            continue
        old = max(earlier, key=lambda entry: entry.version_numbers)
        verdict = narrower_entry(old, new) or _verdict(old, new, registered)
        if not isinstance(verdict, Proved):
            harm = "may refuse" if isinstance(verdict, Undecided) else "refuses"
            message = f"{new} is backward-additive, but {harm} records of {old}, {_VERSION} aside"
            remedy = 'Widen its schema, or set its "compatibility" to "exact".'
            raise ExplainedRefusal(new.where, message, "REGISTRY_INVALID", [*explain(verdict), remedy])


def _verdict(old: RegistryEntry, new: RegistryEntry, registered: RegisteredSchemas) -> Verdict:
    # Each is lowered by itself, since the new one's nodes are about to be changed.
    before, after = registered.lower([old]), registered.lower([new])
    old_root, new_root = before.records[old.key], after.records[new.key]
    origin = Origin("const", old_root.location, f'must be "{old.version}"')
    is_old_version = before.graph.add(origin.location, equals(before.graph, origin, [old.version]))
    _take_for_version(new_root, after.graph, is_old_version, new.version)
    return Comparison([old_root, new_root], old.canonicalization_profile).verdict(old_root, new_root)


def _take_for_version(root: Node, graph: Graph, is_old_version: Node, version: str) -> None:
    """Makes the schema treat a record that states the old version, or none, as if it stated `version`."""

    def restated(constraint: Constraint) -> Constraint:
        match constraint:
            case Test(_, _, Has(name), True) if name == _VERSION:
                return AllOf(())
            case Test(origin, _, Each(Named(name), node) as each) if name == _VERSION:
                is_valid = Validator().accepts(node, version)
                then = None if is_valid else graph.add(node.location, OfType(origin, frozenset()))
                either = graph.add(node.location, Conditional(is_old_version, then, node))
                return replace(constraint, atom=replace(each, node=either))
        return constraint

    pending, seen = [root], {root}
    while pending:
        node = pending.pop()
        node.constraints = tuple(map(restated, node.constraints))
        pending += (found := set(in_place(node)) - seen)
        seen |= found
