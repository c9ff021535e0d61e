"""Makes C identifiers from any text. A name depends on its own text, and on others only if they collide."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import chain, count
from typing import TypeVar

T = TypeVar("T")

_LONGEST = 60

# What follows a root's name in the names of its functions and macros.
ENTRY_POINT_SUFFIXES = (
    *("validate", "parse", "encode", "write", "validate_begin", "parse_begin", "copy", "equal", "schema"),
    *("validate_memory", "parse_memory", "encode_memory", "encoded_max"),
    *("merge_patch", "make_patch", "layout_fingerprint", "patch_memory", "h"),
)

_C_AND_CPP = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return
    co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do
    double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct
    switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union
    unsigned using virtual void volatile while xor xor_eq
"""
# Lower-case names that compilers, the C library, POSIX or Windows define as macros without arguments.
_MACROS = """
    cdecl complex errno far h_addr h_errno hyper i386 imaginary interface linux math_errhandling mc68000 mips
    near noreturn pascal powerpc s6_addr s6_addr16 s6_addr32 s_addr sa_handler sa_sigaction si_addr si_band
    si_fd si_int si_pid si_ptr si_status si_uid si_value small sparc st_atime st_ctime st_mtime stderr stdin
    stdout sun unix d_fileno si_addr_lsb si_arch si_call_addr si_lower si_overrun si_pkey si_stime si_syscall
    si_timerid si_upper si_utime sigcontext_struct sigev_notify_attributes sigev_notify_function
"""
RESERVED = frozenset((_C_AND_CPP + " " + _MACROS).split())

_SIGNS = {
    "+": "plus",
    "-": "minus",
    "<": "lt",
    ">": "gt",
    "=": "eq",
    "*": "star",
    "/": "slash",
    ".": "dot",
    "@": "at",
    "$": "dollar",
    "#": "hash",
    "_": "underscore",
}


@cache
def snake(text: str) -> str:
    """Lower-case letters, digits and single underscores; empty if the text has no letter or digit."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", letters)
    spelt = "".join(c if c.isascii() else f" u{ord(c):04x} " if c.isalnum() else " " for c in spaced)
    return "_".join(re.findall(r"[a-z0-9]+", spelt.lower()))[:_LONGEST].rstrip("_")


def spelt_out(text: str) -> str:
    """The same with its signs named, which tells "B+" from "B-"."""

    def name(sign: str) -> str:
        return (
            _SIGNS.get(sign)
            or (unicodedata.name(sign, "").lower() if sign.isascii() else "")
            or f"u{ord(sign):04x}"
        )

    return snake("".join(c if c.isalnum() else f" {name(c)} " for c in text)) or "empty"


def name_part(text: str) -> str:
    """What a text contributes to a C name. It is never empty."""
    return snake(text) or spelt_out(text)


def as_member(name: str) -> str:
    """Changes a name that would be a keyword, a common macro or a built-in type, or start with a digit."""
    if name[0].isdigit():
        return f"n{name}"
    return f"{name}_" if name in RESERVED or name.endswith("_t") or name.startswith("frl_") else name


def _case_style(text: str) -> str:
    return "upper" if text.isupper() else "camel" if text[:1].islower() else "capital"


class Namespace:
    """Hands out names that are private to a source file. If all candidates are taken, it appends a hash."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def claim(
        self,
        candidates: Iterable[str],
        identity: str = "",
        derived: Callable[[str], Iterable[str]] = lambda _: (),
    ) -> str:
        """The first candidate that is free, and whose derived names are too."""
        wished = list(candidates)
        for name in chain(wished, self._last_resorts(wished[0].rstrip("_"), identity)):
            names = {name, *derived(name)}
            if self._taken.isdisjoint(names):
                self._taken |= names
                return name
        raise AssertionError

    def _last_resorts(self, stem: str, identity: str) -> Iterator[str]:
        name = stem
        while True:
            name = f"{stem}_{zlib.crc32((identity + name).encode()):08x}"[: len(stem) + len("_0000")]
            yield name


class PublicNamespace(Namespace):
    """Hands out names that users type. If all candidates are taken, it appends a number."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        super().__init__(taken)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def _last_resorts(self, stem: str, identity: str) -> Iterator[str]:  # noqa: ARG002
        return (f"{stem}_{number}" for number in self._numbers[stem])

    def fork(self) -> "PublicNamespace":
        return PublicNamespace(self._taken)

    def claim_all(
        self,
        texts: Mapping[T, str],
        finish: Callable[[str], str],
        derived: Callable[[T, str], Iterable[str]] = lambda *_: (),
    ) -> dict[T, str]:
        """Names each text. Among "a_b", "a-b" and "aB", the one already in snake case keeps the plain name;
        the others get their signs spelt out, or else their case appended."""
        uses = Counter(name_part(text) for text in set(texts.values()))
        names = {}
        # Shorter names first, so that `x` keeps its name and its flag beside a member called `has_x`.
        order = {text: (len(name_part(text)), text != name_part(text), text) for text in texts.values()}
        for key, text in sorted(texts.items(), key=lambda item: order[item[1]]):
            if uses[name_part(text)] == 1 or text == name_part(text):
                name_parts = [name_part(text), f"{name_part(text)}_value"]
            else:
                name_parts = [spelt_out(text), f"{spelt_out(text)}_{_case_style(text)}"]
            names[key] = self.claim(map(finish, name_parts), derived=partial(derived, key))
        return {key: names[key] for key in texts}
