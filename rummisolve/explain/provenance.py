"""Which old set, or the rack, each tile of the new table comes from."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from ..core.deadline import Deadline, OutOfTimeError
from ..core.melds import Meld
from ..core.position import Position, may_touch_table
from ..core.tiles import JOKER, Tile, without
from ..referee.assignment import Option, cheapest
from ..referee.jokers import trace_jokers
from ..referee.set_matching import SetMatch

RACK = -1
# Reaching into one more old set is what makes a step hard; reaching for the rack only breaks ties.
_TABLE_COST, _RACK_COST = 100, 1

Sources = dict[int, list[Tile]]  # the index of an old set, or RACK -> the tiles from there


def trace_tiles(
    before: Position,
    after: Sequence[Meld],
    played: Sequence[Tile],
    heirs: Mapping[int, int],
    matches: Sequence[SetMatch],
    deadline: Deadline,
) -> list[Sources]:
    """The sources of each new set. What an old set shares with its heir stays, and the rest comes from few places."""
    ledger = _Ledger(before.table, after, played)
    for origin, heir in heirs.items():
        for tile in before.table[origin]:
            ledger.send(tile, origin, heir)
    for origin, (home, replaced) in enumerate(matches):
        if home is not None:
            for tile in without(before.table[origin], [JOKER] * len(replaced)) if home != heirs.get(origin) else ():
                ledger.send(tile, origin, home)
            for tile in replaced:
                ledger.send(tile, RACK, home)
    if before.rules.joker_rule != "free" and may_touch_table(before):
        for origin, face, home in trace_jokers(before.table, after, played, deadline):
            if home is None:
                ledger.replace_joker(origin, face)
            else:
                ledger.send(JOKER, origin, home)
    ledger.send_the_rest(deadline)
    return ledger.sources


class _Ledger:
    """The tiles that have no place yet, and the places that have no tile."""

    def __init__(self, table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile]) -> None:
        self.table, self.after = table, after
        self.stock = {index: list(meld) for index, meld in enumerate(table)} | {RACK: list(played)}
        self.wanted = [list(meld) for meld in after]
        self.sources: list[Sources] = [{} for _ in after]

    def send(self, tile: Tile, origin: int, home: int) -> None:
        """Book a tile, unless an earlier booking has taken it or its place."""
        if tile in self.stock[origin] and tile in self.wanted[home]:
            self.stock[origin].remove(tile)
            self.wanted[home].remove(tile)
            self.sources[home].setdefault(origin, []).append(tile)

    def replace_joker(self, origin: int, face: Tile) -> None:
        """The rack tile that releases a joker goes to the joker's old neighbours."""
        homes = [home for home, wanted in enumerate(self.wanted) if face in wanted]
        if homes:
            self.send(face, RACK, max(homes, key=lambda home: len(set(self.table[origin]) & set(self.after[home]))))

    def send_the_rest(self, deadline: Deadline) -> None:
        limits: Counter[Hashable] = Counter((origin, tile) for origin, tiles in self.stock.items() for tile in tiles)
        holders: dict[Tile, list[int]] = {}
        for origin, tiles in self.stock.items():
            for tile in dict.fromkeys(tiles):
                holders.setdefault(tile, []).append(origin)
        places = [(home, tile) for home, wanted in enumerate(self.wanted) for tile in wanted]
        places.sort(key=lambda place: len(holders[place[1]]) > 1)
        try:
            options = [self._options(home, tile, holders[tile]) for home, tile in deadline.raising().pacing(places)]
        except OutOfTimeError:  # any source will do
            copies = {tile: [at for at in found for _ in range(limits[at, tile])] for tile, found in holders.items()}
            origins = [copies[tile].pop() for _, tile in places]
        else:
            origins = cheapest(options, limits, deadline) or []
        for (home, tile), origin in zip(places, origins, strict=True):
            self.send(tile, origin, home)

    def _options(self, home: int, tile: Tile, holders: list[int]) -> list[Option[int]]:
        def cost(origin: int) -> int:
            return 0 if origin in self.sources[home] else _RACK_COST if origin == RACK else _TABLE_COST

        likeliest = sorted(holders, key=lambda origin: -len(set(self.stock[origin]).intersection(self.wanted[home])))
        return [Option(origin, 0, ((origin, tile),), (((origin, home), True),), cost(origin)) for origin in likeliest]
