"""Sets of bits of any width, as C variables made of 32-bit words."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ...bit_sets import WORD, masks, word_count

_MOST_MOVED = 2


@dataclass(frozen=True)
class Bits:
    name: str
    width: int
    is_array: bool = False  # Even if one word holds it.

    @property
    def _is_scalar(self) -> bool:
        return self.width <= WORD and not self.is_array

    def word(self, index: int) -> str:
        return self.name if self._is_scalar else f"{self.name}[{index}]"

    def declaration(self) -> str:
        return (
            f"uint32_t {self.name} = 0;"
            if self._is_scalar
            else f"uint32_t {self.name}[{word_count(self.width)}] = {{0}};"
        )

    def pointer(self) -> str:
        return f"&{self.name}" if self._is_scalar else self.name

    def word_and_bit(self, position: str) -> tuple[str, str]:
        if self._is_scalar:
            return self.name, f"UINT32_C(1) << {position}"
        return f"{self.name}[{position} / {WORD}]", f"UINT32_C(1) << {position} % {WORD}"

    def test(self, bit: int, *, expected: bool = True) -> str:
        ((index, mask),) = masks([bit]).items()
        return f"{'' if expected else '!'}frl_any({self.word(index)}, {mask})"

    def all_set(self, bits: Iterable[int], *, expected: bool = True) -> list[str]:
        """One test for each word."""
        return [
            f"{'' if expected else '!'}frl_all({self.word(index)}, {mask})"
            for index, mask in masks(bits).items()
        ]

    def set(self, bits: Iterable[int], condition: str | None = None) -> list[str]:
        return [
            f"{self.word(index)} |= {f'{condition} ? {mask} : 0' if condition else mask};"
            for index, mask in masks(bits).items()
        ]

    def copy(self, source: "Bits", targets: Mapping[int, Collection[int]]) -> list[str]:
        """Sets the targets of each bit that is set in `source`. Bits that move equally far move together."""
        lines = []
        moves: dict[tuple[int, int, int], list[int]] = {}
        for bit, own in targets.items():
            if len(own) > _MOST_MOVED:
                lines += self.set(own, source.test(bit))
            for target in sorted(own) if len(own) <= _MOST_MOVED else ():
                moves.setdefault((bit // WORD, target // WORD, target % WORD - bit % WORD), []).append(bit)
        for (read, written, distance), bits in moves.items():
            masked = f"{source.word(read)} & {masks(bits)[read]}"
            moved = f"({masked}) {'<<' if distance > 0 else '>>'} {abs(distance)}" if distance else masked
            lines.append(f"{self.word(written)} |= {moved};")
        return lines
