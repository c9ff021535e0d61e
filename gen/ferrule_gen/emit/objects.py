"""Reads, checks and stores an object.

Each name becomes a number, `member`: the declared names come first, then one for each pattern, one for the
names that match no pattern, and the rest for those that match several.
"""

from collections.abc import Hashable, Iterable
from functools import cached_property

from ..ctext import comment
from ..demands import Check
from ..formula import Formula
from ..patterns import Pattern
from ..rules import Atom, Has, Kind, Matching, Origin, Other
from ..states import Child, Contingent
from ..wording import quote, shorten
from .bits import WORD, Bits
from .containers import ContainerReader
from .groups import accepted_kinds, inline_refusal
from .plain import PlainText
from .reader import address, member
from .sites import keyword_constant


class ObjectReader(ContainerReader):
    kind = Kind.OBJECT

    @cached_property
    def _declared(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.case.declared)}

    @cached_property
    def _seen(self) -> Bits:
        return Bits("seen", len(self._declared))

    @cached_property
    def _matched(self) -> Bits:
        return Bits("matched", len(self.case.patterns))

    @cached_property
    def _classes(self) -> list[Child]:
        return [*self.case.children.values(), *self.case.overlaps.values()]

    @cached_property
    def _is_closed(self) -> bool:
        return not self.case.patterns and self.case.children[None].refusal is not None

    @cached_property
    def _first_entry(self) -> int | None:
        """Members from this number on are stored as entries."""
        entries = (
            number for number, child in enumerate(self._classes) if child.slot and not child.slot.field
        )
        return next(entries, None)

    def emit_loop(self) -> list[Check]:
        c = self.c
        has_names = not self._is_closed or self._first_entry is not None
        if self._declared:
            c.line(self._seen.declaration())
        if has_names:
            self.needs.names = True
            c.lines(["frl_names names;", "frl_names_open(s, &names);"])
        with c.block(self.loop_head("}", counts=self.counts)):
            if self._declared:
                self.writing.read_word("listed", tuple(self._declared))
                c.line("const frl_text name = listed.text;")
            else:
                c.lines(["frl_text name;", f"FRL_TRY(p = {self.writing.reader('name')}(s, p, &name));"])
            self._emit_name()
            if self._declared or not self._is_closed:
                c.line(f"FRL_TRY(p = {self.writing.reader('colon')}(s, p));")
                self._emit_values()
        if self._first_entry is not None:
            assert self.stored_list
            lvalue = self.stored_list[1]
            size = f"sizeof *{member(lvalue, 'items')}"
            c.line(f"FRL_TRY(p && frl_keep_entries(s, start, &names, {address(lvalue)}, {size}));")
        else:
            c.line("FRL_TRY(p && frl_names_close(s, &names));" if has_names else "FRL_TRY(p);")
        return self._emit_required()

    def _emit_name(self) -> None:
        c, count = self.c, len(self._declared)
        if names := self.case.names:
            if names.refusal:
                c.line(self.refusal(names.refusal, "name.at - 1"))
            else:
                assert names.state
                c.line(f"FRL_TRY({self.source.call(names.state, 'name.at - 1')});")
                self.emit_effects(names)
        plain = PlainText(self.writing, "name")
        if count or self._do_patterns_matter:
            c.line(f"uint32_t member = {'listed.index' if count else 0};")
        if self.case.overlaps and self._do_patterns_matter:
            c.line(self._matched.declaration())
        if self._first_entry is not None:
            assert self.stored_list
            c.line(f"{self.source.layout.type_of(self.stored_list[0].item)} *entry = NULL;")
        if not count:
            self._emit_undeclared(plain)
            return
        with c.block(f"if (member < {count})"):
            word, bit = self._seen.word_and_bit("member")
            c.guard(f"{word} & {bit}", "return frl_fail(s, name.at - 1, FRL_DUPLICATE_KEY);")
            c.line(f"{word} |= {bit};")
            if self._first_entry is not None and self._first_entry < count:
                c.guard(f"member >= {self._first_entry}", _ADD_ENTRY) if self._first_entry else c.line(
                    _ADD_ENTRY
                )
        with c.block("else"):
            self._emit_undeclared(plain)

    def _emit_undeclared(self, plain: PlainText) -> None:
        if self._is_closed:
            self._emit_refusal(self.case.children[None], suggests=True)
            return
        if self._do_patterns_matter:
            self._emit_matching(plain)
        add = f"FRL_TRY({self.writing.reader('names_add')}(s, &names, name, FRL_STRIDE(0)));"
        self.c.line(add if self._first_entry is None else _ADD_ENTRY)

    def _emit_matching(self, plain: PlainText) -> None:
        c, patterns, first = self.c, self.case.patterns, len(self._declared)
        tests = [plain.matches(pattern) for pattern in patterns]
        if self.case.overlaps:
            for bit, test in enumerate(tests):
                c.lines(self._matched.set([bit], test))
            tests = [self._matched.test(bit) for bit in range(len(patterns))]
        choices = [f"{test} ? {number}" for number, test in enumerate(tests, first)] + [
            str(first + len(patterns))
        ]
        if self.case.overlaps:
            numbers = dict(
                zip(self.case.overlaps, range(len(self.case.children), len(self._classes)), strict=True)
            )
            several = [
                f"{tests[patterns.index(key)]} ? {number}" for key, number in numbers.items() if key
            ] + [str(numbers[None])]
            c.expression("const int matches =", tests, "+")
            choices.insert(0, f"matches > 1 ? ({' : '.join(several)})")
        c.expression("member =", choices, ":")

    def _emit_refusal(self, child: Child, *, suggests: bool) -> None:
        assert child.refusal
        names = tuple(name for name in self._declared if suggests and not self.case.children[name].refusal)
        self.cite(child.refusal)
        self.c.line(
            f"return frl_refuse(s, name.at - 1, {self.source.sites.arguments(child.refusal, names)});"
        )

    @cached_property
    def _alike(self) -> list[list[int]]:
        """Members that are read alike share their code, which also spares the processor a guess."""
        alike: dict[Hashable, list[int]] = {}
        for number, child in enumerate(
            self._classes[: len(self._declared)] if self._is_closed else self._classes
        ):
            key: Hashable = (child.state, child.answered, child.broken)
            if child.slot or child.refusal or (number >= len(self.case.children) and self.case.contingents):
                key = number
            elif child.state and number < len(self._declared) and (origin := inline_refusal(child.state)):
                key = (origin.keyword, accepted_kinds(child.state), child.broken)
            alike.setdefault(key, []).append(number)
        return list(alike.values())

    @cached_property
    def _do_patterns_matter(self) -> bool:
        return sum(numbers[-1] >= len(self._declared) for numbers in self._alike) > 1

    def _emit_values(self) -> None:
        groups = self._alike
        # Where members share a test of their type, each still has its own place in the schema to blame.
        sites: list[Origin | None] = [None] * len(self._declared)
        for numbers in groups:
            states = [state for number in numbers if (state := self._classes[number].state)]
            for number, state in zip(numbers, states, strict=True) if len(set(states)) > 1 else ():
                sites[number] = inline_refusal(state)
        if len(groups) == 1:
            self._emit_value(groups[0], sites)
            return
        with self.c.switch("member"):
            for numbers in groups:
                labels = [
                    f"{'default' if numbers is groups[-1] and number == numbers[-1] else f'case {number}'}:"
                    for number in numbers
                ]
                with self.c.cases(
                    [
                        f"{label} {self._describe(number)}"
                        for label, number in zip(labels, numbers, strict=True)
                    ]
                ):
                    self._emit_value(numbers, sites)
                    self.c.lines(["break;"] * bool(self._classes[numbers[0]].state))

    def _describe(self, number: int) -> str:
        keys = list(self.case.children) if number >= len(self._declared) else self.case.declared
        if number >= len(keys):
            return comment("several patterns")
        key = keys[number]
        return comment(
            shorten(key.source)
            if isinstance(key, Pattern)
            else "any other name"
            if key is None
            else quote(key)
        )

    def _emit_value(self, numbers: list[int], sites: list[Origin | None]) -> None:
        child = self._classes[numbers[0]]
        if child.refusal:
            self._emit_refusal(child, suggests=child is self.case.children[None])
            return
        origin = sites[numbers[0]] if numbers[0] < len(sites) else None
        site = f"{keyword_constant(origin)}, {self.source.sites.block(sites)} + member" if origin else None
        is_overlap = numbers[0] >= len(self.case.children)
        if is_overlap and any(contingent.rerun for contingent in self.case.contingents):
            self.c.line("const char *value = p;")
        self.emit_child(child, "*entry", site)
        for contingent in self.case.contingents if is_overlap else ():
            self._emit_contingent(contingent)

    def _emit_contingent(self, contingent: Contingent) -> None:
        selector, patterns = contingent.each.selector, self.case.patterns
        if isinstance(selector, Matching):
            tests = [self._matched.test(patterns.index(selector.pattern))]
        else:
            assert isinstance(selector, Other)
            tests = [
                self._matched.test(patterns.index(pattern), expected=False) for pattern in selector.patterns
            ]
        if contingent.ask is not None:
            tests.append(Bits("answer", 0, is_array=True).test(contingent.ask))
        fails = " && ".join(tests)
        if contingent.rerun:
            self.c.guard(fails, f"return {self.source.call(contingent.rerun, 'value')};")
        elif contingent.origin:
            self.c.guard(fails, self.refusal(contingent.origin, "name.at - 1"))
        else:
            self.c.lines(self.breaking([contingent.each], fails))

    def _emit_required(self) -> list[Check]:
        required = [check for check in self.case.checks if check.required_name is not None]
        for index, first in enumerate(range(0, len(required), WORD)):
            origins = [check.origin for check in required[first : first + WORD]]
            (missing,) = self._seen.all_set(range(first, first + len(origins)), expected=False)
            self.cite(origins[0])
            seen, site = self._seen.word(index), self.source.sites.block(origins)
            self.c.guard(missing, f"return frl_refuse_missing(s, start, {seen}, {site});")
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
        rest = super().conjuncts(
            (operand for operand in operands if not isinstance(operand.atom, Has)), expected=expected
        )
        return [*self._seen.all_set(present, expected=expected), *rest]


_ADD_ENTRY = "FRL_TRY(entry = frl_add_entry(s, &names, &name, sizeof *entry));"
