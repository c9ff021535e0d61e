"""Times programs in turns, so that a busy moment of the machine falls on all of them alike.

A program loads the framed documents in the file named by its last argument. For each line of input, a number
of milliseconds, it makes passes over the documents for that long. It answers with the nanoseconds of its best
pass and the number of documents that it accepted.
"""

import math
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from bench.contenders import Command
from support.subjects import framed

_TURN_MS = 20


@dataclass(frozen=True)
class Entry:
    label: str
    command: Command
    documents: Sequence[bytes]
    warm_up_ms: int = 0


def race(entries: Sequence[Entry], rounds: int) -> list[float]:
    """The seconds of each entry's best pass; NaN for one that refuses a document, as it did less work."""
    with ExitStack() as stack:
        runners = [(entry, _start(stack, entry)) for entry in entries]
        accepted = [_turn(entry, process, entry.warm_up_ms)[1] for entry, process in runners]
        times = [[_turn(entry, process, _TURN_MS)[0] for entry, process in runners] for _ in range(rounds)]
    best = [min(column) for column in zip(*times, strict=True)]
    for number, entry in enumerate(entries):
        if accepted[number] != len(entry.documents):
            print(f"{entry.label} accepted {accepted[number]} of {len(entry.documents)}", file=sys.stderr)
            best[number] = math.nan
    return best


def _start(stack: ExitStack, entry: Entry) -> subprocess.Popen[str]:
    documents = stack.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115 (the stack closes it)
    documents.write(framed(entry.documents))
    documents.flush()
    command = [*entry.command, documents.name]
    return stack.enter_context(
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    )


def _turn(entry: Entry, process: subprocess.Popen[str], milliseconds: int) -> tuple[float, int]:
    assert process.stdin
    assert process.stdout
    print(milliseconds, file=process.stdin, flush=True)
    answer = process.stdout.readline().split()
    if not answer:
        sys.exit(f"{entry.label} ended with status {process.wait()}")
    return int(answer[0]) / 1e9, int(answer[1])
