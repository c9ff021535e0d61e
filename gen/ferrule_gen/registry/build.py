"""From a loaded registry to C. Nothing here writes a file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..compiler import Job, compile_job, compile_places
from ..errors import Refusal
from ..front.naming import is_usable_name
from ..front.resolve import Subschema
from ..types.identifiers import snake
from .documents import Documents
from .entries import Entry, merge, project_root
from .files import Registry, load_registry
from .form import OWN_REGISTRY
from .readers import emit_readers
from .reading import refusing_as
from .strictness import check_keywords, check_objects
from .table import Row, emit_table

_BOOTSTRAP_FAMILIES = ("artifact", "export", "legacy")
_FAMILIES_WITH_RULES = ("policy",)  # Their rules lie in a layer of their own, which the caller must name.
_OWN_PREFIX = "frl_"
_INTERNAL_FOLDER = "internal"


@dataclass(frozen=True)
class Build:
    files: dict[str, str]
    warnings: list[str]
    changed: list[Entry]  # The active entries that use a schema whose pin moved.
    documents: Documents


def build_registry(registry: Registry, name: str | None, families: Sequence[str]) -> Build:
    """A registry that lists SchemaRegistry is ferrule's. Any other is a host's, and inherits from that."""
    is_own = any(entry.kind == "SchemaRegistry" for entry in registry.entries)
    base = registry if is_own else load_registry(OWN_REGISTRY)
    inherited = [] if is_own else _in_families(base, families)
    entries = merge(inherited, registry.entries)
    prefix = _OWN_PREFIX if is_own else ""
    own_units = _unit_names(registry.entries, prefix)
    units = _unit_names(inherited, _OWN_PREFIX) | own_units
    table = name or f"{prefix}kinds"

    with refusing_as("SCHEMA_INVALID"):
        documents = Documents(entries, base.schemas | registry.schemas)
        check_keywords(documents)
        runs = _plan_runs(documents, registry.entries, own_units, prefix)
        standalone = []
        for schema in _internal_schemas(registry) if is_own else []:
            if shared := _profile_referred_to(schema, registry):
                runs[shared].append((_internal_name(schema), documents.open(schema)))
            else:
                standalone.append(schema)
        _check_names(
            [
                table,
                *(f"{table}_{suffix}" for suffix in ("all", "own", "read", "rules")),
                *(unit for run in runs.values() for unit, _ in run),
            ],
            registry.path,
        )
        files: dict[str, str] = {}
        warnings: list[str] = []
        for profile, run in runs.items():
            job = Job((registry.path,), assert_formats=True, profile=profile)
            result = compile_places(job, documents, dict(run))
            files |= result.files
            warnings += result.warnings
        for entry in registry.entries:
            check_objects(documents, documents.place_of(entry))
        for schema in standalone:
            result = compile_job(_internal_job(schema))
            files |= result.files
            warnings += result.warnings

    ruled = {entry.key for entry in base.entries if entry.file.parent.name in _FAMILIES_WITH_RULES}
    rows = [
        Row(
            entry,
            units[entry.key],
            *_header_members(documents, entry),
            is_inherited=entry.key not in own_units,
            is_bootstrap=entry.key not in own_units and entry.file.parent.name not in families,
            needs_rule=entry.key in ruled,
        )
        for entry in entries
    ]
    shown = Path(os.path.relpath(registry.path, project_root(registry.path))).as_posix()
    changed = [
        entry
        for entry in registry.entries
        if entry.status == "active" and registry.repinned & documents.ids_used_by(entry)
    ]
    if not is_own:
        files |= emit_readers(table, rows, shown)
    return Build(files | emit_table(table, rows, shown, registry.data), warnings, changed, documents)


def _internal_schemas(registry: Registry) -> list[Path]:
    """The runtime's own file formats, such as a store's labels. They are compiled, but are no kinds."""
    files = sorted((registry.path.parent / _INTERNAL_FOLDER).glob("*.json"))
    return [file for file in files if not file.name.endswith(".options.json")]


def _internal_name(schema: Path) -> str:
    return _OWN_PREFIX + snake(schema.stem)


def _profile_referred_to(schema: Path, registry: Registry) -> str | None:
    """An internal schema that refers to a registered one is compiled with it, so that they share types."""
    text = schema.read_text(encoding="utf-8")
    return next((each.canonicalization_profile for each in registry.entries if each.schema_id in text), None)


def _internal_job(schema: Path) -> Job:
    options = schema.with_suffix(".options.json")
    return Job(
        (schema,),
        name=_internal_name(schema),
        assert_formats=True,
        profile="jcs-rfc8785-integer-v1",
        options=options if options.is_file() else None,
    )


def _in_families(base: Registry, families: Sequence[str]) -> list[Entry]:
    """A family is a folder of ferrule's schemas/."""
    for family in families:
        if not any(entry.file.parent.name == family for entry in base.entries):
            raise Refusal("--family", f'ferrule has no family "{family}"', "REGISTRY_INVALID")
    return [entry for entry in base.entries if entry.file.parent.name in (*_BOOTSTRAP_FAMILIES, *families)]


def _unit_names(entries: Sequence[Entry], prefix: str) -> dict[tuple[str, str], str]:
    """The active version of a kind, or else its last, has the plain name."""
    plain = {entry.kind: entry for entry in sorted(entries, key=lambda entry: entry.status == "active")}
    return {
        entry.key: prefix
        + snake(entry.kind if plain[entry.kind] is entry else f"{entry.kind} v{entry.version}")
        for entry in entries
    }


def _plan_runs(
    documents: Documents, entries: Sequence[Entry], units: dict[tuple[str, str], str], prefix: str
) -> dict[str, list[tuple[str, Subschema]]]:
    """The named roots of each profile. A file of several kinds gets one more, for the types they share."""
    runs: dict[str, list[tuple[str, Subschema]]] = {}
    covered = {documents.place_of(entry) for entry in entries}
    for entry in entries:
        run = runs.setdefault(entry.canonicalization_profile, [])
        if (root := documents.roots[entry.schema_id]) not in covered:
            covered.add(root)
            run.append((f"{prefix}{snake(PurePosixPath(entry.schema_path).stem)}_defs", root))
        run.append((units[entry.key], documents.place_of(entry)))
    return runs


def _check_names(names: Sequence[str], registry: Path) -> None:
    for name in names:
        if not is_usable_name(name) or names.count(name) > 1:
            message = f'the C name "{name}" is unusable or needed twice; rename the kind, or pass --name'
            raise Refusal(registry, message, "REGISTRY_INVALID")


def _header_members(documents: Documents, entry: Entry) -> tuple[bool, bool]:
    """Whether its records state their version, and their kind too."""
    place = documents.place_of(entry)
    has_version = documents.declares(place, "schema_version")
    return has_version, has_version and documents.declares(place, "kind")
