"""Times programs in turns, so that a busy moment of the machine falls on all of them alike.

A program loads the framed documents in the file named by its last argument. For each line of input, a number
of milliseconds, it makes passes over the documents for that long. It answers with the nanoseconds of its best
pass, the number of documents that it accepted, and the bytes that it wrote (0 to be measured by its input).
"""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from bench.contenders import Command
from support.subjects import framed

_TURN_MS = 20
_JIT_WARM_UP_MS = 1000


@dataclass(frozen=True)
class Entry:
    label: str
    command: Command
    documents: Sequence[bytes]
    valid: bool = True


@dataclass(frozen=True)
class Timing:
    """A best pass. It takes NaN seconds if a verdict was wrong, as that is other work."""

    seconds: float
    size: int

    @property
    def mb_per_s(self) -> float:
        return self.size / self.seconds / 1e6


def race(entries: Sequence[Entry], rounds: int) -> list[Timing]:
    with ExitStack() as stack:
        runners = [(entry, _start(stack, entry)) for entry in entries]
        for entry, process in runners:
            _turn(entry, process, _JIT_WARM_UP_MS if entry.command[0] == "node" else 0)
        turns = [[_turn(entry, process, _TURN_MS) for entry, process in runners] for _ in range(rounds)]
    return [_timing(entry, *min(turn[at] for turn in turns)) for at, entry in enumerate(entries)]


def seconds_of(command: Command) -> float:
    """One run of a whole command, from its start to its end."""
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def _timing(entry: Entry, nanoseconds: int, accepted: int, written: int) -> Timing:
    size = written or sum(map(len, entry.documents))
    if accepted != len(entry.documents) * entry.valid:
        print(f"{entry.label} accepted {accepted} of {len(entry.documents)}", file=sys.stderr)
        return Timing(math.nan, size)
    return Timing(nanoseconds / 1e9, size)


def _start(stack: ExitStack, entry: Entry) -> subprocess.Popen[str]:
    documents = stack.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115 (the stack closes it)
    documents.write(framed(entry.documents))
    documents.flush()
    command = [*entry.command, documents.name]
    return stack.enter_context(
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    )


def _turn(entry: Entry, process: subprocess.Popen[str], milliseconds: int) -> tuple[int, ...]:
    assert process.stdin
    assert process.stdout
    print(milliseconds, file=process.stdin, flush=True)
    answer = process.stdout.readline().split()
    if not answer:
        sys.exit(f"{entry.label} ended with status {process.wait()}")
    return tuple(map(int, answer))
