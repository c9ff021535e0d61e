"""How many single edits to real schemas --compare decides, and what that costs beside generating."""

import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from bench.options import Options
from bench.report import Table
from ferrule_gen.compare.comparison import Proved, Refuted, Undecided
from support.exact_json import dumps
from support.places import ROOT
from support.real_edits import FAMILIES, Trial, compare_messages, copy_of_family, messages_of, trials

_EDITS = {"corpus": 20, "firmware": 20, "OCPP": 5, "OpenADR": 40, "S2": 40}  # For each schema.
_MOST_TIMED = 20  # Schemas of a family: those with the slowest edits.


def run(options: Options) -> None:
    table = Table(
        "Seeded single edits, compared in both directions. The ratio is the processor time of --compare on\n"
        "a schema's slowest edit, over that of generating the schema.",
        ["schemas", "count", "proved with itself", "yes", "no", "undecided", "median ratio", "worst ratio"],
        list(FAMILIES),
    )
    for family in FAMILIES:
        with tempfile.TemporaryDirectory() as folder:
            paths = copy_of_family(family, Path(folder))
            if options.sets:
                paths = [path for path in paths if path.parent.name in options.sets]
            if paths:
                table.row(family, *_measure(paths, _EDITS[family]))


def _measure(paths: list[Path], edits: int) -> list[str]:
    counts: Counter[type] = Counter()
    slowest: dict[Path, Trial] = {}
    for path in paths:
        for trial in trials(path, edits):
            counts[type(trial.verdict)] += 1
            slowest[path] = max(slowest.get(path, trial), trial, key=lambda each: each.seconds)
    with_itself = sum(compare_messages(messages_of(path), messages_of(path)) == Proved() for path in paths)
    timed = sorted(paths, key=lambda path: slowest[path].seconds)[-_MOST_TIMED:]
    ratios = sorted(_ratio(path, slowest[path]) for path in timed)
    figures = [len(paths), with_itself, counts[Proved], counts[Refuted], counts[Undecided]]
    return [*(f"{figure:,}" for figure in figures), f"{ratios[len(ratios) // 2]:.2f}", f"{ratios[-1]:.2f}"]


def _ratio(path: Path, trial: Trial) -> float:
    old, new = path.with_name("timed-old.json"), path.with_name("timed-new.json")
    old.write_bytes(dumps(trial.old))
    new.write_bytes(dumps(trial.new))
    comparing = _seconds("--compare", old, new, status=int(isinstance(trial.verdict, Refuted)))
    return comparing / _seconds(old, "-o", path.with_name("timed"), status=0)


def _seconds(*arguments: str | Path, status: int) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    done = subprocess.run(
        [ROOT / "tools/ferrule-gen", *arguments], capture_output=True, text=True, check=False
    )
    if done.returncode not in (status, 3):
        raise RuntimeError(done.stderr)
    return spent() - before
