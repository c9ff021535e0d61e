"""The formats of Draft 2020-12. Each grammar follows the ABNF of the RFC named above it."""

from functools import cache

from .errors import PatternError
from .nfa import build_nfa
from .parser import parse_tree
from .pattern import Engine, FormatCheck, Pattern
from .rewrite import split_length

_HEX = "[0-9A-Fa-f]"

# RFC 3339, section 5.6 and appendices A and C
_MULTIPLE_OF_FOUR = "(0[48]|[2468][048]|[13579][26])"
_LEAP_YEAR = rf"(\d\d{_MULTIPLE_OF_FOUR}|(00|{_MULTIPLE_OF_FOUR})00)"
_MONTH_AND_DAY = r"((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
_DATE = rf"(\d{{4}}-{_MONTH_AND_DAY}|{_LEAP_YEAR}-02-29)"
_HOUR_AND_MINUTE = r"([01]\d|2[0-3]):[0-5]\d"
_TIME = rf"{_HOUR_AND_MINUTE}:([0-5]\d|60)(\.\d+)?([Zz]|[+-]{_HOUR_AND_MINUTE})"
_DURATION_TIME = r"[Tt](\d+[Hh](\d+[Mm](\d+[Ss])?)?|\d+[Mm](\d+[Ss])?|\d+[Ss])"
_DURATION_DATE = r"(\d+[Yy](\d+[Mm](\d+[Dd])?)?|\d+[Mm](\d+[Dd])?|\d+[Dd])"
_DURATION = rf"[Pp]({_DURATION_DATE}({_DURATION_TIME})?|{_DURATION_TIME}|\d+[Ww])"

# RFC 3986, section 3.2.2
_OCTET = r"(\d|[1-9]\d|1\d\d|2[0-4]\d|25[0-5])"
_IPV4 = rf"{_OCTET}(\.{_OCTET}){{3}}"
_GROUP = f"{_HEX}{{1,4}}"


def _ipv6(ipv4: str, most_beside_gap: int) -> str:
    """Eight groups, or fewer around `::`. An IPv4 address may stand for the last two."""

    def last_groups(count: int) -> str:
        if count < 2:
            return _GROUP * count
        return f"({_GROUP}:){{{count - 2}}}({_GROUP}:{_GROUP}|{ipv4})"

    def first_groups(most: int) -> str:
        return f"({_GROUP}(:{_GROUP}){{0,{most - 1}}})?" if most else ""

    gapped = (f"{first_groups(most_beside_gap - n)}::{last_groups(n)}" for n in range(most_beside_gap + 1))
    return f"({'|'.join([last_groups(8), *gapped])})"


_IPV6 = _ipv6(_IPV4, 7)

# RFC 1123, section 2.1
_LABEL = "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?"
_DOMAIN = rf"{_LABEL}(\.{_LABEL})*"

# RFC 5321, sections 4.1.2 and 4.1.3. IPv6 is the only tag registered for a General-address-literal.
_ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LOCAL_PART = rf'({_ATOM}(\.{_ATOM})*|"([ !#-\[\]-~]|\\[ -~])*")'
_SNUM = r"([01]?\d?\d|2[0-4]\d|25[0-5])"
_MAIL_IPV4 = rf"{_SNUM}(\.{_SNUM}){{3}}"
_EMAIL = rf"{_LOCAL_PART}@({_DOMAIN}|\[({_MAIL_IPV4}|[Ii][Pp][Vv]6:{_ipv6(_MAIL_IPV4, 6)})\])"

# RFC 3986, appendix A, and RFC 3987, section 2.2
_PERCENT_ENCODED = f"%{_HEX}{_HEX}"
_UNRESERVED_OR_SUB_DELIM = r"A-Za-z0-9\-._~!$&'()*+,;="
_UCSCHAR = r"\xA0-\uD7FF\uF900-\uFDCF\uFDF0-\uFFEF\u{E1000}-\u{EFFFD}" + "".join(
    rf"\u{{{plane:X}0000}}-\u{{{plane:X}FFFD}}" for plane in range(1, 14)
)
_IPRIVATE = r"\uE000-\uF8FF\u{F0000}-\u{FFFFD}\u{100000}-\u{10FFFD}"


def _uri(*, international: bool, reference: bool) -> str:
    def character(also: str) -> str:
        return f"([{_UNRESERVED_OR_SUB_DELIM}{_UCSCHAR if international else ''}{also}]|{_PERCENT_ENCODED})"

    scheme = "[A-Za-z][A-Za-z0-9+.-]*:"
    literal = rf"\[({_IPV6}|[Vv]{_HEX}+\.[{_UNRESERVED_OR_SUB_DELIM}:]+)\]"
    authority = rf"({character(':')}*@)?({literal}|{character('')}*)(:\d*)?"
    segments = f"(/{character(':@/')}*)?"
    rootless = character(":@") + character(":@/") + "*"
    rooted_or_empty = f"(//{authority}{segments}|/({rootless})?|)"
    if reference:
        start = f"(({scheme})?{rooted_or_empty}|{scheme}{rootless}|{character('@')}+{segments})"
    else:
        start = f"{scheme}({rooted_or_empty}|{rootless})"
    query = character(":@/?" + (_IPRIVATE if international else ""))
    return rf"{start}(\?{query}*)?(#{character(':@/?')}*)?"


# RFC 6570, section 2, with the apostrophe that the official test suite admits
_TEMPLATE_LITERAL = rf"[!#$&-;=?-\[\]_a-z~{_UCSCHAR}{_IPRIVATE}]|{_PERCENT_ENCODED}"
_VARIABLE = rf"(\w|{_PERCENT_ENCODED})(\.?(\w|{_PERCENT_ENCODED}))*(:[1-9]\d{{0,3}}|\*)?"
_TEMPLATE = rf"({_TEMPLATE_LITERAL}|\{{[+#./;?&=,!@|]?{_VARIABLE}(,{_VARIABLE})*\}})*"

# RFC 6901, section 3, and draft-bhutton-relative-json-pointer-00, section 3
_POINTER = "(/([^~]|~[01])*)?"
_INTEGER = r"(0|[1-9]\d*)"
_RELATIVE_POINTER = f"{_INTEGER}([+-]{_INTEGER})?(#|{_POINTER})"

_GRAMMARS = {
    "date": _DATE,
    "date-time": f"{_DATE}[Tt]{_TIME}",
    "duration": _DURATION,
    "email": _EMAIL,
    "hostname": _DOMAIN,
    "ipv4": _IPV4,
    "ipv6": _IPV6,
    "iri": _uri(international=True, reference=False),
    "iri-reference": _uri(international=True, reference=True),
    "json-pointer": _POINTER,
    "relative-json-pointer": _RELATIVE_POINTER,
    "time": _TIME,
    "uri": _uri(international=False, reference=False),
    "uri-reference": _uri(international=False, reference=True),
    "uri-template": _TEMPLATE,
    "uuid": f"{_HEX}{{8}}(-{_HEX}{{4}}){{3}}-{_HEX}{{12}}",
}
_REFUSED = {
    "idn-email": 'use "email" if addresses are ASCII',
    "idn-hostname": 'use "hostname" if names are ASCII',
    "regex": "check such strings in your own code",
}
FORMATS = frozenset({*_GRAMMARS, *_REFUSED})


def _leap_second_ends_utc_day(time: str) -> bool:
    def minutes(clock: str) -> int:
        return int(clock[:2]) * 60 + int(clock[3:5])

    offset = 0 if time[-1] in "Zz" else minutes(time[-5:]) * (1 if time[-6] == "+" else -1)
    return time[6] != "6" or (minutes(time) - offset + 1) % (24 * 60) == 0


def _fits_dns(name: str) -> bool:
    return len(name) <= 253 and all(len(label) <= 63 for label in name.split("."))


_CHECKS = {
    "date-time": FormatCheck("frl_is_date_time", lambda text: _leap_second_ends_utc_day(text[11:])),
    "hostname": FormatCheck("frl_hostname_fits", _fits_dns),
    "time": FormatCheck("frl_time_is_possible", _leap_second_ends_utc_day),
}


@cache
def format_pattern(name: str) -> Pattern | None:
    """None if the standard defines no such format. Raises PatternError for one that cannot be asserted."""
    if name in _REFUSED:
        raise PatternError(f'the format "{name}" cannot be asserted; {_REFUSED[name]}')
    if name not in _GRAMMARS:
        return None
    tree, length = split_length(parse_tree(f"^({_GRAMMARS[name]})$"))
    # These grammars are known to be small enough, so their states are not counted first.
    engine = Engine.RUNTIME if name == "date-time" else Engine.RE2C
    return Pattern(name, engine, tree, build_nfa(tree), None, length, _CHECKS.get(name), is_format=True)
