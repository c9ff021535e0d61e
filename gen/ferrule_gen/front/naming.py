"""Names the outputs of a run, and the roots of a library."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice
from pathlib import Path

from ..errors import Refusal
from ..identifiers import ENTRY_POINT_SUFFIXES, RESERVED, name_part, snake, spelt_out
from ..job import Job, file_of

# A header of one of these names would hide the standard one, or its type would clash with a declaration.
_STANDARD = """
    assert ctype features fenv inttypes limits locale math setjmp signal stdalign stdarg stdbool stddef stdint
    stdio stdlib string strings time wchar index main cx memcmp memcpy memmove memset strlen
"""


def output_names(job: Job) -> list[str]:
    """The N of each N.h and N.c."""
    names: dict[str, Path] = {}
    for path in map(file_of, job.schemas):
        name = job.name if job.name is not None else snake(path.stem)
        if not is_usable_name(name):
            raise Refusal(
                path, f'"{name}" cannot name a C type and its header; pass --name, or rename the file'
            )
        if name in names and job.name is None:
            remedy = "make them one library with --name, or use separate runs"
            raise Refusal(path, f'{names[name]} also gives the name "{name}"; {remedy}')
        names[name] = path
    return list(names)


def is_usable_name(name: str) -> bool:
    is_identifier = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name) is not None
    return (
        is_identifier and name not in RESERVED and name not in _STANDARD.split() and not name.endswith("_t")
    )


def name_roots(library: str, choices: Sequence[Sequence[str]]) -> list[tuple[str, str]]:
    """Each root lists the keys that it could go by. It gets the first free one, and the C name for that."""
    taken: set[str] = set()
    keys: set[str] = set()
    named: dict[int, tuple[str, str]] = {}
    # Shorter names choose first, so that Pet keeps its entry point N_pet_schema beside a key PetSchema.
    order = sorted(range(len(choices)), key=lambda each: len(_name_parts(choices[each][0])))
    for tries in (1, None):  # All first choices are handed out before any second one.
        for index in order:
            for key, name_parts in () if index in named else islice(_candidates(choices[index]), tries):
                name = f"{library}_{name_parts}"
                needed = {name, *(f"{name}_{suffix}" for suffix in ENTRY_POINT_SUFFIXES)}
                if taken.isdisjoint(needed) and key not in keys:
                    taken |= needed
                    keys.add(key)
                    named[index] = (key, name)
                    break
    return [named[index] for index in range(len(choices))]


def _candidates(keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield from ((key, _name_parts(key)) for key in keys)
    first = keys[0]
    if first.replace("_", "").isalnum():
        yield first, f"{_name_parts(first)}_type"
    else:
        yield first, spelt_out(first)
    for number in count(2):
        yield first, f"{_name_parts(first)}_{number}"
        yield f"{first}_{number}", f"{_name_parts(first)}_{number}"


@cache
def _name_parts(key: str) -> str:
    """In snake case, and uncut however long: the keys of a description often differ only at their ends."""
    pieces = re.split(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])", key)
    return "_".join(filter(None, map(snake, pieces))) or name_part(key)
