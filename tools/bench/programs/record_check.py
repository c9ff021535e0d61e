"""The Python checker from a record's bytes to its verdict and digest; race.py describes the exchange."""

import json
import sys
import time
from operator import itemgetter
from pathlib import Path

from checkers.checker import canonical, digest, load_kinds, read_record
from support.places import ROOT


def read_documents(path: Path) -> list[bytes]:
    documents = []
    with path.open("rb") as frames:
        while length := frames.read(4):
            documents.append(frames.read(int.from_bytes(length, "little")))
    return documents


def main() -> None:
    kinds = load_kinds(ROOT)
    header = itemgetter("kind", "schema_version")
    work = [(data, header(json.loads(data)), kinds) for data in read_documents(Path(sys.argv[-1]))]
    for milliseconds in sys.stdin:
        deadline = time.perf_counter_ns() + int(milliseconds) * 10**6
        passes: list[int] = []
        while not passes or time.perf_counter_ns() < deadline:
            start = time.perf_counter_ns()
            digests = [digest(canonical(read_record(*each)), "blake2b-256") for each in work]
            passes.append(time.perf_counter_ns() - start)
        print(min(passes), len(digests), 0, flush=True)


main()
