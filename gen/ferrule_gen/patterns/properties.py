"""The sets behind \\p{...}, read out of the `regex` module."""

import importlib
import re
import sys
from array import array
from functools import cache

from . import charset
from .charset import CharSet
from .errors import PatternError

_KEYS = frozenset({"General_Category", "gc", "Script", "sc", "Script_Extensions", "scx"})

# Those that ECMA-262 admits. `regex` knows more, such as Alnum, whose meaning differs between dialects.
_BINARY = """
    ASCII_Hex_Digit AHex Alphabetic Alpha Bidi_Control Bidi_C Bidi_Mirrored Bidi_M Case_Ignorable CI Cased
    Changes_When_Casefolded CWCF Changes_When_Casemapped CWCM Changes_When_Lowercased CWL
    Changes_When_NFKC_Casefolded CWKCF Changes_When_Titlecased CWT Changes_When_Uppercased CWU Dash
    Default_Ignorable_Code_Point DI Deprecated Dep Diacritic Dia Emoji Emoji_Component EComp Emoji_Modifier
    EMod Emoji_Modifier_Base EBase Emoji_Presentation EPres Extended_Pictographic ExtPict Extender Ext
    Grapheme_Base Gr_Base Grapheme_Extend Gr_Ext Hex_Digit Hex IDS_Binary_Operator IDSB IDS_Trinary_Operator
    IDST ID_Continue IDC ID_Start IDS Ideographic Ideo Join_Control Join_C Logical_Order_Exception LOE
    Lowercase Lower Math Noncharacter_Code_Point NChar Pattern_Syntax Pat_Syn Pattern_White_Space Pat_WS
    Quotation_Mark QMark Radical Regional_Indicator RI Sentence_Terminal STerm Soft_Dotted SD
    Terminal_Punctuation Term Unified_Ideograph UIdeo Uppercase Upper Variation_Selector VS White_Space
    WSpace space XID_Continue XIDC XID_Start XIDS
"""
BINARY_PROPERTIES = frozenset(_BINARY.split())


@cache
def property_set(expression: str) -> CharSet | None:
    """The set that \\p{expression} names, or None if there is none."""
    if expression == "Any":
        return charset.ANY
    if expression == "ASCII":
        return charset.ASCII
    if expression == "Assigned":
        return _query("P", "gc=Cn")
    if expression in ("Changes_When_NFKC_Casefolded", "CWKCF"):
        # `regex` lacks this one. The folding normalizes, folds case and drops ignorable characters.
        parts = (_query("p", part) or () for part in ("NFKC_QC=No", "CWCF=Yes", "DI=Yes"))
        return charset.from_ranges(span for part in parts for span in part)
    if expression in BINARY_PROPERTIES:
        return _query("p", f"{expression}=Yes")
    key, _, value = expression.partition("=") if "=" in expression else ("gc", "=", expression)
    if key not in _KEYS or not re.fullmatch("[A-Za-z_]+", value):
        return None
    return _query("p", f"{key}={value}")


def _query(letter: str, expression: str) -> CharSet | None:
    try:
        regex = importlib.import_module("regex")
    except ImportError:
        raise PatternError(
            f"\\p{{...}} needs the Python module regex; run: {sys.executable} -m pip install regex"
        ) from None
    try:
        runs = regex.compile(f"\\{letter}{{{expression}}}+")
    except regex.error:
        return None
    return tuple((run.start(), run.end() - 1) for run in runs.finditer(_every_code_point()))


@cache
def _every_code_point() -> str:
    units = array("I", range(charset.LAST_CODE_POINT + 1))
    return units.tobytes().decode(f"utf-32-{sys.byteorder[0]}e", "surrogatepass")
