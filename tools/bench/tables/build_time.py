"""How long a user waits after a schema edit."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.contenders import PLAIN
from bench.options import Options
from bench.report import Table
from support.places import ROOT


def run(options: Options) -> None:
    largest = max(options.corpus(), key=lambda corpus_set: corpus_set.schema.stat().st_size)
    schemas = {"the demo's": ROOT / "examples/demo/thermostat.json", largest.name: largest.schema}
    table = Table(
        "Seconds from schema to object file, in one run without caches.",
        ["schema", "schema KB", "C KB", "generate", "cc -O2"],
        list(schemas),
    )
    for label, schema in schemas.items():
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "timed.c")
            command = (ROOT / "tools/ferrule-gen", schema, "--name", source.stem, "-o", folder)
            start = time.perf_counter()
            # The schema's warnings would break up the table.
            subprocess.run(
                command, env={**os.environ, "FERRULE_PYTHON": sys.executable}, capture_output=True, check=True
            )
            generated = time.perf_counter()
            PLAIN.run("-c", source, "-o", source.with_suffix(".o"))
            compiled = time.perf_counter()
            sizes = [f"{path.stat().st_size / 1000:,.0f}" for path in (schema, source)]
            table.row(label, *sizes, f"{generated - start:.2f}", f"{compiled - generated:.2f}")
