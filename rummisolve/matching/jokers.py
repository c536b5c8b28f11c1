"""The replace rule: a table joker keeps its meaning unless that very tile comes from the rack."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.tiles import JOKER, Tile
from ..sets.melds import Meld, readings
from ..sets.readings import Reading
from .assignment import Option, min_cost_assignment


class JokerTrail(NamedTuple):
    origin: int  # the old set
    face: Tile  # what the joker stood for
    new_index: int | None  # the new set in which it still stands for that, or None if a rack tile released it


def trace_jokers(
    table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile], deadline: Deadline
) -> list[JokerTrail]:
    """Account for each joker of the old table, in a turn that the referee has accepted."""
    supply = _Supply(after, played, deadline)
    return (
        min_cost_assignment([supply.options(table[at], at, nth) for at, nth in _jokers(table)], supply.limits, deadline)
        or []
    )


def unaccounted_jokers(
    table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile], deadline: Deadline
) -> Iterator[tuple[Meld, int]]:
    """The set of each joker that neither keeps its face nor is replaced, and which of its jokers that is."""
    supply = _Supply(after, played, deadline)
    items = [supply.options(table[origin], origin, nth) for origin, nth in _jokers(table)]
    if min_cost_assignment(items, supply.limits, deadline) is not None:
        return
    accounted: list[list[Option[JokerTrail]]] = []
    for (origin, nth), options in zip(_jokers(table), items):
        if min_cost_assignment([*accounted, options], supply.limits, deadline) is None:
            yield table[origin], nth
        else:
            accounted.append(options)


def _jokers(table: Sequence[Meld]) -> list[tuple[int, int]]:
    return [(origin, nth) for origin, meld in enumerate(table) for nth in range(meld.tiles.count(JOKER))]


class _Supply:
    """What can account for a joker's face: the jokers of the new table, under any reading, and the tiles played."""

    def __init__(self, after: Sequence[Meld], played: Sequence[Tile], deadline: Deadline) -> None:
        self.after, self.deadline = after, deadline
        self.limits: dict[Hashable, int] = {("rack", tile): count for tile, count in Counter(played).items()}
        self.shown = set(played)  # the faces on offer if the new table means what it shows
        self.stand_ins: dict[Tile, list[tuple[int, int]]] = {}  # a face -> each new set and reading with a joker for it
        for new_index, meld in enumerate(after):
            if JOKER in meld:
                self.limits["jokers in", new_index] = meld.tiles.count(JOKER)
                self.shown.update(face for tile, face in zip(meld, meld.faces) if tile is JOKER)
                for choice, reading in enumerate(readings(meld)):
                    for gap in reading.gaps:
                        self.stand_ins.setdefault(gap, []).append((new_index, choice))

    def options(self, meld: Meld, origin: int, nth: int) -> list[Option[JokerTrail]]:
        """The ways to account for an old set's nth joker. The likeliest come first, which spares most of the search."""
        ranked = []
        for choice, reading in enumerate(readings(meld)):
            self.deadline.remaining()
            lacking = max(meld.tiles.count(JOKER) - len(self.shown.intersection(reading.gaps)), 0)
            for gap in faces_open_to(reading, nth):
                for rank, new_index, uses, assumes in self._offers(gap, meld):
                    trail, read_so = JokerTrail(origin, gap, new_index), (("old", origin), choice)
                    ranked.append(
                        ((lacking, rank), Option(trail, 0, (("old", origin, gap), *uses), (read_so, *assumes)))
                    )
        return [option for _, option in sorted(ranked, key=lambda entry: entry[0])]

    def _offers(self, face: Tile, old: Meld) -> Iterator["_Offer"]:
        for new_index, choice in self.stand_ins.get(face, ()):
            meld, reading = self.after[new_index], readings(self.after[new_index])[choice]
            as_shown = reading.faces == meld.faces if reading.is_run else not meld.is_run and face in meld.faces
            neighbours = len(set(old.tiles).intersection(meld.tiles))
            uses = ("new", new_index, face), ("jokers in", new_index)
            yield _Offer(-neighbours if as_shown else 1, new_index, uses, ((("new", new_index), choice),))
        if ("rack", face) in self.limits:
            yield _Offer(0, None, (("rack", face),), ())


class _Offer(NamedTuple):
    rank: int  # the lowest is the likeliest
    new_index: int | None
    uses: tuple[Hashable, ...]
    assumes: tuple[tuple[Hashable, Hashable], ...]


def faces_open_to(reading: Reading, nth: int) -> tuple[Tile, ...]:
    """What a set's nth joker may stand for."""
    return reading.gaps[nth : nth + 1] if reading.is_run else reading.gaps
