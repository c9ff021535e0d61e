"""Compares what the harness found with what was expected, and tells how to rerun each difference."""

import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from support.harness import Group, Instance, run
from support.places import BUILD
from support.round_trip import comes_back
from support.toolchain import Toolchain

_GROUPS_SHOWN = 12
_LONGEST_EXCERPT = 1200


def assert_verdicts(groups: Sequence[Group], *toolchains: Toolchain) -> None:
    """Fails unless every schema compiles under all the toolchains and every instance gets its status.

    A valid one must also parse and encode back to the same value.
    """
    assert groups, "nothing to test"
    reports = []
    for group, outcome in zip(groups, run(groups, *toolchains), strict=True):
        if outcome.fault:
            reports.append(_report(group, Instance(b"null"), outcome.fault))
            continue
        wrong = [
            (instance, result)
            for instance, result in zip(group.instances, outcome.results, strict=True)
            if result.status not in instance.expected
            or (result.status == "OK" and not comes_back(instance.text, result.message))
        ]
        if wrong:
            instance, result = min(wrong, key=lambda pair: len(pair[0].text))
            problem = (
                f"{len(wrong)} of {len(group.instances)} wrong; the shortest: {instance.label}\n"
                f"expected {' or '.join(instance.expected)}, got {result.status} {result.message}"
            )
            reports.append(_report(group, instance, problem))
    if reports:
        whole = _saved("\n\n".join(reports).encode(), ".txt")
        shown = "\n\n".join(sorted(reports, key=len)[:_GROUPS_SHOWN])
        raise AssertionError(
            f"\n{shown}\n\n{len(reports)} of {len(groups)} schemas failed; all are in {whole}"
        )


def _report(group: Group, instance: Instance, problem: str) -> str:
    schema = group.schema if isinstance(group.schema, Path) else _saved(group.schema, ".json")
    command = ["tools/ferrule-gen", str(schema)]
    for option, value in group.options.items():
        if option == "refs":
            command += [f"--ref={prefix}={folder}" for prefix, folder in value]
        elif value:
            command.append(f"--{option.replace('_', '-')}" + ("" if value is True else f"={value}"))
    command += ["--try", str(_saved(instance.text, ".json"))]
    shown = group.schema if isinstance(group.schema, bytes) else bytes(group.schema)
    return (
        f"{group.label}: {problem[: 2 * _LONGEST_EXCERPT]}\n"
        f"  schema:   {_excerpt(shown)}\n"
        f"  instance: {_excerpt(instance.text)}\n"
        f"  rerun:    {shlex.join(command)}"
    )


def _excerpt(text: bytes) -> str:
    return text[:_LONGEST_EXCERPT].decode(errors="backslashreplace") + "..." * (len(text) > _LONGEST_EXCERPT)


def _saved(content: bytes, suffix: str) -> Path:
    path = BUILD / "failures" / f"case_{hashlib.sha256(content).hexdigest()[:10]}{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
