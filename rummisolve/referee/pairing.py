"""Which part of each old set stays put: old and new sets are paired so that they share the most tiles."""

from collections.abc import Mapping, Sequence
from math import inf

from ..core.melds import Meld
from ..core.tiles import JOKER, Tile

Tiles = Sequence[Tile]


def shared(old: Tiles, new: Tiles) -> int:
    """How many tiles two sets have in common. A joker counts as a joker, whatever it stands for."""
    common = set(old).intersection(new)
    return len(common) - 1 + min(old.count(JOKER), new.count(JOKER)) if JOKER in common else len(common)


def pair_sets(old: Sequence[Tiles], new: Sequence[Tiles], hints: Mapping[int, int]) -> dict[int, int]:
    """For each old set that has one, the index of its heir. Ties go to an equal set, then to the hinted one."""
    contents = list(map(set, new))
    unit, gains = 8 * len(old), []  # one more tile outweighs all ties
    for origin, tiles in enumerate(old):
        row = {}
        for heir, held in enumerate(contents):
            if not held.isdisjoint(tiles):
                count = shared(tiles, new[heir]) if JOKER in held else len(held.intersection(tiles))
                is_all_old, is_hinted = count == len(new[heir]), hints.get(origin) == heir
                row[heir] = unit * count + 4 * (is_all_old and count == len(tiles)) + 2 * is_hinted + is_all_old
        gains.append(row)
    favourites = {origin: max(row, key=row.__getitem__) for origin, row in enumerate(gains) if row}
    if len(set(favourites.values())) == len(favourites):
        return favourites
    return _best_assignment(gains)


def count_moved(old: Sequence[Meld], new: Sequence[Meld]) -> int:
    """The table tiles that are not in their set's heir."""
    heirs = pair_sets([meld.tiles for meld in old], [meld.tiles for meld in new], {})
    return sum(map(len, old)) - sum(shared(old[origin].tiles, new[heir].tiles) for origin, heir in heirs.items())


def _best_assignment(gains: Sequence[Mapping[int, int]]) -> dict[int, int]:
    """The Hungarian method: each row enters by the cheapest chain of exchanges. Column -1 - row means no partner."""
    costs = {row: {column: -gain for column, gain in found.items()} | {-1 - row: 0} for row, found in enumerate(gains)}
    prices: dict[int, float] = {}
    owners: dict[int, int] = {}
    chosen: dict[int, int] = {}
    for start in costs:
        reached: dict[int, float] = {}
        settled: dict[int, float] = {}
        through: dict[int, int] = {}
        row, spent = start, 0.0
        while True:
            for column, cost in costs[row].items():
                total = spent + cost - prices.get(column, 0)
                if column not in settled and total < reached.get(column, inf):
                    reached[column], through[column] = total, row
            column = min(reached, key=reached.__getitem__)
            settled[column] = distance = reached.pop(column)
            if column not in owners:
                break
            row = owners[column]
            spent = distance - costs[row][column] + prices.get(column, 0)
        for visited, nearer in settled.items():
            prices[visited] = prices.get(visited, 0) + nearer - distance
        while True:
            owners[column] = row = through[column]
            chosen[row], column = column, chosen.get(row, 0)
            if row == start:
                break
    return {row: column for row, column in sorted(chosen.items()) if column >= 0}
