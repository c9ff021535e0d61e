"""JSON through Python without rounding: a number with a fraction or an exponent is a Decimal."""

import json
from decimal import Decimal
from typing import Any


def loads(text: bytes) -> Any:
    return json.loads(text, parse_float=Decimal)


def dumps(value: object) -> bytes:
    match value:
        case dict():
            return b"{%b}" % b",".join(b"%b:%b" % (dumps(name), dumps(item)) for name, item in value.items())
        case list():
            return b"[%b]" % b",".join(map(dumps, value))
        case Decimal():
            return str(value).encode()
        case _:
            return json.dumps(value, ensure_ascii=False).encode()
