"""Prints docs/benchmarks.svg, drawn from the first table of docs/benchmarks.md."""

import math
from html import escape
from pathlib import Path

_PAGE = Path(__file__).resolve().parents[2] / "docs" / "benchmarks.md"
_COLUMN = "ferrule / simdjson"
_LEFT, _TOP, _ROW, _UNIT = 130, 40, 20, 240  # In pixels; a ratio of 1 is a unit long.


def _chart() -> str:
    ratios = sorted(_ratios(_PAGE.read_text()).items(), key=lambda row: -row[1])
    width, bottom = _LEFT + math.ceil(ratios[0][1] * _UNIT) + 50, _TOP + len(ratios) * _ROW
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 24}">',
            "<style>text { font-family: sans-serif } svg { font-size: 12px }</style>",
            '<rect width="100%" height="100%" fill="white"/>',
            '<text x="10" y="22" font-size="14">ferrule validating, as a multiple of simdjson parsing</text>',
            f'<path d="M{_LEFT + _UNIT} {_TOP - 4}V{bottom + 4}" stroke="#bbb"/>',
            f'<text x="{_LEFT + _UNIT}" y="{bottom + 17}" text-anchor="middle">simdjson</text>',
            *(_bar(_TOP + at * _ROW, label, ratio) for at, (label, ratio) in enumerate(ratios)),
            "</svg>",
        ]
    )


def _ratios(page: str) -> dict[str, float]:
    table = next(block for block in page.split("\n\n") if block.startswith("|"))
    head, _, *rows = [[cell.strip() for cell in line.split("|")[1:]] for line in table.splitlines()]
    return {row[0]: float(row[head.index(_COLUMN)]) for row in rows}


def _bar(top: int, label: str, ratio: float) -> str:
    length = round(ratio * _UNIT)
    colour = "#c2571a" if label == "geometric mean" else "#2a6f97"
    return (
        f'<text x="{_LEFT - 6}" y="{top + 12}" text-anchor="end">{escape(label)}</text>'
        f'<rect x="{_LEFT}" y="{top}" width="{length}" height="{_ROW - 5}" fill="{colour}"/>'
        f'<text x="{_LEFT + length - 5}" y="{top + 12}" text-anchor="end" fill="white">{ratio:.2f}</text>'
    )


if __name__ == "__main__":
    print(_chart())
