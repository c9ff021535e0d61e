"""The store on SeaweedFS on this machine: a large blob beside curl, and each command's requests."""

import functools
import json
import os
import random
import subprocess
import tempfile
import time
import unittest
from collections import Counter
from pathlib import Path
from unittest import mock

from bench.contenders import Command
from bench.options import Options
from bench.report import Table
from support.command import blob_digest
from support.places import BUILD
from support.s3 import seaweed
from support.s3.signing import BUCKET, KEY_ID, REGION, SECRET, environment
from support.s3.wire import forward, serving
from support.stores import FILES, POLICY, TOP, candidate_of, numbered_record, write_tree

_FERRULE = BUILD / "ferrule"
_MIB = 1 << 20
_BLOB_MIB = 256
_MOST_ROUNDS = 5
_RECORDS = 100
_METHODS = ("GET", "HEAD", "PUT", "DELETE")


def run(options: Options) -> None:
    weed = Path(os.environ.get("FERRULE_WEED") or BUILD / "toolchains/seaweedfs/bin/weed")
    if not weed.exists():
        raise unittest.SkipTest("`tools/setup s3` installs its server")
    with seaweed.running(weed), tempfile.TemporaryDirectory() as folder:
        with mock.patch.dict(os.environ, environment(seaweed.URL), clear=True):
            _large_blob(Path(folder), min(options.rounds, _MOST_ROUNDS))
        _requests(Path(folder))


def _measured(command: Command, folder: Path) -> tuple[float, int]:
    """Seconds and KiB of memory, with the output going to a new file."""
    output, memory = folder / "output", folder / "memory"
    output.unlink(missing_ok=True)
    with output.open("wb") as file:
        start = time.perf_counter()
        subprocess.run(["/usr/bin/time", "-f%M", "-o", memory, *command], stdout=file, check=True)
        return time.perf_counter() - start, int(memory.read_text())


def _large_blob(folder: Path, rounds: int) -> None:
    store = (_FERRULE, "store", "--root", f"s3://{BUCKET}/large")
    signing = ("--aws-sigv4", f"aws:amz:{REGION}:s3", "--user", f"{KEY_ID}:{SECRET}")
    curl = ("curl", "-q", "-fsS", *signing, "--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD")
    path = folder / "blob"
    _measured((*store, "init"), folder)
    turns = []
    for seed in range(rounds):
        blob = random.Random(seed).randbytes(_MIB) * _BLOB_MIB
        path.write_bytes(blob)
        url = f"{seaweed.URL}/{BUCKET}/curl/{seed}"
        commands: list[Command] = [
            (*store, "put-blob", path, "--classification", "public"),
            (*curl, "--upload-file", path, url),
            (*store, "get-blob", blob_digest(blob), "--ceiling", "public"),
            (*curl, url),
            (*store, "verify-blob", blob_digest(blob), "--ceiling", "public"),
            (*curl, "--output", os.devnull, url),
            (_FERRULE, "digest", path),
            ("md5sum", path),
        ]
        turns.append([_measured(command, folder) for command in commands])
    put, curl_put, get, curl_get, verify, curl_verify, one_hash, md5 = (
        min(each) for each in zip(*turns, strict=True)
    )

    title = (
        f"{_BLOB_MIB} MiB from a file, into a file, and into nothing, in best MB/s. The hashes' floor is\n"
        "one pass of BLAKE2b for reading, and for a put two, and one of MD5."
    )
    table = Table(
        title, ["command", "ferrule", "curl", "hashes", "of the slower", "MiB of memory"], ["verify-blob"]
    )
    for label, (ours, kib), theirs, hashes in (
        ("put-blob", put, curl_put[0], 2 * one_hash[0] + md5[0]),
        ("get-blob", get, curl_get[0], one_hash[0]),
        ("verify-blob", verify, curl_verify[0], one_hash[0]),
    ):
        speeds = (f"{_BLOB_MIB * _MIB / seconds / 1e6:.0f}" for seconds in (ours, theirs, hashes))
        table.row(label, *speeds, f"{max(theirs, hashes) / ours:.0%}", f"{kib / 1024:.0f}")


def _requests(folder: Path) -> None:
    def saved(name: str, value: object) -> Path:
        (folder / name).write_text(json.dumps(value))
        return folder / name

    url = f"s3://{BUCKET}/counted"
    store = ("store", "--root", url)
    record = numbered_record(0)
    reading = ("--ceiling", TOP)
    freezing = (saved("candidate", candidate_of(FILES)), write_tree(folder / "tree", FILES))
    whole = f"{_RECORDS} records"
    commands: dict[str, Command] = {
        "init": (*store, "init"),
        "put": (*store, "put", saved("record", record), "--created-by", "bench"),
        "head": (*store, "head", record["id"], *reading),
        "get": (*store, "get", record["id"], *reading),
        "put-blob, small": (*store, "put-blob", saved("small", 0), "--classification", "public"),
        "get-blob, small": (*store, "get-blob", blob_digest(b"0"), *reading),
        f"freeze, {len(FILES)} files": (
            "freeze",
            "--store",
            url,
            "--policy",
            saved("policy", POLICY),
            *freezing,
        ),
        "tombstone": (*store, "tombstone", record["id"]),
        f"sync to S3, {whole}": ("store", "--root", folder / "local", "sync", f"{url}-many"),
        "the same again": ("store", "--root", folder / "local", "sync", f"{url}-many"),
        f"sync from S3, {whole}": ("store", "--root", f"{url}-many", "sync", folder / "copy"),
        f"list, {whole}": ("store", "--root", f"{url}-many", "list", *reading),
        f"check, {whole}": ("store", "--root", f"{url}-many", "check"),
        f"gc, {whole}": ("store", "--root", f"{url}-many", "gc"),
    }
    local = (_FERRULE, "store", "--root", folder / "local")
    _measured((*local, "init"), folder)
    for number in range(_RECORDS):
        _measured((*local, "put", saved("next", numbered_record(number)), "--created-by", "bench"), folder)

    title = (
        "Requests of whole commands. One GET opens the store, and one GET and two PUTs test the conditions."
    )
    table = Table(title, ["command", *_METHODS], list(commands))
    with serving(functools.partial(forward, seaweed.PORT)) as proxy:
        for label, command in commands.items():
            proxy.requests.clear()
            subprocess.run(
                [_FERRULE, *command], env=environment(proxy.url), stdout=subprocess.DEVNULL, check=True
            )
            counts = Counter(request.method for request in proxy.requests)
            table.row(label, *(str(counts[method]) for method in _METHODS))
