"""The core's numbers against Python's fractions and Node, in a fast and a small build.

FERRULE_NUMBER_ROUNDS multiplies the count of random cases.
"""

import ctypes
import functools
import math
import os
import random
import shutil
import struct
import subprocess
import sys
import unittest
from fractions import Fraction

from support.places import ROOT
from support.toolchain import STRICT, Toolchain

ROUNDS = int(os.environ.get("FERRULE_NUMBER_ROUNDS", "1"))

POINTER, SIZE = ctypes.c_void_p, ctypes.c_size_t
SIGNATURES = {
    "number_read_general": (POINTER, POINTER, POINTER, POINTER),
    "number_compare_general": (ctypes.c_int, POINTER, ctypes.c_int64, ctypes.c_int32),
    "number_compare_text": (ctypes.c_int, POINTER, POINTER, SIZE),
    "number_is_multiple": (ctypes.c_bool, POINTER, ctypes.c_uint64, ctypes.c_int32),
    "number_is_multiple_big": (ctypes.c_bool, POINTER, POINTER, SIZE, ctypes.c_int64),
    "number_write_normal": (SIZE, POINTER, POINTER),
    "number_to_int64_general": (ctypes.c_bool, POINTER, POINTER),
    "number_to_uint64_general": (ctypes.c_bool, POINTER, POINTER),
    "number_to_double": (ctypes.c_bool, POINTER, POINTER),
    "double_write": (SIZE, POINTER, ctypes.c_double),
}


class Number(ctypes.Structure):
    _fields_ = (
        ("text", ctypes.c_char_p),
        ("len", SIZE),
        ("digits", ctypes.c_uint64),
        ("exponent", ctypes.c_int64),
        ("tail", POINTER),
        ("tail_count", SIZE),
        ("negative", ctypes.c_bool),
        ("plain", ctypes.c_bool),
    )


class Core:
    """The number layer as a shared library. Its functions are attributes, without their prefix."""

    def __init__(self, optimization):
        toolchain = Toolchain("cc", (*STRICT, optimization, "-fPIC"))
        sources = sorted(ROOT.glob("runtime/core/number/*.c"))
        objects = [toolchain.object(source) for source in sources]
        library = ctypes.CDLL(str(toolchain.program(objects, "-shared")))
        for name, (result, *arguments) in SIGNATURES.items():
            function = library[f"frl_{name}"]
            function.restype, function.argtypes = result, arguments
            setattr(self, name, function)

    def read(self, text):
        # The structure keeps its text alive.
        # One near the end of its text is read in another way, so some get spaces after them.
        encoded = text.encode() + b" " * (40 * (len(text) % 3 > 0))
        number = Number(encoded)
        start = ctypes.cast(encoded, POINTER).value
        self.number_read_general(ctypes.byref(number), start, start + len(encoded))
        assert number.len == len(text), text
        return ctypes.pointer(number)

    def convert(self, function, kind, text):
        out = kind()
        return out.value if function(self.read(text), ctypes.byref(out)) else None


@functools.cache
def builds():
    return Core("-O2"), Core("-Os")


def sign(value):
    return (value > 0) - (value < 0)


def random_digits(rng):
    edge = rng.choice((2**53, 2**63, 2**64, 2**64 // 10, 10 ** rng.randrange(25))) + rng.randrange(-7, 8)
    digits = rng.choice((rng.randrange(10), rng.randrange(10 ** rng.randrange(1, 45)), edge))
    return digits * rng.choice((1, 1, -1))


def nudge(rng, digits, exponent):
    """The same value, or one that differs in a late digit."""
    extra = rng.choice((0, 0, 1, 2, rng.randrange(30)))
    return digits * 10**extra + rng.choice((-1, 0, 0, 1)), exponent - extra


def spell(rng, digits, exponent):
    """One of the many JSON texts for digits * 10**exponent."""
    zeros = rng.choice((0, 0, 1, rng.randrange(25)))
    text, exponent = str(abs(digits) * 10**zeros), exponent - zeros
    places = rng.choice((0, rng.randrange(len(text) + 4), -exponent if -80 < exponent < 0 else 0))
    if places:
        text = text.zfill(places + 1)
        text = f"{text[:-places]}.{text[-places:]}"
    if exponent + places or rng.random() < 0.1:
        text += rng.choice("eE") + format(exponent + places, rng.choice(("d", "d", "+d", "+025d")))
    return "-" + text if digits < 0 or (digits == 0 and rng.random() < 0.5) else text


def value_of(digits, exponent):
    return digits * Fraction(10) ** exponent


def normal_form(core, text):
    out = ctypes.create_string_buffer(len(text) + 48)
    length = core.number_write_normal(out, core.read(text))
    return out.raw[:length]


def random_cases():
    rng = random.Random(ROUNDS)
    for _ in range(8000 * ROUNDS):
        yield rng, random_digits(rng), rng.choice((0, rng.randrange(-3, 4), rng.randrange(-45, 25)))


class ExactArithmetic(unittest.TestCase):
    """Scaling both operands by one power of ten changes no answer, so `shift` can be of any size."""

    def test_compare_with_constant(self):
        for rng, digits, exponent in random_cases():
            bound = max(-(2**63), min(digits, 2**63 - 1))
            near = rng.choice((nudge(rng, bound, exponent), (random_digits(rng), rng.randrange(-25, 25))))
            shift = rng.choice((0, 0, 2**31 - 30, 50 - 2**31))
            text = spell(rng, near[0], near[1] + shift)
            expected = sign(value_of(*near) - value_of(bound, exponent))
            for core in builds():
                order = core.number_compare_general(core.read(text), bound, exponent + shift)
                self.assertEqual(order, expected, (text, bound, exponent + shift))

    def test_compare_with_text_and_normal_form(self):
        for rng, digits, exponent in random_cases():
            near = nudge(rng, rng.choice((digits, digits, digits, random_digits(rng))), exponent)
            shift = rng.choice((0, 0, 2**56, 2**57, 10 * 2**57, 2**63, 2**64, 10**40)) * rng.choice((1, -1))
            first, second = spell(rng, digits, exponent + shift), spell(rng, near[0], near[1] + shift)
            expected = sign(value_of(digits, exponent) - value_of(*near))
            for core in builds():
                order = core.number_compare_text(core.read(first), second.encode(), len(second))
                alike = normal_form(core, first) == normal_form(core, second)
                self.assertEqual((order, alike), (expected, expected == 0), (first, second))

    def test_multiples(self):
        for rng, digits, exponent in random_cases():
            smooth = rng.choice((2, 5)) ** rng.randrange(rng.choice((25, 60, 570)))
            divisor = rng.choice((abs(digits) or 1, smooth, rng.randrange(1, 10 ** rng.randrange(1, 401))))
            near = nudge(rng, divisor * random_digits(rng), exponent + rng.randrange(-1, 3))
            near = rng.choice((near, near, (random_digits(rng), rng.randrange(rng.choice((70, 700))))))
            shift = rng.choice((0, 0, 2**56, -(2**57), 2**63 - 30, 50 - 2**63))
            text = spell(rng, near[0], near[1] + shift)
            expected = value_of(*near) % value_of(divisor, exponent) == 0
            case, written = (text, divisor, exponent + shift), str(divisor).encode()
            for core in builds():
                number = core.read(text)
                actual = core.number_is_multiple_big(number, written, len(written), exponent + shift)
                self.assertEqual(actual, expected, case)
                if divisor < 10**18 and abs(exponent + shift) < 2**31:
                    self.assertEqual(
                        core.number_is_multiple(number, divisor, exponent + shift), expected, case
                    )

    def test_integers(self):
        for rng, digits, exponent in random_cases():
            near = nudge(rng, digits, exponent)
            text, value = spell(rng, *near), value_of(*near)
            whole = value.denominator == 1
            for core in builds():
                number = core.read(text).contents
                self.assertEqual(number.exponent >= number.tail_count, whole, text)
                signed = core.convert(core.number_to_int64_general, ctypes.c_int64, text)
                self.assertEqual(signed, value if whole and -(2**63) <= value < 2**63 else None, text)
                unsigned = core.convert(core.number_to_uint64_general, ctypes.c_uint64, text)
                self.assertEqual(unsigned, value if whole and 0 <= value < 2**64 else None, text)


def least_residue(step, modulus, limit):
    """The least of step * i % modulus for 0 < i <= limit, none of which may be 0. This is Euclid's walk."""
    above, above_at, below, below_at = step % modulus, 1, modulus, 0
    while above_at + below_at <= limit:
        if below > above:
            times = min((below - 1) // above, (limit - below_at) // above_at)
            below, below_at = below - times * above, below_at + times * above_at
        else:
            times = min((above - 1) // below, (limit - above_at) // below_at)
            above, above_at = above - times * below, above_at + times * below_at
    return above


class Doubles(unittest.TestCase):
    def test_power_tables_are_current(self):
        printed = subprocess.check_output([sys.executable, ROOT / "tools/power_tables.py"], text=True)
        self.assertEqual(printed, (ROOT / "runtime/core/number/frl_power_tables.c").read_text())

    def test_writer_keeps_enough_fraction_bits(self):
        """The writer scales even counts of quarters, below 2**55, with an error under 2**-67.

        Powers of two use another scale, and tests/core/test_double.c tries each of them.
        """
        for exponent in range(-1074, 972):
            step = Fraction(2) ** (exponent + 1) / Fraction(10) ** math.floor(exponent * math.log10(2))
            numerator, denominator = step.as_integer_ratio()
            if denominator > 2**64:
                least = min(least_residue(side * numerator, denominator, 2**54) for side in (1, -1))
                self.assertGreaterEqual(Fraction(least, denominator), Fraction(1, 2**67), exponent)

    @unittest.skipUnless(shutil.which("node"), "needs Node")
    def test_against_node(self):
        rng = random.Random(ROUNDS)
        texts = []
        for _ in range(25000 * ROUNDS):
            (anything,) = struct.unpack("d", rng.randbytes(8))
            texts.append(repr(anything if math.isfinite(anything) else 0.5))
            texts.append(spell(rng, random_digits(rng), rng.randrange(-360, 320)))
            texts.append(spell(rng, rng.randrange(10 ** rng.randrange(1, 19)), rng.randrange(-25, 10)))
        script = (
            "console.log(fs.readFileSync(0, 'utf8').split(' ').map(text => String(Number(text))).join(' '))"
        )
        printed = subprocess.check_output(["node", "-e", script], input=" ".join(texts), text=True)
        out = ctypes.create_string_buffer(25)
        for text, expected in zip(texts, printed.split(), strict=True):
            vanished = expected == "0" and Fraction(text) != 0
            plain = text.lstrip("-").isdigit()
            refused = "Infinity" in expected or vanished or (plain and Fraction(expected) != int(text))
            for core in builds():
                value = core.convert(core.number_to_double, ctypes.c_double, text)
                self.assertEqual(value is None, refused, text)
                if not refused:
                    length = core.double_write(out, value)
                    self.assertEqual(out[:length].decode(), expected, text)
