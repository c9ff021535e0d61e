"""Reads, checks and stores an object."""

from collections.abc import Iterable
from dataclasses import replace

from ...bit_sets import masks
from ...ctext import comment, string_literal
from ...front.constraints import Atom, Has, JsonType, Matching, Other
from ...logic.demands import Check
from ...logic.formula import Formula
from ...plan.states import Case, Child, Contingent, Screen
from .bits import Bits
from .containers import ContainerReader, ReadValue
from .first_byte import is_one_of
from .members import Members, chained_names, is_direct
from .plain import PlainText
from .reader import REFUSE, Writing, address, member
from .string_lists import are_comparable, emit_comparisons

_NAME = "name.at - 1"
_ADD_ENTRY = "FRL_TRY(entry = frl_add_entry(s, &names, &name, sizeof *entry));"


class ObjectReader(ContainerReader):
    json_type = JsonType.OBJECT

    def __init__(self, writing: Writing, case: Case, target: str, read_value: ReadValue) -> None:
        super().__init__(writing, case, target, read_value)
        # See note [direct members].
        self._jumps = bool(case.declared and not writing.compact and not case.names) and are_comparable(
            case.declared
        )
        is_sorted = self.source.context.sorts_members
        self._members = Members(
            case, chained_names(case, is_sorted=is_sorted) if self._jumps and not self.counts else []
        )
        self._labels = {
            number: f"member_{numbers[0]}"
            for numbers in self._members.alike
            for number in numbers
            if self._jumps and number < len(case.declared)
            if is_direct(case.declared[number], self._members.classes[number])
        }
        self._declared = self._members.declared
        self._seen = Bits("seen", len(self._declared))
        self._matched = Bits("matched", len(case.patterns))
        self._entries = self.stored_list if self._members.entries else None

    def emit_loop(self) -> list[Check]:
        c, members = self.c, self._members
        has_names = not members.is_closed or bool(self._entries)
        if self._declared:
            c.line(self._seen.declaration())
        if has_names:
            c.lines(["frl_names names;", "frl_names_open(s, &names);"])
        with c.block(self.loop_head("}", counts=self.counts)):
            self._read_name()
            self._classify_name()
            if members.alike:
                c.line(f"FRL_TRY(p = {self.writing.reader('colon')}(s, p));")
                self._emit_values()
        if self._entries:
            lvalue = self._entries[1]
            size = f"sizeof *{member(lvalue, 'items')}"
            c.line(f"FRL_TRY(p && frl_keep_entries(s, &names, {address(lvalue)}, {size}));")
        else:
            c.line("FRL_TRY(p && frl_names_close(s, &names));" if has_names else "FRL_TRY(p);")
        return self._emit_required()

    def _read_name(self) -> None:
        c, constraint = self.c, self.case.names
        if self._jumps:
            self._read_name_or_jump()
        elif self._declared:
            self.writing.read_listed("listed", tuple(self._declared))
            c.lines(["const frl_text name = listed.text;", "uint32_t member = listed.index;"])
        else:
            c.lines(["frl_text name;", f"FRL_TRY(p = {self.writing.reader('name')}(s, p, &name));"])
        if constraint and constraint.refusal:
            c.line(REFUSE)
        elif constraint and constraint.state:
            c.line(f"FRL_TRY({self.source.call(constraint.state, _NAME)});")
            self.emit_effects(constraint)

    def _read_name_or_jump(self) -> None:
        c, names = self.c, self.case.declared

        def attempt(number: int) -> str:
            if number in self._labels:
                return f"FRL_TRY_MEMBER({self._jump_arguments(number)});"
            return f"if (FRL_IS_STRING({string_literal(names[number])})) member = {number};"

        c.line(f"uint32_t member = {len(names)};")
        emit_comparisons(c, names, attempt)
        reader = "frl_call_name" if self._members.is_closed else "frl_name"
        c.lines(["frl_text name;", f"FRL_TRY(p = {reader}(s, p, &name));"])
        c.guard(
            "FRL_UNLIKELY(name.escaped || p == s->end || *p != ':')",
            f"member = {self.source.string_list(tuple(names)).find('name')};",
        )

    def _jump_arguments(self, number: int) -> str:
        ((index, mask),) = masks([number]).items()
        name = string_literal(self.case.declared[number])
        return f"{name}, {self._seen.word(index)}, {mask}, {self._labels[number]}"

    def _label_of(self, numbers: list[int]) -> list[str]:
        return [f"{self._labels[number]}:" for number in numbers if number in self._labels][:1]

    def _classify_name(self) -> None:
        """Sets `member`, and refuses a name that is repeated or unknown."""
        c, members = self.c, self._members
        if members.patterns_matter and not self._declared:
            c.line("uint32_t member = 0;")
        if self.case.overlaps and members.patterns_matter:
            c.line(self._matched.declaration())
        if self._entries:
            c.line(f"{self.source.layout.type_of(self._entries[0].item)} *entry = NULL;")
        if not self._declared:
            self._classify_undeclared()
            return
        with c.block(f"if (member < {len(self._declared)})"):
            word, bit = self._seen.word_and_bit("member")
            c.guard(f"{word} & {bit}", f"return frl_fail(s, {_NAME}, FRL_DUPLICATE_KEY);")
            c.line(f"{word} |= {bit};")
            if condition := members.is_declared_entry():
                c.guard(condition, _ADD_ENTRY)
        with c.block("else"):
            self._classify_undeclared()

    def _classify_undeclared(self) -> None:
        if self._members.is_closed:
            self._emit_refusal(self.case.children[None])
            return
        if self._members.patterns_matter:
            self._match_patterns()
        add_name = f"FRL_TRY({self.writing.reader('names_add')}(s, &names, name, FRL_STRIDE(0)));"
        self.c.line(_ADD_ENTRY if self._entries else add_name)

    def _match_patterns(self) -> None:
        c, members, plain = self.c, self._members, PlainText(self.writing, "name")
        tests = {pattern: plain.matches(pattern) for pattern in self.case.patterns}
        choices = []
        if members.overlapping:
            for bit, (pattern, test) in enumerate(tests.items()):
                c.lines(self._matched.set([bit], test))
                tests[pattern] = self._matched.test(bit)
            c.expression("const int matches =", list(tests.values()), "+")
            several = [
                f"{tests[key]} ? {number}" if key else str(number)
                for key, number in members.overlapping.items()
            ]
            choices.append(f"matches > 1 ? ({' : '.join(several)})")
        choices += [f"{test} ? {number}" for number, test in enumerate(tests.values(), len(self._declared))]
        c.expression("member =", [*choices, str(members.unmatched)], ":")

    def _emit_refusal(self, child: Child) -> None:
        assert child.refusal
        self.cite(child.refusal)
        self.c.line(REFUSE)

    def _emit_values(self) -> None:
        members = self._members
        if len(members.alike) == 1:
            self.c.lines(f"{label};" for label in self._label_of(members.alike[0]))
            self._emit_value(members.alike[0][0])
            return
        last = members.alike[-1][-1]
        with self.c.switch("member"):
            for numbers in members.alike:
                labels = {number: "default" if number == last else f"case {number}" for number in numbers}
                lines = [f"{labels[each]}: {comment(members.describe(each))}" for each in numbers]
                with self.c.cases(lines + self._label_of(numbers)):
                    self._emit_value(numbers[0])
                    self._expect_after(numbers[0])
                    if members.classes[numbers[0]].state:
                        self.c.line("break;")

    def _expect_after(self, number: int) -> None:
        chained = self._members.chained
        for following in chained[chained.index(number) + 1 :][:1] if number in chained else ():
            self.c.line(f"FRL_EXPECT_MEMBER({self._jump_arguments(following)});")

    def _emit_value(self, number: int) -> None:
        members = self._members
        child = members.classes[number]
        if child.refusal:
            self._emit_refusal(child)
            return
        if child.screen:
            self._emit_screened(child, child.screen)
            return
        contingents = self.case.contingents if number > members.unmatched else []
        self.emit_child(child, "*entry")
        for contingent in contingents:
            self._emit_contingent(contingent)

    def _emit_screened(self, child: Child, screen: Screen) -> None:
        """See note [screening]."""
        c = self.c
        c.line(f"bool fits = {is_one_of(screen.fitting) or 'false'};")
        if screen.test:
            with c.block(f"if ({is_one_of(screen.tested)})"):
                c.line(f"FRL_TRY({self.source.call(screen.test, 'p')});")
                c.line(f"fits = {Bits('answer', 1, is_array=True).test(0, expected=False)};")
        with c.block("if (fits)"):
            self.emit_child(replace(child, state=screen.state, slot=screen.slot), "*entry")
        with c.block("else"):
            c.lines([_ADD_ENTRY] * bool(child.slot))
            self.emit_child(child, "*entry")

    def _emit_contingent(self, contingent: Contingent) -> None:
        selector, bit_of = contingent.each.selector, self.case.patterns.index
        if isinstance(selector, Matching):
            tests = [self._matched.test(bit_of(selector.pattern))]
        else:
            assert isinstance(selector, Other)
            tests = [self._matched.test(bit_of(pattern), expected=False) for pattern in selector.patterns]
        if contingent.ask is not None:
            tests.append(Bits("answer", 0, is_array=True).test(contingent.ask))
        fails = " && ".join(tests)
        if contingent.origin:
            self.c.guard(fails, REFUSE)
        else:
            self.c.lines(self.breaking([contingent.each], fails))

    def _emit_required(self) -> list[Check]:
        required = [check for check in self.case.checks if check.required_name is not None]
        if required:
            self.cite(required[0].origin)
            for missing in self._seen.all_set(range(len(required)), expected=False):
                self.c.guard(missing, REFUSE)
        return [check for check in self.case.checks if check.required_name is None]

    def atom(self, atom: Atom, *, expected: bool) -> str:
        if isinstance(atom, Has):
            return self._seen.test(self._declared[atom.name], expected=expected)
        return super().atom(atom, expected=expected)

    def conjuncts(self, operands: Iterable[Formula], *, expected: bool) -> list[str]:
        operands = list(operands)
        present = [self._declared[operand.atom.name] for operand in operands if isinstance(operand.atom, Has)]
        if len(present) < 2:
            return super().conjuncts(operands, expected=expected)
        others = [operand for operand in operands if not isinstance(operand.atom, Has)]
        return [
            *self._seen.all_set(present, expected=expected),
            *super().conjuncts(others, expected=expected),
        ]
