"""The part of a table that a turn changes. Most sets are left alone, and need no matching."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.tiles import JOKERS
from ..sets.jokers import has_joker
from ..sets.melds import Meld


class Change(NamedTuple):
    origins: list[int]  # the indices of the old sets that take part
    targets: list[int]  # those of the new sets
    left_alone: dict[int, int]  # each other old set's new index


def change_between(old: Sequence[Meld], new: Sequence[Meld], jokers_take_part: bool = False) -> Change:
    """Set aside the sets that are the same in both tables. Some best pairing and matching leaves those as they are."""
    places: dict[Meld, list[int]] = {}
    for target, meld in enumerate(new):
        places.setdefault(meld, []).append(target)
    origins, left_alone = [], {}
    for origin, meld in enumerate(old):
        if (same := places.get(meld)) and not (jokers_take_part and has_joker(meld.tiles)):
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
