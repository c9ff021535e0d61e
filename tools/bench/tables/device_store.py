"""What the store on the device port costs on a Cortex-M4."""

from bench.options import Options
from bench.report import Table
from support.store_footprint import added_flash, blob_ram, keep_records
from support.stores import numbered_record


def run(_: Options) -> None:
    ram = blob_ram(1 << 20)
    rows = {
        "flash, beyond a program that validates records": added_flash(),
        "a blob's put and get: the job's memory": ram.job_memory,
        "a blob's put and get: stack": ram.stack,
        "a blob's put and get: frl_job and frl_device": ram.structs,
        "a blob's put and get: all RAM": ram.total,
        "put, get, list, tombstone and gc of records: stack": keep_records(
            [*map(numbered_record, range(2))]
        ).stack,
    }
    title = "The store on a Cortex-M4 at -Os, in bytes. The file system's own code and memory come on top."
    table = Table(title, ["what", "bytes"], list(rows))
    for label, size in rows.items():
        table.row(label, f"{size:,}")
