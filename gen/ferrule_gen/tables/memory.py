"""The memory macros: what always suffices for the machine, on a whole text or on a stream.

Dedicated code needs no count of its own. Where it runs out of memory, the machine reads the text again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

from ..graphs import components
from .arena import Line
from .constants import Needs, Table
from .value_sizes import Arena

_CONTEXT_FRAMES = 8  # FRL_CONTEXT_FRAMES
_WORDS_IN_A_FRAME = 10  # On a 32-bit target, where frames are smallest.
_SMALL_ARENA = 1024  # A constant up to this size is not worth a formula.
_ARENA_STRING = "frl_decode_string"
_NAME_BYTES = 3  # The shortest member, `"a":0,`, takes an frl_name_node of 16 bytes.
_FIRST_NAME = 8  # What an object's first names, `{"":0,"a":`, may take beyond that.
_KEPT_MARGIN = 24  # Around the text that a stream keeps.


@dataclass(frozen=True)
class Sizes:
    """C expressions in `len`."""

    validate: str
    parse: str
    encode: str
    encoded_max: int | None


@dataclass(frozen=True)
class TotalNeeds:
    """What a table takes, with all the tables that it leads to."""

    needs: Needs
    frames: int = 0  # On the longest way down that repeats no table, in units of FRL_FRAME_MEMORY.
    frames_per_level: int = 0  # For each further level, if some tables repeat.
    decoders: frozenset[str] = frozenset()
    explains: bool = False  # A stream may hold text only for a better error, in up to half of what is free.
    holds_twice: bool = False  # It may hold text again while it replays what it held before a tag.


def _frames(table: Table) -> int:
    return table.needs.frame_words and 1 + -(-(table.needs.frame_words - 1) // _WORDS_IN_A_FRAME)


def _most(sizes: Iterable[int | None]) -> int | None:
    listed = list(sizes)
    return None if None in listed else max(filter(None, listed), default=0)


def _united(every: list[Needs]) -> Needs:
    return Needs(
        keeps_names=any(each.keeps_names for each in every),
        sorts=any(each.sorts for each in every),
        rereads=any(each.rereads for each in every),
        rereads_to_store=any(each.rereads_to_store for each in every),
        tested_text=_most(each.tested_text for each in every),
        stored_text=_most(each.stored_text for each in every),
        work=(max(each.work[0] for each in every), max(each.work[1] for each in every)),
    )


def _own_needs(table: Table) -> Needs:
    """A stream gathers a plain string where it can stay. Behind a wrapper, the string is copied."""
    if table.c_type == "frl_wrapper_table":
        return replace(table.needs, stored_text=table.reads[0].needs.stored_text)
    stays = table.decoders == (_ARENA_STRING,) and "tests_text" not in table.text_flags
    return replace(table.needs, stored_text=0) if stays else table.needs


def _waits_for_tag(table: Table) -> bool:
    return table.c_type == "frl_dispatch_table"


def total_needs_of(roots: Iterable[Table]) -> dict[Table, TotalNeeds]:
    found: dict[Table, TotalNeeds] = {}
    for cycle in components(roots, lambda table: table.reads):
        below = [found[other] for table in cycle for other in table.reads if other in found]
        frames = max(map(_frames, cycle))
        repeats = len(cycle) > 1 or cycle[0] in cycle[0].reads
        # Beside its own frame, a level may have one for a probe or for raw text. Neither nests in itself.
        waiting = 2 * (repeats and any(table.needs.rereads_to_store for table in cycle))
        replayed = any(table.needs.rereads for table in cycle)  # A stream opens one more for that.
        explains = any(
            each.needs.rereads and not (each.needs.sorts or _waits_for_tag(each)) for each in cycle
        )
        holds_inside = repeats or any(each.needs.rereads or each.needs.rereads_to_store for each in below)
        total = TotalNeeds(
            _united([*map(_own_needs, cycle), *(each.needs for each in below)]),
            max((each.frames for each in below), default=0) + (waiting if repeats else frames),
            max([(frames + replayed) * repeats, *(each.frames_per_level for each in below)]),
            frozenset[str]().union(*(table.decoders for table in cycle), *(each.decoders for each in below)),
            explains or any(each.explains for each in below),
            (holds_inside and any(map(_waits_for_tag, cycle))) or any(each.holds_twice for each in below),
        )
        found |= dict.fromkeys(cycle, total)
    return found


def greatest(totals: list[TotalNeeds]) -> TotalNeeds:
    """What suffices for any one of them."""
    frames, per_level = (max(each.frames for each in totals), max(each.frames_per_level for each in totals))
    return TotalNeeds(
        _united([each.needs for each in totals]),
        frames,
        per_level,
        explains=any(each.explains for each in totals),
        holds_twice=any(each.holds_twice for each in totals),
    )


def validate_memory(total: TotalNeeds) -> str:
    needs = replace(total.needs, stored_text=0, rereads_to_store=False)
    total = replace(total, needs=needs, decoders=frozenset())
    return _macro([_terms(total, Line(_text_rate(total.needs, is_stored=False)))])


def parse_memory(total: TotalNeeds, arena: Arena) -> str:
    """The least of several bounds. One is a constant if the schema bounds all that takes memory."""
    lines = [] if arena.most is None else [Line(_text_rate(total.needs, is_stored=False), 0, arena.most)]
    if not lines or lines[0].fixed > _SMALL_ARENA:
        lines += arena.lines(_text_rate(total.needs, is_stored=arena.holds_text))
    return _macro([_terms(total, Line(*map(add, line, arena.memos))) for line in lines])


def _text_rate(needs: Needs, *, is_stored: bool) -> int:
    """What one byte of a string or a name may take. No byte is both, so these do not add up."""
    is_held = needs.rereads_to_store and not needs.rereads  # Then its copy is counted as held text.
    is_gathered = needs.tested_text is None or (needs.stored_text is None and not is_held)
    return max(is_stored + is_gathered + needs.work[1], _NAME_BYTES * needs.keeps_names)


def _terms(total: TotalNeeds, values: Line) -> list[str]:
    """Adds the machine's frames, and the text that a stream holds, to what the values take."""
    needs = total.needs
    text = _most([needs.tested_text, needs.stored_text])
    held = (needs.rereads or needs.rereads_to_store) + total.holds_twice
    times, divisor = float(max(values.per_byte + held, 2 * total.explains)).as_integer_ratio()
    fixed = values.fixed + needs.work[0] + (text or 0)
    fixed += _KEPT_MARGIN * (
        2 * bool(held) + (text != 0 or _ARENA_STRING in total.decoders) + needs.keeps_names
    )
    fixed += _FIRST_NAME * needs.keeps_names * total.frames
    overflows = total.frames_per_level or total.frames > _CONTEXT_FRAMES
    level_bytes = values.per_level + _FIRST_NAME * (needs.keeps_names and total.frames_per_level > 0)
    per_level = [f"{level_bytes}U"] * bool(level_bytes)
    per_level += [f"{total.frames_per_level} * FRL_FRAME_MEMORY".removeprefix("1 * ")] * bool(
        total.frames_per_level
    )
    terms = {
        f"{times} * FRL_LENGTH(len) / {divisor}".removesuffix(" / 1").removeprefix("1 * "): times,
        "FRL_SORT_MEMORY(len)": needs.sorts,
        f"FRL_OPEN_VALUES(len) * ({' + '.join(per_level)})": per_level,
        f"{total.frames} * FRL_FRAME_MEMORY": overflows and total.frames,
        f"{fixed}U": fixed,
    }
    return [term for term, is_used in terms.items() if is_used]


def _macro(bounds: list[list[str]]) -> str:
    """The terms that all the bounds have are written once."""
    if not all(bounds):
        return "((size_t)0)"
    shared = [term for term in bounds[0] if all(term in other for other in bounds)]
    rests = [" + ".join(term for term in terms if term not in shared) for terms in bounds]
    least = [reduce("FRL_LESSER({}, {})".format, rests)] if all(rests) else []
    return f"FRL_MEMORY({' + '.join(['FRL_ALIGNMENT_MEMORY', *least, *shared])})"
