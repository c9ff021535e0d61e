"""Every engine against Node's RegExp with the u flag.

FERRULE_PATTERN_SEED picks other random patterns.
"""

import dataclasses
import json
import os
import random
import shutil
import subprocess
import unittest
from collections.abc import Iterator

from ferrule_gen.patterns import Pattern, may_overlap, parse
from ferrule_gen.patterns.parser import parse_tree
from ferrule_gen.patterns.pattern import Engine
from ferrule_gen.patterns.tree import Chars, Choice, Repeat, Sequence, Tree
from support.matchers import OPTIMIZED, SANITIZED, compiled_verdicts
from support.places import SUPPORT, outside_data

SEED = int(os.environ.get("FERRULE_PATTERN_SEED", "1"))
CHARACTERS = "aaabbbc01_- \n\0é\u2028\ud7ff\ue000漢😀"
ATOMS = [*"aaabbc0-é😀.", "[ab]", "[^a]", "[a-c0]", "[^]", "[]", "[é-漢]", r"[^\ud800]"]
ATOMS += [r"\d", r"\w", r"\W", r"\s", r"\S", r"\n", r"\x00", r"\u{1F600}"]
QUANTIFIERS = ["*", "+", "?", "*?", "+?", "{2}", "{0,2}", "{2,}"]
COUNTS = ["{5}", "{0,6}", "{2,9}", "{7,}", "{8,10}", "{9}?"]


def node_verdicts(cases: list[tuple[str, str]]) -> list[bool]:
    # The explicit search keeps V8 from trying between the halves of a surrogate pair, as ECMA-262 forbids.
    lines = "".join(json.dumps([f"^[^]*?(?:{source})", text]) + "\n" for source, text in cases)
    answers = subprocess.check_output(["node", SUPPORT / "regex_search.js"], input=lines, text=True)
    return [answer == "true" for answer in answers.split()]


def random_term(rng: random.Random, depth: int, assertions: float) -> str:
    if rng.random() < assertions:
        if depth and rng.random() < 0.6:
            opening = rng.choice(["(?=", "(?!", "(?=", "(?!", "(?<=", "(?<!"])
            return f"{opening}{random_body(rng, depth - 1, assertions)})"
        return rng.choice(["^", "$", "^", "$", r"\b", r"\B"])
    if depth and rng.random() < 0.25:
        group = f"{rng.choice(['(', '(?:'])}{random_body(rng, depth - 1, assertions)})"
        return group + rng.choice(["", "", *QUANTIFIERS])
    return rng.choice(ATOMS) + (rng.choice(QUANTIFIERS + COUNTS) if rng.random() < 0.35 else "")


def random_body(rng: random.Random, depth: int, assertions: float) -> str:
    return "|".join(
        "".join(random_term(rng, depth, assertions) for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 3])))
        for _ in range(rng.choice([1, 1, 1, 2]))
    )


def random_pattern(rng: random.Random) -> str:
    shape = rng.choice(["{}", "^{}", "{}$", "^{}$", "^({})$"])
    return shape.format(random_body(rng, 2, rng.choice([0, 0.2, 0.4])))


def example(rng: random.Random, node: Tree) -> str:
    """A string that matches, or nearly: assertions are ignored and counts are sometimes off by one."""
    match node:
        case Chars(members) if members:
            code_point = rng.choice(rng.choice(members))
            return "a" if 0xD800 <= code_point < 0xE000 else chr(code_point)
        case Sequence(items):
            return "".join(example(rng, item) for item in items)
        case Choice(branches):
            return example(rng, rng.choice(branches))
        case Repeat(body, least, most):
            count = rng.choice([least, most or least + 2]) + rng.choice([-1, 1, *[0] * 10])
            return "".join(example(rng, body) for _ in range(count))
    return ""


def texts_near(rng: random.Random, source: str, count: int) -> set[str]:
    tree = parse_tree(source)
    texts = {""}
    for _ in range(count):
        text = example(rng, tree)
        at = rng.randint(0, len(text))
        noise = "".join(rng.choices(CHARACTERS, k=rng.randint(0, 3)))
        texts |= {text, text[:at] + noise + text[at + rng.randint(0, 1) :], noise + text[at:] + text}
    return texts


def on_every_engine(pattern: Pattern) -> Iterator[Pattern]:
    yield pattern
    fallbacks = {Engine.RE2C: [Engine.DFA, Engine.NFA], Engine.DFA: [Engine.NFA]}
    for engine in fallbacks.get(pattern.engine, []):
        yield dataclasses.replace(pattern, source=f"{pattern.source} on {engine.name}", engine=engine)


def patterns_in(value) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("pattern"), str):
            yield value["pattern"]
        if isinstance(value.get("patternProperties"), dict):
            yield from value["patternProperties"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from patterns_in(item)


@unittest.skipUnless(shutil.which("node"), "node is not installed")
class AgainstNode(unittest.TestCase):
    def agree(self, cases: list[tuple[str, str]], toolchain=SANITIZED) -> dict[str, set[str]]:
        """Returns the texts that each pattern matches."""
        expanded, matched = [], {source: set() for source, _ in cases}
        engines = {source: list(on_every_engine(parse(source))) for source in matched}
        for (source, text), expected in zip(cases, node_verdicts(cases), strict=True):
            self.assertEqual(parse(source).matches(text), expected, (source, text))
            self.assertTrue(expected or not parse(source).always, (source, text))
            expanded += [(pattern, text, expected) for pattern in engines[source]]
            if expected:
                matched[source].add(text)
        verdicts = compiled_verdicts(((pattern, text) for pattern, text, _ in expanded), toolchain)
        for (pattern, text, expected), verdict in zip(expanded, verdicts, strict=True):
            self.assertEqual(verdict, expected, (pattern, text))
        return matched

    def test_random_patterns(self):
        rng = random.Random(SEED)
        sources = sorted({random_pattern(rng) for _ in range(500)})
        # Longer texts would let Node backtrack for minutes.
        cases = [(s, text) for s in sources for text in sorted(texts_near(rng, s, 12)) if len(text) <= 14]
        matched = self.agree(cases)
        self.assertEqual({parse(source).engine for source in sources}, set(Engine) - {Engine.RUNTIME})
        for a, b in (rng.sample(sources, 2) for _ in range(5000)):
            if matched[a] & matched[b]:
                self.assertTrue(may_overlap(parse(a), parse(b)), (a, b))

    def test_syntax_and_properties(self):
        sources = r"""
            ^\cJ\cj$ ^\x41\u0042\u{000043}$ ^\uD83D\uDE00$ ^[\uD83D\ude00-\u{1F64F}]$ \ud83d ^[\b]\f\v\t\r$
            ^(?<year>\d{4})-(?<$é>\d\d)$ ^[a-]$ ^[-a]$ ^[--/]$ ^[a-c-e]$ ^[\^\]\\]+$ ^a{0}b{01}$ ^\/\-\&$
            ^\p{Lu}\p{Lowercase_Letter}$ ^\P{L}$ ^[^\P{Nd}a]$ ^\p{sc=Grek}$ ^\p{Script_Extensions=Latin}$
            ^\p{gc=punct}$ ^\p{LC}$ ^\p{Any}$ ^\p{ASCII}$ ^\p{Assigned}$ ^\p{IDC}$ ^\p{VS}$ ^\p{space}$
            ^\p{Emoji}$ ^\p{CWKCF}$ ^\0$ ^\s$ (?<=(?<!a)b(?=c))c (?=(?<=a)b(?!c)) ^(?:(?=a)|b)*a$ $^
            (?=a)(?=.b)(?!c)(?!d)(?!e)(?!f)(?<!g)(?<!h)(?<!i)(?<!j) ^(?:^a|b$){2}
        """
        rng = random.Random(SEED)
        common = {*CHARACTERS, *"\x85\ufeff\u180e$.", "abc", "bc", "ab", "jab", "iab", "ba"}
        self.agree([(s, text) for s in sources.split() for text in sorted(texts_near(rng, s, 20) | common)])

    def test_counters_on_overlapping_runs(self):
        sources = [
            "a[ab]{24}c",
            "a.{7,9}c$",
            "c[ab]{8}c",
            "(?<=a[ab]{15,16})c",
            "^(a[ab]{5,7}c?)+$",
            "a[^c]{17,}c",
        ]
        rng = random.Random(SEED)
        texts = ["".join(rng.choices("abcé", [9, 9, 1, 0.2], k=rng.randint(5, 70))) for _ in range(300)]
        self.agree([(source, text) for source in sources for text in texts])

    def test_patterns_of_real_schemas(self):
        sources = set()
        for name in ("corpus", "firmware", "reports", "json-schema-test-suite"):
            for path in outside_data(name).rglob("*.json"):
                if b'"pattern' in (content := path.read_bytes()):
                    sources.update(patterns_in(json.loads(content)))
        self.assertGreater(len(sources), 100)
        rng = random.Random(SEED)
        self.agree([(s, text) for s in sorted(sources) for text in sorted(texts_near(rng, s, 10))], OPTIMIZED)
