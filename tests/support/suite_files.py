"""Reads cases in the layout of the official JSON Schema test suite."""

from pathlib import Path
from typing import Any

from support.exact_json import dumps, loads
from support.harness import MALFORMED, Group, Instance, verdict


def read_groups(path: Path, **options: object) -> list[Group]:
    return [
        Group(
            f"{path.name}: {group['description']}",
            dumps(group["schema"]),
            list(map(_instance, group["tests"])),
            options,
        )
        for group in loads(path.read_bytes())
    ]


def _instance(test: dict[str, Any]) -> Instance:
    """Beyond the suite's layout, `text` gives the exact spelling and `malformed` marks bad JSON."""
    text = test["text"].encode() if "text" in test else dumps(test["data"])
    return Instance(text, MALFORMED if test.get("malformed") else verdict(test["valid"]), test["description"])
