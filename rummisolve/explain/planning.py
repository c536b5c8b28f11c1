"""Splitting a move into steps that a player can follow. A step's *base* is the old set that it builds on in place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from typing import Any, NoReturn

from ..core.deadline import Deadline
from ..core.rules import Rules
from ..core.tiles import JOKERS, Tile, in_order, names, without
from ..dicts import StepDict
from ..sets.jokers import has_joker
from ..sets.melds import Meld, layouts, meld_or_none
from ..sets.situation import Situation
from .phrases import Narrator
from .provenance import RACK, Provenance, Release, Sources


class FrozenDict(dict[int, tuple[Tile, ...]]):
    """An immutable dict. Unlike a mapping proxy, it can be hashed and pickled."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a Step cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True)
class Step:
    """One step of a move, which builds the set `result` from the tiles `from_rack` and `from_table`.

    `from_table` maps the index of an old set, from 0, to the tiles taken from it. Tiles that no step takes stay where
    they are. `str(step)` describes the step in words.
    """

    from_rack: tuple[Tile, ...]
    from_table: Mapping[int, tuple[Tile, ...]]
    result: Meld
    _text: str = field(default="", compare=False, repr=False)
    _base: int | None = field(default=None, compare=False, repr=False)  # the old set whose tiles stay where they lie

    def to_dict(self) -> StepDict:
        """Return the step as plain data, ready for JSON."""
        return {
            "from_rack": names(self.from_rack),
            "from_table": {str(index): names(tiles) for index, tiles in self.from_table.items()},
            "result": names(self.result.tiles),
            "text": self._text,
            "base": self._base,
        }

    def __str__(self) -> str:
        return self._text


def plan_steps(
    before: Situation,
    after: Sequence[Meld],
    successors: Mapping[int, int],
    provenance: Provenance,
    indices: Sequence[int],
    deadline: Deadline,
) -> tuple[Step, ...]:
    """Return one step for each new set, except for sets that are just the remainder of an old one.

    The steps call old set i by the index `indices[i]`.
    """
    sources = provenance.sources
    bases = {successor: origin for origin, successor in successors.items() if origin in sources[successor]}
    builds = {
        new_index: taken
        for new_index, taken in enumerate(sources)
        if list(taken) != [bases.get(new_index)] or not _lies_within(after[new_index], before.table[bases[new_index]])
    }
    narrator = Narrator(before, list(zip(after, sources, strict=True)), indices)

    known: dict[int, tuple[int, ...]] = {}  # cached awkwardness, valid until a step takes from the same old sets

    def awaited(new_index: int) -> list[Release]:
        needed = (release for release in provenance.releases if new_index in release.needed_by)
        return [release for release in needed if release.home != new_index and release.home in builds]

    def untold(new_index: int) -> dict[Release, bool]:
        """Map each release that this step needs and no step shows to whether its rack tile is only laid later."""
        needed = (release for release in provenance.releases if new_index in release.needed_by)
        found = {release: release in awaited(new_index) for release in needed}
        return {release: late for release, late in found.items() if late or bases.get(release.home) != release.origin}

    def awkwardness(new_index: int) -> tuple[int, ...]:
        if new_index not in known:
            known[new_index] = _awkwardness(builds[new_index], bases.get(new_index), after[new_index], narrator)
        return (len(awaited(new_index)), *known[new_index]) if provenance.releases else known[new_index]

    steps = []
    while builds:
        if len(builds) == 1 or deadline.passed:
            new_index, known = next(iter(builds)), {}
        else:
            new_index = min(builds, key=awkwardness)
        taken, result, base = builds.pop(new_index), after[new_index], bases.get(new_index)
        order = dict(zip(result.tiles[::-1], count(0, -1), strict=False)).__getitem__
        ordered = {origin: tuple(sorted(taken[origin], key=order)) for origin in sorted(taken)}
        text = narrator.tell(ordered, base, result, untold(new_index) if provenance.releases else {})
        from_rack = ordered.pop(RACK, ())
        known = {at: found for at, found in known.items() if at in builds and ordered.keys().isdisjoint(builds[at])}
        from_table = FrozenDict({indices[origin]: tiles for origin, tiles in ordered.items()})
        steps.append(Step(from_rack, from_table, result, text, None if base is None else indices[base]))
    return tuple(steps)


def _lies_within(part: Meld, whole: Meld) -> bool:
    """Whether `part` results from removing tiles from `whole`, without moving a joker."""
    if not has_joker(part.tiles):
        return True
    starts = range(len(whole) - len(part) + 1)
    return any(
        not inner.is_run or any(outer.tiles[at : at + len(part)] == inner.tiles for at in starts)
        for inner, outer in product(layouts(part).values(), layouts(whole).values())
        if inner.kind == outer.kind
    )


def _awkwardness(taken: Sources, base: int | None, result: Meld, narrator: Narrator) -> tuple[int, ...]:
    """A sort key that prefers steps which take no unreleased joker, have a clear base and leave few sets in pieces."""
    early_jokers = in_pieces = 0
    continues = in_the_way = False
    for origin, tiles in taken.items():
        if origin != RACK:
            lying, left = narrator.lying[origin], without(narrator.lying[origin], tiles)
            if origin == base:
                in_the_way = not JOKERS.issuperset(left)
            elif narrator.leaving[origin]:
                early_jokers += narrator.takes_unreleased_joker(origin, tiles, result)
            whole = narrator.table[origin]
            continues |= lying is not whole.tiles and _is_in_pieces(lying, whole, narrator.rules)
            in_pieces += _is_in_pieces(left, whole, narrator.rules)
    return early_jokers, in_the_way, not continues, in_pieces, RACK not in taken


def _is_in_pieces(left: Sequence[Tile], whole: Meld, rules: Rules) -> bool:
    if len(left) < rules.min_set:
        return bool(left)
    if has_joker(left) or rules.wrap != "none":
        return meld_or_none(in_order(left), rules) is None
    return whole.is_run and left[-1].number - left[0].number >= len(left)
