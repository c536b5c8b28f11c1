"""A stock of tiles laid out in sets: the columns and rows that the table and an initial meld have in common."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain
from math import inf
from typing import NamedTuple

from ..core.rules import Rules
from ..core.tiles import JOKER, Tile, face
from .catalog import Catalog, Faces, Reach
from .program import Program, Terms, Values


class Pattern(NamedTuple):
    """A set with places already spoken for: an old set as it lies, and what is added to it."""

    faces: Faces
    fixed: tuple[Tile | None, ...]  # the old tile in each place, or None where any tile or joker will do
    takes: tuple[Tile, ...]  # what its column draws from the stock
    replaceable: bool = False  # whether rack tiles may take the places of its jokers

    def loosened(self) -> "Pattern":
        return Pattern(self.faces, self.fixed, self.faces, True)


@dataclass
class Piece:
    """A set of the solution."""

    faces: list[Tile]
    tiles: list[Tile]
    origin: int | None = None  # the old set that it holds


class Layer:
    """One row for each face: the places that ask for it, less the jokers that stand in, are the tiles supplied.

    `on_table` tiles must be used, and `play` has the column for each tile that the rack may add. Unless `exact`,
    played tiles may be left over. `watched` faces get a row and a stand-in even when no such tile is at hand.
    """

    def __init__(
        self,
        program: Program,
        catalog: Catalog,
        reach: Reach,
        on_table: Mapping[Tile, int],
        play: Mapping[Tile, int],
        *,
        exact: bool = True,
        watched: Collection[Tile] = (),
    ) -> None:
        self.program, self.catalog, self.on_table, self.play = program, catalog, on_table, play
        self.rows: dict[Tile, Terms] = {tile: {} for tile in chain(reach.usable, on_table, play, watched)}
        for tile, terms in self.rows.items():
            count = on_table.get(tile, 0)
            program.rows.append((terms, count if exact else -inf, count))
        for tile, column in play.items():
            self.rows[tile][column] = -1
        self.joker_row = self.rows.pop(JOKER, {})
        self.stand_ins = self._add_stand_ins(self.rows if reach.spare_jokers else watched)
        self.sets = dict(zip(self.add_columns(reach.sets), reach.sets))
        self.patterns: dict[int, Pattern] = {}
        self.origins: dict[int, list[int]] = {}
        self.extensions: dict[int, range] = {}
        self.groups: list[tuple[int, dict[int, Tile]]] = []

    def _add_stand_ins(self, faces: Collection[Tile]) -> dict[Tile, int]:
        columns = dict(zip(faces, self.program.add_columns(len(faces))))
        for tile, column in columns.items():
            self.rows[tile][column], self.joker_row[column] = -1, 1
        return columns

    def add_columns(self, contents: list[Faces], upper: float = inf) -> range:
        """A column for each list of tiles. A face that has no row is a joker's to fill."""
        columns, rows, joker_row = self.program.add_columns(len(contents), upper), self.rows, self.joker_row
        for column, tiles in zip(columns, contents):
            for tile in tiles:
                if tile in rows:
                    rows[tile][column] = 1
                else:
                    joker_row[column] = joker_row.get(column, 0) + 1
        return columns

    def add_pattern(self, pattern: Pattern, origins: list[int]) -> int:
        """A column for the old sets with these indices, which are all alike."""
        (column,) = self.add_columns([pattern.takes], len(origins))
        self.patterns[column], self.origins[column] = pattern, origins
        return column

    def add_extensions(self, patterns: list[Pattern], base: int) -> range:
        """Columns for the tiles that are added to the old set of the column `base`."""
        columns = self.add_columns([pattern.takes for pattern in patterns])
        self.patterns.update(zip(columns, patterns))
        self.extensions[base] = columns
        return columns

    def count_groups(self, rules: Rules, jokers: int) -> None:
        """g groups of a number take at most g tiles of each colour, and at least `min_set` * g in all."""
        for number in range(1, rules.numbers + 1):
            faces = [face(color, number) for color in self.catalog.colors]
            at_hand = [tile for tile in faces if tile in self.rows]
            if len(at_hand) + jokers < rules.min_set:
                continue
            members = faces if jokers else at_hand
            count = self.program.add_column()
            columns = dict(zip(self.add_columns([(tile,) for tile in members]), members))
            self.program.add_row(0, inf).update(dict.fromkeys(columns, 1) | {count: -rules.min_set})
            for column in columns:
                self.program.add_row(-inf, 0).update({column: 1, count: -1})
            self.groups.append((count, columns))

    def require_worth(self, points: int) -> None:
        """The sets are an initial meld: at least one, and worth the points, each joker as the face it stands for."""
        row = self.program.add_row(max(points, 1), inf)
        row.update({column: sum([tile.number for tile in faces]) for column, faces in self.sets.items()})
        for _, members in self.groups:
            row.update({column: tile.number for column, tile in members.items()})

    def read(self, values: Values) -> list[Piece]:
        """The sets of a solution, with jokers wherever the real tiles run out."""
        real = dict(self.on_table)
        for tile, column in self.play.items():
            real[tile] = real.get(tile, 0) + values.get(column, 0)
        pieces: list[Piece] = []
        open_places: list[tuple[Piece, int]] = []
        jokers_places: list[tuple[Piece, int]] = []
        patterns, sets = self._chosen(values)
        for origin, pattern in patterns.items():
            pieces.append(piece := Piece(list(pattern.faces), list(pattern.faces), origin))
            for place, old in enumerate(pattern.fixed):
                if old is None:
                    open_places.append((piece, place))
                elif old is not JOKER:
                    real[old] -= 1
                elif pattern.replaceable:
                    jokers_places.append((piece, place))
                else:
                    piece.tiles[place] = JOKER
        for faces in sets:
            pieces.append(piece := Piece(list(faces), list(faces)))
            open_places += [(piece, place) for place in range(len(faces))]
        # A joker's own place is served last, so that it keeps its joker if any is to stand for that face.
        for piece, place in open_places + jokers_places:
            if real.get(tile := piece.faces[place]):
                real[tile] -= 1
            else:
                piece.tiles[place] = JOKER
        return pieces

    def _chosen(self, values: Values) -> tuple[dict[int, Pattern], list[Faces]]:
        """The old sets that stay together, by index, and the other sets."""
        patterns: dict[int, Pattern] = {}
        sets: list[Faces] = []
        for column, count in values.items():
            if column in self.sets:
                sets += [self.sets[column]] * count
            elif column in self.origins:
                grown = [other for other in self.extensions.get(column, ()) for _ in range(values.get(other, 0))]
                waiting = [origin for origin in self.origins[column] if origin not in patterns]
                for origin, chosen in zip(waiting, grown + [column] * (count - len(grown))):
                    patterns[origin] = self.patterns[chosen]
        for count_column, members in self.groups:
            # Dealt round like cards, no group gets a colour twice.
            tiles = [tile for column, tile in members.items() for _ in range(values.get(column, 0))]
            count = values.get(count_column, 0)
            sets += [tuple(tiles[start::count]) for start in range(count)]
        return patterns, sets
