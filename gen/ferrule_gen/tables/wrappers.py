"""Logic tables that do one thing to a value, and then hand it on to another table or refuse it."""

from collections.abc import Callable
from dataclasses import replace

from ..front.constraints import Origin
from ..profiles import Profile
from ..types.paths import path_name_parts
from ..types.shapes import RAW, Array, Shape, String, Union, Variant
from .constants import Members, Needs, Table
from .context import Context, keyword_constant
from .layouts import Layouts, head
from .plain_tables import flag_text
from .value_sizes import LARGEST_TEXT


def logic_table(noun: str, logic: str, hint: str, members: Members, reads: list[Table]) -> Table:
    """A table that only hands the value on to one of `reads`."""
    flags = frozenset(flag for table in reads for flag in table.text_flags)
    base: Members = {"head": head("LOGIC", flags), "logic": f"&{logic}"}
    # A stream finds a string's bounds only in a plain table, and behind any other keeps all of it.
    needs = Needs(
        tested_text=None if "tests_text" in flags else 0, stored_text=None if "stores_text" in flags else 0
    )
    value = {"base": base, **members}
    return Table(f"frl_{noun}_table", hint, value, reads=reads, needs=needs, text_flags=flags)


def base_of(table: Table) -> Members:
    assert isinstance(table.value, dict)
    holder = table.value.get("program", table.value)
    assert isinstance(holder, dict)
    base = holder["base"]
    assert isinstance(base, dict)
    return base


def with_profile(table: Table, profile: Profile) -> Table:
    members: Members = {"inner": table, "admits": profile.test}
    restricted = logic_table("profile", "frl_set_profile", f"{table.hint} profile", members, [table])
    base_of(restricted)["head"] = head("PROFILE")
    restricted.needs = Needs()
    return restricted


def discarding(inner: Table) -> Table:
    """Checks a value and stores nothing."""
    return logic_table("raw", "frl_discard", f"{inner.hint} unstored", {"inner": inner}, [inner])


class Wrappers:
    def __init__(
        self, context: Context, layouts: Layouts, later: Callable[[Callable[[], None]], None]
    ) -> None:
        """`later` puts off a step until every state has its table."""
        self._context = context
        self._layouts = layouts
        self._later = later

    def lay_out_later(self, table: Table, shape: Shape) -> Table:
        self._later(lambda: base_of(table).update(layout=self._layouts.table(shape)))
        return table

    def handed(self, shape: Array | String, inner: Table) -> Table:
        """For an item of a streamed array, or for a streamed string. See note [handlers]."""
        members: Members = {"inner": inner, "recipient": self._context.recipient(shape)}
        hint = f"{self._layouts.hint(shape)} handed"
        if isinstance(shape, Array):
            members["size"] = f"sizeof({self._layouts.hint(shape.item)})"
            table = logic_table("handed", "frl_hand_item", hint, members, [inner])
            table.needs = replace(table.needs, frame_words=1)
        else:
            members["size"] = min(shape.most_bytes or LARGEST_TEXT, LARGEST_TEXT)
            table = logic_table("handed", "frl_hand_string", hint, members, [inner])
            # A stream passes pieces straight to this table. If another table wraps it, the text is kept.
            table.needs, table.text_flags = Needs(), table.text_flags | {"stores_text"}
            base_of(table)["head"] = head("LOGIC", table.text_flags)
        self._later(lambda: base_of(table).update(layout=self._layouts.fetched(shape)))
        return table

    def raw(self, inner: Table) -> Table:
        table = logic_table("raw", "frl_keep_raw", f"{inner.hint} raw", {"inner": inner}, [inner])
        table.needs = replace(table.needs, frame_words=1, rereads_to_store=True)
        table.text_flags |= {"stores_spelling"}
        flag_text(table)
        return self.lay_out_later(table, RAW)

    def variant(self, union: Union, variant: Variant, inner: Table) -> Table:
        hint = f"{self._layouts.hint(union)} {self._context.layout.members[variant]}"
        members = {"inner": inner, **self._layouts.union_members(union, variant)}
        return logic_table("variant", "frl_set_variant", hint, members, [inner])

    def refusal(self, origin: Origin, *, blames_array: bool = False) -> Table:
        members: Members = {"keyword": keyword_constant(origin)}
        if blames_array:
            members["blames_array"] = "true"
        table = logic_table(
            "refusal",
            "frl_refuse_value",
            f"refuse {' '.join(path_name_parts(origin.location)[-2:])}",
            members,
            [],
        )
        base_of(table)["head"] = head("LOGIC", site=self._context.sites.of_origin(origin))
        return table
