"""*Drafts*: positions that a player is still entering. Their faults are described instead of raised."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ..core.deadline import Deadline
from ..core.rules import JOKER_RULES, Rules, is_twist, supply
from ..core.tiles import JOKER, JOKER_NOUNS, Tile, face, names
from ..core.violations import Violation, surplus
from ..engines.arranging import fit_in
from ..notation.arguments import items_of, read_table, read_tiles
from ..notation.records import Record
from ..referee.worth import worth_under
from ..sets.melds import Meld, meld_or_none, why_invalid
from ..sets.readings import sets_from
from ..sets.tables import table_data
from ..sets.tile_sets import kind_of_faces

Tiles = tuple[Tile, ...]
_LONGEST_WITH_A_JOKER = 13  # a run is listed once for each place of the joker, so long ones would flood the list


class Draft(NamedTuple):
    rack: Tiles
    table: Sequence[Tiles]
    rules: Rules
    may_be_loose: bool = False

    @classmethod
    def read(cls, record: Record) -> "Draft":
        table = read_table(record.table, record.rules, "table", record.letters)
        rack = read_tiles(record.rack, record.rules, "rack", record.letters)
        return cls(rack, [tiles for tiles in table.sets if tiles], record.rules, table.may_be_loose)

    @classmethod
    def of_names(cls, record: Record) -> "Draft":
        """Read a draft from plain tile names, which may include tiles that the game does not have."""
        rack, *table = (
            tuple(map(Tile, items_of(tiles.split() if isinstance(tiles, str) else tiles, "a list of tiles")))
            for tiles in (record.rack, *items_of(record.table, "table"))
        )
        return cls(rack, table, record.rules)

    def tidied(self, deadline: Deadline) -> "Draft":
        """Arrange loose tiles into sets as far as possible, unless that would decide what a bound joker stands for."""
        if (
            not self.may_be_loose
            or self._meld(self.table[0])
            or (JOKER in self.table[0] and self.rules.joker_rule != "free")
        ):
            return self
        melds, leftover = self.with_tiles((), deadline)
        return self._replace(table=[tuple(tiles) for tiles in (*melds, leftover) if tiles])

    def describe(self) -> dict[str, Any]:
        """Return the draft's violations, its valid sets in order, and how many copies of each tile are left."""
        box, used = supply(self.rules), Counter(chain(self.rack, *self.table))
        melds = [self._meld(tiles) for tiles in self.table]
        violations = [
            Violation("invalid_set", index, tiles, why_invalid(tiles, self.rules))
            for index, (tiles, meld) in enumerate(zip(self.table, melds, strict=True))
            if meld is None and all(tile in box for tile in tiles)
        ]
        violations += surplus([tile for tile in used.elements() if tile in box], self.rules, self.table)
        for tile in [tile for tile in used if tile not in box]:
            holders: list[int | None] = [index for index, tiles in enumerate(self.table) if tile in tiles]
            message = f"under these rules the game has no {JOKER_NOUNS.get(tile, tile)}"
            violations += [Violation("too_many_copies", index, (tile,), message) for index in holders or [None]]
        return {
            "violations": [violation.to_dict() for violation in violations],
            "sets": [meld and self._described(meld) for meld in melds],
            "left": {str(tile): count - used[tile] for tile, count in box.items()},
            "opening": self.rules.opening,
            "is_twist": is_twist(self.rules),
        }

    def _described(self, meld: Meld) -> dict[str, Any]:
        worth = worth_under(self.rules)(meld.tiles)
        return {
            "tiles": table_data([meld])[0],
            "faces": names(meld.faces),
            "worth": worth,
            "kind": meld.kind,
            "meanings": [names(slot.faces) for slot in meld.slots],
        }

    def with_tiles(self, tiles: Tiles, deadline: Deadline) -> tuple[tuple[Meld, ...], Tiles]:
        """Fit `tiles`, and the tiles of invalid sets, into the table. Return the new table and the leftover tiles."""
        melds = [self._meld(found) for found in self.table]
        loose = [
            *(tile for found, meld in zip(self.table, melds, strict=True) if meld is None for tile in found),
            *tiles,
        ]
        return fit_in(loose, tuple(meld for meld in melds if meld is not None), self.rules, deadline)

    def around_faults(self, tiles: Tiles, deadline: Deadline) -> tuple[list[Tiles], Tiles]:
        """Like `with_tiles`, but keep mistakes visible: invalid sets are left alone, and surplus copies are placed."""
        valid, invalid = (
            [found for found in self.table if bool(self._meld(found)) is is_valid] for is_valid in (True, False)
        )
        box, used = supply(self.rules), Counter(chain(tiles, *valid))
        copies = max((count for tile, count in used.items() if not tile.is_joker), default=1)
        jokers = {rule: max(used[tile], box[tile]) for tile, rule in JOKER_RULES.items() if tile in box}
        roomy = Rules.from_dict({**self.rules.to_dict(), **jokers, "copies": max(copies, self.rules.copies)})
        melds, leftover = Draft((), valid, roomy).with_tiles(tuple(tile for tile in tiles if tile in box), deadline)
        return [*(tuple(map(Tile, found)) for found in table_data(melds)), *invalid], (
            *leftover,
            *(tile for tile in tiles if tile not in box),
        )

    def _meld(self, tiles: Tiles) -> Meld | None:
        return meld_or_none(tiles, self.rules) if all(tile in supply(self.rules) for tile in tiles) else None


def sets_in_stock(tile: Tile, used: Tiles, rules: Rules) -> list[Tiles]:
    """Return the sets of `sets_from`, then their variants with one joker, that can be made without the `used` tiles."""
    left = Counter(supply(rules)) - Counter(used)
    with_joker = sorted(dict.fromkeys(_with_a_joker(tile, rules)), key=len)
    return [tiles for tiles in (*sets_from(tile, rules), *with_joker) if all(left[found] for found in tiles)]


def _with_a_joker(tile: Tile, rules: Rules) -> Iterator[Tiles]:
    for tiles in sets_from(tile, rules):
        is_run = kind_of_faces(tiles) == "run"
        for at in range(len(tiles) if len(tiles) <= _LONGEST_WITH_A_JOKER else 0):
            if tiles[at] is not tile:
                yield (*tiles[:at], JOKER, *tiles[at + 1 :]) if is_run else (*tiles[:at], *tiles[at + 1 :], JOKER)
    if tile.number > 1:
        lower = sets_from(face(tile.color, tile.number - 1), rules)
        yield from ((JOKER, *run[1:]) for run in lower if run[1] is tile and len(run) <= _LONGEST_WITH_A_JOKER)
