"""Writes engines.h for fuzz_patterns.c: each pattern and format, compiled for every engine that takes it."""

from dataclasses import replace

from ferrule_gen.patterns import Pattern, emit_matchers, format_pattern, parse
from ferrule_gen.patterns.nfa import build_nfa
from ferrule_gen.patterns.parser import parse_tree
from ferrule_gen.patterns.pattern import Engine

# Each pattern or format with a string that it matches, as a seed.
PATTERNS = {
    r"^[A-Z]{3}-[0-9a-f]{8}$": "ABC-0123abcd",
    r"^x-": "x-a",
    r"default|b+c?$": "a default",
    r"^(?!.*--)[a-z-]+$": "a-b",
    r"^.{2,9}$": "é€😀",
    r"^[^/]*/(\.\.?|[^\s]{2,4})$": "é/😀€",
    r"^(\p{Lu}\p{Ll}*\s?){1,3}$": "Éa Ωω",
    r"a[ab]{24}c": "a" * 26 + "c",
    r"a[^c]{3,70}c.{0,2}$": "aé€😀c",
    r"^(a{2,3}b{0,2}){2,}c{65,}$": "aabaaa" + "c" * 65,
    r"(?<=a|é)b(?<!cab)\b": "éb ",
    r"\B(?=(?<!x)a{2,}(?!b))": "yaa",
    r"^(?=.*a)(?=.*b)(?=.*c)(?=.*d)(?=.*e)(?=.*f)(?=.*g)(?=.*h)(?=.*i)\b": "ihgfedcba",
    r"^(|a*)*(b|$)(?:^|c)+": "aabc",
}
FORMATS = {
    "date": "2000-02-29",
    "date-time": "1998-12-31T15:59:60.1-08:00",
    "duration": "P1Y2M3DT4H5M6S",
    "email": '"a\\ b"@[IPv6:1::2.3.4.5]',
    "hostname": "a-" * 31 + "a.example",
    "ipv4": "192.0.2.255",
    "ipv6": "2001:db8::a:192.0.2.1",
    "iri": "s://é@[v1.a]:1/€?\ue000#%20",
    "iri-reference": "../é?a#b",
    "json-pointer": "/a~0/~1é",
    "relative-json-pointer": "10-1/a",
    "time": "23:59:60Z",
    "uri": "s+a://u:p@[2001:db8::1]:80/a%2F?q#f",
    "uri-reference": "//a.example/b",
    "uri-template": "a{+b.c:12,d*}é",
    "uuid": "01234567-89ab-cdef-0123-456789ABCDEF",
}


def seeds() -> dict[str, bytes]:
    texts = [*PATTERNS.values(), *FORMATS.values()]
    return {f"match_{index}": bytes([index]) + text.encode() for index, text in enumerate(texts)}


def _variants(chosen: Pattern) -> list[Pattern]:
    nfa = replace(chosen, engine=Engine.NFA)
    if chosen.is_format:
        return [chosen, nfa]
    # The tree as it was written, so that the rewrites are checked too.
    unrewritten = replace(nfa, nfa=build_nfa(parse_tree(chosen.source)), length=None)
    tabled = [replace(chosen, engine=Engine.DFA)] if chosen.engine is Engine.RE2C else []
    return [chosen, unrewritten, *tabled]


def _engine(name: str, pattern: Pattern) -> str:
    if pattern.engine is not Engine.NFA:
        return f"{{.plain = {name}}}"
    return f"{{.with_work = {name}, .fixed = {pattern.work[0]}, .per_byte = {pattern.work[1]}}}"


def header() -> str:
    functions, rows = [], []
    for index, pattern in enumerate([*map(parse, PATTERNS), *filter(None, map(format_pattern, FORMATS))]):
        named = {f"match_{index}_{n}": variant for n, variant in enumerate(_variants(pattern))}
        functions += [emit_matchers({name: variant}) for name, variant in named.items()]
        chosen, *others = (_engine(name, variant) for name, variant in named.items())
        name = f'"{pattern.source}"' if pattern.is_format else "NULL"
        check = pattern.check.function if pattern.check else "NULL"
        rows.append(f"{{{name}, {check}, {chosen}, {{{', '.join(others)}}}}},\n")
    return f"{''.join(functions)}static const subject subjects[] = {{\n{''.join(rows)}}};\n"


if __name__ == "__main__":
    print(header(), end="")
