"""C conditions that fold their constants. Each is a string that needs no parentheses inside `&&` or `||`."""

from collections.abc import Iterable

YES, NO = "true", "false"


class _Calling(str):
    """A condition that calls generated functions. Only the callees of printed conditions get printed."""

    callees: frozenset[str]


def call(function: str, arguments: str) -> str:
    """Of a function that the generator defines."""
    condition = _Calling(f"{function}({arguments})")
    condition.callees = frozenset([function])
    return condition


def callees(condition: str) -> frozenset[str]:
    return condition.callees if isinstance(condition, _Calling) else frozenset()


def _made_of(text: str, parts: Iterable[str]) -> str:
    if not (names := [part.callees for part in parts if isinstance(part, _Calling)]):
        return text
    condition = _Calling(text)
    condition.callees = names[0].union(*names[1:])
    return condition


def truth(holds: object) -> str:
    return YES if holds else NO


def negated(flag: str) -> str:
    """For a constant, a call or a condition in parentheses."""
    return {YES: NO, NO: YES}.get(flag) or _made_of(flag[1:] if flag.startswith("!") else f"!{flag}", [flag])


def signed(flag: str, *, holds: bool) -> str:
    return flag if holds else negated(flag)


def all_of(conditions: Iterable[str]) -> str:
    return _joined(conditions, " && ", neutral=YES, decisive=NO)


def any_of(conditions: Iterable[str]) -> str:
    return _joined(conditions, " || ", neutral=NO, decisive=YES)


def choice(flag: str, if_set: str, otherwise: str) -> str:
    if if_set == otherwise:
        return if_set
    if YES in (if_set, otherwise):
        return any_of([flag, otherwise] if if_set == YES else [negated(flag), if_set])
    return any_of([all_of([flag, if_set]), all_of([negated(flag), otherwise])])


def at_least(count: int, flags: Iterable[str], *, holds: bool = True, more: str = "") -> str:
    """Whether `count` of the flags are set, or fewer. `more` is a further number that adds to them."""
    listed = list(flags)
    missing = count - listed.count(YES)
    terms = [flag for flag in listed if flag not in (YES, NO)]
    if missing <= 0 or (not more and missing > len(terms)):
        return truth((missing <= 0) == holds)
    if missing == 1 and not more:
        return signed(any_of(terms), holds=holds)
    total = " + ".join(filter(None, [more, *(f"(size_t){term}" for term in terms)]))
    return _made_of(f"({total} {'>=' if holds else '<'} {missing})", terms)


def bare(condition: str) -> str:
    """Without its outermost parentheses, for a place that has its own."""
    return condition[1:-1] if condition.startswith("(") else condition


def _joined(conditions: Iterable[str], operator: str, *, neutral: str, decisive: str) -> str:
    terms: dict[str, None] = {}
    for condition in conditions:
        if condition == decisive:
            return decisive
        if condition != neutral:
            terms[condition] = None
    if any(f"!{term}" in terms for term in terms):
        return decisive
    return _made_of(f"({operator.join(terms)})", terms) if len(terms) > 1 else next(iter(terms), neutral)
