"""The inputs that each fuzz target starts from, and those on which it once failed."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import unquote_to_bytes

from fuzz import engines
from support.places import ROOT

SEEDS = Path(__file__).with_name("seeds")


def _listed(target: str) -> dict[str, bytes]:
    """A line of seeds/TARGET.txt is a name, a space and the input, in which %XX is a byte."""
    lines = [line for path in SEEDS.glob(f"{target}.txt") for line in path.read_bytes().splitlines()]
    pairs = (line.partition(b" ") for line in lines)
    return {name.decode(): unquote_to_bytes(text) for name, _, text in pairs}


def _goldens() -> dict[str, bytes]:
    """Each after the position of its kind in the registry's table."""
    entries = json.loads((ROOT / "schemas" / "registry.json").read_bytes())["entries"]
    entries.sort(key=lambda entry: (entry["kind"], entry["version"]))
    return {
        Path(path).stem: bytes([index]) + json.dumps(json.loads((ROOT / path).read_bytes())).encode()
        for index, entry in enumerate(entries)
        for path in entry["golden_paths"]
    }


_DERIVED: dict[str, Callable[[], dict[str, bytes]]] = {
    "patterns": engines.seeds,
    "records": _goldens,
    "streams": partial(_listed, "generated"),
}


def write_seeds(target: str, folder: Path) -> list[Path]:
    seeds = _listed(target) | _DERIVED.get(target, dict)()
    folder.mkdir(parents=True, exist_ok=True)
    for name, seed in seeds.items():
        (folder / name).write_bytes(seed)
    return [folder / name for name in seeds]
