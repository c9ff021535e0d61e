"""Turns each atom about a string or a number into an frl_test, and finds the scratch that it needs."""

from dataclasses import dataclass, field, replace

from ..ctext import integer_literal
from ..front.constraints import Among, AtLeast, Atom, Compare, IsInteger, JsonType, Matches
from ..front.load import Number, decompose, spell
from ..patterns import Pattern
from .constants import Address, Constant, Members, Needs, Table
from .functions import SharedFunctions
from .lexicon import STREAM_TEXT, index_of, longest_beyond_buffer, name_constant

_LONGEST_RESERVED = 16384  # Bytes. For a longer string, scratch is bounded by the document's length instead.
_MOST_BOUND_DIGITS = 18


@dataclass(frozen=True)
class CompiledTest:
    members: Members  # `holds` and `operand`.
    needs: Needs = field(default_factory=Needs)


def joined(first: Needs, second: Needs) -> Needs:
    """The needs of two tests that run one after the other, and so share their scratch."""
    texts = (first.tested_text, second.tested_text)
    work = max(first.work[0], second.work[0]), max(first.work[1], second.work[1])
    return replace(
        first, tested_text=None if None in texts else max(filter(None, texts), default=0), work=work
    )


def enum_members(values: tuple[str, ...], hint: str) -> Members:
    listed = Constant("char *const", f"{hint} values", [name_constant(value) for value in values])
    return {"count": len(values), "values": listed, **index_of(values)}


def test_of(
    functions: SharedFunctions, atom: Atom, json_type: JsonType, longest: int | None = None
) -> CompiledTest:
    """`longest` is the most bytes that a string can have after the earlier checks."""
    if json_type is JsonType.NUMBER:
        return CompiledTest(_number_test(functions, atom))
    if isinstance(atom, AtLeast):
        return CompiledTest({"holds": "frl_test_length", "small": atom.count})
    if isinstance(atom, Among):
        hint = f"among {atom.values[0]}"
        listed = Table("frl_enum_table", hint, enum_members(atom.values, hint))
        needs = Needs(tested_text=longest_beyond_buffer(atom.values) and None)
        return CompiledTest({"holds": "frl_test_among", "operand": Address(listed)}, needs)
    assert isinstance(atom, Matches)
    return pattern_test(functions, atom.pattern, longest)


def _number_test(functions: SharedFunctions, atom: Atom) -> Members:
    if isinstance(atom, IsInteger):
        return {"holds": "frl_test_integer"}
    operand = _bound_operand(atom.bound) if isinstance(atom, Compare) else None
    if isinstance(atom, Compare) and operand:
        return {"holds": "frl_test_bound", **operand} | ({"is_strict": 1} if atom.operator == ">" else {})
    return {"holds": functions.question(atom)}


def _bound_operand(bound: Number) -> Members | None:
    if isinstance(bound, int) and abs(bound) < 2**31:
        return {"small": bound, "is_small": 1}
    is_whole = isinstance(bound, int) and abs(bound) < 2**63
    digits, exponent = (str(abs(bound)), 0) if is_whole else decompose(bound)
    if not is_whole and (len(digits) > _MOST_BOUND_DIGITS or abs(exponent) >= 2**31):
        return None
    members: Members = {
        "digits": integer_literal(-int(digits) if bound < 0 else int(digits)),
        "exponent": exponent,
    }
    return {
        "operand": Address(Constant("frl_bound", f"bound {'minus ' * (bound < 0)}{spell(bound)}", members))
    }


def pattern_test(functions: SharedFunctions, pattern: Pattern, longest: int | None = None) -> CompiledTest:
    if pattern.longest is not None and pattern.longest <= STREAM_TEXT:
        longest = min(pattern.longest, STREAM_TEXT if longest is None else longest)
    if longest is not None and longest > _LONGEST_RESERVED:
        longest = None
    buffer = max(longest, 1) if longest is not None and longest <= STREAM_TEXT else None
    fixed, per_byte = pattern.work
    if fixed or per_byte:
        fixed, per_byte = (fixed, per_byte + 1) if longest is None else (fixed + (per_byte + 1) * longest, 0)
    needs = Needs(tested_text=0 if buffer else longest, work=(fixed, per_byte))
    return CompiledTest({"holds": functions.question(Matches(pattern), buffer)}, needs)
