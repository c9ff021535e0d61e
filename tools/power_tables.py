#!/usr/bin/env python3
"""Prints runtime/core/number/frl_power_tables.c, the powers of ten behind the floating-point conversions."""

from fractions import Fraction

# As in runtime/core/number/frl_powers.h, whose array sizes stop the compiler if the two differ.
MIN_POWER = -351
MAX_POWER = 324
STRIDE = 27


def leading_bits(power: int) -> int:
    """The first 128 bits of 10**power, rounded down."""
    value = Fraction(10) ** power
    bits = (value.numerator << 2048) // value.denominator
    return bits >> (bits.bit_length() - 128)


def array(declaration: str, items: list[str], per_line: int) -> str:
    rows = (", ".join(items[start : start + per_line]) for start in range(0, len(items), per_line))
    body = "".join(f"    {row},\n" for row in rows)
    return f"const {declaration}[{len(items)}] = {{\n{body}}};\n"


def source() -> str:
    powers = [divmod(leading_bits(power), 2**64) for power in range(MIN_POWER, MAX_POWER + 1)]
    strided = powers[::STRIDE]
    arrays = [
        array("uint64_t frl_strided_powers_high", [f"{high:#018x}U" for high, _ in strided], 5),
        array("uint64_t frl_strided_powers_low", [f"{low:#018x}U" for _, low in strided], 5),
    ]
    full = array("frl_uint128 frl_powers", [f"{{{high:#018x}U, {low:#018x}U}}" for high, low in powers], 2)
    return (
        "/* The output of tools/power_tables.py. Edit that, then write its output here. */\n"
        '#include "frl_powers.h"\n\n'
        f"/* clang-format off */\n{''.join(arrays)}\n#if FRL_FOR_SPEED\n{full}#endif\n"
    )


if __name__ == "__main__":
    print(source(), end="")
