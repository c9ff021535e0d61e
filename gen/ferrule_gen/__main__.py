"""Starts the command line, or says what to install."""

import gc
import sys


def main() -> int:
    gc.disable()  # Nearly all that a run builds lives to its end, so collecting only costs time.
    try:
        from .cli.main import main as run  # noqa: PLC0415

        return run()
    except ModuleNotFoundError as error:
        install = f"{sys.executable} -m pip install 'jsonschema>=4.18' referencing regex"
        sys.stderr.write(f"error: ferrule-gen needs the Python module {error.name}; run: {install}\n")
        return 1


if __name__ == "__main__":
    sys.exit(main())
