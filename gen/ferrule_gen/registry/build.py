"""From a loaded registry to C. Nothing here writes a file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ..compiler import Job, compile_job
from ..errors import Refusal
from ..front.naming import is_usable_name
from ..front.roots import Root
from ..identifiers import snake
from .entries import RegistryEntry, merge, project_root
from .files import Registry, load_registry
from .form import OWN_REGISTRY
from .library import compile_library
from .readers import emit_readers
from .refusals import refusing_as
from .schemas import RegisteredSchemas
from .strictness import check_keywords, check_objects
from .table import Row, emit_table

_BOOTSTRAP_FAMILIES = ("artifact", "export", "legacy")
_FAMILIES_WITH_RULES = ("policy",)  # Their rules lie in a layer of their own, which the caller must name.
_OWN_PREFIX = "frl_"
_INTERNAL_FOLDER = "internal"
_DEFAULT_PROFILE = "jcs-rfc8785-integer-v1"
_COMPILED_ALONE = (
    "CapabilityGrantSpec",
)  # Firmware may compile its source alone, as examples/cortex-m4 does.


@dataclass(frozen=True)
class Build:
    files: dict[str, str]
    warnings: list[str]
    changed: list[RegistryEntry]  # The active entries that use a schema whose pin moved.
    registered: RegisteredSchemas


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
        registered = RegisteredSchemas(entries, base.schemas | registry.schemas)
        check_keywords(registered)
        alone = [entry for entry in registry.entries if is_own and entry.kind in _COMPILED_ALONE]
        together = [entry for entry in registry.entries if entry not in alone]
        runs = _plan_runs(registered, together, own_units, prefix, table)
        internal = []
        for schema in _internal_schemas(registry) if is_own else []:
            if profile := _profile_referred_to(schema, registry):
                runs[profile].append(Root(_internal_name(schema), schema.stem, registered.open(schema)))
            else:
                internal.append(schema)
        planned = [*runs.items(), *_plan_runs(registered, alone, own_units, prefix, table).items()]
        roots = [root for _, run in planned for root in run]
        tables = [table, *(f"{table}_{suffix}" for suffix in ("all", "own", "read", "rules"))]
        sources = {root.source for root in roots if root.source}
        _check_names([*tables, *sources, *(root.name for root in roots)], registry.path)
        results = [
            compile_library(Job((registry.path,), assert_formats=True, profile=profile), registered, run)
            for profile, run in planned
        ]
        for entry in registry.entries:
            check_objects(registered, registered.subschema_of(entry))
        results += [compile_job(_internal_job(schema)) for schema in internal]
    files = {file: text for result in results for file, text in result.files.items()}
    warnings = [warning for result in results for warning in result.warnings]

    ruled = {entry.key for entry in base.entries if entry.file.parent.name in _FAMILIES_WITH_RULES}
    rows = [
        Row(
            entry,
            units[entry.key],
            has_version="schema_version" in registered.header_of(entry),
            has_kind="kind" in registered.header_of(entry),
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
        if entry.status == "active" and registry.repinned & registered.ids_used_by(entry)
    ]
    if not is_own:
        files |= emit_readers(table, rows, shown)
    return Build(files | emit_table(table, rows, shown, registry.data), warnings, changed, registered)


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
        profile=_DEFAULT_PROFILE,
        options=options if options.is_file() else None,
    )


def _in_families(base: Registry, families: Sequence[str]) -> list[RegistryEntry]:
    """A family is a folder of ferrule's schemas/."""
    for family in families:
        if not any(entry.file.parent.name == family for entry in base.entries):
            raise Refusal("--family", f'ferrule has no family "{family}"', "REGISTRY_INVALID")
    return [entry for entry in base.entries if entry.file.parent.name in (*_BOOTSTRAP_FAMILIES, *families)]


def _unit_names(entries: Sequence[RegistryEntry], prefix: str) -> dict[tuple[str, str], str]:
    """The active version of a kind, or else its last, has the plain name."""
    plain = {entry.kind: entry for entry in sorted(entries, key=lambda entry: entry.status == "active")}
    return {
        entry.key: prefix
        + snake(entry.kind if plain[entry.kind] is entry else f"{entry.kind} v{entry.version}")
        for entry in entries
    }


def _plan_runs(
    registered: RegisteredSchemas,
    entries: Sequence[RegistryEntry],
    units: dict[tuple[str, str], str],
    prefix: str,
    table: str,
) -> dict[str, list[Root]]:
    """The roots of each profile. A file of several kinds gets one more, for the types that they share."""
    runs: dict[str, list[Root]] = {}
    covered = {registered.subschema_of(entry) for entry in entries}
    # A shared type is named after the first kind that has it, so files with an active version come first.
    active = {entry.schema_id for entry in entries if entry.status == "active"}
    for entry in sorted(entries, key=lambda entry: entry.schema_id not in active):
        run = runs.setdefault(entry.canonicalization_profile, [])
        if (root := registered.roots[entry.schema_id]) not in covered:
            covered.add(root)
            stem = PurePosixPath(entry.schema_path).stem
            run.append(Root(f"{prefix}{snake(stem)}_defs", stem, root))
        run.append(Root(units[entry.key], units[entry.key], registered.subschema_of(entry)))
    return {profile: _in_one_source(run, table, profile) for profile, run in runs.items()}


def _in_one_source(run: list[Root], table: str, profile: str) -> list[Root]:
    """Files of one kind each get a common source. A file of several kinds already has one."""
    files = {root.subschema.location.shown for root in run}
    files -= {root.subschema.location.shown for root in run if root.subschema.location.pointer}
    if len(files) < 2:
        return run
    source = f"{table}_code" + ("" if profile == _DEFAULT_PROFILE else f"_{snake(profile)}")
    return [replace(root, source=source) if root.subschema.location.shown in files else root for root in run]


def _check_names(names: Sequence[str], registry: Path) -> None:
    for name in names:
        if not is_usable_name(name) or names.count(name) > 1:
            message = f'the C name "{name}" is unusable or needed twice; rename the kind, or pass --name'
            raise Refusal(registry, message, "REGISTRY_INVALID")
