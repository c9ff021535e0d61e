"""Finds the cases that one plain table can check and store. See note [plain tables] in frl_tables.h."""

from dataclasses import dataclass, field

from ..errors import Location
from ..front.constraints import BOOLEAN, Among, AtLeast, Atom, Compare, IsInteger, JsonType, Matches, Origin
from ..front.wording import must_be_one_of, must_have_type, plural, quote
from ..logic.demands import Check
from ..plan.states import Case, Child, State
from ..types.shapes import Enumeration, Struct
from .sites import Blame

# The keywords whose constants fit the three bits of frl_table.keyword.
_TYPE_KEYWORDS = ("false", "type", "enum", "const", "anyOf", "oneOf", "not")
MOST_CLASSES = 65_000  # frl_frame.member has 16 bits.
_MOST_REQUIRED, _MOST_TESTS = 0x1FF, 0xFF
_LONGEST_QUOTED = 58  # wording.quote shortens a longer text, which the runtime cannot do.


@dataclass
class Plain:
    """The constraints of one plain table. Bounds and lists go in its own members, all others in `tests`."""

    json_type: JsonType
    case: Case
    base: Location | None  # The subschema that the constraints are most likely written in.
    wrong_type: Blame | None = None  # None if a choice table has already handled the other JSON types.
    or_null: bool = False
    is_integer: bool = False
    # In the order of their sites: for a string or an array the least and the most, for an enum its list, and
    # for an object an unknown member and then each missing one.
    constraints: list[Blame | None] = field(default_factory=list)
    least: int = 0
    most: int | None = None
    values: tuple[str, ...] = ()  # Of an enum.
    tests: list[tuple[Atom, bool, Blame]] = field(default_factory=list)  # Each with the answer that passes.

    @property
    def is_itemized(self) -> bool:
        blames = filter(None, [self.wrong_type, *self.constraints])
        return not all(blame.lies_in(self.base) and not blame.stored_cause for blame in blames)

    @property
    def can_refuse(self) -> bool:
        return bool(self.wrong_type or any(self.constraints) or self.tests)


def is_trivial(case: Case) -> bool:
    return not (
        case.refusal
        or case.dispatch
        or case.checks
        or case.answers
        or case.variant
        or case.variants
        or case.shape
    )


def plain_state(state: State) -> Plain | None:
    """None unless the state accepts one JSON type, and perhaps null, and refuses all others alike."""
    cases = dict(state.cases)
    or_null = is_trivial(cases[JsonType.NULL])
    if or_null:
        del cases[JsonType.NULL]
    json_types = tuple(json_type for json_type, case in cases.items() if not case.refusal)
    refusals = {case.refusal for case in cases.values() if case.refusal}
    if (
        (len(json_types) != 1 and json_types != BOOLEAN)
        or json_types[0] is JsonType.NULL
        or len(refusals) != 1
    ):
        return None
    case, (refusal,) = cases[json_types[0]], refusals
    is_stored_whole = case.shape is state.task.store and not (
        isinstance(case.shape, Struct) and case.shape.untyped
    )
    if (
        refusal.keyword not in _TYPE_KEYWORDS
        or not is_stored_whole
        or (json_types != BOOLEAN and json_types[0] in BOOLEAN)
    ):
        return None
    return plain_case(state, json_types[0], None if state.task.memoized else refusal, or_null=or_null)


def plain_case(
    state: State, json_type: JsonType, wrong_type: Origin | None = None, *, or_null: bool = False
) -> Plain | None:
    case = state.cases[json_type]
    if (
        case.dispatch
        or case.answers
        or case.memos
        or case.variants
        or any(check.reruns for check in case.checks)
    ):
        return None
    first = wrong_type or next((check.origin for check in case.checks), None)
    base = _subschema_of(first) if first else next((node.location for node in state.task.must), None)
    plain = Plain(json_type, case, base, or_null=or_null)
    checks = list(case.checks)
    if json_type is JsonType.OBJECT:
        is_plain = _sort_object(plain, checks, is_memoized=state.task.memoized)
    elif json_type is JsonType.ARRAY:
        is_plain = _sort_array(plain, checks)
    else:
        if json_type is JsonType.NUMBER:
            wrong_type = _take_integer(plain, checks, wrong_type)
        is_plain = (
            _sort_enum(plain, checks) if _is_enum(case, checks, json_type) else _sort_scalar(plain, checks)
        )
    if wrong_type:
        plain.wrong_type = Blame(wrong_type, _usual_type_cause(plain, wrong_type))
    return plain if is_plain else None


def _subschema_of(origin: Origin) -> Location:
    where = origin.location
    return Location(where.shown, where.label, where.pointer.rpartition("/")[0])


def _is_quoted_whole(text: str) -> bool:
    return len(text) <= _LONGEST_QUOTED and quote(text) == f'"{text}"'


def _usual_list_cause(values: tuple[str, ...]) -> str | None:
    return must_be_one_of(values) if values and all(map(_is_quoted_whole, values)) else None


def _usual_type_cause(plain: Plain, origin: Origin) -> str | None:
    if origin.keyword in ("enum", "const"):
        return _usual_list_cause(plain.values)
    name = (
        "boolean" if plain.json_type in BOOLEAN else "integer" if plain.is_integer else plain.json_type.value
    )
    return must_have_type([name, *["null"] * plain.or_null])


def _take_integer(plain: Plain, checks: list[Check], wrong_type: Origin | None) -> Origin | None:
    """Folds `type: integer` into the type check, if both give one error. Returns that error's origin."""
    if not (checks and checks[0].formula.atom == IsInteger() and checks[0].origin.keyword == "type"):
        return wrong_type
    if wrong_type not in (None, checks[0].origin):
        return wrong_type
    plain.is_integer = True
    return checks.pop(0).origin


def _take_counts(plain: Plain, checks: list[Check], suffix: str, noun: str) -> None:
    plain.constraints = [None, None]
    if (
        checks
        and isinstance(atom := checks[0].formula.atom, AtLeast)
        and checks[0].origin.keyword == f"min{suffix}"
    ):
        plain.least = atom.count
        plain.constraints[0] = Blame(checks.pop(0).origin, f"must have at least {plural(plain.least, noun)}")
    atom = checks[0].formula.negated_atom if checks else None
    if isinstance(atom, AtLeast) and checks[0].origin.keyword == f"max{suffix}":
        plain.most = atom.count - 1
        plain.constraints[1] = Blame(checks.pop(0).origin, f"must have at most {plural(plain.most, noun)}")


def _is_enum(case: Case, checks: list[Check], json_type: JsonType) -> bool:
    is_listed = json_type is JsonType.STRING and bool(checks) and isinstance(checks[0].formula.atom, Among)
    return isinstance(case.shape, Enumeration) or (is_listed and case.shape is None)


def _sort_enum(plain: Plain, checks: list[Check]) -> bool:
    shape, listed = plain.case.shape, checks[0].formula.atom if checks else None
    if isinstance(listed, Among):
        plain.values = listed.values
        plain.constraints = [Blame(checks.pop(0).origin, _usual_list_cause(plain.values))]
    if isinstance(shape, Enumeration):
        if plain.values and plain.values != shape.values:
            return False
        plain.values = shape.values
    # Further checks may be dropped if every value passes them.
    return not checks or (
        bool(plain.constraints) and all(_passes(check, text) for check in checks for text in plain.values)
    )


def _passes(check: Check, text: str) -> bool:
    atom = check.formula.atom or check.formula.negated_atom
    if isinstance(atom, (AtLeast, Matches)):
        holds = len(text) >= atom.count if isinstance(atom, AtLeast) else atom.pattern.matches(text)
        return holds == bool(check.formula.atom)
    return False


def _sort_scalar(plain: Plain, checks: list[Check]) -> bool:
    if plain.json_type is JsonType.STRING:
        _take_counts(plain, checks, "Length", "character")
    for check in checks:
        atom, expected = check.formula.atom or check.formula.negated_atom, bool(check.formula.atom)
        if atom is None or (isinstance(atom, Matches) and not expected):
            return False
        plain.tests.append((atom, expected, Blame(check.origin, _usual_test_cause(atom, expected=expected))))
    return len(plain.tests) <= _MOST_TESTS


def _usual_test_cause(atom: Atom, *, expected: bool) -> str | None:
    if not (isinstance(atom, Compare) and isinstance(atom.bound, int) and abs(atom.bound) < 2**63):
        return None
    phrases = {">=": ("less than", "at least"), ">": ("at most", "greater than")}
    return f"must be {phrases[atom.operator][expected]} {atom.bound}"


def _only_reads(child: Child) -> bool:
    return child.state is not None and not (child.answered or child.broken or child.screen)


def _sort_array(plain: Plain, checks: list[Check]) -> bool:
    case = plain.case
    _take_counts(plain, checks, "Items", "item")
    is_list = not isinstance(case.shape, Struct)
    return (
        is_list and not checks and len(case.children) <= 1 and all(map(_only_reads, case.children.values()))
    )


def _sort_object(plain: Plain, checks: list[Check], *, is_memoized: bool) -> bool:
    case = plain.case
    required = {check.required_name: check.origin for check in checks}
    if None in required or case.names or case.patterns or len(required) > _MOST_REQUIRED:
        return False
    struct = case.shape if isinstance(case.shape, Struct) else None
    other = case.children.get(None)
    if other and (other.broken or other.answered or (other.refusal and struct and struct.extra)):
        return False
    plain.constraints = [
        Blame(other.refusal, "unknown member") if other and other.refusal and not is_memoized else None
    ]
    for name in case.declared:
        child = case.children[name]
        member = child.slot.field if child.slot else None
        if not _only_reads(child) or (child.slot and not member):
            return False
        if member and member.required != (name in required) and not is_memoized:
            return False
        usual = f"the member {quote(name)} is missing" if _is_quoted_whole(name) else None
        plain.constraints.append(Blame(required[name], usual) if name in required else None)
    required_fields = sum(member.required for member in struct.fields.values()) if struct else 0
    return len(case.children) <= MOST_CLASSES and required_fields <= _MOST_REQUIRED
