"""Old sets that are alike can stand for each other. Each should be the one that lies nearest to its new set."""

from collections.abc import Hashable, Mapping, Sequence

from ..core.tiles import JOKER
from ..sets.melds import Meld


def twins_in_order(table: Sequence[Meld], successors: Mapping[int, int]) -> list[int]:
    """For each old set, the one whose part it takes over: itself, or a twin."""
    alike: dict[Hashable, list[int]] = {}
    for index, meld in enumerate(table):
        alike.setdefault(meld if JOKER in meld else frozenset(meld.tiles), []).append(index)
    parts = list(range(len(table)))
    for twins in (found for found in alike.values() if len(found) > 1):
        paired, free = sorted(successors.keys() & twins, key=successors.__getitem__), list(twins)
        for twin in sorted(paired, key=lambda twin: successors[twin] not in twins):
            free.remove(min(free, key=lambda index: abs(index - successors[twin])))
        takers = [index for index in twins if index not in free] + free
        for index, part in zip(takers, paired + [twin for twin in twins if twin not in successors]):
            parts[index] = part
    return parts
