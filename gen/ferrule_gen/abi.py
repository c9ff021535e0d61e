"""FRL_GEN_ABI, which stops generated code from compiling against another runtime than its own."""

import hashlib
import re
from functools import cache

from .runtime_files import INCLUDE, core_headers, with_headers

VERSION_HEADER = INCLUDE / "frl_version.h"
_DEFINITION = re.compile(r"(?<=^#define FRL_GEN_ABI )\w+", re.MULTILINE)
_TOKEN = re.compile(r'/\*.*?\*/|("(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|\w+|[^\s\\])', re.DOTALL)


def abi_check(header: str) -> list[str]:
    """The lines that guard a generated header. ferrule's own kinds need none, being a part of the runtime."""
    if header.startswith("frl_"):
        return []
    message = f"{header} and the ferrule runtime do not match: regenerate"
    return ["", f"#if FRL_GEN_ABI != {stated_abi()}", f'#error "{message}"', "#endif"]


@cache
def stated_abi() -> str:
    return str(_DEFINITION.findall(VERSION_HEADER.read_text(encoding="utf-8"))[0])


def derived_abi() -> str:
    """A digest of the headers that generated code includes. Comments and layout do not count."""
    headers = set(with_headers([*core_headers(), INCLUDE / "frl_kind.h"])) - {VERSION_HEADER}
    text = " ".join(path.read_text(encoding="utf-8") for path in sorted(headers))
    tokens = filter(None, _TOKEN.findall(text))
    return "0x" + hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:8]


if __name__ == "__main__":
    if stated_abi() != derived_abi():
        VERSION_HEADER.write_text(_DEFINITION.sub(derived_abi(), VERSION_HEADER.read_text()))
