"""The automata that --compare reasons with match what ECMA-262 and the formats' RFCs say."""

import unittest
from itertools import product
from random import Random

from ferrule_gen import patterns
from ferrule_gen.compare.automata import START, Automaton, approximation, length_range
from ferrule_gen.compare.outcomes import Budget
from ferrule_gen.front.load import read_json
from support.oracle import exact_oracle
from support.places import outside_data

TEXTS = ["".join(each) for length in range(5) for each in product("ab-", repeat=length)]
UNASSERTED = {"idn-email", "idn-hostname", "regex"}


def matcher(pattern, *, wider):
    automaton = Automaton(approximation(pattern, wider=wider), Budget(10**9))
    least, most = length_range(pattern)

    def matches(text):
        state = START
        for character in text:
            state = automaton.move(state, character)
        return automaton.accepts(state) and least <= len(text) and (most is None or len(text) <= most)

    return matches


def random_pattern(rng, depth):
    def piece():
        if depth and rng.randrange(2):
            opening = rng.choice(["(", "(", "(?=", "(?!", "(?<=", "(?<!"])
            repeat = rng.choice(["", "*", "+", "?", "{2}"]) if opening == "(" else ""
            return f"{opening}{random_pattern(rng, depth - 1)}){repeat}"
        return rng.choice(["a", "b", "-", ".", "[ab]", "a*", ".{1,5}", "^", "$", r"\b", r"\B"])

    branches = range(rng.choice([1, 1, 2]))
    return "|".join("".join(piece() for _ in range(rng.randint(1, 3))) for _ in branches)


class Automata(unittest.TestCase):
    def check(self, pattern, verdicts, *, is_exact):
        wider, narrower = matcher(pattern, wider=True), matcher(pattern, wider=False)
        for text, expected in verdicts:
            bounds = narrower(text), wider(text)
            self.assertTrue(bounds[0] <= expected <= bounds[1], (pattern.source, text))
            self.assertTrue(bounds[0] == bounds[1] or not is_exact, (pattern.source, text))

    def test_random_patterns_against_node(self):
        rng = Random(1)
        with exact_oracle() as oracle:
            for source in (random_pattern(rng, 2) for _ in range(150)):
                accepts = oracle({"pattern": source})
                may_mix = "(?<" in source and ("(?=" in source or "(?!" in source)
                verdicts = [(text, accepts(text)) for text in TEXTS]
                self.check(patterns.parse(source), verdicts, is_exact=not may_mix)

    def test_formats_agree_with_the_matchers_on_the_official_strings(self):
        folder = outside_data("json-schema-test-suite") / "tests/draft2020-12/optional/format"
        for name in sorted(patterns.FORMATS - UNASSERTED):
            pattern = patterns.format_pattern(name)
            cases = [case["data"] for group in read_json(folder / f"{name}.json") for case in group["tests"]]
            verdicts = [(text, pattern.matches(text)) for text in cases if isinstance(text, str)]
            self.check(pattern, verdicts, is_exact=not pattern.check)
