"""For each kind of a host, a typed call that reads a record of any readable version."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from ..ctext import CWriter, string_literal
from ..identifiers import snake
from .table import Row, header_frame

_READ_PARAMETERS = "frl_refusal *why, const frl_records *records, const char *version, frl_json json"


def emit_readers(table: str, rows: Sequence[Row], path: str) -> dict[str, str]:
    """The calls are inline, so only a program that makes one needs that kind's steps."""
    name = f"{table}_read"
    kinds = [
        sorted(versions, key=_version_order)
        for _, versions in groupby((row for row in rows if not row.is_inherited), lambda row: row.entry.kind)
    ]
    kinds = [versions for versions in kinds if any(row.entry.status == "active" for row in versions)]
    c = CWriter()
    with header_frame(c, name, path, ["frl_upgrade", *(row.unit for versions in kinds for row in versions)]):
        for versions in kinds:
            _emit_reader(c, name, versions)
    return {f"{name}.h": c.text()}


def _version_order(row: Row) -> list[int]:
    return [int(part) for part in row.entry.version.split(".")]


def _versioned(row: Row) -> str:
    """The name that its struct has, or will have once a later version is active."""
    return snake(f"{row.entry.kind} v{row.entry.version}")


def _steps(versions: Sequence[Row], active: Row) -> list[tuple[Row, Row]]:
    """From each readable version towards the active one. A retired version stays on the way, so that retiring
    it changes no step. A later version that was withdrawn steps down."""
    shipped = [row for row in versions if row.entry.status in ("active", "deprecated", "retired")]
    place = shipped.index(active)
    steps: list[tuple[Row, Row]] = []
    for way in (shipped[: place + 1], shipped[place:][::-1]):
        start = next(index for index, row in enumerate(way) if row.entry.status != "retired")
        steps += pairwise(way[start:])
    return steps


def _emit_reader(c: CWriter, prefix: str, versions: Sequence[Row]) -> None:
    active = next(row for row in versions if row.entry.status == "active")
    c.comment(f"{active.entry.kind}. A step names its result by version, so it outlives the next edit.")
    c.line(f"typedef {active.unit} {_versioned(active)};")
    listed = []
    for old, new in _steps(versions, active):
        source, target = _versioned(old), _versioned(new)
        step = f"{source}_to_{snake('v' + new.entry.version)}"
        c.line()
        c.comment("Write this step in your own code. See frl_upgrade_step.")
        c.declaration(f"frl_status {step}(frl_context *cx, {target} *out, const {source} *in);")
        with c.block(f"FRL_INLINE frl_status {source}__step(frl_context *cx, void *out, const void *in)"):
            c.line(f"return {step}(cx, ({target} *)out, (const {source} *)in);")
        listed.append(
            f"{{{string_literal(old.entry.version)}, {string_literal(new.entry.version)}, {source}__step}}"
        )

    c.line()
    c.comment("See frl_record_read.")
    head = f"FRL_NODISCARD FRL_INLINE frl_status {prefix}_{active.unit}"
    c.declaration(f"{head}(frl_context *cx, {active.unit} *out, {_READ_PARAMETERS}) {{")
    with c.indented():
        if listed:
            c.initializer("const frl_upgrade_step steps[]", listed)
        identity = map(string_literal, active.entry.key)
        c.initializer(
            "const frl_upgrade_plan plan",
            [*identity, "sizeof *out", "steps" if listed else "NULL", str(len(listed))],
        )
        c.line("return frl_record_read(cx, out, why, records, &plan, version, json);")
    c.lines(["}", ""])
