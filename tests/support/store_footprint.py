"""What the store on the device port costs on a Cortex-M4. The file system and the hash are not counted."""

import bisect
import functools
import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support import cortex_m4
from support.cortex_m4 import GCC
from support.footprint import flash_of
from support.places import GENERATED, ROOT, SUPPORT

EXAMPLE = cortex_m4.EXAMPLE / "store"
_JOB_MEMORIES = range(0, 4096, 8)


@functools.cache
def _library() -> list[Path]:
    """All of it; the linker drops what is unused."""
    sources = [
        *(path for layer in ("records", "store", "device") for path in ROOT.glob(f"runtime/{layer}/*.c")),
        *GENERATED.glob("*.c"),
        *(EXAMPLE / "ram_disk.c", EXAMPLE / "stand_ins.c", cortex_m4.EXAMPLE / "records/sha256.c"),
    ]
    return [*(GCC.object(source, GENERATED) for source in sorted(sources)), *GCC.core()]


def build_example() -> Path:
    return cortex_m4.link([GCC.object(EXAMPLE / "main.c", GENERATED), *_library()])


def build_probe(*flags: str) -> Path:
    probe = GCC.with_flags(*flags).object(SUPPORT / "store_probe.c", GENERATED, cortex_m4.EXAMPLE, EXAMPLE)
    return cortex_m4.link([probe, *_library()])


@dataclass(frozen=True)
class Run:
    statuses: list[int]
    stack: int
    files: dict[str, bytes]  # Of the store, at the end.


def _run(image: Path, lines: Sequence[str]) -> Run:
    sent = cortex_m4.run(image, "\n".join(lines).encode())
    numbers = struct.unpack_from(f"<{2 * len(lines)}I", sent)
    rest, files = sent[4 * len(numbers) :], {}
    while rest:
        path, _, rest = rest.partition(b"\0")
        end = 4 + struct.unpack_from("<I", rest)[0]
        files[path.decode().removeprefix("/store/")], rest = rest[4:end], rest[end:]
    return Run(list(numbers[::2]), max(numbers[1::2]), files)


def keep_records(records: Sequence[object]) -> Run:
    return _run(build_probe(), [json.dumps(record) for record in records])


def move_blobs(sizes: Sequence[int], job_memory: int) -> Run:
    return _run(build_probe("-DPROBE_BLOBS"), [struct.pack("<II", size, job_memory).hex() for size in sizes])


def added_flash() -> int:
    """For put, get, list, tombstone and gc, and for blobs, in a program that already validates records."""
    return flash_of(build_probe()) - flash_of(build_probe("-DPROBE_NO_STORE"))


@dataclass(frozen=True)
class Ram:
    job_memory: int
    stack: int
    structs: int  # The frl_job and the frl_device.

    @property
    def total(self) -> int:
        return self.job_memory + self.stack + self.structs


def blob_ram(size: int) -> Ram:
    """The least in which a store is made, and a blob is put and streamed back."""
    # A longer size makes a longer label, and nothing else that counts, so the search can use a small blob.
    index = bisect.bisect(_JOB_MEMORIES, False, key=lambda memory: move_blobs([9999], memory).statuses == [0])
    job_memory = _JOB_MEMORIES[index + 1]
    run = move_blobs([size], job_memory)
    assert run.statuses == [0], run.statuses
    symbols = cortex_m4.binutil("nm", "--print-size", build_probe("-DPROBE_BLOBS")).splitlines()
    structs = sum(int(line.split()[1], 16) for line in symbols if line.endswith((" job", " device")))
    return Ram(job_memory, run.stack, structs)
