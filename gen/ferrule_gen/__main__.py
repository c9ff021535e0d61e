"""Starts the command line, or says what the machine lacks."""

import gc
import sys

_OLDEST_PYTHON = (3, 10)


def main() -> int:
    if sys.version_info < _OLDEST_PYTHON:
        return _fail(f"needs Python 3.10 or later, and {sys.executable} is older; set FERRULE_PYTHON")
    gc.disable()  # Nearly all that a run builds lives to its end, so collecting only costs time.
    try:
        from .cli.main import main as run  # noqa: PLC0415

        return run()
    except ModuleNotFoundError as error:
        install = f"{sys.executable} -m pip install 'jsonschema>=4.18' referencing regex"
        return _fail(f"needs the Python module {error.name}; run: {install}")
    except MemoryError:
        pass  # Reported below, once the traceback has let go of all that the run built.
    gc.collect()
    return _fail("ran out of memory; raise `ulimit -v`, or compile fewer schemas in one run")


def _fail(reason: str) -> int:
    sys.stderr.write(f"error: ferrule-gen {reason}\n")
    return 1


if __name__ == "__main__":
    sys.exit(main())
