"""Which old set, or the rack, each tile of the new table comes from."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from ..core.deadline import Deadline, OutOfTimeError
from ..core.tiles import JOKER, Tile, without
from ..matching.assignment import Option, min_cost_assignment
from ..matching.jokers import trace_jokers
from ..matching.set_matching import SetMatch
from ..sets.melds import Meld
from ..sets.situation import Situation, may_touch_table

RACK = -1
# Reaching into one more old set is what makes a step hard; reaching for the rack only breaks ties.
_TABLE_COST, _RACK_COST = 100, 1

Sources = dict[int, list[Tile]]  # the index of an old set, or RACK -> the tiles from there


def trace_tiles(
    before: Situation,
    after: Sequence[Meld],
    played: Sequence[Tile],
    successors: Mapping[int, int],
    matches: Sequence[SetMatch],
    deadline: Deadline,
) -> list[Sources]:
    """The sources of each new set. What an old set shares with its successor stays; the rest has few sources."""
    ledger = _Ledger(before.table, after, played)
    for origin, successor in successors.items():
        for tile in before.table[origin]:
            ledger.send(tile, origin, successor)
    for origin, (new_index, replaced) in enumerate(matches):
        if new_index is not None:
            for tile in (
                without(before.table[origin], [JOKER] * len(replaced)) if new_index != successors.get(origin) else ()
            ):
                ledger.send(tile, origin, new_index)
            for tile in replaced:
                ledger.send(tile, RACK, new_index)
    if before.rules.joker_rule != "free" and may_touch_table(before):
        for origin, face, new_index in trace_jokers(before.table, after, played, deadline):
            if new_index is None:
                ledger.replace_joker(origin, face)
            else:
                ledger.send(JOKER, origin, new_index)
    ledger.send_the_rest(deadline)
    return ledger.sources


class _Ledger:
    """The tiles that have no place yet, and the places that have no tile."""

    def __init__(self, table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile]) -> None:
        self.table, self.after = table, after
        self.stock = {index: list(meld) for index, meld in enumerate(table)} | {RACK: list(played)}
        self.wanted = [list(meld) for meld in after]
        self.sources: list[Sources] = [{} for _ in after]

    def send(self, tile: Tile, origin: int, new_index: int) -> None:
        """Book a tile, unless an earlier booking has taken it or its place."""
        if tile in self.stock[origin] and tile in self.wanted[new_index]:
            self.stock[origin].remove(tile)
            self.wanted[new_index].remove(tile)
            self.sources[new_index].setdefault(origin, []).append(tile)

    def replace_joker(self, origin: int, face: Tile) -> None:
        """The rack tile that releases a joker goes to the joker's old neighbours."""
        homes = [new_index for new_index, wanted in enumerate(self.wanted) if face in wanted]
        if homes:
            self.send(
                face, RACK, max(homes, key=lambda new_index: len(set(self.table[origin]) & set(self.after[new_index])))
            )

    def send_the_rest(self, deadline: Deadline) -> None:
        limits: Counter[Hashable] = Counter((origin, tile) for origin, tiles in self.stock.items() for tile in tiles)
        holders: dict[Tile, list[int]] = {}
        for origin, tiles in self.stock.items():
            for tile in dict.fromkeys(tiles):
                holders.setdefault(tile, []).append(origin)
        places = [(new_index, tile) for new_index, wanted in enumerate(self.wanted) for tile in wanted]
        places.sort(key=lambda place: len(holders[place[1]]) > 1)
        try:
            options = [
                self._options(new_index, tile, holders[tile]) for new_index, tile in deadline.raising().pacing(places)
            ]
        except OutOfTimeError:  # any source will do
            copies = {tile: [at for at in found for _ in range(limits[at, tile])] for tile, found in holders.items()}
            origins = [copies[tile].pop() for _, tile in places]
        else:
            origins = min_cost_assignment(options, limits, deadline) or []
        for (new_index, tile), origin in zip(places, origins, strict=True):
            self.send(tile, origin, new_index)

    def _options(self, new_index: int, tile: Tile, holders: list[int]) -> list[Option[int]]:
        def cost(origin: int) -> int:
            return 0 if origin in self.sources[new_index] else _RACK_COST if origin == RACK else _TABLE_COST

        likeliest = sorted(
            holders, key=lambda origin: -len(set(self.stock[origin]).intersection(self.wanted[new_index]))
        )
        return [
            Option(origin, 0, ((origin, tile),), (((origin, new_index), True),), cost(origin)) for origin in likeliest
        ]
