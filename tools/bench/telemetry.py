"""A schema of batched readings, and seeded documents for it in many styles."""

import json
import string
from dataclasses import dataclass
from random import Random

_KINDS = ["temperature", "humidity", "pressure", "co2", "door", "vibration"]


def _closed(required: list[str], properties: dict[str, object]) -> dict[str, object]:
    return {"type": "object", "additionalProperties": False, "required": required, "properties": properties}


_READING = _closed(
    ["id", "kind", "value"],
    {
        "id": {"type": "integer", "minimum": 0},
        "kind": {"enum": _KINDS},
        "value": {"type": "number", "minimum": -1000, "maximum": 1000},
        "calibrated": {"type": "boolean"},
        "note": {"type": "string", "maxLength": 500},
        "samples": {"type": "array", "items": {"type": "number"}},
        "counters": {"type": "object", "additionalProperties": {"type": "integer"}},
    },
)
SCHEMA = _closed(
    ["readings", "complete"],
    {"readings": {"type": "array", "items": _READING}, "complete": {"type": "boolean"}},
)


@dataclass(frozen=True)
class Style:
    size: int = 1 << 10  # Roughly, of one document when minified.
    indent: int | None = None
    shuffled: bool = False
    alphabet: str = string.ascii_lowercase + "    "
    ascii_only: bool = False  # Other characters are written as \u escapes.
    # Each reading has up to this many of each.
    note_characters: int = 40
    samples: int = 2
    counters: int = 2
    ending: str = "true"  # The text of the last value.


def documents(style: Style, total_size: int) -> list[bytes]:
    """Distinct documents, until they add up to `total_size`."""
    rng = Random(1)
    made = []
    while total_size > 0:
        made.append(_document(rng, style))
        total_size -= len(made[-1])
    return made


def _document(rng: Random, style: Style) -> bytes:
    readings: list[object] = []
    size = len('{"readings":[],"complete":true}')
    while True:
        reading = _reading(rng, style)
        added = len(_text(reading, style, None)) + 1
        if readings and size + added / 2 > style.size:
            break
        readings.append(reading)
        size += added
    before, _, after = _text({"readings": readings, "complete": True}, style, style.indent).rpartition(
        b"true"
    )
    return before + style.ending.encode() + after


def _text(value: object, style: Style, indent: int | None) -> bytes:
    separators = (",", ": " if indent else ":")
    return json.dumps(value, indent=indent, separators=separators, ensure_ascii=style.ascii_only).encode()


def _reading(rng: Random, style: Style) -> dict[str, object]:
    members: dict[str, object] = {
        "id": rng.randrange(10 ** rng.randint(1, 9)),
        "kind": rng.choice(_KINDS),
        "value": round(rng.uniform(-1000, 1000), rng.randint(1, 4)),
    }
    if rng.getrandbits(1):
        members["calibrated"] = bool(rng.getrandbits(1))
    if count := rng.randint(0, style.note_characters):
        members["note"] = "".join(rng.choices(style.alphabet, k=count))
    if count := rng.randint(0, style.samples):
        members["samples"] = [_number(rng) for _ in range(count)]
    if count := rng.randint(0, style.counters):
        members["counters"] = {_name(rng): rng.randrange(1000) for _ in range(count)}
    return dict(rng.sample(list(members.items()), len(members))) if style.shuffled else members


def _number(rng: Random) -> float:
    """An integer, a short decimal, or a double with all its digits and perhaps an exponent."""
    real = rng.uniform(-1000, 1000)
    return rng.choice([round(real), round(real, 2), real * 10.0 ** rng.randint(-20, 20)])


def _name(rng: Random) -> str:
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 12)))
