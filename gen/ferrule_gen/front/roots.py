"""Picks the subschemas that get entry points: each schema of the run, or each entry of a collection."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from ..errors import Location, Refusal, Remark
from ..job import Excerpt, Job, file_of
from .collection import entries_of_excerpt, entries_of_file, looks_like_schema
from .descriptions import is_in_schema, outline_of
from .directions import Direction
from .keywords import MEANINGS
from .naming import name_roots, output_names
from .outline import Listing, name_of
from .resolve import Part, Resolver, Subschema
from .wording import either, quote, suggestion

_MOST_KEYS_SHOWN = 8


@dataclass(frozen=True)
class Root:
    """A subschema that gets a C type and entry points."""

    name: str  # In C.
    key: str  # As the schema's author calls it: a file's stem, a key of a collection, or an operation.
    subschema: Subschema
    library: str | None = None
    body_of: Direction | None = None
    source: str | None = None  # Outside a library: the N of an N.c that it shares with roots of other files.


def find_roots(job: Job, resolver: Resolver) -> tuple[list[Root], list[Remark]]:
    names = output_names(job)
    for schema in job.schemas:  # All are read first, since they may refer to each other by $id.
        resolver.open(file_of(schema))
    finder = _Finder(resolver, job.only)
    groups = [job.schemas] if len(names) == 1 else [(schema,) for schema in job.schemas]
    roots = [root for name, group in zip(names, groups, strict=True) for root in finder.roots(name, group)]
    for pattern in finder.unmatched:
        remedy = suggestion(pattern, finder.keys) if finder.keys else "; it picks from a library"
        raise Refusal("--only", f"no schema is called {quote(pattern)}{remedy}")
    if job.is_single:
        roots = [replace(_the_one(roots), name=names[0], library=None)]
    return roots, finder.remarks


def _the_one(roots: list[Root]) -> Root:
    if len(roots) > 1:
        shown = [quote(root.key) for root in roots[:_MOST_KEYS_SHOWN]]
        choices = either(shown + ["another"] * (len(roots) > len(shown)))
        raise Refusal(
            roots[0].subschema.location.shown, f"pick one of {len(roots)} schemas with --only: {choices}"
        )
    return roots[0]


class _Finder:
    def __init__(self, resolver: Resolver, only: Sequence[str]) -> None:
        self.remarks: list[Remark] = []
        self.keys: list[str] = []  # Of every library, wanted or not.
        self.unmatched = list(only)
        self._only = only
        self._resolver = resolver

    def roots(self, name: str, schemas: Sequence[Path | Excerpt]) -> Iterator[Root]:
        entries: list[Listing] = []
        for schema in schemas:
            part, collection = self._read(schema)
            if collection is None and len(schemas) == 1:
                yield Root(name, name_of(part), self._resolver.as_schema(part))
                return
            entries += collection or [Listing((name_of(part),), part)]
        entries = self._without_repeats(entries)
        wanted = [(*entry.keys, *_after_file(entry)) if len(schemas) > 1 else entry.keys for entry in entries]
        # All are named before any is left out, so that a name does not depend on --only.
        for entry, (key, c_name) in zip(entries, name_roots(name, wanted), strict=True):
            self.keys.append(key)
            if self._is_wanted(key, c_name.removeprefix(f"{name}_")):
                yield Root(c_name, key, self._resolver.as_schema(entry.part), name, entry.body_of)

    def _is_wanted(self, *names: str) -> bool:
        matching = [
            each for each in self._only if any(name == each or fnmatchcase(name, each) for name in names)
        ]
        self.unmatched = [pattern for pattern in self.unmatched if pattern not in matching]
        return bool(matching or not self._only)

    def _read(self, schema: Path | Excerpt) -> tuple[Part, list[Listing] | None]:
        """What a SCHEMA names, and its entries if it is a collection."""
        document = self._resolver.open(file_of(schema))
        part = self._resolver.at(document, schema.pointer) if isinstance(schema, Excerpt) else document
        if document in self._resolver.descriptions and not is_in_schema(part):
            return part, self._entries_of_description(document, part)
        if isinstance(schema, Excerpt):
            return part, entries_of_excerpt(part)
        return part, entries_of_file(document, self._resolver)

    def _entries_of_description(self, document: Subschema, part: Part) -> list[Listing] | None:
        description = outline_of(document, self._resolver)
        entries = list(description.entries())
        self.remarks += dict.fromkeys(description.remarks)
        if part is not document:
            within = f"{self._resolver.dereference(part).location}/"
            entries = [entry for entry in entries if str(entry.part.location).startswith(within)]
        if not entries and not looks_like_schema(part.written):
            raise Refusal(part.location, "this holds no named schema, and no body or payload in JSON")
        return entries or None

    def _without_repeats(self, entries: list[Listing]) -> list[Listing]:
        """An entry that only refers to a schema in another file stands for that schema.

        If the schema has an entry already, a body needs none, and a payload none of the same name.
        """
        keys = {entry.part.location: entry.keys[0] for entry in reversed(entries)}
        kept: dict[Location, Listing] = {}
        for entry in entries:
            own, target = entry.part.location, self._target(entry.part)
            if target.location != own and target.location in keys:
                if not entry.body_of and keys[target.location].casefold() != entry.keys[0].casefold():
                    kept.setdefault(own, entry)
            elif target.location.shown != own.shown:
                wanted = (name_of(target), *entry.keys) if entry.body_of else entry.keys
                keys[target.location] = wanted[0]
                kept[target.location] = Listing(wanted, target)
            else:
                kept.setdefault(own, entry)
        return list(kept.values())

    def _target(self, part: Part) -> Part:
        """Follows one reference, in a description. Lowering refuses a broken one, if it is wanted at all."""
        if part.resource.api and part.reference and (MEANINGS.keys() | {"nullable"}) & part.keys == {"$ref"}:
            with suppress(Refusal):
                return self._resolver.look_up(part, part.reference, "$ref")
        return part


def _after_file(entry: Listing) -> list[str]:
    """For a key that two files of a library have: the key after its file's stem, and after its folder."""
    path = PurePosixPath(entry.part.location.label)
    stem, folder = path.stem.removesuffix(".schema"), path.parent.name.strip(".")
    key = f"{stem}.{entry.keys[0]}" if entry.part.location.pointer else stem
    return [key, f"{folder}.{key}"] if folder else [key]
