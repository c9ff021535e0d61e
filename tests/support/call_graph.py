"""The worst-case stack of a Thumb function, read from the linked image so that libc and libgcc count too."""

import functools
import re
import struct
import tempfile
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from support.cortex_m4 import binutil

_FUNCTION = re.compile(r"^([0-9a-f]+) <.+>:\n((?:.+\n)+)", re.MULTILINE)
_PUSH = re.compile(r"\t(?:push\S*\t|stmdb\S*\tsp!, )\{(.+)\}")
_RESERVE = re.compile(r"\tsub\S*\tsp, (?:sp, )?#(\d+)|\[sp, #-(\d+)\]!")
_BRANCH = re.compile(r"\t(c?b\w*)\S*\t(?:r\d, )?([0-9a-f]+) <[^>+]+(?:\+0x([0-9a-f]+))?>")
_CALL = re.compile(r"bl(?:eq|ne)?")
_INDIRECT = re.compile(r"\tbl?x\w*\t(?!lr)")


@dataclass(frozen=True)
class Chain:
    frames: tuple[tuple[str, int], ...]
    recursive: bool  # The graph has a cycle, and `frames` passes each function only once.

    @property
    def size(self) -> int:
        return sum(size for _, size in self.frames)


@dataclass
class _Function:
    frame: int
    calls: set[int] = field(default_factory=set)
    tail_calls: set[int] = field(default_factory=set)


def deepest_chain(image: Path, entry: str, outside: Container[str]) -> Chain:
    """An indirect call is taken to reach every function whose address the image holds, but for `outside`."""
    symbols = [(int(line[:8], 16), line.split()[-1]) for line in binutil("nm", image).splitlines()]
    start = next(address for address, name in symbols if name == entry)
    names = {**dict(symbols), start: entry}
    listing = binutil("objdump", "--disassemble", "--no-show-raw-insn", image)
    bodies = {int(address, 16): body for address, body in _FUNCTION.findall(listing)}
    words = _words(image)
    pointed_at = {address for address in bodies if address | 1 in words and names[address] not in outside}
    functions = {address: _read(address, body, pointed_at) for address, body in bodies.items()}

    @functools.cache
    def descend(address: int, callers: frozenset[int]) -> Chain:
        if address in callers:
            return Chain((), recursive=True)
        function = functions[address]
        chains = [Chain(((names[address], function.frame),), recursive=False)]
        for callees, held in ((function.calls, function.frame), (function.tail_calls, 0)):
            for callee in sorted(callees):
                rest = descend(callee, callers | {address})
                chains.append(Chain(((names[address], held), *rest.frames), rest.recursive))
        deepest = max(chains, key=lambda chain: chain.size)
        return Chain(deepest.frames, any(chain.recursive for chain in chains))

    return descend(start, frozenset())


def _read(address: int, body: str, pointed_at: set[int]) -> _Function:
    pushed = sum(4 * len(registers.split(",")) for registers in _PUSH.findall(body))
    function = _Function(pushed + sum(int(sub or store) for sub, store in _RESERVE.findall(body)))
    for mnemonic, target, offset in _BRANCH.findall(body):
        callee = int(target, 16) - int(offset or "0", 16)
        is_call = _CALL.fullmatch(mnemonic)
        if callee == address and (offset or not is_call):
            continue
        # libgcc jumps into the middle of other functions with its frame still in place.
        (function.calls if is_call or offset else function.tail_calls).add(callee)
    if _INDIRECT.search(body):
        function.calls |= pointed_at
    return function


def _words(image: Path) -> set[int]:
    with tempfile.NamedTemporaryFile() as flat:
        binutil("objcopy", "--output-target=binary", "--remove-section=.vectors", image, flat.name)
        flash = Path(flat.name).read_bytes()
    return set(struct.unpack_from(f"<{len(flash) // 4}I", flash))
