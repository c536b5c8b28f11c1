"""The replace rule: a table joker keeps its meaning unless that very tile comes from the rack."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from .choices import Option, cheapest
from .errors import IllegalMoveError
from .melds import Meld, readings
from .tiles import JOKER, Tile


class JokerTrail(NamedTuple):
    origin: int  # the old set
    face: Tile  # what the joker stood for
    home: int | None  # the new set in which it still stands for that, or None if a rack tile released it


def trace_jokers(table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile]) -> list[JokerTrail]:
    """Account for each joker of the old table, or raise and name one that is unaccounted for."""
    limits: dict[Hashable, int] = {("rack", tile): count for tile, count in Counter(played).items()}
    stand_ins: dict[Tile, list[tuple[int, int]]] = {}  # a face -> each new set and reading with a joker for it
    for home, meld in enumerate(after):
        if jokers := meld.tiles.count(JOKER):
            limits["jokers in", home] = jokers
            for choice, reading in enumerate(readings(meld)):
                for gap in reading.gaps:
                    stand_ins.setdefault(gap, []).append((home, choice))

    def options(origin: int, nth: int) -> list[Option[JokerTrail]]:
        found = []
        for choice, reading in enumerate(readings(table[origin])):
            for gap in reading.gaps[nth : nth + 1] if reading.is_run else reading.gaps:
                own, read_so = ("old", origin, gap), (("old", origin), choice)
                for home, new_choice in stand_ins.get(gap, ()):
                    uses = own, ("new", home, gap), ("jokers in", home)
                    found.append(Option(JokerTrail(origin, gap, home), 0, uses, (read_so, (("new", home), new_choice))))
                if ("rack", gap) in limits:
                    found.append(Option(JokerTrail(origin, gap, None), 0, (own, ("rack", gap)), (read_so,)))
        return sorted(found, key=lambda option: -likeness(option.outcome))

    def likeness(trail: JokerTrail) -> int:
        """A joker most likely stayed with its neighbours."""
        return 0 if trail.home is None else len(set(table[trail.origin].tiles).intersection(after[trail.home].tiles))

    jokers_on_table = [(origin, nth) for origin, meld in enumerate(table) for nth in range(meld.tiles.count(JOKER))]
    items = [options(origin, nth) for origin, nth in jokers_on_table]
    trails = cheapest(items, limits)
    if trails is None:
        first_stuck = next(count for count in range(len(items)) if cheapest(items[: count + 1], limits) is None)
        origin, nth = jokers_on_table[first_stuck]
        raise IllegalMoveError(_complaint(table[origin], nth, played))
    return trails


def _complaint(meld: Meld, nth: int, played: Sequence[Tile]) -> str:
    faces = sorted({gap for r in readings(meld) for gap in (r.gaps[nth : nth + 1] if r.is_run else r.gaps)})
    meaning = " or ".join(map(str, faces)) if len(faces) <= 8 else "a tile of that set"
    joker = "the joker" if meld.tiles.count(JOKER) == 1 else "a joker"
    if any(tile in played for tile in faces):
        return f"{joker} in {meld} stands for {meaning}, and one tile from the rack releases only one joker"
    return f"{joker} in {meld} stands for {meaning}, which was not played from the rack"
