"""What all readers share: formulas become C conditions, then checks, answers and memos."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...bit_sets import masks, word_count
from ...ctext import WIDTH, CWriter
from ...front.constraints import Atom, Origin
from ...logic.demands import Check
from ...logic.formula import FALSE, TRUE, Formula, walk
from ...plan.states import Case
from .bits import Bits
from .source_file import SourceFile

REFUSE = "return frl_refuse(s);"
_LONGEST_CONDITION = WIDTH - 30


@dataclass(frozen=True)
class Writing:
    """One function that is being written."""

    c: CWriter
    source: SourceFile
    compact: bool = False

    def reader(self, name: str) -> str:
        """One of the runtime's inline readers, or its twin in frl_calls.h."""
        return f"frl_call_{name}" if self.compact else f"frl_{name}"

    def read_listed(self, variable: str, strings: tuple[str, ...]) -> None:
        call = self.source.string_list(strings).read(variable, compact=self.compact)
        self.c.lines([f"frl_listed {variable};", f"FRL_TRY(p = {call});"])


def member(lvalue: str, name: str) -> str:
    return f"{lvalue[1:]}->{name}" if lvalue.startswith("*") else f"{lvalue}.{name}"


def address(lvalue: str) -> str:
    return lvalue[1:] if lvalue.startswith("*") else f"&{lvalue}"


def emit_constant_answers(c: CWriter, answers: list[Formula]) -> None:
    known = masks(bit for bit, answer in enumerate(answers) if answer is FALSE)
    c.lines(f"failed[{index}] = {known.get(index, 0)};" for index in range(word_count(len(answers))))


class Reader(ABC):
    """Writes the code for one case of one state. It leaves `p` after the value."""

    def __init__(self, writing: Writing, case: Case, target: str) -> None:
        """`target` is the lvalue of the case's shape."""
        self.writing = writing
        self.c, self.source = writing.c, writing.source
        self.case = case
        self.target = target
        formulas = case.verdict_formulas
        self._uses = Counter(formulas) + Counter(
            operand for part in walk(formulas) for operand in part.operands
        )
        self._variables: dict[Formula, str] = {}

    @abstractmethod
    def atom(self, atom: Atom, *, expected: bool) -> str:
        """An expression that binds more tightly than &&. It may first write statements that it relies on."""

    def is_cheap(self, atom: Atom) -> bool:  # noqa: ARG002
        return True

    def conjuncts(self, operands: Iterable[Formula], *, expected: bool) -> list[str]:
        return [self._operand(operand, expected=expected) for operand in operands]

    def condition(self, formula: Formula, *, expected: bool = True) -> str:
        """Call it outside any block, since it may declare variables that later conditions share."""
        if formula in (TRUE, FALSE):
            return "true" if (formula is TRUE) == expected else "false"
        if formula.operator == "not":
            return self.condition(formula.operands[0], expected=not expected)
        if formula not in self._variables:
            is_shared = self._uses[formula] > 1 and not (formula.atom and self.is_cheap(formula.atom))
            terms, joint = self._terms(formula, expected=expected or is_shared)
            text = f" {joint} ".join(terms)
            if not is_shared and (len(terms) == 1 or len(text) <= _LONGEST_CONDITION):
                return text
            name = f"holds_{len(self._variables) + 1}"
            self._variables[formula] = name if expected or is_shared else f"!{name}"
            self.c.expression(f"const bool {name} =", terms, joint)
        variable = self._variables[formula]
        return variable if expected else f"!{variable}".removeprefix("!!")

    def _terms(self, formula: Formula, *, expected: bool) -> tuple[list[str], str]:
        if formula.atom:
            return [self.atom(formula.atom, expected=expected)], ""
        if formula.operator == "and":
            return self.conjuncts(formula.operands, expected=expected), "&&" if expected else "||"
        if formula.operator == "or":
            return [
                self._operand(operand, expected=expected) for operand in formula.operands
            ], "||" if expected else "&&"
        terms = [self.condition(operand) for operand in formula.operands]
        terms = [term if term.isidentifier() else f"(bool)({term})" for term in terms]
        return [*terms[:-1], f"{terms[-1]} {'<=' if expected else '>'} 1"], "+"

    def _operand(self, formula: Formula, *, expected: bool) -> str:
        text = self.condition(formula, expected=expected)
        inner = formula.operands[0] if formula.operator == "not" else formula
        return text if inner.atom or inner in self._variables else f"({text})"

    def cite(self, origin: Origin) -> None:
        self.c.comment(self.source.location(origin))

    def emit_check(self, check: Check) -> None:
        fails = self.condition(check.formula, expected=False)
        self.cite(check.origin)
        self.c.guard(fails, REFUSE)

    def emit_answers(self) -> None:
        answers = self.case.answers
        bits: dict[Formula, list[int]] = {}
        for bit, answer in enumerate(answers):
            if answer not in (TRUE, FALSE):
                bits.setdefault(answer, []).append(bit)
        conditions = {answer: self.condition(answer, expected=False) for answer in bits}
        emit_constant_answers(self.c, answers)
        for answer, condition in conditions.items():
            self.c.lines(Bits("failed", len(answers), is_array=True).set(bits[answer], condition))
