"""A move as steps that hands can follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NoReturn

from ..core.fates import Fate
from ..core.melds import Meld, layouts
from ..core.readings import readings_of
from ..core.situation import Situation
from ..core.tiles import JOKER, Tile, in_order, names
from .phrases import Narrator
from .sources import RACK, Sources, trace_tiles


class _FrozenDict(dict[int, tuple[Tile, ...]]):
    """Unlike a mapping proxy, it can be hashed and pickled."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a Step cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _FrozenDict, (dict(self),)


@dataclass(frozen=True)
class Step:
    """Builds one set. What no step takes stays where it is. `str(step)` says it in words."""

    from_rack: tuple[Tile, ...]
    from_table: Mapping[int, tuple[Tile, ...]]
    """The index of an old table set (from 0; the words count from 1) -> the tiles taken from it."""
    result: Meld
    _text: str = field(default="", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "from_rack": names(self.from_rack),
            "from_table": {str(index): names(tiles) for index, tiles in self.from_table.items()},
            "result": names(self.result),
            "text": self._text,
        }

    def __str__(self) -> str:
        return self._text


def plan_steps(
    before: Situation, after: Sequence[Meld], played: Sequence[Tile], fates: Sequence[Fate]
) -> tuple[Step, ...]:
    """One step for each new set, except those that are what is left of an old one."""
    sources = trace_tiles(before, after, played, fates)
    builds = dict(enumerate(sources))
    staying = set()
    for home in sorted(builds, key=lambda home: -len(after[home])):
        origin = next(iter(sources[home]))
        stays_put = len(sources[home]) == 1 and origin != RACK and _lies_within(after[home], before.table[origin])
        if stays_put and origin not in staying:
            staying.add(origin)
            del builds[home]

    narrator = Narrator(before, list(zip(after, sources)))
    steps = []
    while builds:
        home = min(builds, key=lambda home: _awkwardness(builds[home], after[home], narrator))
        taken, result = builds.pop(home), after[home]
        ordered = {origin: tuple(sorted(taken[origin], key=result.tiles.index)) for origin in sorted(taken)}
        text = narrator.tell(ordered, result)
        from_rack = ordered.pop(RACK, ())
        steps.append(Step(from_rack, _FrozenDict(ordered), result, text))
    return tuple(steps)


def _lies_within(part: Meld, whole: Meld) -> bool:
    """Whether taking the other tiles away leaves `part`, with no joker to be moved."""
    if JOKER not in part:
        return True
    starts = range(len(whole) - len(part) + 1)
    return any(
        not inner.is_run or any(outer.tiles[at : at + len(part)] == inner.tiles for at in starts)
        for inner, outer in product(layouts(part), layouts(whole))
        if inner.is_run == outer.is_run
    )


def _awkwardness(taken: Sources, result: Meld, narrator: Narrator) -> tuple[int, bool, int, bool]:
    """Steps go first that take no joker before it is released, and that leave the fewest sets in pieces."""
    early_jokers = in_pieces = 0
    continues = False
    for origin, tiles in taken.items():
        if origin == RACK:
            continue
        lying = narrator.lying[origin]
        early_jokers += narrator.takes_unreleased_joker(origin, tiles, result)
        continues |= _is_in_pieces(lying, narrator)
        in_pieces += _is_in_pieces(narrator.left_after(origin, tiles), narrator)
    return early_jokers, not continues, in_pieces, RACK not in taken


def _is_in_pieces(tiles: Sequence[Tile], narrator: Narrator) -> bool:
    return bool(tiles) and not readings_of(in_order(tiles), narrator.rules)
