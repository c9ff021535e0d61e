"""Compiles the formulas of one case into steps for the machine. See note [programs] in frl_logic.h."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..bit_sets import WORD, masks, word_count
from ..front.constraints import (
    AtLeast,
    Atom,
    Contains,
    Each,
    Has,
    JsonType,
    Matching,
    Node,
    Origin,
    Other,
    Unique,
)
from ..logic.demands import Check
from ..logic.formula import FALSE, TRUE, Formula
from ..patterns import Pattern
from ..plan.states import Case, Child, Contingent, State
from ..types.scalar_shapes import MAX_UTF8
from ..types.shapes import Union
from .atoms import CompiledTest, joined, pattern_test, test_of
from .constants import Constant, Macro, Members, Needs, Table, Value
from .context import Context, keyword_constant

Literal = tuple[int, bool]  # A bit, and whether it is negated.
NEVER, ALWAYS = (0, False), (0, True)


def _negated(literal: Literal) -> Literal:
    return literal[0], not literal[1]


def _spelt(literal: Literal) -> str:
    bit, is_negated = literal
    return (
        f"FRL_{'NOT' if is_negated else 'IS'}({bit})" if bit else "FRL_ALWAYS" if is_negated else "FRL_NEVER"
    )


def _answer(number: int) -> Literal:
    """Holds if the latest child has failed the subschema that it was asked about."""
    return 1 + number, False


class Program:
    """The methods that return an int each write one run of steps, and return where it starts."""

    def __init__(
        self, context: Context, case: Case, json_type: JsonType, table_of: Callable[[State], Table]
    ) -> None:
        self._context = context
        self._case = case
        self._json_type = json_type
        self._table_of = table_of
        self._steps: list[Value] = []
        self._length = 0  # In words.
        self._runs: dict[object, int] = {}
        children = [*case.children.values(), *case.overlaps.values(), *filter(None, [case.names])]
        self.first_seen = 1 + max(
            (max(len(each.answered), bool(each.screen)) for each in children), default=0
        )
        self._seen = {name: bit for bit, name in enumerate(case.declared, self.first_seen)}
        self._bit_count = self.first_seen + len(self._seen)
        self._literals: dict[Formula, Literal] = {TRUE: ALWAYS, FALSE: NEVER}
        self._bits: dict[Atom | Pattern, int] = {}  # Set when an Each fails, or a pattern matches.
        self._words: dict[Node | Union, int] = {}  # For each `contains` count, and each frl_memo.
        self._tests: list[Value] = []
        self._reruns: dict[State, int] = {}
        self._longest: int | None = None
        self.needs = Needs()

    def members(self, hint: str) -> Members:
        """The members of the frl_program_table. Call it after all steps are written."""
        found: Members = {"steps": Constant("uint32_t", f"{hint} steps", self._steps)}
        if self._tests:
            found["tests"] = Constant("frl_test", f"{hint} tests", self._tests)
        if self._reruns:
            found["reruns"] = Constant("frl_table *const", f"{hint} reruns", list(self.rerun_tables))
        rereads = self._json_type in (JsonType.OBJECT, JsonType.ARRAY) and (
            bool(self._reruns) or self.needs.sorts
        )
        words = word_count(self._bit_count) + (rereads and self._json_type is JsonType.OBJECT)
        self.needs = replace(self.needs, frame_words=words, rereads=rereads)
        purpose = "FRL_REREADS_TO_JUDGE" if self.needs.sorts else "FRL_REREADS_TO_EXPLAIN"
        return found | {"word_count": words} | ({"rereads": purpose} if rereads else {})

    @property
    def rerun_tables(self) -> list[Table]:
        return list(map(self._table_of, self._reruns))

    def opening(self) -> int:
        for union in self._case.memos:
            self._step("OPEN_MEMO", self._word(union), self._context.union_number(union))
        return self._end(0)

    def closing(self, checks: Iterable[Check]) -> int:
        start = self._length
        for check in sorted(checks, key=lambda check: check.required_name is None):
            holds = self._literal(check.formula)
            reruns = [(self._literal(when), self._case.reruns[node]) for when, node in check.reruns]
            self._check(holds, check.origin, reruns)
            if isinstance(limit := check.formula.negated_atom, AtLeast):
                self._longest = (limit.count - 1) * MAX_UTF8
        answers = {
            number: self._literal(each) for number, each in enumerate(self._case.answers) if each is not FALSE
        }
        if len(answers) < len(self._case.answers):
            self._step("FAIL_ANSWERS", len(self._case.answers))
        for number, holds in answers.items():
            self._step("ANSWER", number, _spelt(holds))
        for union, conditions in self._case.memos.items():
            choices = zip(
                [*map(self._literal, conditions), ALWAYS], union.of_json_type(self._json_type), strict=True
            )
            for holds, variant in reversed(list(choices)):
                self._step(
                    "MEMO", self._word(union), _spelt(holds), self._context.layout.enumerators[union, variant]
                )
        return self._end(start)

    def effects(self, child: Child, contingents: Sequence[Contingent] = ()) -> int:
        key = child.refusal, child.answered, child.broken, bool(contingents)
        if key not in self._runs:
            start = self._length
            if child.refusal:
                self._check(NEVER, child.refusal)
            for number, atoms in enumerate(child.answered):
                for atom in atoms:
                    if isinstance(atom, Each):
                        self._step("SET", self._bit(atom), _spelt(_answer(number)))
                for node in dict.fromkeys(atom.node for atom in atoms if isinstance(atom, Contains)):
                    self._step("ADD", self._word(node), _spelt(_negated(_answer(number))))
            for word, mask in masks(map(self._bit, child.broken)).items():
                self._step("MARK", word, mask)
            for contingent in contingents:
                if contingent.rerun:
                    self._step("RETRY", _spelt(self._breaks(contingent)), self._rerun(contingent.rerun))
                elif not contingent.origin:
                    self._step("SET", self._bit(contingent.each), _spelt(self._breaks(contingent)))
            self._runs[key] = self._end(start)
        return self._runs[key]

    def classify(self, by_pattern: dict[Pattern, int], overlapping: dict[Pattern | None, int]) -> int:
        """Each dict gives the number of a class."""
        start = self._length
        matched = {pattern: (self._bit(pattern), False) for pattern in by_pattern}
        for pattern, number in by_pattern.items():
            self._test(self._bit(pattern), pattern_test(self._context.functions, pattern))
            self._step("CLASS", number, _spelt(matched[pattern]))
        if overlapping:
            several = self._gate(list(matched.values()), 2, len(matched))
            for key, number in reversed(overlapping.items()):
                self._step("CLASS", number, _spelt(self._all([several, matched[key]]) if key else several))
            for contingent in self._case.contingents:
                if contingent.origin and not contingent.rerun:
                    self._check(_negated(self._all([several, self._breaks(contingent)])), contingent.origin)
        return self._end(start)

    def _breaks(self, contingent: Contingent) -> Literal:
        selector = contingent.each.selector
        if isinstance(selector, Matching):
            literals = [(self._bit(selector.pattern), False)]
        else:
            assert isinstance(selector, Other)
            literals = [(self._bit(pattern), True) for pattern in selector.patterns]
        return self._all(literals if contingent.ask is None else [*literals, _answer(contingent.ask)])

    def _step(self, operation: str, *arguments: Value, more: Sequence[Value] = ()) -> None:
        self._steps += [Macro(f"FRL_{operation}", arguments), *more]
        self._length += len(arguments) + len(more) - (operation == "CHECK")

    def _end(self, start: int) -> int:
        """Empty runs share one step."""
        if self._length == start and None in self._runs:
            return self._runs[None]
        self._runs.setdefault(None, self._length)
        self._steps.append("FRL_END")
        self._length += 1
        return start

    def _check(self, holds: Literal, origin: Origin, reruns: Sequence[tuple[Literal, State]] = ()) -> None:
        pairs: list[Value] = [part for when, state in reruns for part in (_spelt(when), self._rerun(state))]
        site = self._context.sites.of_origin(origin)
        self._step("CHECK", _spelt(holds), keyword_constant(origin), site, len(reruns), more=pairs)

    def _rerun(self, state: State) -> int:
        return self._reruns.setdefault(state, len(self._reruns))

    def _new_bit(self) -> int:
        self._bit_count += 1
        return self._bit_count - 1

    def _bit(self, key: Atom | Pattern) -> int:
        if key not in self._bits:
            self._bits[key] = self._new_bit()
        return self._bits[key]

    def _word(self, key: Node | Union) -> int:
        if key not in self._words:
            self._words[key] = word_count(self._bit_count)
            self._bit_count = (self._words[key] + 1) * WORD
        return self._words[key]

    def _test(self, bit: int, test: CompiledTest) -> None:
        self._step("TEST", bit, len(self._tests))
        self._tests.append(test.members)
        self.needs = joined(self.needs, test.needs)

    def _gate(self, literals: list[Literal], least: int, most: int) -> Literal:
        bit = self._new_bit()
        self._step("GATE", bit, least, most, len(literals), more=list(map(_spelt, literals)))
        return bit, False

    def _all(self, literals: list[Literal]) -> Literal:
        return literals[0] if len(literals) == 1 else self._gate(literals, len(literals), len(literals))

    def _literal(self, formula: Formula) -> Literal:
        if formula not in self._literals:
            operands = list(map(self._literal, formula.operands))
            if formula.atom:
                literal = self._atom(formula.atom)
            elif formula.operator == "not":
                literal = _negated(operands[0])
            else:
                count = len(operands)
                holding = {"and": (count, count), "or": (1, count), "at most one": (0, 1)}
                literal = self._gate(operands, *holding[formula.operator])
            self._literals[formula] = literal
        return self._literals[formula]

    def _atom(self, atom: Atom) -> Literal:
        if isinstance(atom, Each):
            return self._bit(atom), True
        if isinstance(atom, Has):
            return self._seen[atom.name], False
        bit = self._new_bit()
        if isinstance(atom, Unique):
            self._test(bit, CompiledTest({"holds": "frl_test_unique"}))
            self.needs = replace(self.needs, sorts=True)
        elif isinstance(atom, Contains):
            self._step("COUNT", bit, self._word(atom.node), atom.count)
        elif isinstance(atom, AtLeast) and self._json_type is not JsonType.STRING:
            self._step("COUNT", bit, 0, atom.count)
        else:
            self._test(bit, test_of(self._context.functions, atom, self._json_type, self._longest))
        return bit, False
