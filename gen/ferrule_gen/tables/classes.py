"""The rows of an frl_container_table: how each class of members or items is read, and where it goes."""

from collections.abc import Sequence

from ..plan.states import Child, Contingent
from ..types.shapes import Shape, Struct
from .constants import Table, Value
from .layouts import Layouts
from .plain_tables import ANY, ChildTable
from .programs import Program


class Classes:
    def __init__(
        self, program: Program, layouts: Layouts, child_table: ChildTable, shape: Shape | None
    ) -> None:
        self._program = program
        self._layouts = layouts
        self._child_table = child_table
        self._shape = shape
        self.rows: list[Value] = []
        self.tables: list[Table] = []
        self.has_list = False

    def add(
        self,
        child: Child | None,
        name: Value = "NULL",
        *,
        contingents: Sequence[Contingent] = (),
        refusal: Table | None = None,
    ) -> int:
        """Returns the class's number. Without a child any value will do, unless `refusal` refuses it."""
        table: Table | None = refusal or ANY
        offsets: list[Value] = ["FRL_UNSTORED", 0]
        if child and not refusal:
            table = self._child_table(child, self._shape, None) if child.state else None
        if child and child.slot and child.slot.field:
            assert isinstance(self._shape, Struct)
            offsets = [self._layouts.offsets(self._shape, child.slot.field)]
        elif child and child.slot:
            offsets, self.has_list = ["FRL_LISTED", 0], True
        effects = self._program.effects(child if child and not refusal else Child(None), contingents)
        self.rows.append([name, table or "NULL", offsets, effects])
        self.tables += filter(None, [table])
        return len(self.rows) - 1
