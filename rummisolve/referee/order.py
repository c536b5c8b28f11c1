"""For a game that wants its sets laid in order."""

from collections.abc import Iterator, Sequence

from ..core.tiles import Tile, spell
from ..core.violations import Violation
from ..sets.melds import Meld, readings


def runs_out_of_order(
    written: Sequence[tuple[Tile, ...]], sets: Sequence[Meld | tuple[Tile, ...]]
) -> Iterator[Violation]:
    """Tiles that make no set in any order are left to the clause on valid sets."""
    for index, (tiles, meld) in enumerate(zip(written, sets)):
        if isinstance(meld, Meld) and all(reading.tiles != tiles for reading in readings(meld)):
            message = f"{spell(tiles)} is out of order: a run rises, each joker in its place, as in {spell(meld.tiles)}"
            yield Violation("out_of_order", index, tiles, message)
