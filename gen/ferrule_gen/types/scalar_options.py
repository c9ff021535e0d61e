"""Settles what the options, and the formats that they put in force, ask of one string or number."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..front.constraints import Node
from ..front.load import Json
from .options import INTEGER_TYPES, Options

# In OpenAPI and AsyncAPI, these formats pick the C type with no option.
_TYPES_IN_OPENAPI = (*INTEGER_TYPES, "float", "byte")
_BY_FORMAT = {"byte": "base64", **{name: name for name in ("date-time", "uuid", "base64", "base64url")}}
_BY_ENCODING = {"base64": "base64", "base64url": "base64url", "base16": "hex"}


@dataclass(frozen=True)
class StringOptions:
    conversion: str | None = None
    capacity: int | None = None
    default_capacity: int | None = None
    is_compact: bool = False
    is_streamed: bool = False
    rounds: bool = False


@dataclass(frozen=True)
class NumberOptions:
    integer: str | None = None  # Such as "int16".
    default_integer: str | None = None
    fixed: int | None = None
    rounds: bool = False
    single: bool = False
    decimals: int | None = None


class OptionReader:
    """It reads only the options that can take effect, so that any other is reported as matching nothing."""

    def __init__(self, options: Options, parts: Iterable[Node]) -> None:
        """`parts` are the subschemas that apply to the value, outermost first."""
        nodes = list(parts)
        self._options = options
        self._locations = [node.location for node in nodes]
        self._annotations = {
            key: value for node in reversed(nodes) for key, value in node.annotations.items()
        }
        self._format = str(self._annotations.get("format"))

    def _own(self, option: str) -> Json:
        return self._options.get(option, self._locations)

    def _own_or_default(self, option: str) -> Json:
        return self._options.get_or_default(option, self._locations)

    def _converts(self, family: str) -> bool:
        if (own := self._own("convert")) is not None:
            return own is True
        is_standard = self._annotations.get("format_is_type") and self._format in _TYPES_IN_OPENAPI
        return is_standard or family in (self._options.default("convert") or ())

    def _conversion(self) -> str | None:
        own = self._own("convert")
        encoding = str(self._annotations.get("contentEncoding")).lower()
        stated = _BY_FORMAT.get(self._format) or _BY_ENCODING.get(encoding)
        if own is True and not stated:
            reason = 'the schema states no format to convert; name one, such as "hex"'
            self._options.refuse_if_set("convert", self._locations[0], reason)
        if isinstance(own, str):
            return own
        return stated if stated and self._converts(stated.removesuffix("url")) else None

    def of_string(self) -> StringOptions:
        if self._own("stream"):
            return StringOptions(is_streamed=True)
        conversion = self._conversion()
        if conversion in ("date-time", "uuid"):
            return StringOptions(
                conversion, rounds=conversion == "date-time" and bool(self._own_or_default("round"))
            )
        default, is_compact = self._options.default("string_capacity"), bool(self._own_or_default("compact"))
        return StringOptions(conversion, self._own("capacity"), default, is_compact)

    def of_integer(self) -> NumberOptions:
        stated = self._format if self._format in INTEGER_TYPES and self._converts("numbers") else None
        return NumberOptions(self._own("integer") or stated, self._options.default("integer"))

    def of_real(self) -> NumberOptions:
        single = self._own("float")
        fixed = self._own_or_default("fixed") if single is None else None
        if fixed is not None and fixed is not False:
            return NumberOptions(
                self._own("integer"), fixed=fixed, rounds=bool(self._own_or_default("round"))
            )
        if single is None:
            single = (self._format == "float" and self._converts("numbers")) or self._options.default("float")
        return NumberOptions(single=bool(single), decimals=self._own_or_default("decimals"))
