"""A table of speeds in MB/s and their ratios: one race per row, one contender per column."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from bench.contenders import Command
from bench.race import Entry, race
from bench.report import Table
from support.corpus import CorpusSet

_MEAN = "geometric mean"


@dataclass(frozen=True)
class Row:
    label: str
    commands: Mapping[str, Command]  # By column.
    documents: Sequence[bytes]
    refusing: Collection[str] = ()  # The columns to which the documents are invalid.


def corpus_rows(sets: Sequence[CorpusSet], build: Callable[[Path], Mapping[str, Command]]) -> list[Row]:
    """Builds the contenders of each set's schema, on every core."""
    with ProcessPoolExecutor() as pool:
        built = pool.map(build, [corpus_set.schema for corpus_set in sets])
        return [Row(each.name, commands, each.documents) for each, commands in zip(sets, built, strict=True)]


def compare(title: str, rows: Sequence[Row], ratios: Sequence[tuple[str, str]], rounds: int) -> None:
    """Each of `ratios` names two columns; it is left out if one of them is."""
    columns = list(rows[0].commands)
    ratios = [pair for pair in ratios if set(pair) <= set(columns)]
    table = Table(title, ["input", *columns, *map(" / ".join, ratios)], [_MEAN, *(row.label for row in rows)])
    figures = []
    for row in rows:
        entries = [
            Entry(f"{column} on {row.label}", row.commands[column], row.documents, column not in row.refusing)
            for column in columns
        ]
        speeds = {
            column: timing.mb_per_s for column, timing in zip(columns, race(entries, rounds), strict=True)
        }
        figures.append([*speeds.values(), *(speeds[ours] / speeds[theirs] for ours, theirs in ratios)])
        table.row(row.label, *_cells(figures[-1], len(columns)))
    if len(rows) > 1:
        table.row(_MEAN, *_cells([_mean(column) for column in zip(*figures, strict=True)], len(columns)))


def _mean(figures: Sequence[float]) -> float:
    measured = [figure for figure in figures if not math.isnan(figure)]
    return geometric_mean(measured) if measured else math.nan


def _cells(figures: Sequence[float], speeds: int) -> list[str]:
    return [f"{figure:,.0f}" if at < speeds else f"{figure:.2f}" for at, figure in enumerate(figures)]
