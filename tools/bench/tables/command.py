"""The ferrule command beside the C API that it calls, and its start beside that of cat."""

import json
import subprocess
import tempfile
from pathlib import Path

from bench.contenders import Command, ferrule_core, ferrule_records
from bench.options import Options
from bench.race import Entry, race, seconds_of
from bench.report import Table
from support.places import BUILD, ROOT

_FERRULE = BUILD / "ferrule"
_LARGE_FILE = 10**9
_LARGE_DOCUMENT = 15 << 20
_RUNS_ON_A_LARGE_FILE = 2
_STARTS = 300


def run(options: Options) -> None:
    goldens = {path: json.loads(path.read_bytes()) for path in sorted(ROOT.glob("goldens/artifact/*.json"))}
    lines = [json.dumps(record).encode() + b"\n" for record in goldens.values() if "kind" in record]
    block = b"".join(lines)
    document = b"[" + b",".join(lines * (_LARGE_DOCUMENT // len(block))) + b"]"
    with tempfile.TemporaryDirectory() as folder:
        records, single = Path(folder, "records.jsonl"), Path(folder, "document.json")
        with records.open("wb") as file:
            file.writelines([block] * (_LARGE_FILE // len(block)))
        single.write_bytes(document)
        rows = {
            "validate --jsonl, 1 GB": (
                ("validate", "--jsonl", records),
                ferrule_records("record_validate"),
                lines,
            ),
            "digest, 1 GB": (("digest", records), ferrule_records("blob_digest"), [bytes(1 << 20)]),
            "canon, 15 MiB": (("canon", single), ferrule_core("canon"), [document]),
        }
        head = ["command", "command MB/s", "C API MB/s", "ratio", "peak MB"]
        table = Table(
            "The command on a file in the page cache, and the C API on text in memory.", head, list(rows)
        )
        for label, (arguments, contender, documents) in rows.items():
            seconds = _best((_FERRULE, *arguments), _RUNS_ON_A_LARGE_FILE)
            speed = Path(arguments[-1]).stat().st_size / seconds / 1e6
            [api] = race([Entry(label, contender, documents)], options.rounds)
            peak = _peak_megabytes((_FERRULE, *arguments))
            table.row(
                label, f"{speed:,.0f}", f"{api.mb_per_s:,.0f}", f"{speed / api.mb_per_s:.2f}", f"{peak:.0f}"
            )
    _starts(ROOT / "goldens/artifact/artifact-ref.json")


def _starts(record: Path) -> None:
    commands: dict[str, Command] = {
        "cat": ("cat", record),
        "ferrule validate": (_FERRULE, "validate", record),
        "ferrule digest --record": (_FERRULE, "digest", "--record", record),
        "ferrule id new": (_FERRULE, "id", "new", "rec"),
    }
    seconds = {label: _best(command, _STARTS) for label, command in commands.items()}
    table = Table(
        "From start to end on one record.", ["command", "milliseconds", "times cat"], list(commands)
    )
    for label, taken in seconds.items():
        table.row(label, f"{taken * 1e3:.2f}", f"{taken / seconds['cat']:.2f}")


def _best(command: Command, runs: int) -> float:
    return min(seconds_of(command) for _ in range(runs))


def _peak_megabytes(command: Command) -> float:
    """A child of this process would start out with its peak, so GNU time is the parent."""
    done = subprocess.run(
        ["time", "--format=%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    return int(done.stderr) * 1024 / 1e6
