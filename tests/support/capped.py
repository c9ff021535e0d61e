"""Runs the generator in a forked process, under a cap on memory and processor time."""

import contextlib
import os
import resource
import sys
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

from ferrule_gen.cli import main as cli

# Of address space, half a gibibyte of which is the generator's stack.
MOST_BYTES = 2 << 30
_CRASHED = 70


class Ending(NamedTuple):
    status: int  # Negative for a signal, as when the time is up.
    message: str


def generate_capped(*arguments: str | Path, seconds: int) -> Ending:
    with tempfile.TemporaryFile("w+", buffering=1) as output:
        if (child := os.fork()) == 0:
            status = _CRASHED
            try:
                resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
                resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
                sys.argv[1:] = map(str, arguments)
                with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
                    status = cli.main()
            except BaseException:  # noqa: BLE001 - the child must not return into the test
                traceback.print_exc(limit=-6, file=output)
            finally:
                os._exit(status)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output.seek(0)
        return Ending(status, output.read())
