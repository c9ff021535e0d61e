"""Compiles a registry's kinds as a library, though each keeps its own header and its own C names.

Kinds that have a schema file each share one source, and so their equal tables and patterns. Definitions with
the same key and meaning become one type. Each header then defines, as aliases, the names that it would have
declared by itself. So no program changes when a kind joins the registry or leaves it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..compiler import Job, Result, compile_roots
from ..ctext import CWriter
from ..errors import Location
from ..front.resolve import Resolver
from ..front.roots import Root
from ..identifiers import snake
from ..logic.definitions import key_of
from .table import BANNER

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"[^"\n]*"', re.DOTALL)
_END_OF_HEADER = "#ifdef __cplusplus\n}"


def compile_library(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Result:
    result = _compile_with_shared_types(job, resolver, roots)
    files = dict(result.files)
    for source in {f"{root.source}.c" for root in roots if root.source}:
        # The compiler's banner names only the first kind's schema.
        banner = f"/* {BANNER} the schemas of the kinds below. Edit a schema, then regenerate."
        files[source] = f"{banner} */{files[source].partition('*/')[2]}"
    return replace(result, files=files)


def _compile_with_shared_types(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Result:
    merged = compile_roots(replace(job, merges_definitions=True), resolver, roots)
    if not merged.moved:
        return merged
    apart = compile_roots(job, resolver, roots)
    declared = {name for file, text in merged.files.items() if file.endswith(".h") for name in _names(text)}
    owners = {
        root.subschema.location.shown: root.name
        for root in reversed(roots)
        if not root.subschema.location.pointer
    }
    files = dict(merged.files)
    for root in roots:
        header = f"{root.name}.h"
        lost = [name for name in _names(apart.files[header]) if name not in declared]
        aliases = _aliases(lost, _renamed_prefixes(merged.moved, owners), declared)
        if len(aliases) < len(lost):  # Keeping every name matters more than sharing a type.
            return apart
        files[header] = _with_aliases(files[header], aliases)
    return replace(merged, files=files)


def _names(header: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*", _COMMENT_OR_STRING.sub(" ", header))))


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


def _with_aliases(header: str, aliases: Mapping[str, str]) -> str:
    if not aliases:
        return header
    c = CWriter()
    c.comment("This kind's names for the definitions that it has in common with other kinds.")
    for name, target in aliases.items():
        c.define(name, target)
    return header.replace(_END_OF_HEADER, f"{c.text()}\n{_END_OF_HEADER}")
