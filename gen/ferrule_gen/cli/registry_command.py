"""ferrule-gen --registry: checks a registry, then writes its output or compares it with what is there."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..deep_stack import on_deep_stack
from ..errors import Refusal
from ..front.wording import suggestion
from ..registry.adding import NewKind, with_kind
from ..registry.additive import check_additive
from ..registry.build import build_registry
from ..registry.drift import find_leftovers, refuse_drift
from ..registry.files import Registry, load_registry
from ..registry.goldens import check_goldens
from ..registry.guard import EVERY_KIND, Guard
from ..registry.lock import Lock, lock_of, lock_path, read_lock
from ..registry.transaction import replace_files, run_command
from ..write_files import write_files
from .libc_clashes import libc_clashes


@dataclass(frozen=True)
class RegistryJob:
    path: Path
    folder: Path
    name: str | None
    families: Sequence[str]
    new: NewKind | None
    check: bool
    repin: bool
    allow_breaking: Sequence[str]
    then: Sequence[str]

    @property
    def edits_registry(self) -> bool:
        return self.repin or self.new is not None


@dataclass(frozen=True)
class _Checked:
    files: dict[Path, bytes]
    lock: Lock
    notices: list[str]


def run(job: RegistryJob) -> None:
    registry = load_registry(job.path, with_kind(job.path, job.new) if job.new else None, repin=job.repin)
    _refuse_unknown_kinds(job.allow_breaking, registry)
    lock_file = lock_path(job.path)
    old_lock = read_lock(lock_file)
    checked = on_deep_stack(partial(_build_and_check, job, registry, old_lock), job.path)
    files, leftovers = checked.files, find_leftovers(job.folder, checked.files)
    is_lock_current = old_lock is not None and old_lock.lines() == checked.lock.lines()
    lock = {} if is_lock_current else {lock_file.resolve(): checked.lock.text()}
    if job.check:
        refuse_drift(job.folder, files | (lock if old_lock else {}), leftovers)
        if not old_lock:
            _warn(f"{lock_file} is missing; regenerate and commit it before a schema is edited")
        run_command(job.then)
    elif job.edits_registry:
        # The lock comes last: if the run is killed, the next one judges the same edit again.
        replace_files(files | {job.path.resolve(): registry.data} | lock, leftovers, job.then)
    else:
        replace_files(files, leftovers, job.then)
        try:
            write_files(lock)
        except Refusal as refusal:  # Compiling a registry must work where its sources are read-only.
            _warn(str(refusal))
    sys.stdout.writelines(f"{notice}\n" for notice in checked.notices)


def _build_and_check(job: RegistryJob, registry: Registry, old_lock: Lock | None) -> _Checked:
    build = build_registry(registry, job.name, job.families)
    registered = build.registered
    lowered = registered.lower(registry.entries)
    lock = lock_of(registry.entries, registered.schemas_of(lowered.graph))
    notices = [f"the schema of the active contract {entry} has changed" for entry in build.changed]

    guard = Guard(registry, job.allow_breaking, _command_line(job))
    if old_lock is None:
        guard.check_without_lock(registered)
    elif not set(old_lock.lines()) <= set(lock.lines()):
        notices += guard.check(old_lock, lowered.records)
    check_additive(registry.entries, registered)
    if job.edits_registry:
        check_goldens(registry.entries, lowered.schemas)
    for warning in [*build.warnings, *libc_clashes(build.files, "rename the kind")]:
        _warn(warning)
    return _Checked({job.folder / name: text.encode() for name, text in build.files.items()}, lock, notices)


def _refuse_unknown_kinds(names: Sequence[str], registry: Registry) -> None:
    known = {name for entry in registry.entries for name in (entry.kind, f"{entry.kind}@{entry.version}")}
    for name in names:
        if name not in known and name != EVERY_KIND:
            message = f"{registry.path} does not list {name}{suggestion(name, known)}"
            raise Refusal("--allow-breaking", message, "REGISTRY_INVALID")


def _command_line(job: RegistryJob) -> str:
    arguments = ["ferrule-gen", "--registry", str(job.path), "-o", str(job.folder)]
    arguments += ["--name", job.name] if job.name else []
    return shlex.join(arguments + [f"--family={family}" for family in job.families])


def _warn(text: str) -> None:
    sys.stderr.write(f"warning: {text}\n")
