"""Prints the small functions that both tiers use: pattern matchers and checks of numbers."""

from collections.abc import Iterable, Mapping

from .. import patterns
from ..ctext import CWriter, integer_literal, string_literal
from ..front.constraints import Among, Atom, Compare, Matches, MultipleOf
from ..front.load import Number, decompose, spell
from ..tables.functions import SharedFunctions

INT64 = range(-(2**63) + 1, 2**63)
_MOST_DIGITS = 18  # That any int64_t holds.
_OPPOSITE = {">": "<=", ">=": "<"}


def _comparison(number: str, value: Number) -> str:
    """An expression with the sign of the number minus the value."""
    digits, exponent = decompose(value)
    if isinstance(value, int) and value in INT64:
        return f"frl_number_compare({number}, {integer_literal(value)}, 0)"
    if len(digits) <= _MOST_DIGITS and abs(exponent) < 2**31:
        signed = -int(digits) if value < 0 else int(digits)
        return f"frl_number_compare({number}, {integer_literal(signed)}, {exponent})"
    return f"frl_number_compare_text({number}, {string_literal(spell(value))}, {len(spell(value))})"


def number_condition(number: str, atom: Atom, *, expected: bool = True) -> str | None:
    """`number` is a pointer to an frl_number. None for a list of several values, which takes a function."""
    sign = "" if expected else "!"
    match atom:
        case Compare(operator, bound):
            return f"{_comparison(number, bound)} {operator if expected else _OPPOSITE[operator]} 0"
        case Among((value,)):
            return f"{_comparison(number, value)} {'==' if expected else '!='} 0"
        case Among():
            return None
        case MultipleOf(step):
            digits, exponent = decompose(step)
            scale = integer_literal(exponent)
            if len(digits) <= _MOST_DIGITS and abs(exponent) < 2**31:
                return f"{sign}frl_number_is_multiple({number}, {integer_literal(int(digits))}, {scale})"
            divisor = f"{string_literal(digits)}, {len(digits)}"
            return f"{sign}frl_number_is_multiple_big({number}, {divisor}, {scale})"
    return f"{sign}frl_number_is_integer({number})"


def emit_functions(c: CWriter, matchers: Mapping[patterns.Pattern, str], checks: Mapping[Atom, str]) -> None:
    if matchers:
        text = patterns.emit_matchers({name: pattern for pattern, name in matchers.items()})
        c.lines([*text.rstrip().split("\n"), ""])
    for atom, name in checks.items():
        with c.block(f"static bool {name}(const frl_number *number)"):
            if condition := number_condition("number", atom):
                c.line(f"return {condition};")
            else:
                assert isinstance(atom, Among)
                _emit_number_set(c, atom.values)
        c.line()


def emit_questions(c: CWriter, functions: SharedFunctions) -> None:
    """What a table calls, to ask one of the functions above about the machine's token."""
    for (atom, buffer), name in functions.questions.items():
        with c.block(f"static bool {name}(frl_machine *m, const frl_test *test)"):
            c.line("(void)test;")
            if isinstance(atom, Matches):
                _emit_match(c, atom.pattern, functions.matchers[atom.pattern], buffer)
            else:
                c.line(f"return {functions.number_checks[atom]}(&m->token.number);")
        c.line()


def _emit_match(c: CWriter, pattern: patterns.Pattern, matcher: str, buffer: int | None) -> None:
    c.lines([f"char buffer[{buffer}];"] * bool(buffer) + ["size_t len;"])
    source = "frl_short_token(m, buffer, sizeof buffer, &len)" if buffer else "frl_long_token(m, &len)"
    c.line(f"const char *text = {source};")
    terms = ["text", f"{matcher}(text, len)"]
    if any(pattern.work):
        room = f"frl_can_work(&m->scan, m->token.text.at - 1, len, {pattern.work[0]}, {pattern.work[1]})"
        terms[1:] = [room, f"{matcher}(text, len, m->scan.top)"]
    c.expression("return", terms, "&&")


def _emit_number_set(c: CWriter, numbers: tuple[Number, ...]) -> None:
    integers = dict.fromkeys(value for value in numbers if isinstance(value, int) and value in INT64)
    if integers:
        c.line("int64_t value;")
        with c.block("if (frl_number_to_int64(number, &value))"), c.switch("value"):
            c.lines(f"case {integer_literal(value)}: return true;" for value in integers)
            c.line("default: break;")
    c.lines(
        f"if ({_comparison('number', value)} == 0) return true;" for value in numbers if value not in integers
    )
    c.line("return false;")


def emit_decoders(c: CWriter, name: str, decoders: Iterable[str], numbers: Mapping[str, int]) -> None:
    """See note [codecs]."""
    c.initializer(f"static frl_decoder *const {name}[]", [f"[{numbers[each]}] = {each}" for each in decoders])
    c.line()
