"""What all the tables of one source file share."""

import re
from dataclasses import dataclass, field

from ..front.constraints import Origin
from ..types.layout import Layout
from ..types.shapes import Shape, Union
from ..writing.plan import WritingPlan
from .functions import SharedFunctions
from .sites import Sites

# The first three decoders: see FRL_NEW_BOX in frl_machine.h.
NEW_BOX, *LIST_ROUTINES = ARENA_ROUTINES = ("frl_new_box", "frl_add_list_item", "frl_keep_list")


def keyword_constant(origin: Origin) -> str:
    return "FRL_KW_" + re.sub(r"(?=[A-Z])", "_", origin.keyword).upper()


@dataclass
class Context:
    layout: Layout
    writing: WritingPlan
    sites: Sites
    functions: SharedFunctions
    sorts_members: bool  # A profile's encoder writes them in canonical order.
    decoders: dict[str, int] = field(
        default_factory=lambda: {name: at for at, name in enumerate(ARENA_ROUTINES)}
    )
    recipients: dict[Shape, str] = field(default_factory=dict)
    _unions: dict[Union, int] = field(default_factory=dict)

    def codec_number(self, decoder: str) -> int:
        return self.decoders.setdefault(decoder, len(self.decoders))

    def recipient(self, streamed: Shape) -> str:
        """A C object whose address names a streamed type. See note [handlers]."""
        if streamed not in self.recipients:
            c_type = self.layout.type_of(streamed)
            self.recipients[streamed] = self.functions.private_name(f"{c_type} recipient", c_type)
        return self.recipients[streamed]

    def union_number(self, union: Union) -> int:
        """Tells apart the memos that several unions leave about one value."""
        return self._unions.setdefault(union, len(self._unions))
