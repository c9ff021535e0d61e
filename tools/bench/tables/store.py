"""The store on the disk of the temporary folder, beside what it cannot do without, and beside Git."""

import json
import math
import os
import random
import subprocess
import tempfile
from pathlib import Path

from bench.contenders import Command, ferrule_store
from bench.options import Options
from bench.race import seconds_of
from bench.report import Table
from support.command import blob_digest
from support.places import BUILD, ROOT
from support.stores import POLICY, candidate_of, write_tree

_MOST_ROUNDS = 5
_BLOBS = {"1 KiB": (1 << 10, 15), "64 MiB": (64 << 20, 2)}
_FROZEN = (1_000, 10_000)
_MEMORY = 8 << 20
_FERRULE = BUILD / "ferrule"


def run(options: Options) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _beside_git(folder)
        _freezing(folder)
        command = [*ferrule_store(), folder, str(min(options.rounds, _MOST_ROUNDS))]
        best: dict[str, float] = {}
        for line in subprocess.check_output(command, cwd=ROOT, text=True).splitlines():
            label, seconds = line.split()
            best[label] = min(float(seconds), best.get(label, math.inf))
        _floors(best)
        _growth(best)
        _copying(best)
        _whole_store(folder / "many")


def _floors(best: dict[str, float]) -> None:
    rows = {
        "put 64 MiB": (best["blob_put"], best["blob_put_floor"]),
        "get 64 MiB into memory": (best["blob_get"], best["blob_get_floor"]),
        "get 64 MiB as a stream": (best["blob_stream"], best["blob_get_floor"]),
        "put a small record": (best["put_few"], best["put_floor"]),
    }
    title = (
        "Best milliseconds. The floor of a blob's put is two hash passes and a flushed write, of\n"
        "its get one pass, and of a record's put the system calls that lock, write, flush and name."
    )
    table = Table(title, ["operation", "ferrule", "floor", "floor / ferrule"], list(rows))
    for label, (ours, floor) in rows.items():
        table.row(label, f"{ours * 1e3:.2f}", f"{floor * 1e3:.2f}", f"{floor / ours:.0%}")


def _growth(best: dict[str, float]) -> None:
    title = "Best microseconds for a small record, by the number of artifacts in the store."
    table = Table(title, ["operation", "1,000", "100,000", "ratio"], ["put", "get"])
    for label in ("put", "get"):
        few, many = best[f"{label}_few"], best[f"{label}_many"]
        table.row(label, f"{few * 1e6:.0f}", f"{many * 1e6:.0f}", f"{many / few:.2f}")


def _copying(best: dict[str, float]) -> None:
    rows = {
        "sync 64 MiB": (best["blob_sync"], best["blob_put"]),
        "sync 1,000 records": (best["records_sync"], best["records_put"]),
        "the same with nothing to do": (best["records_sync_again"], best["records_put"]),
        "tombstone them": (best["records_tombstone"], best["records_put"]),
        "gc them": (best["records_gc"], best["records_put"]),
    }
    title = "Milliseconds through the C API, beside putting the same data."
    table = Table(title, ["operation", "ferrule", "put", "put / ferrule"], list(rows))
    for label, (ours, put) in rows.items():
        table.row(label, f"{ours * 1e3:.0f}", f"{put * 1e3:.0f}", f"{put / ours:.0%}")


def _whole_store(root: Path) -> None:
    actions = {
        "list": ("list", "--ceiling", "secret_reference"),
        "check": ("check",),
        "gc with nothing to free": ("gc",),
        "sync with nothing to do": ("sync", root),
    }
    title = f"Whole commands on 100,000 records, each in at most {_MEMORY >> 20} MiB of data."
    table = Table(title, ["command", "best seconds"], list(actions))
    for label, action in actions.items():
        command = ("prlimit", f"--data={_MEMORY}", _FERRULE, "store", "--root", root, *action)
        table.row(label, f"{min(seconds_of(command) for _ in range(2)):.2f}")


def _beside_git(folder: Path) -> None:
    store = (_FERRULE, "store", "--root", folder / "beside")
    git = ("git", f"--git-dir={folder / 'git'}", "-c", "core.fsync=loose-object")
    seconds_of((*store, "init"))
    seconds_of((*git, "init", "--quiet", "--bare"))
    head = ["blob", "put-blob", "git hash-object -w", "get-blob", "git cat-file", "git fsck"]
    title = (
        "Best milliseconds of whole commands, on random bytes. Git compresses, and has no labels.\n"
        "get-blob verifies the bytes first; cat-file does not, and fsck is what verifying costs Git."
    )
    table = Table(title, head, list(_BLOBS))
    path = folder / "blob"
    for label, (size, rounds) in _BLOBS.items():
        turns = []
        for seed in range(rounds):
            data = random.Random(seed).randbytes(size)
            path.write_bytes(data)
            name = subprocess.check_output([*git, "hash-object", path], text=True).strip()
            commands: list[Command] = [
                (*store, "put-blob", path, "--classification", "public"),
                (*git, "hash-object", "-w", path),
                (*store, "get-blob", blob_digest(data), "--ceiling", "public"),
                (*git, "cat-file", "blob", name),
                (*git, "fsck", "--no-dangling", "--no-progress", name),
            ]
            turns.append([seconds_of(command) for command in commands])
            seconds_of((*git, "prune"))
        table.row(label, *(f"{min(column) * 1e3:.1f}" for column in zip(*turns, strict=True)))


def _freezing(folder: Path) -> None:
    labels = [f"{count:,}" for count in _FROZEN]
    title = "Microseconds a file, for small files into a new store. Git flushes in its batch mode."
    table = Table(title, ["files", "freeze", "sync", "git add"], labels)
    policy, candidate = folder / "policy.json", folder / "candidate.json"
    policy.write_text(json.dumps(POLICY))
    for label, count in zip(labels, _FROZEN, strict=True):
        files = {f"skills/{number // 100}/{number}": b"%d\n" % number for number in range(count)}
        candidate.write_text(json.dumps(candidate_of(files)))
        tree, store = write_tree(folder / f"tree{count}", files), folder / f"frozen{count}"
        git = (
            "git",
            f"--git-dir={store}.git",
            "-c",
            "core.fsync=loose-object",
            "-c",
            "core.fsyncMethod=batch",
        )
        seconds_of((_FERRULE, "store", "--root", store, "init"))
        seconds_of((*git, "init", "--quiet", "--bare"))
        os.sync()
        commands: list[Command] = [
            (_FERRULE, "freeze", "--store", store, "--policy", policy, candidate, tree),
            (_FERRULE, "store", "--root", store, "sync", f"{store}.copy"),
            (*git, f"--work-tree={tree}", "add", "--all"),
        ]
        table.row(label, *(f"{seconds_of(command) / count * 1e6:.0f}" for command in commands))
