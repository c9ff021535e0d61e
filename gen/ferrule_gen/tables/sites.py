"""The places in a schema that an error can blame. See note [sites] in runtime/core/error/frl_sites.h."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..errors import Location, printable
from ..front.constraints import Origin
from ..front.dialects import DEFINITIONS


@dataclass(frozen=True, order=True)
class Site:
    location: str = ""  # Empty if the runtime finds it from the table's own.
    cause: str = ""  # Empty if the runtime puts it together from the constraint.


@dataclass(frozen=True, order=True)
class SiteBlock:
    """Sites with consecutive numbers. In an initializer it stands for the first."""

    sites: tuple[Site, ...]


@dataclass(frozen=True)
class Blame:
    """One way in which a plain table can refuse a value."""

    origin: Origin
    usual_cause: (
        str | None
    )  # The message that the runtime builds from the constraint; None if it cannot build one.

    @property
    def stored_cause(self) -> str:
        return "" if self.origin.cause == self.usual_cause else self.origin.cause

    def lies_in(self, base: Location | None) -> bool:
        return base is not None and self.origin.location == base.child(self.origin.keyword)


class Sites:
    def __init__(self, own_documents: Collection[str], referenced: Collection[str]) -> None:
        """A location in one of `own_documents` does not name its file, unless other files refer to that."""
        self._own = own_documents
        self._referenced = referenced if len(own_documents) > 1 else ()

    def location(self, where: Location) -> str:
        is_shared = where.shown in self._referenced and next(iter(where.tokens), "") not in DEFINITIONS
        return printable(
            f"{where.label if is_shared or where.shown not in self._own else ''}#{where.pointer}"
        )

    def of_origin(self, origin: Origin) -> SiteBlock:
        return SiteBlock((Site(self.location(origin.location), origin.cause),))

    def of_subschema(self, where: Location) -> SiteBlock:
        return SiteBlock((Site(self.location(where)),))

    def itemized(self, blames: Sequence[Blame | None]) -> SiteBlock:
        return SiteBlock(
            tuple(
                Site(self.location(each.origin.location), each.stored_cause) if each else Site()
                for each in blames
            )
        )

    def of_test(self, blame: Blame, base: Location | None) -> SiteBlock | int:
        site = Site("" if blame.lies_in(base) else self.location(blame.origin.location), blame.stored_cause)
        return 0 if site == Site() else SiteBlock((site,))


def number_sites(blocks: Iterable[SiteBlock]) -> tuple[dict[SiteBlock, int], list[Site]]:
    """In order of location, so that neighbours share long prefixes. Site 0 means none, and is not listed."""
    numbers: dict[SiteBlock, int] = {}
    listed: list[Site] = []
    for block in sorted(set(blocks)):
        numbers[block] = len(listed) + 1
        listed += block.sites
    return numbers, listed
