"""The frl_tag that tells both tiers how to find a union's tag."""

from ..plan.states import Dispatch
from .atoms import enum_members
from .constants import Address, Constant, Members, Table
from .lexicon import name_constant


def tag_constant(dispatch: Dispatch) -> Constant:
    hint = str(dispatch.tag) if isinstance(dispatch.tag, str) else f"item {dispatch.tag}"
    members: Members = (
        {"name": name_constant(dispatch.tag)} if isinstance(dispatch.tag, str) else {"position": dispatch.tag}
    )
    if not dispatch.unfound:
        members["passes_containers"] = "true"
    if dispatch.strings:
        strings = enum_members(tuple(dispatch.strings), f"{hint} tag")
        members["strings"] = Address(Table("frl_enum_table", f"{hint} tag strings", strings))
    if dispatch.numbers:
        members["numbers"] = Constant("int32_t", f"{hint} tag numbers", list(dispatch.numbers))
        members["number_count"] = len(dispatch.numbers)
    return Constant("frl_tag", f"{hint} tag", members)
