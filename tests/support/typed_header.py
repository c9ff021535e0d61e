"""Writes the doc.h of a module in tests/typed, so that clang-tidy can read that module's C programs.

Usage: python -m support.typed_header MODULE FOLDER
"""

import importlib
import sys
from pathlib import Path

from support.typed import generate, write_files

if __name__ == "__main__":
    module, folder = importlib.import_module(sys.argv[1]), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    write_files(folder, generate(module.SCHEMA, options=getattr(module, "OPTIONS", None)))
