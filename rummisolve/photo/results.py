"""What a photo shows."""

from dataclasses import dataclass

from ..core.tiles import Tile, names, spell
from ..dicts import DoubtCode, DoubtDict, ReadingDict, SeenTileDict


@dataclass(frozen=True)
class SeenTile:
    """A `tile` in a photo. `confidence` is the probability that it was read correctly, judged by its looks alone.

    `outline` holds its four corners, clockwise from its top left, in pixels of the upright picture.
    """

    tile: Tile
    confidence: float
    outline: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Doubt:
    """A `tile` that a person should check. `index` is its place in `Reading.tiles`; `others` are the alternatives.

    `code` gives the cause for programs, and `message` explains it for people.
    """

    index: int
    tile: Tile
    code: DoubtCode
    others: tuple[Tile, ...]
    message: str

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> DoubtDict:
        """Return the doubt as plain data, ready for JSON."""
        tile, others = str(self.tile), names(self.others)
        return {"index": self.index, "tile": tile, "code": self.code, "others": others, "message": self.message}


@dataclass(frozen=True)
class Reading:
    """What a photo shows: its `tiles` in reading order, the same tiles as `rows`, the `doubts`, and its `size`.

    `rack_rows` holds the indices of the rows that stand on a rack.
    """

    tiles: tuple[SeenTile, ...]
    rows: tuple[tuple[Tile, ...], ...]
    doubts: tuple[Doubt, ...]
    size: tuple[int, int]
    rack_rows: tuple[int, ...] = ()

    @property
    def rack(self) -> tuple[Tile, ...]:
        """The tiles on the rack, if one is in view."""
        return tuple(tile for index in self.rack_rows for tile in self.rows[index])

    @property
    def table(self) -> tuple[tuple[Tile, ...], ...]:
        """The rows that are not on a rack."""
        return tuple(row for index, row in enumerate(self.rows) if index not in self.rack_rows)

    def __str__(self) -> str:
        return " | ".join(map(spell, self.rows))

    def to_dict(self) -> ReadingDict:
        """Return the reading as plain data, ready for JSON."""
        tiles = [
            SeenTileDict(tile=str(seen.tile), confidence=seen.confidence, outline=[*map(list, seen.outline)])
            for seen in self.tiles
        ]
        rows, doubts = [names(row) for row in self.rows], [doubt.to_dict() for doubt in self.doubts]
        size, rack_rows = list(self.size), list(self.rack_rows)
        return ReadingDict(version=1, size=size, rows=rows, tiles=tiles, doubts=doubts, rack_rows=rack_rows)
