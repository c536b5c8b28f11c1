"""The part of a table that a turn changes. Most sets are left alone, and need no matching."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.tiles import JOKERS, Tile
from ..sets.jokers import has_joker
from ..sets.melds import Meld, as_written


class Change(NamedTuple):
    origins: list[int]  # the indices of the old sets that take part
    targets: list[int]  # those of the new sets
    left_alone: dict[int, int]  # each other old set's new index


def change_between(old: Sequence[Meld], new: Sequence[Meld], jokers_take_part: bool = False) -> Change:
    """Set aside the sets that are the same in both tables. Some best pairing and matching leaves those as they are."""
    places: dict[tuple[Tile, ...], list[int]] = {}
    for target, written in enumerate(map(as_written, new)):
        places.setdefault(written, []).append(target)
    origins, left_alone = [], {}
    for origin, written in enumerate(map(as_written, old)):
        if (same := places.get(written)) and not (jokers_take_part and has_joker(written)):
            left_alone[origin] = target = origin if origin in same else same[0]
            same.remove(target)
        else:
            origins.append(origin)
    for origin in origins:  # a set that looks unchanged takes part if it could be the home of one that does
        real = set(old[origin].tiles) - JOKERS
        for other in [other for other in left_alone if not real.difference(old[other].tiles)]:
            del left_alone[other]
            origins.append(other)
    return Change(sorted(origins), sorted({*range(len(new))}.difference(left_alone.values())), left_alone)
