"""Context managers for tests, which unittest and contextlib have only from Python 3.11 on."""

import contextlib
import os
from pathlib import Path


def entered(context, add_cleanup):
    """Enters the context until the test, or its class, ends."""
    value = context.__enter__()
    add_cleanup(context.__exit__, None, None, None)
    return value


@contextlib.contextmanager
def inside(folder):
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)
