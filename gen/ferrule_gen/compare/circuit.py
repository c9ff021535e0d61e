"""Searches for a value that satisfies a formula: DPLL on the formula's own gates, with backjumping.

After each decision a value is built for the atoms fixed so far. Only a gate that this value gets wrong is
branched on, so the many conditions that have nothing to do with an edit cost no search.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from ..front.constraints import Atom
from ..front.load import Json
from ..logic.formula import Formula, walk
from .outcomes import Budget, Conflict, Doubt, Found, Literal, Outcome

Builder = Callable[[list[Literal]], Found | Doubt | Conflict]
_Decisions = int  # A bit for each, in the order in which they were made.
_Inference = tuple[Formula, bool, _Decisions]  # A gate, its truth, and what this follows from.

_LEAVE_A_CHOICE = {("and", False), ("or", True), ("at most one", False), ("at most one", True)}
_LONGEST_LEARNT = 8
# After the first doubt there can be no proof, so the search goes on only a little, for a value.
_MOST_DOUBTS = 16


class Circuit:
    def __init__(
        self, root: Formula, build: Builder, atom_holds: Callable[[Atom, Json], bool], budget: Budget
    ) -> None:
        self._root = root
        self._build = build
        self._atom_holds = atom_holds
        self._budget = budget
        self._parents: dict[Formula, dict[Formula, None]] = defaultdict(dict)
        for gate in walk([root]):
            budget.spend(len(gate.operands))
            for operand in gate.operands:
                self._parents[operand][gate] = None
        self._truth: dict[Formula, bool] = {}  # In the order of assignment, so that it can be undone.
        self._decisions: dict[Formula, _Decisions] = {}
        self._learnt: dict[tuple[Formula, bool], list[list[Literal]]] = defaultdict(list)
        self._doubts: list[Doubt] = []

    def solve(self) -> Outcome:
        result = self._search((self._root, True, 0), 0)
        return result if isinstance(result, Found) else next(iter(self._doubts), None)

    def _search(self, given: _Inference, depth: int) -> Found | _Decisions:
        """Gives a value, or the decisions that rule out all values. The caller undoes what this assigns."""
        while len(self._doubts) < _MOST_DOUBTS:
            if (blamed := self._propagate(given)) is not None:
                return blamed
            self._budget.spend(len(self._truth) // 4)
            built = self._build([Literal(g.atom, truth, g) for g, truth in self._truth.items() if g.atom])
            if isinstance(built, Conflict):
                return self._learn(built)
            choice = self._choose(built)
            if choice is None:
                if isinstance(built, Found):
                    return built
                self._doubts.append(built)
                break
            (gate, truth), bit, assigned = choice, 1 << depth, len(self._truth)
            result = self._search((gate, truth, bit), depth + 1)
            if isinstance(result, Found) or not result & bit:
                return result
            while len(self._truth) > assigned:
                self._truth.popitem()
            given = gate, not truth, result & ~bit
        return (1 << depth) - 1

    def _learn(self, conflict: Conflict) -> _Decisions:
        """Keeps the conflict, so that propagation avoids it from now on."""
        decided = [literal for literal in conflict.literals if self._decisions[literal.gate]]
        if len(decided) <= _LONGEST_LEARNT:
            for literal in decided:
                self._learnt[literal.gate, literal.holds].append(decided)
        return self._behind([literal.gate for literal in decided])

    def _propagate(self, given: _Inference) -> _Decisions | None:
        """Assigns all that follows. If that is contradictory, returns the decisions to blame."""
        inferences = [given]
        while inferences:
            touched: dict[Formula, None] = {}
            for gate, truth, decisions in inferences:
                if gate not in self._truth:
                    self._truth[gate], self._decisions[gate] = truth, decisions
                    touched[gate] = None
                    touched.update(self._parents[gate])
                elif self._truth[gate] != truth:
                    return decisions | self._decisions[gate]
            inferences = []
            for gate in touched:
                inferences += self._avoid_conflicts(gate) if gate.atom else self._infer(gate)
        return None

    def _avoid_conflicts(self, gate: Formula) -> Iterator[_Inference]:
        for conflict in self._learnt.get((gate, self._truth[gate]), ()):
            self._budget.spend()
            unmet = [each for each in conflict if self._truth.get(each.gate) != each.holds] or conflict[:1]
            if len(unmet) == 1:
                others = [each.gate for each in conflict if each is not unmet[0]]
                yield unmet[0].gate, not unmet[0].holds, self._behind(others)

    def _infer(self, gate: Formula) -> Iterator[_Inference]:
        """Each gate says that between `least` and `most` of its operands are true."""
        least, most = _true_operands(gate)
        true, false, unassigned = self._split(gate)
        if len(true) > most:
            yield gate, False, self._behind(true[: most + 1])
        elif len(true) + len(unassigned) < least:
            yield gate, False, self._behind(false[: len(gate.operands) - least + 1])
        elif len(true) >= least and len(true) + len(unassigned) <= most:
            yield gate, True, self._behind(true[:least] + false[: len(gate.operands) - most])
        elif gate in self._truth:
            if not self._truth[gate]:  # Each range touches one end, so its complement is a range too.
                least, most = (0, least - 1) if least else (most + 1, len(gate.operands))
            if len(true) == most or len(true) + len(unassigned) == least:
                truth = len(true) != most
                decisions = self._behind([gate, *(false if truth else true)])
                yield from ((operand, truth, decisions) for operand in unassigned)

    def _split(self, gate: Formula) -> tuple[list[Formula], list[Formula], list[Formula]]:
        self._budget.spend(1 + len(gate.operands) // 4)
        parts: dict[bool | None, list[Formula]] = {True: [], False: [], None: []}
        for operand in gate.operands:
            parts[self._truth.get(operand)].append(operand)
        return parts[True], parts[False], parts[None]

    def _behind(self, gates: list[Formula]) -> _Decisions:
        decisions = 0
        for gate in gates:
            decisions |= self._decisions[gate]
        return decisions

    def _choose(self, built: Found | Doubt) -> tuple[Formula, bool] | None:
        """The next operand to decide, and its truth. Its gate is one that the operands so far do not settle,
        and that the built value gets wrong."""
        known: dict[Formula, bool] = {}
        for gate, truth in reversed(self._truth.items()):
            if gate.atom or (gate.operator, truth) not in _LEAVE_A_CHOICE:
                continue
            least, most = _true_operands(gate)
            true, _, unassigned = self._split(gate)
            fewest, fullest = len(true), len(true) + len(unassigned)
            if fewest > most or fullest < least or least <= fewest <= fullest <= most:
                continue
            wanted = truth == (least > 0)
            # An edited branch, which OLD and NEW do not share, comes first.
            if gate.operator == "at most one":
                unassigned.sort(key=lambda operand: len(self._parents[operand]))
            if isinstance(built, Doubt):
                return unassigned[0], wanted
            if self._evaluate(gate, built.value, known) != truth:
                wrong = (each for each in unassigned if self._evaluate(each, built.value, known) != wanted)
                return next(wrong, unassigned[0]), wanted
        return None

    def _evaluate(self, gate: Formula, value: Json, known: dict[Formula, bool]) -> bool:
        if gate not in known:
            self._budget.spend()
            truths = (self._evaluate(operand, value, known) for operand in gate.operands)
            if gate.atom:
                known[gate] = self._atom_holds(gate.atom, value)
            elif gate.operator in ("and", "or"):
                known[gate] = all(truths) if gate.operator == "and" else any(truths)
            else:
                known[gate] = not any(islice(filter(None, truths), _true_operands(gate)[1], None))
        return known[gate]


def _true_operands(gate: Formula) -> tuple[int, int]:
    """The fewest and the most true operands with which the gate is true."""
    count = len(gate.operands)
    if gate.operator in ("and", "or"):
        return count if gate.operator == "and" else 1, count
    return 0, {"not": 0, "at most one": 1}[gate.operator]
