"""Pairing each old set with at most one new set, its *successor*, so that the pairs share the most tiles."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from math import inf

from ..core.tiles import Tile
from ..sets.jokers import has_joker
from ..sets.melds import Meld
from .changes import change_between

Tiles = Sequence[Tile]
Gains = Sequence[Mapping[int, int]]  # for each row of the assignment problem: column -> gain


def shared(old: Tiles, new: Tiles) -> int:
    """How many tiles two sets have in common. A joker counts as a joker, whatever it stands for."""
    common = (distinct := set(old)).intersection(new)
    return len(common) if len(distinct) == len(old) else sum([min(old.count(tile), new.count(tile)) for tile in common])


def sets_by_tile(sets: Iterable[Tiles]) -> dict[Tile, list[int]]:
    """For each tile, the indices of the sets that hold it."""
    holders: dict[Tile, list[int]] = {}
    for index, tiles in enumerate(sets):
        for tile in set(tiles):
            holders.setdefault(tile, []).append(index)
    return holders


def overlaps(old: Iterable[Tiles], new: Sequence[Tiles]) -> list[dict[int, int]]:
    """For each old set, the new ones that have tiles in common with it, and how many."""
    holders, rows = sets_by_tile(new), []
    for tiles in old:
        row: dict[int, int] = {}
        has_twins = len(distinct := dict.fromkeys(tiles)) < len(tiles)
        for tile in distinct:
            for index in holders.get(tile, ()):
                copies = min(tiles.count(tile), new[index].count(tile)) if has_twins else 1
                row[index] = row.get(index, 0) + copies
        rows.append(row)
    return rows


def pair_sets(old: Sequence[Tiles], new: Sequence[Tiles], hints: Mapping[int, int]) -> dict[int, int]:
    """For each old set that has one, the index of its successor. Ties go to an equal set, then to the hinted one."""
    unit, gains = 9 * len(old), overlaps(old, new)  # one more tile outweighs all ties
    for origin, row in enumerate(gains):
        size, hinted = len(old[origin]), hints.get(origin)
        for successor, count in row.items():
            row[successor] = unit * count + 2 * (successor == hinted)
            if hinted not in (None, successor) and has_joker(old[origin]) and has_joker(new[successor]):
                row[successor] -= 1  # that joker is probably another one, which has to move there
            if count == len(new[successor]):  # the new set has only tiles of the old one
                is_equal = count == size and (not has_joker(old[origin]) or old[origin] == new[successor])
                row[successor] += 1 + 4 * is_equal
    return best_pairs(gains)[0]


def twins_in_order(table: Sequence[Meld], successors: Mapping[int, int]) -> list[int]:
    """Permute identical old sets so that each is near its successor. Item i is the set whose role set i takes."""
    if len({frozenset(meld.tiles) for meld in table}) == len(table):
        return [*range(len(table))]
    alike: dict[Hashable, list[int]] = {}
    for index, meld in enumerate(table):
        alike.setdefault(meld if has_joker(meld.tiles) else frozenset(meld.tiles), []).append(index)
    parts = list(range(len(table)))
    for twins in (found for found in alike.values() if len(found) > 1):
        paired, free = sorted(successors.keys() & twins, key=successors.__getitem__), list(twins)
        for twin in sorted(paired, key=lambda twin: successors[twin] not in twins):
            free.remove(min(free, key=lambda index: abs(index - successors[twin])))
        takers = [index for index in twins if index not in free] + free
        for index, part in zip(takers, paired + [twin for twin in twins if twin not in successors], strict=True):
            parts[index] = part
    return parts


def count_moved(old: Sequence[Meld], new: Sequence[Meld]) -> int:
    """Count the table tiles that are not in their old set's successor."""
    origins, targets, _ = change_between(old, new)
    gains = overlaps([old[origin].tiles for origin in origins], [new[target].tiles for target in targets])
    staying = sum([gains[row][column] for row, column in best_pairs(gains)[0].items()])
    return sum([len(old[origin]) for origin in origins]) - staying


def best_pairs(gains: Gains) -> tuple[dict[int, int], dict[int, int]]:
    """Solve the assignment problem: return each row's column for the greatest total gain, and the columns' prices.

    This is the Hungarian method, which adds each row by a shortest augmenting path. Column `-1 - row` means unpaired.
    """
    prices: dict[int, int] = {}
    owners: dict[int, int] = {}
    chosen: dict[int, int] = {}
    for start, offers in enumerate(gains):
        if offers and (favourite := max(offers, key=offers.__getitem__)) not in owners:
            owners[favourite], chosen[start] = start, favourite
    for start in [row for row, offers in enumerate(gains) if offers and row not in chosen]:
        _enter(start, gains, prices, owners, chosen)
    return {row: column for row, column in sorted(chosen.items()) if column >= 0}, prices


def _enter(start: int, gains: Gains, prices: dict[int, int], owners: dict[int, int], chosen: dict[int, int]) -> None:
    reached: dict[int, float] = {}
    settled: dict[int, int] = {}
    through: dict[int, int] = {}
    queue: list[tuple[int, bool, int]] = []  # a heap in which free columns win ties, since they end the path
    row, spent, nearest_free = start, 0, inf
    while True:
        for column, gain in (*gains[row].items(), (-1 - row, 0)):
            total = spent - gain + prices.get(column, 0)
            if total < nearest_free and total < reached.get(column, inf):
                reached[column], through[column] = total, row
                nearest_free = nearest_free if column in owners else total
                heappush(queue, (total, column in owners, column))
        distance, is_owned, column = heappop(queue)
        while column in settled:
            distance, is_owned, column = heappop(queue)
        if not is_owned:
            break
        settled[column], row = distance, owners[column]
        spent = distance + gains[row][column] - prices.get(column, 0)
    for visited, nearer in settled.items():
        prices[visited] = prices.get(visited, 0) + distance - nearer
    while True:
        owners[column] = row = through[column]
        chosen[row], column = column, chosen.get(row, 0)
        if row == start:
            break
