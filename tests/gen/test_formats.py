"""Formats against their RFCs, the official suite, and Python's own date and address parsers."""

import datetime
import ipaddress
import itertools
import json
import random
import unittest

from ferrule_gen.patterns import FORMATS, PatternError, format_pattern
from support.matchers import compiled_verdicts
from support.places import outside_data

REFUSED = {"idn-email", "idn-hostname", "regex"}
LABEL = "a" * 63

# For each format, strings that conform and strings that do not.
EXAMPLES = {
    "date": (["0000-02-29"], ["1900-02-29", "2024-1-01"]),
    "date-time": (["1990-12-31T15:59:60-08:00", "1985-04-12t23:20:50.52z"], ["1990-12-31T15:59:60Z"]),
    "duration": (["P1Y2M3DT4H5M6S", "P4W", "pt1m"], ["P", "PT", "P1W2D", "P1Y1D"]),
    "email": (
        ["a.b@c", r'"a\"b"@c.d', "a@[001.2.3.4]", "a@[ipv6:1:2:3::4:5:6]"],
        ["a..b@c", "a@c-", "é@c", "a@[IPv6:1:2:3::4:5:6:7]"],
    ),
    "hostname": (
        [LABEL, f"{LABEL}." * 3 + LABEL[2:]],
        [LABEL + "a", f"{LABEL}." * 3 + LABEL[1:], "a-.b", "a."],
    ),
    "ipv4": (["0.0.0.0"], ["01.2.3.4"]),
    "ipv6": (["::", "1:2:3:4:5:6:7::"], ["::1%eth0"]),
    "iri": (["http://é/漢?\ue000"], ["http://a/\ue000", "é", "a:\ufffe"]),
    "iri-reference": (["é", ""], ["é:a"]),
    "json-pointer": (["", "/", "/a~0~1\0"], ["a", "/~"]),
    "relative-json-pointer": (["0", "1#", "0-1/a", "2+10"], ["", "01", "0+", "0#/a"]),
    "time": (["23:59:60Z", "00:00:60+00:01", "00:00:00.0-23:59"], ["23:59:60+00:01", "12:00:00"]),
    "uri": (["a:", "a://u:p@[v1.x]:/b//?/?#/?", "a:b:c"], ["", "//a", "a://b:c", "a:%1", "a:#b#"]),
    "uri-reference": (["", "//", "a/b:c", "../a?b"], ["1:a", ":", "a b"]),
    "uri-template": (["", "/a{?b.c,d*}{e:9999}"], ["{", "{a:0}", "{a.}", "%"]),
    "uuid": (["f81d4fae-7dec-11d0-A765-00a0c91e6bf6"], ["f81d4fae7dec11d0a76500a0c91e6bf6"]),
}


def accepted_by(parser, text: str) -> bool:
    try:
        parser(text)
    except ValueError:
        return False
    return True


class Formats(unittest.TestCase):
    def check(self, cases: list[tuple[str, str, bool]]):
        # Examples of every format keep the program the same, so that it is compiled once.
        examples = [
            (name, text, valid)
            for name, groups in EXAMPLES.items()
            for valid, texts in zip((True, False), groups, strict=True)
            for text in texts
        ]
        cases = examples + cases
        verdicts = compiled_verdicts((format_pattern(name), text) for name, text, _ in cases)
        for (name, text, valid), verdict in zip(cases, verdicts, strict=True):
            self.assertEqual((verdict, format_pattern(name).matches(text)), (valid, valid), (name, text))

    def test_names(self):
        self.assertEqual(FORMATS, {*EXAMPLES, *REFUSED})
        self.assertIsNone(format_pattern("int32"))
        self.assertEqual({format_pattern(name).work for name in EXAMPLES}, {(0, 0)})
        for name in REFUSED:
            with self.assertRaisesRegex(PatternError, f'the format "{name}" cannot be asserted; '):
                format_pattern(name)

    def test_dates(self):
        texts = [f"{year:04}-02-29" for year in range(1, 2500)]
        texts += [f"2023-{month:02}-{day:02}" for month, day in itertools.product(range(14), range(33))]
        self.check([("date", text, accepted_by(datetime.date.fromisoformat, text)) for text in texts])

    def test_addresses(self):
        rng = random.Random(1)
        groups = ["", "0", "aB", "12f", "FFFF", "12345", "1.2.3.4"]
        sixes = [
            ":".join(rng.choices(groups, [4, 4, 4, 4, 4, 0.2, 1], k=rng.randint(2, 10))) for _ in range(3000)
        ]
        fours = [f"1.{octet:0{digits}}.3.4" for octet in range(300) for digits in (1, 2, 3)]
        self.check(
            [("ipv6", text, accepted_by(ipaddress.IPv6Address, text)) for text in sixes]
            + [("ipv4", text, accepted_by(ipaddress.IPv4Address, text)) for text in fours]
        )

    def test_official_suite(self):
        folder = outside_data("json-schema-test-suite") / "tests/draft2020-12/optional/format"
        self.check(
            [
                (name, test["data"], test["valid"])
                for name in EXAMPLES
                for group in json.loads((folder / f"{name}.json").read_bytes())
                for test in group["tests"]
                if isinstance(test["data"], str) and (test["valid"] or "punycode" not in group["description"])
            ]
        )
