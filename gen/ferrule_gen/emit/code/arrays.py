"""Reads, checks and stores an array."""

from ...front.constraints import AtLeast, Atom, JsonType, Unique
from ...logic.demands import Check
from ...logic.formula import atoms_of
from ...plan.states import Child
from ...types.shapes import Struct
from .containers import ContainerReader
from .reader import REFUSE, address, member


class ArrayReader(ContainerReader):
    json_type = JsonType.ARRAY

    def emit_loop(self) -> list[Check]:
        c = self.c
        *prefix, rest = self.case.children.values()
        is_unique_asked = Unique() in atoms_of(self.case.verdict_formulas)
        counts = self.counts or is_unique_asked or bool(prefix) or bool(self.stored_list)
        # A greatest count is checked before each item, so that one too many never reaches an inline list.
        limits = {
            check: atom.count - 1
            for check in self.case.checks
            if isinstance(atom := check.formula.negated_atom, AtLeast)
        }
        if self.stored_list and self.stored_list[0] not in self.source.layout.storage.capacities:
            c.line("unsigned char *const items = s->top;")
        with c.block(self.loop_head("]", counts=counts)):
            for check, most in limits.items():
                self.cite(check.origin)
                c.guard(f"count >= {most}" if most else "count == 0", REFUSE)
            if prefix:
                with c.switch("count"):
                    for label, child in [*enumerate(prefix), (None, rest)]:
                        with c.case(label if label is None else str(label)):
                            self._emit_item(child, min(limits.values(), default=None))
                            c.lines(["break;"] * bool(child.state))
            else:
                self._emit_item(rest, min(limits.values(), default=None))
        c.line("FRL_TRY(p);")
        self._keep_items()
        if is_unique_asked:
            c.line("bool unique = true;")
            c.guard("count > 1", "FRL_TRY(frl_unique(s, start, p, count, &unique));")
        return [check for check in self.case.checks if check not in limits]

    @property
    def _own_items(self) -> int:
        return len(self.case.shape.fields) if isinstance(self.case.shape, Struct) else 0

    def _emit_item(self, child: Child, most: int | None) -> None:
        c = self.c
        if child.refusal:
            self.cite(child.refusal)
            c.line(REFUSE)
            return
        if child.slot and not child.slot.field:
            assert self.stored_list
            array, lvalue = self.stored_list
            declaration = f"{self.source.layout.type_of(array.item)} *item"
            capacity, skipped = self.source.layout.storage.capacities.get(array), self._own_items
            index = f"count - {skipped}" if skipped else "count"
            if capacity is None:
                c.line(f"{declaration} = frl_add_item(s, p, items, {index}, sizeof *item);")
                c.line("FRL_TRY(item);")
            else:
                if most is None or most > capacity + skipped:
                    c.guard(f"count >= {capacity + skipped}", "return frl_fail(s, p, FRL_NO_SPACE);")
                c.line(f"{declaration} = &{member(lvalue, 'items')}[{index}];")
        self.emit_child(child, "*item")

    def _keep_items(self) -> None:
        if not self.stored_list:
            return
        array, lvalue = self.stored_list
        skipped = self._own_items
        count = f"count > {skipped} ? count - {skipped} : 0" if skipped else "count"
        if array in self.source.layout.storage.capacities:
            self.c.line(f"{member(lvalue, 'count')} = {count};")
        else:
            size = f"sizeof *{member(lvalue, 'items')}"
            self.c.line(f"frl_keep_items(s, {address(lvalue)}, items, {count}, {size});")

    def atom(self, atom: Atom, *, expected: bool) -> str:
        if isinstance(atom, Unique):
            return "unique" if expected else "!unique"
        return super().atom(atom, expected=expected)
