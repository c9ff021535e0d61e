"""What an entry point of device_config costs on a Cortex-M4. Every figure is the same on each run."""

import struct
from dataclasses import dataclass
from pathlib import Path

from support import cortex_m4
from support.call_graph import Chain, deepest_chain
from support.places import SUPPORT

_SYSTICK_ADDRESS = 0xE000E010
_ALLOCATORS = {"_malloc_r", "_sbrk"}


@dataclass(frozen=True)
class Probe:
    """Names functions of footprint_probe.c."""

    measured: str
    prepare: str = "probe_nothing"
    message: bytes = cortex_m4.MESSAGE
    accepts: bool = True


VALIDATE = Probe("probe_validate")
PARSE = Probe("probe_parse")
ENCODE = Probe("probe_encode", prepare="probe_parse")
EXPLAIN = Probe("probe_explain", message=cortex_m4.MESSAGE.replace(b'"tags"', b'"tagz"'), accepts=False)
_EMPTY = Probe("probe_nothing")


@dataclass(frozen=True)
class Footprint:
    flash: int
    painted_stack: int
    deepest: Chain
    uses_heap: bool
    instructions: int
    symbols: list[tuple[str, int]]  # Bytes of flash, largest first.


def measure(probe: Probe) -> Footprint:
    """Flash, instructions and symbols are those added to a program that measures an empty function."""
    image, empty = _image(probe.measured, _EMPTY.prepare), _image(_EMPTY.measured, _EMPTY.prepare)
    stack, instructions = _run(probe)
    shared = dict(symbols_of(empty))
    symbols = [(name, size) for name, size in symbols_of(image) if name not in shared]
    return Footprint(
        flash=flash_of(image) - flash_of(empty),
        painted_stack=stack,
        deepest=deepest_chain(image, probe.measured, outside=shared),
        uses_heap=any(name in _ALLOCATORS for name, _ in symbols),
        instructions=instructions - _run(_EMPTY)[1],
        symbols=symbols,
    )


def _image(measured: str, prepare: str) -> Path:
    placed = {"measured": measured, "prepare": prepare, "systick": hex(_SYSTICK_ADDRESS)}
    flags = [f"-Wl,--defsym={name}={value}" for name, value in placed.items()]
    return cortex_m4.build([SUPPORT / "footprint_probe.c"], *flags)


def _run(probe: Probe) -> tuple[int, int]:
    report = cortex_m4.run(_image(probe.measured, probe.prepare), probe.message)
    status, stack, instructions = struct.unpack("<3I", report)
    assert (status == 0) == probe.accepts, f"{probe.measured} gave status {status}"
    return stack, instructions


def flash_of(image: Path) -> int:
    text, data = cortex_m4.binutil("size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def ram_of(image: Path) -> int:
    """Without the stack."""
    rows = [line.split() for line in cortex_m4.binutil("size", "-A", image).splitlines()]
    return sum(int(row[1]) for row in rows if row and row[0] in (".data", ".bss"))


def symbols_of(image: Path) -> list[tuple[str, int]]:
    listing = cortex_m4.binutil("nm", "--print-size", "--size-sort", "--reverse-sort", image)
    rows = [line.split() for line in listing.splitlines()]
    # Keyed by address, since aliases share their bytes.
    placed = {address: (name, int(size, 16)) for address, size, kind, name in rows if kind not in "bB"}
    return list(placed.values())
