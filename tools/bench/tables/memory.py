"""N_PARSE_MEMORY beside the memory that real documents take."""

from statistics import median

from bench.options import Options
from bench.report import Table
from support.corpus import corpus_sets
from support.peaks import measure
from support.places import outside_data

_DOCUMENTS = 100  # Of each set.


def run(options: Options) -> None:
    sets = {each.schema: each.documents for each in corpus_sets() if each.documents}
    for schema in sorted(outside_data("typed").glob("*/schema.json")):
        sets[schema] = schema.with_name("instances.jsonl").read_bytes().splitlines()
    chosen = {
        schema: documents[:_DOCUMENTS]
        for schema, documents in sets.items()
        if not options.sets or schema.parent.name in options.sets
    }
    table = Table(
        "Memory for parsing: medians over the documents that take any.",
        ["set", "peak, bytes", "macro, bytes", "macro / peak"],
        [schema.parent.name for schema in chosen],
    )
    ratios = []
    for schema, peaks in measure(chosen).items():
        if uses := [each.parse for each in peaks if each.parse.whole]:
            ratios.append(median(use.macro / use.whole for use in uses))
            sizes = median(use.whole for use in uses), median(use.macro for use in uses)
            table.row(schema.parent.name, *(f"{size:,.0f}" for size in sizes), f"{ratios[-1]:.1f}")
    table.row("median", "", "", f"{median(ratios):.1f}")
