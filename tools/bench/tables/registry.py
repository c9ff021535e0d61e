"""The flash that record validation takes on a Cortex-M4."""

from bench.options import Options
from bench.report import Table
from support.cortex_m4 import TARGET
from support.registry_footprint import build_firmware


def run(options: Options) -> None:  # noqa: ARG001
    builds = {
        "a host's two small kinds": build_firmware(),
        "the same, without the bootstrap rules": build_firmware("-DFRL_WITHOUT_BOOTSTRAP_RULES"),
        "the same, with all 20 bootstrap kinds": build_firmware(table="kinds_all"),
    }
    title = f"frl_record_validate at {' '.join(TARGET)}, with libc and libgcc, in bytes."
    table = Table(title, ["registry", "flash"], list(builds))
    for label, firmware in builds.items():
        table.row(label, f"{firmware.flash:,}")
