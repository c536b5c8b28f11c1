"""What a photo shows."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ..core.tiles import Tile, names, spell

DoubtCode: TypeAlias = Literal["corrected", "cut_off", "unsure", "too_many"]


@dataclass(frozen=True)
class SeenTile:
    """This is a `tile` in a photo, and the chance that it is right, by its looks alone, as its `confidence`.

    Its `outline` is four corners, clockwise from its top left, in pixels of the upright picture.
    """

    tile: Tile
    confidence: float
    outline: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Doubt:
    """This is a `tile` to look at again. Its `index` counts in `Reading.tiles`, and it may be one of `others`.

    Programs go by its `code`, and the `message` is for people.
    """

    index: int
    tile: Tile
    code: DoubtCode
    others: tuple[Tile, ...]
    message: str

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """Return it as JSON data."""
        return vars(self) | {"tile": str(self.tile), "others": names(self.others)}


@dataclass(frozen=True)
class Reading:
    """This is what a photo of that `size` shows: its `tiles`, row by row; the same as `rows`; and the `doubts`."""

    tiles: tuple[SeenTile, ...]
    rows: tuple[tuple[Tile, ...], ...]
    doubts: tuple[Doubt, ...]
    size: tuple[int, int]

    def __str__(self) -> str:
        return " | ".join(map(spell, self.rows))

    def to_dict(self) -> dict[str, Any]:
        """Return it as JSON data."""
        tiles = [vars(seen) | {"tile": str(seen.tile), "outline": [*map(list, seen.outline)]} for seen in self.tiles]
        rows, doubts = [names(row) for row in self.rows], [doubt.to_dict() for doubt in self.doubts]
        return {"version": 1, "size": list(self.size), "rows": rows, "tiles": tiles, "doubts": doubts}
