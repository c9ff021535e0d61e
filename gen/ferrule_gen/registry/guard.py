"""Refuses a change to a registry after which a record that was valid no longer is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..compare.comparison import Comparison, Proved, Refuted, Undecided, Verdict
from ..errors import Refusal
from ..front.constraints import Node
from ..front.load import spell
from ..front.wording import quote, shorten
from .entries import RegistryEntry
from .files import Registry
from .lock import Lock, lock_path
from .refusals import ExplainedRefusal, refusing_as
from .schemas import RegisteredSchemas

EVERY_KIND = "*"

_NARROWEST_PROFILE = "jcs-rfc8785-integer-v1"  # The other two each admit numbers that the other refuses.
_LONGEST_SHOWN = 4000


@dataclass(frozen=True)
class Guard:
    registry: Registry
    allowed: Sequence[str]  # What --allow-breaking names: KIND, KIND@VERSION or EVERY_KIND.
    command: str  # The generator's command line without its action, for use in remedies.

    def check_without_lock(self, registered: RegisteredSchemas) -> None:
        """With no copy of a schema as it was, an edit to it cannot be judged."""
        edited = [
            entry
            for entry in (self.registry.entries if self.registry.repinned else ())
            if entry.is_readable
            and not self._allows(entry)
            and self.registry.repinned & registered.ids_used_by(entry)
        ]
        if edited:
            lock = lock_path(self.registry.path)
            lines = [
                f"Undo the edit and regenerate once, which writes {lock.name}. Then make the edit again.",
                *self._override_lines(edited),
            ]
            message = f"{edited[0]} has been edited, and there is no {lock} to compare it with"
            raise ExplainedRefusal(edited[0].file, message, "SCHEMA_DIGEST_MISMATCH", lines)

    def check(self, lock: Lock, roots: Mapping[tuple[str, str], Node]) -> list[str]:
        """`roots` accept the entries' records as they are now. Returns what the user should be told."""
        self._refuse_renumbering(lock)
        notices, broken = [], []
        for entry, verdict, converse in self._verdicts(lock, roots):
            if not isinstance(verdict, Proved):
                if not self._allows(entry):
                    broken.append((entry, verdict))
                    continue
                notices.append(f"{entry} may refuse records that were valid, as --allow-breaking permits")
            elif isinstance(converse, Refuted):
                example = shorten(spell(converse.document), _LONGEST_SHOWN)
                notices.append(
                    f"{entry} now accepts more; older readers will refuse records such as {example}"
                )
            elif not isinstance(converse, Proved):
                notices.append(f"{entry} may now accept more; older readers will refuse such records")
        if broken:
            raise self._refusal(broken)
        return notices

    def _refuse_renumbering(self, lock: Lock) -> None:
        """Refuses a version that was raised in place, which would make stored records unreadable by accident.
        Removing an entry is allowed, since that is deliberate."""
        listed = {entry.key for entry in self.registry.entries}
        gone = {kind: version for kind, version in lock.entries if (kind, version) not in listed}
        for entry in self.registry.entries:
            if (
                entry.kind in gone
                and entry.is_readable
                and not lock.earlier(entry)
                and not self._allows(entry)
            ):
                old = f"{entry.kind} {gone[entry.kind]}"
                message = f"{old} has become {entry.version}, so its records could no longer be read"
                lines = [f"Keep an entry for {old}, deprecated or retired.", *self._override_lines([entry])]
                raise ExplainedRefusal(entry.where, message, "REGISTRY_INVALID", lines)

    def _verdicts(
        self, lock: Lock, roots: Mapping[tuple[str, str], Node]
    ) -> Iterator[tuple[RegistryEntry, Verdict | str, Verdict | str]]:
        """For each entry that was readable and still is: whether its old records stay valid, and whether its
        new records were valid before."""
        pairs = [
            (old, new) for new in self.registry.entries if new.is_readable and (old := lock.earlier(new))
        ]
        with refusing_as("REGISTRY_INVALID"):
            registered = RegisteredSchemas.of_lock(lock_path(self.registry.path), lock.schemas)
            old_roots = registered.lower([old for old, _ in pairs]).records
        comparisons = {
            profile: Comparison([*old_roots.values(), *roots.values()], profile)
            for profile in {entry.canonicalization_profile for pair in pairs for entry in pair}
        }

        def verdict(
            one: RegistryEntry, one_root: Node, other: RegistryEntry, other_root: Node
        ) -> Verdict | str:
            comparison = comparisons[one.canonicalization_profile]
            return narrower_entry(one, other) or comparison.verdict(one_root, other_root)

        for old, new in pairs:
            before, after = (old, old_roots[old.key]), (new, roots[new.key])
            yield new, verdict(*before, *after), verdict(*after, *before)

    def _allows(self, entry: RegistryEntry) -> bool:
        return not {EVERY_KIND, entry.kind, f"{entry.kind}@{entry.version}"}.isdisjoint(self.allowed)

    def _refusal(self, broken: Sequence[tuple[RegistryEntry, Verdict | str]]) -> Refusal:
        (entry, verdict), others = broken[0], [str(other) for other, _ in broken[1:]]
        newest = max(each.version_numbers for each in self.registry.entries if each.kind == entry.kind)
        new_version = f"--add-kind {entry.kind}@{newest[0] + 1}.0.0 SCHEMA --golden FILE --supersede"
        lines = [
            *explain(verdict),
            *([f"The same goes for {', '.join(others)}."] if others else []),
            "To make a new version, copy the edited schema and give it its own $id and schema_version.",
            "Then undo the edit, and run:",
            f"    {self.command} --repin {new_version}",
            *self._override_lines([each for each, _ in broken]),
        ]
        harm = "may refuse" if isinstance(verdict, Undecided) else "would refuse"
        message = f"{entry} is {entry.status}, and after this edit it {harm} records that were valid"
        return ExplainedRefusal(entry.file, message, "SCHEMA_DIGEST_MISMATCH", lines)

    def _override_lines(self, entries: Sequence[RegistryEntry]) -> list[str]:
        flags = " ".join(f"--allow-breaking {entry.kind}@{entry.version}" for entry in entries)
        return ["If no such record has been stored or sent yet, run:", f"    {self.command} --repin {flags}"]


def narrower_entry(old: RegistryEntry, new: RegistryEntry) -> str | None:
    """What the new entry refuses beyond its schema, and the old one did not."""
    if old.canonicalization_profile not in (new.canonicalization_profile, _NARROWEST_PROFILE):
        return f"the profile {new.canonicalization_profile} lacks numbers of {old.canonicalization_profile}"
    if new.classifications:  # An empty list turns the check off.
        if not old.classifications:
            return "any classification was permitted, and now only some are"
        if gone := [each for each in old.classifications if each not in new.classifications]:
            return f"the classification {quote(gone[0])} is no longer permitted"
    if new.id_prefix not in (None, old.id_prefix):
        return f"an ID must now have the prefix {quote(new.id_prefix)}"
    return None


def explain(verdict: Verdict | str) -> list[str]:
    if isinstance(verdict, Refuted):
        return [f"    {shorten(spell(verdict.document), _LONGEST_SHOWN)}", f"    {verdict.failure}"]
    return [f"    cannot tell: {verdict}" if isinstance(verdict, Undecided) else f"    {verdict}"]
