"""Arrange the faces in rows, and tell the rack's rows from the table's."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..core.deadline import Deadline
from ..core.rules import Rules
from ..core.tiles import Tile
from ..sets.readings import readings_of
from .ends import is_cut_off
from .faces import Face
from .fitting import CLEAR, Chances, best_rows
from .ground import Ground
from .lines import Line, is_upside_down, lines_of
from .racks import rack_among

_GUESS = 0.5  # a reading below this probability
_SCATTERED = 0.25  # if a smaller share of the tiles is in sets, they are not a table


class Chosen(NamedTuple):
    """A face, and the tile that it is read as."""

    face: Face
    chances: dict[Tile, float]
    tile: Tile

    @property
    def confidence(self) -> float:
        return self.chances[self.tile] * self.face.presence


class Row(NamedTuple):
    tiles: list[Chosen]
    is_set: bool
    is_on_rack: bool = False  # by its looks


class Layout(NamedTuple):
    rows: list[Row]  # in reading order
    unread: list[Face]  # at the edge of the picture
    strays: list[Face]  # left out, as unlikely to be tiles
    is_table: bool  # whether the tiles that are not on a rack are laid out in sets

    @property
    def rack_rows(self) -> list[int]:
        """A single set that stands on something is more often on a coaster than on a rack."""
        found = [index for index, row in enumerate(self.rows) if row.is_on_rack]
        return [] if len(found) == 1 and self.rows[found[0]].is_set else found


def layout_of(
    faces: Sequence[Face], ground: Ground, rules: Rules, is_rack: bool, deadline: Deadline, elsewhere: Sequence[Tile]
) -> Layout:
    def read(are_on_rack: Sequence[bool], has_sets: bool = True) -> list[Row]:
        standing = [face for line, is_on in zip(lines, are_on_rack, strict=True) if is_on for face in line.faces]
        up = np.sum([(face.upright - 0.5) * face.frame[2] for face in standing], axis=0)
        chances = [
            Chances(line.chances(rules, up if is_on else None), line.gaps, has_sets and not is_on)
            for line, is_on in zip(lines, are_on_rack, strict=True)
        ]
        found = zip(lines, chances, best_rows(chances, rules, deadline, elsewhere), strict=True)
        return _from_the_top([row for line, own, rows in found for row in _rows_of(line, own, rows, rules)])

    every = lines_of(faces)
    lines = [line for line in every if not _is_out_of_view(line, ground, rules)] or every
    rows = read([is_rack] * len(lines))
    if not is_rack and (strays := _strays(rows, rules)):
        rest = [face for face in faces if all(face.place != stray.place for stray in strays)]
        layout = layout_of(rest, ground, rules, is_rack, deadline, elsewhere)
        return layout._replace(strays=strays + layout.strays)
    found = rack_among([[chosen.face for chosen in row.tiles] for row in rows], [row.is_set for row in rows], ground)
    places = {chosen.face.place for index in found for chosen in rows[index].tiles}
    are_in_sets = [row.is_set for index, row in enumerate(rows) if index not in found for _ in row.tiles]
    is_table = sum(are_in_sets) >= _SCATTERED * len(are_in_sets)
    if not is_rack and not (is_table and all(rows[index].is_set for index in found)):  # some need not form sets
        rows = read([all(face.place in places for face in line.faces) for line in lines], is_table)
    rows = [row._replace(is_on_rack=row.tiles[0].face.place in places) for row in rows]
    kept = {face.place for line in lines for face in line.faces}
    return Layout(rows, [face for face in faces if face.place not in kept], [], is_table)


def _strays(rows: Sequence[Row], rules: Rules) -> list[Face]:
    """Return the faint faces without which all tiles lie in sets. They are mostly numbers on a score sheet."""
    strays = []
    for row in [row for row in rows if not row.is_set]:
        clear = tuple(chosen.tile for chosen in row.tiles if chosen.face.presence >= CLEAR)
        if len(clear) != len(row.tiles) - 1 or (clear and not readings_of(clear, rules)):
            return []
        strays.append(min((chosen.face for chosen in row.tiles), key=lambda face: face.evidence))
    return strays if len(strays) < sum(len(row.tiles) for row in rows) else []


def _is_out_of_view(line: Line, ground: Ground, rules: Rules) -> bool:
    """Return whether the edge of the picture leaves so little of a line that each of its tiles would be a guess."""
    return any(is_cut_off(face, ground) for face in line.faces) and all(
        max(chances.values()) * face.presence < _GUESS
        for face, chances in zip(line.faces, line.chances(rules), strict=True)
    )


def _rows_of(line: Line, chances: Chances, found: Sequence[Sequence[Tile]], rules: Rules) -> list[Row]:
    """Divide a line into the rows that were `found`, and turn each one upright."""
    waiting, rows = zip(line.faces, chances.tiles, strict=True), []
    for tiles in found:
        row = [Chosen(*seen, tile) for tile, seen in zip(tiles, islice(waiting, len(tiles)), strict=True)]
        readings = readings_of(order := tuple(tiles), rules)
        runs = [reading.tiles for reading in readings] if all(reading.is_run for reading in readings) else []
        if is_upside_down([chosen.face for chosen in row], (order in runs) - (order[::-1] in runs)):
            row = [chosen._replace(face=chosen.face.flipped()) for chosen in reversed(row)]
        rows.append(Row(row, bool(readings)))
    return rows


def _from_the_top(rows: list[Row]) -> list[Row]:
    """Sort the rows in reading order: top to bottom, and left to right at about the same height."""
    middles = [np.mean([chosen.face.frame[0] for chosen in row.tiles], axis=0).tolist() for row in rows]
    height = np.median([np.hypot(*chosen.face.frame[2]) for row in rows for chosen in row.tiles])
    band, keys = -np.inf, {}
    for index in sorted(range(len(rows)), key=lambda index: middles[index][1]):
        band = middles[index][1] if middles[index][1] > band + height else band
        keys[index] = band, middles[index][0]
    return [rows[index] for index in sorted(keys, key=keys.__getitem__)]
