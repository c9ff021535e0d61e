"""Prints the benchmark's tables. Each module of bench.tables is one, with a function `run(options)`."""

import argparse
import importlib
import pkgutil
import sys
import unittest

from bench import tables
from bench.options import Options


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(tables.__path__)]
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", description="Measures ferrule beside its peers."
    )
    parser.add_argument("--tables", nargs="+", choices=known, default=known)
    parser.add_argument("--sets", nargs="+", default=[], metavar="SET", help="corpus sets (default: all)")
    parser.add_argument(
        "--skip", nargs="+", default=[], choices=["ajv", "plain"], help="columns to leave out"
    )
    parser.add_argument(
        "--rounds", type=int, default=10, metavar="N", help="best of N (default: %(default)s)"
    )
    parser.add_argument(
        "--symbols", type=int, default=0, metavar="N", help="footprint: list N symbols and the deepest calls"
    )
    arguments = parser.parse_args()
    options = Options(tuple(arguments.sets), tuple(arguments.skip), arguments.rounds, arguments.symbols)
    for name in arguments.tables:
        try:
            importlib.import_module(f"{tables.__name__}.{name}").run(options)
        except unittest.SkipTest as reason:
            print(f"\nSkipped the {name} table: {reason}", file=sys.stderr)


main()
