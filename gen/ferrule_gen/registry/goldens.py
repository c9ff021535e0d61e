"""Validates each golden against its schema before anything is written.

`ferrule registry check` adds the rules beyond the schema, but it can only run once the C has been built.
"""

from collections.abc import Mapping, Sequence

from ..compare.validator import Validator
from ..errors import Refusal
from ..front.constraints import Node
from ..front.load import read_json
from .entries import RegistryEntry


def check_goldens(entries: Sequence[RegistryEntry], roots: Mapping[tuple[str, str], Node]) -> None:
    validator = Validator()
    for entry in entries:
        for path in (entry.root / each for each in entry.golden_paths):
            try:
                golden = read_json(path)
            except Refusal as refusal:
                refusal.code = "FIXTURE_INVALID"
                raise
            if failure := validator.failure(roots[entry.key], golden):
                raise Refusal(path, f"not a valid {entry}: {failure} [SCHEMA_VALIDATION]", "FIXTURE_INVALID")
