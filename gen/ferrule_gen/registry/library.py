"""Compiles a registry's kinds as a library, though each keeps its own header and its own C names.

Kinds that have a schema file each share one source, and so their equal tables and patterns. Definitions with
the same key and meaning become one type. Each header then defines, as aliases, the names that it would have
declared by itself. So no program changes when a kind joins the registry or leaves it.
"""

from collections.abc import Mapping, Sequence

from ..compiler import Job, LaidOut, Result, emit, lay_out, lower, plan, tabulate
from ..errors import Location
from ..front.resolve import Resolver
from ..front.roots import Root
from ..identifiers import snake
from ..logic.definitions import key_of


def compile_library(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Result:
    lowered = lower(job, resolver, roots)
    merged = lay_out(plan(job, lowered, merges_definitions=True))
    if not merged.planned.moved:
        return emit(tabulate(job, merged))
    apart = lay_out(plan(job, lowered))
    aliases = _aliases_by_header(apart, merged)
    # Keeping every name matters more than sharing a type.
    return emit(tabulate(job, apart if aliases is None else merged), aliases)


def _aliases_by_header(apart: LaidOut, merged: LaidOut) -> dict[str, dict[str, str]] | None:
    """What gives each header back the names that merging took from it. None if one has no stand-in."""
    roots = list(apart.planned.lowered.roots)
    declared = {name for root in roots for name in (root.name, *merged.interface.names_in(root.name))}
    owners = {
        root.subschema.location.shown: root.name
        for root in reversed(roots)
        if not root.subschema.location.pointer
    }
    prefixes = _renamed_prefixes(merged.planned.moved, owners)
    by_header = {}
    for root in roots:
        lost = [name for name in apart.interface.names_in(root.name) if name not in declared]
        by_header[root.name] = _aliases(lost, prefixes, declared)
        if len(by_header[root.name]) < len(lost):
            return None
    return by_header


def _renamed_prefixes(moved: Mapping[Location, Location], owners: Mapping[str, str]) -> list[tuple[str, str]]:
    """What the names of each dropped definition start with, and what those of its stand-in do."""

    def prefix(definition: Location) -> str:
        return owners[definition.shown] + (f"_{snake(key_of(definition))}" if definition.pointer else "")

    pairs = [
        (prefix(old), prefix(new)) for old, new in moved.items() if {old.shown, new.shown} <= owners.keys()
    ]
    pairs += [(old.upper(), new.upper()) for old, new in pairs]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


def _aliases(lost: Sequence[str], prefixes: Sequence[tuple[str, str]], declared: set[str]) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for name in lost:
        matching = (new + name.removeprefix(old) for old, new in prefixes if f"{name}_".startswith(f"{old}_"))
        if (target := next(matching, None)) in declared:
            aliases[name] = target
    return aliases
