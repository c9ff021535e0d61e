"""Rewrites the table that ends docs/errors.md, from the list of codes in frl_status.h."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "errors.md"
_HEADING = "| Number | Code | Meaning |\n"


def current_page() -> str:
    header = (ROOT / "runtime" / "include" / "frl_status.h").read_text()
    statuses = header.partition("#define FRL_CORE_STATUSES")[2].partition("typedef enum")[0]
    codes = re.findall(r'X\((\w+),[\s\\]*"(.*)"\)', statuses)
    rows = [f"| {number} | `{name}` | {meaning} |\n" for number, (name, meaning) in enumerate(codes)]
    return "".join([PAGE.read_text().partition(_HEADING)[0], _HEADING, "|---|---|---|\n", *rows])


if __name__ == "__main__":
    PAGE.write_text(current_page())
