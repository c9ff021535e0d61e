"""What arrays and objects have in common: reading a child, and keeping what its answers decide."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from ...front.constraints import AtLeast, Atom, Contains, Each, JsonType, Node
from ...logic.demands import Check
from ...logic.formula import FALSE, Formula, walk
from ...plan.states import Case, Child, State
from ...types.layout import extra_name, has_flag, null_flag
from ...types.shapes import Array, Slot, Struct
from .bits import Bits
from .places import Place
from .reader import Reader, Writing, emit_constant_answers, member

# Writes the reading of a child's value. It is passed in because a child's code may lie inside its parent's.
ReadValue = Callable[[Writing, State, Place | None], None]


class ContainerReader(Reader):
    json_type: JsonType

    def __init__(self, writing: Writing, case: Case, target: str, read_value: ReadValue) -> None:
        super().__init__(writing, case, target)
        self.read_value = read_value
        self.counters: dict[Node, str] = {}

        # The Each atoms of one conjunction are only ever wanted together, so they share one bit of `broken`.
        self._groups: dict[frozenset[Each], int] = {}
        roots = case.verdict_formulas
        for formula in [Formula("or", tuple(roots)), *walk(roots)]:
            eaches = [operand.atom for operand in formula.operands if isinstance(operand.atom, Each)]
            for group in [eaches] if formula.operator == "and" and eaches else [[each] for each in eaches]:
                self._groups.setdefault(frozenset(group), len(self._groups))
            if isinstance(formula.atom, Contains):
                self.counters.setdefault(formula.atom.node, f"contained_{len(self.counters) + 1}")
        self._bits_of: dict[Atom, list[int]] = {}
        for together, bit in self._groups.items():
            for each in together:
                self._bits_of.setdefault(each, []).append(bit)
        self.broken = Bits("broken", len(self._groups))
        self.counts = any(isinstance(formula.atom, AtLeast) for formula in walk(roots))

    @abstractmethod
    def emit_loop(self) -> list[Check]:
        """Reads the contents, and returns the checks that are left for the closing bracket."""

    def emit(self) -> None:
        c, layout = self.c, self.source.layout
        memos = {union: f"memo_{number}" for number, union in enumerate(self.case.memos, 1)}
        for union, memo in memos.items():
            c.line(f"frl_memo *{memo} = frl_add_memo(s, p, {self.source.context.union_number(union)});")
            c.line(f"FRL_TRY({memo});")
        if self._groups:
            c.line(self.broken.declaration())
        c.lines(f"size_t {counter} = 0;" for counter in self.counters.values())
        for check in self.emit_loop():
            self.emit_check(check)
        self.emit_answers()
        for union, memo in memos.items():
            conditions = [self.condition(formula) for formula in self.case.memos[union]]
            *earlier, last = (
                layout.enumerators[union, variant] for variant in union.of_json_type(self.json_type)
            )
            choices = [
                f"{condition} ? {variant}" for condition, variant in zip(conditions, earlier, strict=True)
            ]
            c.expression(f"{memo}->variant =", [*choices, last], ":")

    def loop_head(self, closer: str, *, counts: bool) -> str:
        self.c.lines(["size_t count = 0;"] * counts + ["bool more;"])
        first, following = (
            f"p = {self.writing.reader(name)}(s, p, '{closer}', &more)" for name in ("first", "next")
        )
        return f"for ({first}; more; {'count++, ' if counts else ''}{following})"

    def atom(self, atom: Atom, *, expected: bool) -> str:
        if isinstance(atom, Each):
            return self.broken.test(self._groups[frozenset([atom])], expected=not expected)
        assert isinstance(atom, (AtLeast, Contains))
        counter = "count" if isinstance(atom, AtLeast) else self.counters[atom.node]
        return f"{counter} {'>=' if expected else '<'} {atom.count}"

    def conjuncts(self, operands: Iterable[Formula], *, expected: bool) -> list[str]:
        operands = list(operands)
        group = frozenset(operand.atom for operand in operands if isinstance(operand.atom, Each))
        rest = super().conjuncts(
            (operand for operand in operands if operand.atom not in group), expected=expected
        )
        return [self.broken.test(self._groups[group], expected=not expected), *rest] if group else rest

    def emit_answers(self) -> None:
        """An answer fails with any of its conjuncts. Each is tested once for all, and without a branch."""
        answers = self.case.answers
        by_group: dict[int, list[int]] = {}
        by_test: dict[str, list[int]] = {}
        for bit, answer in enumerate(answers):
            operands = answer.operands if answer.operator == "and" else () if answer is FALSE else (answer,)
            if group := frozenset(operand.atom for operand in operands if isinstance(operand.atom, Each)):
                by_group.setdefault(self._groups[group], []).append(bit)
            for test in self.conjuncts(
                (operand for operand in operands if operand.atom not in group), expected=False
            ):
                by_test.setdefault(test, []).append(bit)
        emit_constant_answers(self.c, answers)
        failed = Bits("failed", len(answers), is_array=True)
        self.c.lines(failed.copy(self.broken, by_group))
        for test, bits in by_test.items():
            self.c.lines(failed.set(bits, test))

    def _groups_of(self, atoms: Iterable[Atom]) -> set[int]:
        return {bit for atom in atoms for bit in self._bits_of.get(atom, ())}

    def breaking(self, atoms: Iterable[Atom], condition: str | None = None) -> list[str]:
        return self.broken.set(self._groups_of(atoms), condition)

    def emit_child(self, child: Child, element: str) -> None:
        """`element` is the lvalue of the list's new item, should the child go there."""
        assert child.state
        self.read_value(self.writing, child.state, self._prepare(child.slot, element) if child.slot else None)
        self.emit_effects(child)

    def emit_effects(self, child: Child) -> None:
        answer = Bits("answer", len(child.answered), is_array=True)
        targets = {bit: self._groups_of(atoms) for bit, atoms in enumerate(child.answered)}
        self.c.lines(self.broken.copy(answer, targets))
        for bit, atoms in enumerate(child.answered):
            for node in dict.fromkeys(atom.node for atom in atoms if isinstance(atom, Contains)):
                self.c.line(f"{self.counters[node]} += {answer.test(bit, expected=False)};")
        self.c.lines(self.breaking(child.broken))

    def _prepare(self, slot: Slot, element: str) -> Place:
        layout = self.source.layout
        if slot.field:
            name = layout.members[slot.field]
            if not slot.field.required:
                self.c.line(f"{member(self.target, has_flag(name))} = true;")
            boxed = slot.field in layout.storage.boxed
            return Place.beside(
                member(self.target, name), member(self.target, null_flag(name)), slot.shape, boxed=boxed
            )
        if self.json_type is JsonType.ARRAY:
            return Place.alone(element, slot.shape)
        value = member(element, "value")
        if slot.variant is None:
            return Place.beside(value, member(element, null_flag("value")), slot.shape)
        assert self.stored_list
        (union,) = self.stored_list[0].item.parts()
        self.c.line(f"{value}.variant = {layout.enumerators[union, slot.variant]};")
        return Place.alone(f"{value}.as.{layout.members[slot.variant]}", slot.shape)

    @property
    def stored_list(self) -> tuple[Array, str] | None:
        """The list that takes what has no field, and its lvalue."""
        shape = self.case.shape
        if isinstance(shape, Struct) and shape.extra:
            return shape.extra, member(self.target, extra_name(shape))
        return (shape, self.target) if isinstance(shape, Array) else None
