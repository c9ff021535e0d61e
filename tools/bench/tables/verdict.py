"""Bytes to verdict on the corpus."""

import math
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import geometric_mean

from bench.contenders import NATIVE, PLAIN, ajv_validate, ferrule_validate, simdjson_parse
from bench.options import Options
from bench.race import Entry, race
from bench.report import Table
from support.corpus import CorpusSet

_JIT_WARM_UP_MS = 1000
_MEAN = "geometric mean"


def run(options: Options) -> None:
    sets = options.corpus()
    with ProcessPoolExecutor() as pool:
        fields = list(pool.map(_entries, sets, repeat(options)))
    columns = list(fields[0])
    peers = [column for column in columns if not column.startswith("ferrule")]
    table = Table(
        "Bytes to verdict in MB/s. ferrule is built with -O2 -march=native; simdjson only parses.",
        ["set", *columns, *(f"x {peer}" for peer in peers)],
        [_MEAN, *(corpus_set.name for corpus_set in sets)],
    )
    rows = []
    for corpus_set, entries in zip(sets, fields, strict=True):
        megabytes = sum(map(len, corpus_set.documents)) / 1e6
        seconds = dict(zip(columns, race(list(entries.values()), options.rounds), strict=True))
        speeds = [megabytes / seconds[column] for column in columns]
        rows.append([*speeds, *(seconds[peer] / seconds["ferrule"] for peer in peers)])
        table.row(corpus_set.name, *_cells(rows[-1], len(columns)))
    table.row(_MEAN, *_cells([_mean(column) for column in zip(*rows, strict=True)], len(columns)))


def _entries(corpus_set: CorpusSet, options: Options) -> dict[str, Entry]:
    schema = corpus_set.schema
    commands = {"ferrule": ferrule_validate(schema, NATIVE)}
    if "plain" not in options.skip:
        commands["ferrule -O2"] = ferrule_validate(schema, PLAIN)
    commands["simdjson"] = simdjson_parse()
    if "ajv" not in options.skip:
        commands["Ajv"] = ajv_validate(schema)
    return {
        column: Entry(
            f"{column} on {corpus_set.name}",
            command,
            corpus_set.documents,
            _JIT_WARM_UP_MS * (column == "Ajv"),
        )
        for column, command in commands.items()
    }


def _mean(figures: Sequence[float]) -> float:
    measured = [figure for figure in figures if not math.isnan(figure)]
    return geometric_mean(measured) if measured else math.nan


def _cells(figures: Sequence[float], speeds: int) -> list[str]:
    return [f"{figure:,.0f}" if at < speeds else f"{figure:.2f}" for at, figure in enumerate(figures)]
