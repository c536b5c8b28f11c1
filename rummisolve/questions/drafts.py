"""Positions that a player is still entering. They may be invalid, and are described instead of refused."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import Any, NamedTuple

from ..core.deadline import Deadline
from ..core.errors import Violation
from ..core.melds import Meld, meld_or_none, why_invalid
from ..core.position import surplus
from ..core.readings import run_faces
from ..core.rules import Rules, colors_of, supply
from ..core.tiles import JOKER, Tile, face, names
from ..notation.printing import table_data
from .arranging import fit_in

Tiles = tuple[Tile, ...]


class Draft(NamedTuple):
    rack: Tiles
    table: Sequence[Tiles]
    rules: Rules

    def describe(self) -> dict[str, Any]:
        """What is wrong with it, how its valid sets lie, and how many copies of each tile it leaves."""
        box, used = supply(self.rules), Counter(chain(self.rack, *self.table))
        melds = [self._meld(tiles) for tiles in self.table]
        violations = [
            Violation("invalid_set", index, tiles, why_invalid(tiles, self.rules))
            for index, (tiles, meld) in enumerate(zip(self.table, melds))
            if meld is None and all(tile in box for tile in tiles)
        ]
        violations += surplus([tile for tile in used.elements() if tile in box], self.rules, self.table)
        for tile in [tile for tile in used if tile not in box]:
            holders: list[int | None] = [index for index, tiles in enumerate(self.table) if tile in tiles]
            message = f"under these rules the game has no {'joker' if tile is JOKER else tile}"
            violations += [Violation("too_many_copies", index, (tile,), message) for index in holders or [None]]
        return {
            "violations": [violation.to_dict() for violation in violations],
            "sets": [meld and {"tiles": table_data([meld])[0], "faces": names(meld.faces)} for meld in melds],
            "left": {str(tile): count - used[tile] for tile, count in box.items()},
        }

    def with_tiles(self, tiles: Tiles, deadline: Deadline) -> tuple[tuple[Meld, ...], Tiles]:
        """The table with these tiles, and those of its invalid sets, fitted in; and what does not fit.

        Jokers count as free, since somebody has laid these tiles already, perhaps over several turns.
        """
        free = self._replace(rules=replace(self.rules, joker_rule="free"))
        melds = [free._meld(found) for found in self.table]
        loose = [*(tile for found, meld in zip(self.table, melds) if meld is None for tile in found), *tiles]
        return fit_in(loose, tuple(meld for meld in melds if meld is not None), free.rules, deadline)

    def _meld(self, tiles: Tiles) -> Meld | None:
        return meld_or_none(tiles, self.rules) if all(tile in supply(self.rules) for tile in tiles) else None


def sets_from(tile: Tile, rules: Rules) -> Iterator[Tiles]:
    """The groups that hold the tile and the runs that begin with it."""
    if tile is JOKER:
        return
    same_number = [face(color, tile.number) for color in colors_of(rules)]
    for size in range(rules.min_set, rules.colors + 1):
        yield from (group for group in combinations(same_number, size) if tile in group)
    runs = (run_faces(tile.color, tile.number, size, rules) for size in range(rules.min_set, rules.numbers + 1))
    yield from filter(None, runs)
