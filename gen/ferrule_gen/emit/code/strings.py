"""Reads, checks and stores a string."""

from ...bit_sets import WORD, masks, word_count
from ...front.constraints import Among, AtLeast, Atom, Matches
from ...logic.formula import Formula, atoms_of, walk
from ...plan.states import Case
from ...tables.codecs import codec_of
from ...types.shapes import Enumeration, String
from .bounded import Bounded
from .plain import PlainText
from .reader import Writing, address, member
from .scalars import ScalarReader

_FEWEST_TABULATED = 3
_MOST_ROWS = 256


def _admits(formula: Formula, string: str | None) -> bool:
    """For a formula whose atoms are all lists. None stands for the strings that none of them has."""
    holds: dict[Formula, bool] = {}
    for part in walk([formula]):
        count = sum(holds[operand] for operand in part.operands)
        outcomes = {
            "not": count == 0,
            "and": count == len(part.operands),
            "or": count > 0,
            "at most one": count <= 1,
        }
        holds[part] = string in part.atom.values if isinstance(part.atom, Among) else outcomes[part.operator]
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
        self._strings = {string: index for index, string in enumerate(dict.fromkeys((*stored, *listed)))}
        self._text = "value.text" if self._strings else "text"
        self._plain = PlainText(writing, self._text)

    def emit(self, bounds: Bounded | None) -> None:
        shape = self.case.shape
        if isinstance(shape, String) and shape.capacity is None and not self.case.verdict_formulas:
            self.c.line(f"FRL_TRY(p = frl_parse_string(s, p, {address(self.target)}));")
            return
        if self._strings:
            self.writing.read_listed("value", tuple(self._strings))
        if not self._strings:
            self.c.line("frl_text text;")
        left = set(self.case.checks if self._strings else self.read("text", "string", bounds))
        for check in self.case.checks:
            if check in left:
                self.emit_check(check)
        self.emit_answers()
        if isinstance(shape, Enumeration):
            self.c.line(f"{self.target} = ({self.source.layout.type_of(shape)})value.index;")
        elif isinstance(shape, String) and shape.capacity is None:
            self.c.line(f"FRL_TRY(frl_store_string(s, &{self._text}, {address(self.target)}));")
        elif isinstance(shape, String):
            size = f"sizeof {member(self.target, 'text')}"
            self.c.line(f"FRL_TRY(frl_store_inline(s, &{self._text}, {address(self.target)}, {size}));")
        elif codec := codec_of(shape, self.source.context.writing):
            self.decode(codec, f"(frl_token){{.text = {self._text}}}")

    def emit_answers(self) -> None:
        """Where the string alone decides many answers, as a union's tag does, a table holds them."""
        answers = self.case.answers
        is_decided = all(isinstance(atom, Among) for atom in atoms_of(answers))
        if not is_decided or len(answers) < _FEWEST_TABULATED or not 0 < len(self._strings) <= _MOST_ROWS:
            super().emit_answers()
            return
        rows = [
            masks(bit for bit, answer in enumerate(answers) if not _admits(answer, string))
            for string in (*self._strings, None)
        ]
        width = word_count(len(answers))
        with self.c.block(f"static const uint32_t answers[][{width}] =", "};"):
            self.c.items(f"{{{', '.join(row.get(index, '0') for index in range(width))}}}" for row in rows)
        self.c.line("memcpy(failed, answers[value.index], sizeof *answers);")

    def is_cheap(self, atom: Atom) -> bool:
        return isinstance(atom, Among)

    def atom(self, atom: Atom, *, expected: bool) -> str:
        sign = "" if expected else "!"
        if isinstance(atom, AtLeast):
            return f"{sign}frl_has_length({self._text}, {atom.count})"
        if isinstance(atom, Matches):
            return sign + self._plain.matches(atom.pattern)
        assert isinstance(atom, Among)
        position, positions = "value.index", sorted(self._strings[value] for value in atom.values)
        if len(positions) == 1:
            return f"{position} {'==' if expected else '!='} {positions[0]}"
        if positions[-1] - positions[0] + 1 == len(positions):
            offset = f"{position} - {positions[0]}" if positions[0] else position
            return f"{offset} {'<' if expected else '>='} {len(positions)}"
        if len(self._strings) < WORD:
            return f"{sign}({masks(positions)[0]} >> {position} & 1)"
        self._tables += 1
        table = masks(positions)
        with self.c.block(f"static const uint32_t listed_{self._tables}[] =", "};"):
            self.c.items(table.get(index, "0") for index in range(word_count(len(self._strings) + 1)))
        return f"{sign}(listed_{self._tables}[{position} / {WORD}] >> {position} % {WORD} & 1)"
