"""Flash, stack and instructions of each entry point on a Cortex-M4."""

from collections.abc import Sequence

from bench.options import Options
from bench.report import Table
from support.cortex_m4 import MESSAGE, TARGET
from support.footprint import ENCODE, EXPLAIN, PARSE, VALIDATE, measure

_PROBES = {"validate": VALIDATE, "parse": PARSE, "encode": ENCODE, "parse + frl_error_format": EXPLAIN}


def run(options: Options) -> None:
    footprints = {label: measure(probe) for label, probe in _PROBES.items()}
    table = Table(
        f"device_config and its {len(MESSAGE)}-byte message at {' '.join(TARGET)}, with libc and libgcc.\n"
        "Sizes are in bytes. The last row refuses a misspelt member. A + marks recursion, counted once.\n"
        "The worst case lets an indirect call reach any function whose address is taken.",
        ["entry point", "flash", "stack, painted", "stack, worst case", "heap", "instructions"],
        list(footprints),
    )
    for label, footprint in footprints.items():
        table.row(
            label,
            f"{footprint.flash:,}",
            f"{footprint.painted_stack:,}",
            f"{footprint.deepest.size:,}{'+' * footprint.deepest.recursive}",
            "used" if footprint.uses_heap else "none",
            f"{footprint.instructions:,}",
        )
    if options.symbols:
        for label, footprint in footprints.items():
            _list_sizes(f"Largest symbols of {label}.", footprint.symbols[: options.symbols])
            _list_sizes(f"Deepest call chain of {label}; a tail call holds 0.", footprint.deepest.frames)


def _list_sizes(title: str, sizes: Sequence[tuple[str, int]]) -> None:
    table = Table(title, ["symbol", "bytes"], [name for name, _ in sizes])
    for name, size in sizes:
        table.row(name, f"{size:,}")
