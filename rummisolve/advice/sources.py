"""Which old set, or the rack, each tile of the new table comes from."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..core.choices import Option, cheapest
from ..core.fates import Fate
from ..core.melds import Meld, layouts
from ..core.releases import trace_jokers
from ..core.situation import Situation, may_touch_table
from ..core.tiles import JOKER, Tile, without

RACK = -1
# Reaching into one more old set is what makes a step hard; reaching for the rack only breaks ties.
_TABLE_FEE, _RACK_FEE = 100, 1

Sources = dict[int, list[Tile]]  # the index of an old set, or RACK -> the tiles from there


def trace_tiles(
    before: Situation, after: Sequence[Meld], played: Sequence[Tile], fates: Sequence[Fate]
) -> list[Sources]:
    """The sources of each new set, as few as the new table allows."""
    ledger = _Ledger(before.table, after, played)
    if not may_touch_table(before):
        fates = [Fate()] * len(before.table)
    for origin, fate in enumerate(fates):
        if fate.home is not None:
            for tile in without(before.table[origin], [JOKER] * len(fate.replaced)):
                ledger.send(tile, origin, fate.home)
            for tile in fate.replaced:
                ledger.send(tile, RACK, fate.home)
    ledger.leave_equal_sets()
    if before.rules.joker_rule != "free" and may_touch_table(before):
        for origin, face, home in trace_jokers(before.table, after, played):
            if home is None:
                ledger.replace_joker(origin, face)
            else:
                ledger.send(JOKER, origin, home)
    ledger.send_the_rest()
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

    def leave_equal_sets(self) -> None:
        """An old set that is also on the new table stays where it is."""
        unfilled = [home for home, sources in enumerate(self.sources) if not sources]
        for origin, meld in enumerate(self.table):
            if len(self.stock[origin]) == len(meld):
                homes = [home for home in unfilled if not set(layouts(meld)).isdisjoint(layouts(self.after[home]))]
                if homes:
                    unfilled.remove(home := min(homes, key=lambda home: self.after[home] != meld))
                    for tile in meld:
                        self.send(tile, origin, home)

    def replace_joker(self, origin: int, face: Tile) -> None:
        """The rack tile that releases a joker goes to the joker's old neighbours."""
        homes = [home for home, wanted in enumerate(self.wanted) if face in wanted]
        if homes:
            self.send(face, RACK, max(homes, key=lambda home: len(set(self.table[origin]) & set(self.after[home]))))

    def send_the_rest(self) -> None:
        limits: Counter[Hashable] = Counter((origin, tile) for origin, tiles in self.stock.items() for tile in tiles)
        holders: dict[Tile, list[int]] = {}
        for origin, tiles in self.stock.items():
            for tile in dict.fromkeys(tiles):
                holders.setdefault(tile, []).append(origin)
        places = [(home, tile) for home, wanted in enumerate(self.wanted) for tile in wanted]
        places.sort(key=lambda place: len(holders[place[1]]) > 1)
        origins = cheapest([self._options(home, tile, holders[tile]) for home, tile in places], limits)
        assert origins is not None, "the referee has counted the tiles"
        for (home, tile), origin in zip(places, origins):
            self.send(tile, origin, home)

    def _options(self, home: int, tile: Tile, holders: list[int]) -> list[Option[int]]:
        def fee(origin: int) -> int:
            return 0 if origin in self.sources[home] else _RACK_FEE if origin == RACK else _TABLE_FEE

        likeliest = sorted(holders, key=lambda origin: -len(set(self.stock[origin]).intersection(self.wanted[home])))
        return [Option(origin, 0, ((origin, tile),), (((origin, home), True),), fee(origin)) for origin in likeliest]
