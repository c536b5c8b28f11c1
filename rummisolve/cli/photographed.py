"""A table and a rack from photos."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.errors import RummiError
from ..core.rules import Rules
from ..core.tiles import Tile, spell, without
from ..explain.english import listed
from ..photo import Doubt, Reading
from ..photo.reading import read_picture
from .inputs import describe, open_photo

Row = tuple[Tile, ...]


class Photographed(NamedTuple):
    rows: dict[str, list[Row]]  # of the table and of the rack, as far as the photos give them
    doubts: list[tuple[str, Doubt]]  # each with its photo


class _Seen(NamedTuple):
    path: str
    tiles: Row
    is_cut_off: bool

    def may_be_part_of(self, other: "_Seen") -> bool:
        is_long_enough = len(self.tiles) > 1 and (self.is_cut_off or len(self.tiles) == len(other.tiles))
        return is_long_enough and not without(self.tiles, other.tiles)


def read_photos(photos: Mapping[str, Sequence[str]], has_rack: bool, rules: Rules, deadline: Deadline) -> Photographed:
    """Read the photos of each part. A rack beside the table is the player's, unless `has_rack` says that it is given.

    Copies are counted across all the photos.
    """
    found = Photographed({part: [] for part in photos}, [])
    earlier: list[_Seen] = []
    for part, paths in photos.items():
        for path in paths:
            elsewhere = [tile for row in chain(*found.rows.values()) for tile in row]
            reading = read_picture(open_photo(path), rules, part == "rack", deadline, elsewhere)
            used = [
                at for at in range(len(reading.rows)) if part == "rack" or not has_rack or at not in reading.rack_rows
            ]
            for at in used:
                found.rows.setdefault("rack" if at in reading.rack_rows else "table", []).append(reading.rows[at])
            seen = {at: _Seen(path, reading.rows[at], _is_cut_off(reading, at)) for at in used}
            doubts = [*reading.doubts, *_repeats(reading, seen, earlier)]
            if part == "table" and reading.rack_rows:
                doubts.append(_about_the_rack(reading, has_rack))
            found.doubts.extend((path, doubt) for doubt in doubts)
            earlier += seen.values()
    if not has_rack and "rack" not in found.rows:
        raise RummiError("no rack is in view, so give your tiles with --rack or --rack-photo")
    return found


def _is_cut_off(reading: Reading, row: int) -> bool:
    indices = range(_first_tile(reading, row), _first_tile(reading, row + 1))
    return any(doubt.code == "cut_off" and doubt.index in indices for doubt in reading.doubts)


def _repeats(reading: Reading, seen: Mapping[int, _Seen], earlier: Sequence[_Seen]) -> Iterator[Doubt]:
    for at, row in seen.items():
        if paths := [other.path for other in earlier if row.may_be_part_of(other) or other.may_be_part_of(row)]:
            where = f"{spell(row.tiles)} in row {at + 1} is also in {describe(paths[0])}"
            message = f"{where}, and counts twice if the photos overlap"
            yield Doubt(_first_tile(reading, at), row.tiles[0], "repeated", (), message)


def _about_the_rack(reading: Reading, has_rack: bool) -> Doubt:
    rows = f"row{'s' * (len(reading.rack_rows) > 1)} {listed(str(at + 1) for at in reading.rack_rows)}"
    use = "left out of the table" if has_rack else "taken as yours"
    tiles = " | ".join(spell(reading.rows[at]) for at in reading.rack_rows)
    message = f"what seems to be a rack ({rows} of the photo: {tiles}) was {use}"
    return Doubt(_first_tile(reading, reading.rack_rows[0]), reading.rack[0], "apart", (), message)


def _first_tile(reading: Reading, row: int) -> int:
    return sum(map(len, reading.rows[:row]))
