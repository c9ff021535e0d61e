"""The memory macros: what always suffices for the machine, on a whole text or on a stream.

Dedicated code needs no count of its own. Where it runs out of memory, the machine reads the text again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..graphs import components
from .constants import Needs, Table
from .value_sizes import Arena

_CONTEXT_FRAMES = 8  # FRL_CONTEXT_FRAMES
_WORDS_IN_A_FRAME = 10  # On a 32-bit target, where frames are smallest.
_SMALL_ARENA = 16384
_NAME_BYTES = 3  # The shortest member, `"a":0,`, takes an frl_name_node of 16 bytes.
_KEPT_MARGIN = 24  # Around the text that a stream keeps.


@dataclass(frozen=True)
class Sizes:
    """C expressions in `len`."""

    validate: str
    parse: str
    encode: str
    encoded_max: int | None


@dataclass(frozen=True)
class Demand:
    """What a table takes, with all the tables that it leads to."""

    needs: Needs
    frames: int = 0  # On the longest way down that repeats no table, in units of FRL_FRAME_MEMORY.
    frames_per_level: int = 0  # For each further level, if some tables repeat.
    decoders: frozenset[str] = frozenset()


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


def demands_of(roots: Iterable[Table]) -> dict[Table, Demand]:
    found: dict[Table, Demand] = {}
    for cycle in components(roots, lambda table: table.reads):
        below = [found[other] for table in cycle for other in table.reads if other in found]
        frames = max(map(_frames, cycle))
        repeats = len(cycle) > 1 or cycle[0] in cycle[0].reads
        # Beside its own frame, a level may have one for a probe or for raw text. Neither nests in itself.
        waiting = 2 * (repeats and any(table.needs.rereads_to_store for table in cycle))
        replayed = any(table.needs.rereads for table in cycle)  # A stream opens one more for that.
        demand = Demand(
            _united([*(table.needs for table in cycle), *(each.needs for each in below)]),
            max((each.frames for each in below), default=0) + (waiting if repeats else frames),
            max([(frames + replayed) * repeats, *(each.frames_per_level for each in below)]),
            frozenset[str]().union(*(table.decoders for table in cycle), *(each.decoders for each in below)),
        )
        found |= dict.fromkeys(cycle, demand)
    return found


def greatest(demands: list[Demand]) -> Demand:
    """What suffices for any one of them."""
    frames, per_level = (max(each.frames for each in demands), max(each.frames_per_level for each in demands))
    return Demand(_united([each.needs for each in demands]), frames, per_level)


def validate_memory(demand: Demand) -> str:
    return _expression(
        replace(demand, needs=replace(demand.needs, stored_text=0, rereads_to_store=False)), Arena()
    )


def parse_memory(demand: Demand, arena: Arena) -> str:
    """A constant, if the schema bounds all that takes memory. A large one only caps what `len` gives."""
    linear = _expression(demand, arena)
    if arena.most is None or not arena.per_byte:
        return linear
    bounded = _expression(demand, Arena(fixed=arena.most))
    return bounded if arena.most <= _SMALL_ARENA else f"FRL_LESSER({bounded}, {linear})"


def _expression(demand: Demand, arena: Arena) -> str:
    needs = demand.needs
    text = _most([needs.tested_text, needs.stored_text])
    # Text that is held only for a better error may take half of what is free.
    held = 2 if needs.rereads else int(needs.rereads_to_store)
    per_byte = arena.per_byte + needs.work[1] + max(held + (needs.tested_text is None), text is None)
    per_byte += _NAME_BYTES * needs.keeps_names
    fixed = (
        arena.fixed
        + needs.work[0]
        + (text or 0)
        + _KEPT_MARGIN * (2 * bool(held) + (text != 0) + needs.keeps_names)
    )
    overflows = demand.frames_per_level or demand.frames > _CONTEXT_FRAMES
    per_level = [f"{arena.per_level}U"] * bool(arena.per_level)
    per_level += [f"{demand.frames_per_level} * FRL_FRAME_MEMORY".removeprefix("1 * ")] * bool(
        demand.frames_per_level
    )
    terms = {
        f"{per_byte} * FRL_LENGTH(len)": per_byte,
        "FRL_SORT_MEMORY(len)": needs.sorts,
        f"FRL_OPEN_VALUES(len) * ({' + '.join(per_level)})": per_level,
        f"{demand.frames} * FRL_FRAME_MEMORY": overflows and demand.frames,
        f"{fixed}U": fixed,
    }
    used = [term for term, is_used in terms.items() if is_used]
    return f"FRL_MEMORY({' + '.join(['FRL_ALIGNMENT_MEMORY', *used])})" if used else "((size_t)0)"
