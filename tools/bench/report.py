"""Prints a Markdown table row by row, as the measurements come in."""

from collections.abc import Sequence


class Table:
    def __init__(self, title: str, head: Sequence[str], labels: Sequence[str]) -> None:
        """`labels` are the first cells of the rows to come, which set that column's width."""
        self._widths = [max(map(len, [head[0], *labels])), *(max(len(cell), 7) for cell in head[1:])]
        print(f"\n{title}\n")
        self.row(*head)
        self.row("-" * self._widths[0], *("-" * (width - 1) + ":" for width in self._widths[1:]))

    def row(self, label: str, *figures: str) -> None:
        cells = [label.ljust(self._widths[0]), *map(str.rjust, figures, self._widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)
