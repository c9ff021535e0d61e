"""The flash that record validation takes on a Cortex-M4."""

from bench.options import Options
from bench.report import Table
from support.cortex_m4 import TARGET
from support.registry_footprint import build_firmware


def run(options: Options) -> None:  # noqa: ARG001
    label = "a host's two small kinds"
    table = Table(
        f"frl_record_validate at {' '.join(TARGET)}, with libc and libgcc, in bytes.",
        ["registry", "flash"],
        [label],
    )
    table.row(label, f"{build_firmware().flash:,}")
