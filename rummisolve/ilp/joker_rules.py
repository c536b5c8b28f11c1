"""The rows that bind the table's jokers under the "replace" and "locked" rules."""

from collections.abc import Iterable, Sequence
from math import inf

from ..core.melds import Meld, readings
from ..core.tiles import JOKER, Tile
from .layer import Layer, Pattern
from .program import Terms


def joker_faces(table: Sequence[Meld]) -> list[Tile]:
    """Every face that a joker on the table may stand for."""
    gaps = (gap for meld in table if JOKER in meld for reading in readings(meld) for gap in reading.gaps)
    return list(dict.fromkeys(gaps))


class JokerClaims:
    """Each table joker claims its face. A joker that stands for that face meets the claim, or a tile from the rack."""

    def __init__(self, layer: Layer, faces: Iterable[Tile]) -> None:
        self.layer = layer
        self.claims = {tile: self._met_from_rack(tile) for tile in faces}
        for tile, row in self.claims.items():
            row[layer.stand_ins[tile]] = -1
        self.releases: dict[Tile, Terms] = {}

    def replace(self, meld: Meld, copies: int, lying: Iterable[int]) -> None:
        """The player picks what the set's jokers stand for, and each keeps that face or is replaced by it."""
        one_reading = self.layer.program.add_row(copies, copies)
        for faces in _choices(meld):
            one_reading[self._claim(faces)] = 1
        for column in lying:
            for tile in _in_jokers_places(self.layer.patterns[column]):
                self.claims[tile][column] = -1

    def lock(self, meld: Meld, origins: list[int], lying: Iterable[int], together: Iterable[int]) -> None:
        """The set stays intact, stays together with some jokers replaced, or has all of them replaced."""
        layer = self.layer
        one_fate = layer.program.add_row(len(origins), len(origins))
        one_fate.update(dict.fromkeys(lying, 1))
        if meld.tiles.count(JOKER) > 1:
            for pattern in [layer.patterns[column].loosened() for column in together]:
                one_fate[column := layer.add_pattern(pattern, origins)] = 1
                for tile in _in_jokers_places(pattern):
                    self.claims[tile][column] = 1
        for faces in _choices(meld):
            if all(tile in layer.play for tile in faces):
                one_fate[column := self._claim(faces)] = 1
                for tile in faces:
                    if tile not in self.releases:
                        self.releases[tile] = self._met_from_rack(tile)
                    self.releases[tile][column] = 1

    def _claim(self, faces: tuple[Tile, ...]) -> int:
        column = self.layer.program.add_column()
        for tile in faces:
            self.claims[tile][column] = 1
        return column

    def _met_from_rack(self, tile: Tile) -> Terms:
        row = self.layer.program.add_row(-inf, 0)
        if tile in self.layer.play:
            row[self.layer.play[tile]] = -1
        return row


def _choices(meld: Meld) -> list[tuple[Tile, ...]]:
    return [faces for reading in readings(meld) for faces in reading.joker_choices()]


def _in_jokers_places(pattern: Pattern) -> list[Tile]:
    return [tile for tile, old in zip(pattern.faces, pattern.fixed) if old is JOKER]
