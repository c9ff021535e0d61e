"""The digests that pin a registry's files."""

import hashlib
from collections.abc import Callable

_HASHES: dict[str, Callable[[bytes], str]] = {  # In the order of frl_algorithm.
    "blake2b-256": lambda data: hashlib.blake2b(data, digest_size=32).hexdigest(),
    "sha256": lambda data: hashlib.sha256(data).hexdigest(),
}
ALGORITHMS = tuple(_HASHES)


def blob_digest(data: bytes, like: str) -> str:
    """`like` is an algorithm or a digest. Anything else stands for the default algorithm."""
    named = like.partition(":")[0]
    algorithm = named if named in _HASHES else ALGORITHMS[0]
    return f"{algorithm}:{_HASHES[algorithm](data)}"
