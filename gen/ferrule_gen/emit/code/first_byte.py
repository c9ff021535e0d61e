"""Tells a value's JSON type by its first byte."""

from ...front.constraints import BOOLEAN, JsonType

_FIRST_BYTE = {
    JsonType.OBJECT: "{",
    JsonType.ARRAY: "[",
    JsonType.STRING: '"',
    JsonType.TRUE: "t",
    JsonType.FALSE: "f",
    JsonType.NULL: "n",
}


def is_one_of(json_types: tuple[JsonType, ...], *, expected: bool = True) -> str:
    sign, has_booleans = "" if expected else "!", set(BOOLEAN) <= set(json_types)
    tests = [
        f"{sign}frl_is_number(*p)"
        if json_type is JsonType.NUMBER
        else f"*p {'==' if expected else '!='} '{_FIRST_BYTE[json_type]}'"
        for json_type in json_types
        if not (has_booleans and json_type in BOOLEAN)
    ]
    return (" || " if expected else " && ").join(tests + [f"{sign}frl_is_boolean(*p)"] * has_booleans)
