"""For a game that wants its sets laid in order."""

from collections.abc import Iterator, Sequence

from ..core.rules import Rules
from ..core.tiles import Tile, spell
from ..core.violations import Violation
from ..sets.readings import readings_of


def runs_out_of_order(written: Sequence[tuple[Tile, ...]], rules: Rules) -> Iterator[Violation]:
    """Tiles that make no set in any order are left to the clause on valid sets."""
    for index, tiles in enumerate(written):
        orders = [reading.tiles for reading in readings_of(tiles, rules)]
        if orders and tiles not in orders:
            message = f"{spell(tiles)} is out of order: a run rises, each joker in its place, as in {spell(orders[0])}"
            yield Violation("out_of_order", index, tiles, message)
