"""Facts about a formula's atoms that the search is told beforehand.

Every value satisfies them, so they change no verdict. The search would find each of them out again for
every branch of a union, or for every member of a wide object.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import permutations

from ..front.constraints import Each, Equals, Has, JsonType, Named, Node
from ..front.load import Json
from ..logic.formula import Formula, Logic, walk
from .goals import Finder


def with_lemmas(formula: Formula, logic: Logic, finder: Finder) -> Formula:
    gates = walk([formula])
    atoms = {gate: gate.atom for gate in gates if isinstance(gate.atom, Each)}
    return logic.all([formula, *_tags(atoms, logic), *_implications(atoms, _needs(gates), logic, finder)])


def _tags(atoms: dict[Formula, Each], logic: Logic) -> Iterator[Formula]:
    """A member cannot be in two lists of values that share none."""
    exclusive: dict[str, list[Formula]] = defaultdict(list)
    taken: dict[str, set[tuple[JsonType, Json]]] = defaultdict(set)
    for gate, atom in atoms.items():
        match atom:
            case Each(Named(name), node) if (values := _listed(node)) and taken[name].isdisjoint(values):
                exclusive[name].append(gate)
                taken[name].update(values)
    for name, gates in exclusive.items():
        yield logic.implies(logic.atom(Has(name)), logic.at_most_one(gates))


def _listed(node: Node) -> tuple[tuple[JsonType, Json], ...]:
    """The node accepts no value but these. Empty if it has no such list."""
    return next(
        (
            constraint.scalars
            for constraint in node.constraints
            if isinstance(constraint, Equals) and not constraint.nodes
        ),
        (),
    )


def _implications(
    atoms: dict[Formula, Each], needs: set[tuple[Formula, bool]], logic: Logic, finder: Finder
) -> Iterator[Formula]:
    """Compares the old and the new version of a part: the only two for a member, or those at one pointer."""
    groups: dict[Hashable, list[Formula]] = defaultdict(list)
    for gate, atom in atoms.items():
        groups[atom.selector].append(gate)
        groups[atom.selector, atom.node.location.pointer].append(gate)
    pairs = dict.fromkeys(
        pair for group in groups.values() if len(group) == 2 for pair in permutations(group)
    )
    for one, other in pairs:
        if (one, True) in needs and (other, False) in needs:
            goal = frozenset([finder.claims.of(atoms[one].node), -finder.claims.of(atoms[other].node)])
            if finder.find(goal) is None:
                yield logic.implies(one, other)


def _needs(gates: list[Formula]) -> set[tuple[Formula, bool]]:
    """The (gate, truth) pairs that may help the last gate to hold. Each gate comes after its operands."""
    needs = {(gates[-1], True)}
    for gate in reversed(gates):
        for truth in (True, False):
            if (gate, truth) in needs:
                needs.update(
                    (operand, truth == (gate.operator in ("and", "or"))) for operand in gate.operands
                )
    return needs
