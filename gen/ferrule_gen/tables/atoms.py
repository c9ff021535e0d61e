"""Turns each atom about a string or a number into an frl_test, and finds the scratch that it needs."""

from dataclasses import dataclass, replace

from ..ctext import integer_literal
from ..front.load import decompose
from ..front.rules import Among, AtLeast, Atom, Compare, IsInteger, Kind, Matches
from ..patterns import Pattern
from .constants import Address, Constant, Members, Needs, Table
from .functions import SharedFunctions
from .lexicon import STREAM_TEXT, index_of, longest_beyond_buffer, name_constant

SHORT_TEXT = 64  # FRL_SHORT_TEXT
_LONGEST_RESERVED = 16384  # Bytes of text. Past this, memory by the byte is the better bound.
_MOST_BOUND_DIGITS = 18


@dataclass(frozen=True)
class Test:
    members: Members  # `holds` and `operand`.
    needs: Needs = Needs()


def joined(first: Needs, second: Needs) -> Needs:
    """For tests that run one after the other."""
    texts = (first.tested_text, second.tested_text)
    work = max(first.work[0], second.work[0]), max(first.work[1], second.work[1])
    return replace(
        first, tested_text=None if None in texts else max(filter(None, texts), default=0), work=work
    )


def enum_members(values: tuple[str, ...], hint: str) -> Members:
    listed = Constant("char *const", f"{hint} values", [name_constant(value) for value in values])
    return {"count": len(values), "values": listed, **index_of(values)}


def test_of(functions: SharedFunctions, atom: Atom, kind: Kind, longest: int | None = None) -> Test:
    """`longest` is what earlier checks have bounded a string to, in bytes."""
    if kind is Kind.NUMBER:
        return Test(_number_test(functions, atom))
    if isinstance(atom, AtLeast):
        least = Constant("uint32_t", f"length {atom.count}", [atom.count])
        return Test({"holds": "frl_test_length", "operand": least})
    if isinstance(atom, Among):
        hint = f"among {atom.values[0]}"
        listed = Table("frl_enum_table", hint, enum_members(atom.values, hint))
        needs = Needs(tested_text=longest_beyond_buffer(atom.values) and None)
        return Test({"holds": "frl_test_among", "operand": Address(listed)}, needs)
    assert isinstance(atom, Matches)
    return pattern_test(functions, atom.pattern, longest)


def _number_test(functions: SharedFunctions, atom: Atom) -> Members:
    if isinstance(atom, IsInteger):
        return {"holds": "frl_test_integer"}
    if isinstance(atom, Compare):
        is_whole = isinstance(atom.bound, int) and abs(atom.bound) < 2**63
        digits, exponent = (str(abs(atom.bound)), 0) if is_whole else decompose(atom.bound)
        if is_whole or (len(digits) <= _MOST_BOUND_DIGITS and abs(exponent) < 2**31):
            signed = -int(digits) if atom.bound < 0 else int(digits)
            hint = f"bound {'minus ' * (signed < 0)}{digits}{f' e {exponent}' * bool(exponent)}"
            bound = Constant("frl_bound", hint, {"digits": integer_literal(signed), "exponent": exponent})
            holds = "frl_test_above" if atom.operator == ">" else "frl_test_at_least"
            return {"holds": holds, "operand": Address(bound)}
    function = functions.number_check(atom)
    check = Constant("frl_number_check", functions.hint(function), {"holds": function})
    return {"holds": "frl_test_number", "operand": Address(check)}


def pattern_test(functions: SharedFunctions, pattern: Pattern, longest: int | None = None) -> Test:
    function = functions.matcher(pattern)
    fixed, per_byte = pattern.work
    if not (fixed or per_byte) and pattern.longest is not None and pattern.longest <= STREAM_TEXT:
        longest = pattern.longest
    is_bounded = longest is not None and longest <= _LONGEST_RESERVED
    needs = Needs(
        tested_text=None if longest is None or not is_bounded else longest * (longest > STREAM_TEXT)
    )
    members: Members
    if fixed or per_byte:
        work = (
            (fixed + (per_byte + 1) * longest, 0)
            if longest is not None and is_bounded
            else (fixed, per_byte + 1)
        )
        needs = replace(needs, work=work)
        c_type, holds = "frl_working_matcher", "frl_test_working_pattern"
        members = {"matches": function, "fixed": fixed, "per_byte": per_byte}
    else:
        is_short = longest is not None and longest <= SHORT_TEXT
        c_type, holds = "frl_matcher", "frl_test_short_pattern" if is_short else "frl_test_pattern"
        members = {"matches": function, "longest": min(pattern.longest or 2**31 - 1, 2**31 - 1)}
    return Test(
        {"holds": holds, "operand": Address(Constant(c_type, functions.hint(function), members))}, needs
    )
