"""Validating, digesting, naming and migrating records."""

import json
import random
import tempfile
from pathlib import Path
from statistics import geometric_mean

from bench.comparison import Row, compare
from bench.contenders import ferrule_records, libb2_hash, python_checker
from bench.options import Options
from bench.race import Entry, race
from bench.report import Table
from support.command import golden
from support.legacy import manifest_of
from support.places import ROOT

_BLOBS = {"100 B": 100, "4 KiB": 4 << 10, "1 MiB": 1 << 20}
_IDS = 1000
_MIGRATED = (10_000, 100_000)
_MOST_MIGRATION_ROUNDS = 3


def run(options: Options) -> None:
    _checking(options.rounds)
    commands = {"frl_digest_blob": ferrule_records("blob_digest"), "libb2": libb2_hash()}
    rows = [Row(label, commands, [bytes(size)]) for label, size in _BLOBS.items()]
    compare("BLAKE2b-256 blob digests in MB/s.", rows, [("frl_digest_blob", "libb2")], options.rounds)
    [minting] = race([Entry("minting", ferrule_records("id_new"), [b"-"] * _IDS)], options.rounds)
    print(f"\nMinting an ID takes {minting.seconds / _IDS * 1e9:,.0f} ns.")
    _migration(min(options.rounds, _MOST_MIGRATION_ROUNDS))


def _checking(rounds: int) -> None:
    paths = sorted([*ROOT.glob("goldens/artifact/*.json"), ROOT / "goldens/export/export-manifest.json"])
    records = {path.stem: path.read_bytes() for path in paths if "kind" in json.loads(path.read_bytes())}
    table = Table(
        "Microseconds to validate a golden record and digest it. Both check the schema, an envelope's\n"
        "payload and the digests that a record states of itself. Only ferrule checks the other rules.",
        ["record", "ferrule", "Python", "Python / ferrule"],
        list(records),
    )
    commands = {"ferrule": ferrule_records("record_check"), "Python": python_checker()}
    ratios = []
    for label, record in records.items():
        ours, theirs = race([Entry(name, command, [record]) for name, command in commands.items()], rounds)
        ratios.append(theirs.seconds / ours.seconds)
        table.row(label, f"{ours.seconds * 1e6:.2f}", f"{theirs.seconds * 1e6:.0f}", f"{ratios[-1]:.0f}")
    table.row("geometric mean", "", "", f"{geometric_mean(ratios):.0f}")


def _migration(rounds: int) -> None:
    claim, entries = golden("legacy-claim"), []
    with tempfile.TemporaryDirectory() as folder:
        for count in _MIGRATED:
            path = Path(folder, f"{count}.jsonl").resolve()
            keys = random.Random(count).sample(range(count), count)
            path.write_text("".join(json.dumps(claim | {"claim_id": f"claim-{key}"}) + "\n" for key in keys))
            manifest = json.dumps(manifest_of(("LegacyClaim", str(path)))).encode()
            entries.append(Entry(f"{count:,}", ferrule_records("dry_run"), [manifest]))
        timings = race(entries, rounds)
    table = Table(
        "A migration's dry run, from the manifest to the report.",
        ["records", "seconds", "microseconds each"],
        [entry.label for entry in entries],
    )
    for entry, count, timing in zip(entries, _MIGRATED, timings, strict=True):
        table.row(entry.label, f"{timing.seconds:.2f}", f"{timing.seconds / count * 1e6:.1f}")
