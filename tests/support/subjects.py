"""The Python half of subject.h: the table of schemas that a driver is linked with, and its input."""

from collections.abc import Iterable, Sequence


def subject_table(names: Sequence[str]) -> str:
    """C that follows the generated code of the schemas `names`."""
    definitions = "".join(f"DEFINE_SUBJECT({name}, {name.upper()})\n" for name in names)
    entries = ", ".join(f"&{name}_subject" for name in names)
    return f'#include "subject.h"\n{definitions}const subject *const subjects[] = {{{entries}}};\n'


def framed(documents: Iterable[bytes]) -> bytes:
    """Each document after its length in four bytes, low byte first, as frames.h reads them."""
    return b"".join(len(document).to_bytes(4, "little") + document for document in documents)
