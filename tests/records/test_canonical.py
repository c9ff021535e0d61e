"""Canonical bytes and record digests, against published vectors and npm's canonicalize."""

import json
import random
import struct
import subprocess

from support.command import CommandTest, blob_digest, canonical
from support.places import ROOT, outside_data

FULL = ("canon", "--profile", "jcs-rfc8785-v1", "-")
LETTERS = 'aab"\\/\0\b\n\x1f\x7f \u00e9\u2028\ud7ff\ue000\uffff\U00010000\U0001f600'


def random_value(rng, depth):
    def text():
        return "".join(rng.choices(LETTERS, k=rng.randrange(7)))

    match rng.randrange(8 if depth else 5):
        case 0:
            return rng.choice([None, True, False, -0.0, 1e21, 1e20, 1e-7, 5e-324])
        case 1:
            return rng.randint(-(2**53), 2**53) >> rng.randrange(54)
        case 2:
            return struct.unpack("d", struct.pack("Q", rng.randrange(0x7FF << 52)))[0] * rng.choice([1, -1])
        case 3 | 4:
            return text()
        case 5:
            return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {text(): random_value(rng, depth - 1) for _ in range(rng.choice([0, 1, 3, 12]))}


class Canonical(CommandTest):
    def test_random_documents_match_npm_and_are_fixed_points(self):
        rng = random.Random(8785)
        for is_ascii, indent in ((True, None), (False, 1)):
            values = [random_value(rng, 4) for _ in range(1500)]
            peer = ROOT / "tools/bench/programs/canonical_lines.js"
            expected = subprocess.check_output(["node", peer], input=json.dumps(values).encode()).rstrip(
                b"\n"
            )
            text = json.dumps(values, ensure_ascii=is_ascii, indent=indent).encode()
            self.assertTrue(self.output(*FULL, given=text).encode() == expected)
            self.assertTrue(self.output(*FULL, given=expected).encode() == expected)
            digest = self.output("digest", "--record", *FULL[1:], given=text)
            self.assertEqual(digest.strip(), blob_digest(expected))

    def test_short_decimals_in_any_spelling_match_npm(self):
        rng = random.Random(15)

        def digits(most):
            return "".join(rng.choices("0019", k=rng.randrange(1, most)))

        ends = ("", "", "", "e-3", "E0", "e+2")
        numbers = (
            f"{rng.choice(('', '-'))}{int(digits(9))}.{digits(14)}{rng.choice(ends)}" for _ in range(5000)
        )
        text = f"[[{','.join(numbers)},0.000001,0.0000009,900719925474099.3]]".encode()
        expected = subprocess.check_output(
            ["node", ROOT / "tools/bench/programs/canonical_lines.js"], input=text
        )
        self.assertTrue(self.output(*FULL, given=text).encode() == expected.rstrip(b"\n"))

    def test_wide_objects_whose_names_start_alike(self):
        for start in ("", "sensor-", "a\u00e9", 'a"'):
            value = {f"{start}{n * 37 % 200}": n for n in range(200)} | {start: 0}
            self.assertEqual(self.output("canon", "-", given=value).encode(), canonical(value))

    def test_profiles_bound_numbers(self):
        self.refused("UNSAFE_NUMBER", "canon", "-", given=2**53)
        wide = ("canon", "--profile", "jcs-integer64-v1", "-")
        self.assertEqual(self.output(*wide, given=2**64 - 1), str(2**64 - 1))
        self.refused("UNSAFE_NUMBER", *wide, given=2**64)
        self.refused("UNSAFE_NUMBER", *FULL, given=9007199254740995)

    def test_rfc_8785_vectors(self):
        folder = outside_data("rfc8785")
        inputs = list(folder.glob("input/*.json"))
        self.assertEqual(len(inputs), 6)
        for path in inputs:
            expected = (folder / "output" / path.name).read_bytes()
            self.assertEqual(self.output(*FULL, given=path.read_bytes()).encode(), expected)

    def test_reported_cases(self):
        groups = json.loads((outside_data("reports") / "cases.json").read_bytes())
        cases = [case for group in groups for case in group["tests"] if "canonical" in case]
        self.assertTrue(cases)
        for case in cases:
            self.assertEqual(self.output(*FULL, given=case["text"].encode()), case["canonical"])
