"""Reads, checks and stores a string."""

from ...front.rules import Among, AtLeast, Atom, Matches
from ...logic.formula import Formula, atoms_of, walk
from ...plan.states import Case
from ...tables.codecs import codec_of
from ...types.shapes import Enumeration, String
from .bits import WORD, masks, word_count
from .bounded import Bounded
from .plain import PlainText
from .reader import Writing, address, member
from .scalars import ScalarReader

_FEWEST_TABULATED = 3
_MOST_ROWS = 256


def _admits(formula: Formula, word: str | None) -> bool:
    """For a formula whose atoms are all lists. None stands for the words that none of them has."""
    holds: dict[Formula, bool] = {}
    for part in walk([formula]):
        count = sum(holds[operand] for operand in part.operands)
        outcomes = {
            "not": count == 0,
            "and": count == len(part.operands),
            "or": count > 0,
            "at most one": count <= 1,
        }
        holds[part] = word in part.atom.values if isinstance(part.atom, Among) else outcomes[part.operator]
    return holds[formula]


class StringReader(ScalarReader):
    def __init__(self, writing: Writing, case: Case, target: str) -> None:
        super().__init__(writing, case, target)
        self._tables = 0
        # One look-up serves every list. The stored enum comes first, so that a position is its value.
        stored = case.shape.values if isinstance(case.shape, Enumeration) else ()
        listed = (
            value
            for atom in atoms_of(case.verdict_formulas)
            if isinstance(atom, Among)
            for value in atom.values
        )
        self._words = {word: index for index, word in enumerate(dict.fromkeys((*stored, *listed)))}
        self._text = "word.text" if self._words else "text"
        self._plain = PlainText(writing, self._text)

    def emit(self, bounds: Bounded | None) -> None:
        if self._words:
            self.writing.read_word("word", tuple(self._words))
        if not self._words:
            self.c.line("frl_text text;")
        left = set(self.case.checks if self._words else self.read("text", "string", bounds))
        for check in self.case.checks:
            if check in left:
                self.emit_check(check)
        self.emit_answers()
        shape = self.case.shape
        if isinstance(shape, Enumeration):
            self.c.line(f"{self.target} = ({self.source.layout.type_of(shape)})word.index;")
        elif isinstance(shape, String) and shape.capacity is None:
            self.c.line(f"FRL_TRY(frl_store_string(s, &{self._text}, {address(self.target)}));")
        elif isinstance(shape, String):
            size = f"sizeof {member(self.target, 'text')}"
            self.c.line(f"FRL_TRY(frl_store_inline(s, &{self._text}, {address(self.target)}, {size}));")
        elif codec := codec_of(shape, self.source.context.writing):
            self.decode(codec, f"(frl_token){{.text = {self._text}}}")

    def emit_answers(self) -> None:
        """Where the word alone decides many answers, as a union's tag does, a table holds them."""
        answers = self.case.answers
        is_decided = all(isinstance(atom, Among) for atom in atoms_of(answers))
        if not is_decided or len(answers) < _FEWEST_TABULATED or not 0 < len(self._words) <= _MOST_ROWS:
            super().emit_answers()
            return
        rows = [
            masks(bit for bit, answer in enumerate(answers) if not _admits(answer, word))
            for word in (*self._words, None)
        ]
        width = word_count(len(answers))
        with self.c.block(f"static const uint32_t answers[][{width}] =", "};"):
            self.c.items(f"{{{', '.join(row.get(index, '0') for index in range(width))}}}" for row in rows)
        self.c.line("memcpy(failed, answers[word.index], sizeof *answers);")

    def is_cheap(self, atom: Atom) -> bool:
        return isinstance(atom, Among)

    def atom(self, atom: Atom, *, expected: bool) -> str:
        sign = "" if expected else "!"
        if isinstance(atom, AtLeast):
            return f"{sign}frl_has_length({self._text}, {atom.count})"
        if isinstance(atom, Matches):
            return sign + self._plain.matches(atom.pattern)
        assert isinstance(atom, Among)
        word, positions = "word.index", sorted(self._words[value] for value in atom.values)
        if len(positions) == 1:
            return f"{word} {'==' if expected else '!='} {positions[0]}"
        if positions[-1] - positions[0] + 1 == len(positions):
            offset = f"{word} - {positions[0]}" if positions[0] else word
            return f"{offset} {'<' if expected else '>='} {len(positions)}"
        if len(self._words) < WORD:
            return f"{sign}({masks(positions)[0]} >> {word} & 1)"
        self._tables += 1
        table = masks(positions)
        with self.c.block(f"static const uint32_t listed_{self._tables}[] =", "};"):
            self.c.items(table.get(index, "0") for index in range(word_count(len(self._words) + 1)))
        return f"{sign}(listed_{self._tables}[{word} / {WORD}] >> {word} % {WORD} & 1)"
