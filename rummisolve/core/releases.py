"""The replace rule: a table joker keeps its meaning unless that very tile comes from the rack."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from .choices import Option, cheapest
from .errors import IllegalMoveError
from .melds import Meld, readings
from .readings import Reading
from .tiles import JOKER, Tile


class JokerTrail(NamedTuple):
    origin: int  # the old set
    face: Tile  # what the joker stood for
    home: int | None  # the new set in which it still stands for that, or None if a rack tile released it


def trace_jokers(table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile]) -> list[JokerTrail]:
    """Account for each joker of the old table, or raise and name one that is unaccounted for."""
    supply = _Supply(after, played)
    jokers = [(origin, nth) for origin, meld in enumerate(table) for nth in range(meld.tiles.count(JOKER))]
    items = [supply.options(table[origin], origin, nth) for origin, nth in jokers]
    trails = cheapest(items, supply.limits)
    if trails is None:
        first_stuck = next(at for at in range(len(items)) if cheapest(items[: at + 1], supply.limits) is None)
        origin, nth = jokers[first_stuck]
        raise IllegalMoveError(_complaint(table[origin], nth, played))
    return trails


class _Supply:
    """What can account for a joker's face: the jokers of the new table, under any reading, and the tiles played."""

    def __init__(self, after: Sequence[Meld], played: Sequence[Tile]) -> None:
        self.after = after
        self.limits: dict[Hashable, int] = {("rack", tile): count for tile, count in Counter(played).items()}
        self.shown = set(played)  # the faces on offer if the new table means what it shows
        self.stand_ins: dict[Tile, list[tuple[int, int]]] = {}  # a face -> each new set and reading with a joker for it
        for home, meld in enumerate(after):
            if JOKER in meld:
                self.limits["jokers in", home] = meld.tiles.count(JOKER)
                self.shown.update(face for tile, face in zip(meld, meld.faces) if tile is JOKER)
                for choice, reading in enumerate(readings(meld)):
                    for gap in reading.gaps:
                        self.stand_ins.setdefault(gap, []).append((home, choice))

    def options(self, meld: Meld, origin: int, nth: int) -> list[Option[JokerTrail]]:
        """The ways to account for an old set's nth joker. The likeliest come first, which spares most of the search."""
        ranked = []
        for choice, reading in enumerate(readings(meld)):
            lacking = max(meld.tiles.count(JOKER) - len(self.shown.intersection(reading.gaps)), 0)
            for gap in _faces_of(reading, nth):
                for doubt, home, uses, assumes in self._offers(gap, meld):
                    trail, read_so = JokerTrail(origin, gap, home), (("old", origin), choice)
                    ranked.append(
                        ((lacking, doubt), Option(trail, 0, (("old", origin, gap), *uses), (read_so, *assumes)))
                    )
        return [option for _, option in sorted(ranked, key=lambda entry: entry[0])]

    def _offers(self, face: Tile, old: Meld) -> Iterator["_Offer"]:
        for home, choice in self.stand_ins.get(face, ()):
            meld, reading = self.after[home], readings(self.after[home])[choice]
            as_shown = reading.faces == meld.faces if reading.is_run else not meld.is_run and face in meld.faces
            neighbours = len(set(old.tiles).intersection(meld.tiles))
            uses = ("new", home, face), ("jokers in", home)
            yield _Offer(-neighbours if as_shown else 1, home, uses, ((("new", home), choice),))
        if ("rack", face) in self.limits:
            yield _Offer(0, None, (("rack", face),), ())


class _Offer(NamedTuple):
    doubt: int
    home: int | None
    uses: tuple[Hashable, ...]
    assumes: tuple[tuple[Hashable, Hashable], ...]


def _faces_of(reading: Reading, nth: int) -> tuple[Tile, ...]:
    """What a set's nth joker may stand for."""
    return reading.gaps[nth : nth + 1] if reading.is_run else reading.gaps


def _complaint(meld: Meld, nth: int, played: Sequence[Tile]) -> str:
    faces = sorted({gap for reading in readings(meld) for gap in _faces_of(reading, nth)})
    meaning = " or ".join(map(str, faces)) if len(faces) <= 8 else "a tile of that set"
    joker = "the joker" if meld.tiles.count(JOKER) == 1 else "a joker"
    if any(tile in played for tile in faces):
        return f"{joker} in {meld} stands for {meaning}, and one tile from the rack releases only one joker"
    return f"{joker} in {meld} stands for {meaning}, which was not played from the rack"
