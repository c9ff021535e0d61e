"""Picks the subschemas that get entry points, and names them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import Refusal
from ..job import Excerpt, Job, file_of
from ..types.identifiers import RESERVED, Namespace, snake, word
from .dialects import DEFINITIONS
from .keywords import MEANINGS
from .lower import active_keywords
from .resolve import Place, Resolver

# A header of one of these names would hide the standard one, or its type would clash with a declaration.
_STANDARD = """
    assert ctype features fenv inttypes limits locale math setjmp signal stdalign stdarg stdbool stddef stdint
    stdio stdlib string strings time wchar index main cx memcmp memcpy memmove memset strlen
"""
# What the back end appends to a root's name. No other root may be called that.
_ENTRY_POINTS = """
    validate parse encode write copy equal schema validate_begin parse_begin
    validate_memory parse_memory encode_memory encoded_max
"""


@dataclass(frozen=True)
class Root:
    """A subschema that gets a C type and entry points."""

    name: str  # In C.
    key: str  # As the schema's author calls it: a file's stem, or a key of a collection.
    place: Place
    library: str | None = None


def find_roots(job: Job, resolver: Resolver) -> list[Root]:
    for schema in job.schemas:  # They may refer to each other by $id.
        resolver.open(file_of(schema))
    if job.name is not None and len(job.schemas) > 1:
        return _library(job.name, job.schemas, resolver)
    roots = []
    for name, schema in zip(output_names(job), job.schemas, strict=True):
        if _collection(schema, resolver) is None:
            roots.append(Root(name, _key(schema), _single(schema, resolver)))
        else:
            roots += _library(name, [schema], resolver)
    return roots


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


def _key(schema: Path | Excerpt) -> str:
    if isinstance(schema, Excerpt) and schema.pointer:
        return schema.pointer.rpartition("/")[2].replace("~1", "/").replace("~0", "~")
    return file_of(schema).stem.removesuffix(".schema")


def _single(schema: Path | Excerpt, resolver: Resolver) -> Place:
    document = resolver.open(file_of(schema))
    return resolver.at(document, schema.pointer) if isinstance(schema, Excerpt) else document


def _collection(schema: Path | Excerpt, resolver: Resolver) -> list[tuple[str, Place]] | None:
    """The definitions of a file whose root constrains nothing; None for any other schema."""
    document = resolver.open(file_of(schema))
    if isinstance(schema, Excerpt) or not isinstance(document.schema, dict):
        return None
    if MEANINGS.keys() & active_keywords(document):
        return None
    steps = [steps for steps, _ in document.dialect.subschemas(document.schema) if steps[0] in DEFINITIONS]
    return [(str(each[-1]), resolver.child(document, *each)) for each in steps] or None


def _library(name: str, schemas: Sequence[Path | Excerpt], resolver: Resolver) -> list[Root]:
    if not is_usable_name(name):
        raise Refusal("--name", f'"{name}" cannot name a C type and its header')
    keys = {
        place: key
        for schema in schemas
        for key, place in _collection(schema, resolver) or [(_key(schema), _single(schema, resolver))]
    }
    uses = Counter(keys.values())
    for place, key in keys.items():
        if uses[key] > 1:
            keys[place] = f"{Path(place.location.label).with_suffix('').as_posix()}.{key}"
    taken, names = Namespace(), {}
    # Shorter names first, so that Pet keeps its entry point N_pet_schema beside a key PetSchema.
    for place in sorted(keys, key=lambda each: (len(word(keys[each])), keys[each])):
        plain = f"{name}_{word(keys[place])}"
        names[place] = taken.claim([plain, f"{plain}_type"], keys[place], _entry_points)
    return [Root(names[place], key, place, name) for place, key in keys.items()]


def _entry_points(name: str) -> Iterator[str]:
    return (f"{name}_{suffix}" for suffix in _ENTRY_POINTS.split())
