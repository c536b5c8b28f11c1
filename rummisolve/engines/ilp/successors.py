"""The columns that count moved tiles. Each old set may have one successor: the new set with which it is paired."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...core.deadline import Deadline
from ...core.tiles import JOKER, Tile
from ...sets.melds import readings
from ...sets.readings import fill
from .candidates import Faces, every_set, is_run, lies_within, sets_by_face
from .stock import OldSet, Stock, TileBalance


class ContainedSet(NamedTuple):
    """An old set that lies together within a successor, its own or another's."""

    origin: int
    faces: Faces
    tiles: tuple[Tile, ...]
    replaced: Faces  # under the locked rule, the rack tiles in its jokers' places


class Successor(NamedTuple):
    name: str
    own: tuple[Tile, ...]  # the old set's tiles; none where it is only a place for a locked set to lie
    shapes: dict[int, Faces]  # which set it is
    real: dict[Tile, int]  # this place holds a real tile
    joker: dict[Tile, int]  # this place holds a joker
    staying_jokers: int | None
    contained_sets: dict[int, tuple[ContainedSet, list[int]]]  # each with the shapes that can hold it


def add_successors(stock: Stock, table: TileBalance, old_sets: list[OldSet], deadline: Deadline) -> list[Successor]:
    shapes = _Shapes(stock, table, old_sets, deadline)
    successors = [
        _add_successor(table, deadline, str(old), old.meld.tiles, shapes.successors_of(old), shapes.contained_sets)
        for old in old_sets
    ]
    # A locked set has to lie together somewhere, even if it shares more tiles with another new set.
    for old in old_sets:
        if old.joker_rule == "locked" and old.meld.tiles.count(JOKER) > 1:
            alone = {
                shape: [g for g in found if [g.origin] == old.indices]
                for shape, found in deadline.pacing(shapes.contained_sets.items())
            }
            homes = [shape for shape, found in alone.items() if found]
            successors.append(_add_successor(table, deadline, f"{old}_apart", (), homes, alone))
    return successors


def _add_successor(
    table: TileBalance,
    deadline: Deadline,
    name: str,
    own: Faces,
    shapes: list[Faces],
    contained_sets: dict[Faces, list[ContainedSet]],
) -> Successor:
    deadline.remaining()
    program = table.program
    columns = {table.add(shape, 1): shape for shape in shapes}
    hosts: dict[ContainedSet, list[int]] = {}
    for column, shape in deadline.pacing(columns.items()):
        for contained in contained_sets.get(shape, ()):
            hosts.setdefault(contained, []).append(column)
    places = [place for contained in hosts for place in zip(contained.faces, contained.tiles)]
    real = [tile for tile in (*own, *(tile for _, tile in places)) if tile is not JOKER]
    joker = [place for place, tile in places if tile is JOKER]
    if JOKER in own:
        faces = dict.fromkeys(tile for shape in deadline.pacing(shapes) for tile in shape)
        joker += [tile for tile in faces if tile in table.stand_ins or tile not in table.faces]
    return Successor(
        name,
        own,
        columns,
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(real)},
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(joker)},
        program.add_column() if JOKER in own else None,
        {program.add_column(0, 1): entry for entry in hosts.items()},
    )


class _Shapes:
    """Every set of any length that the tiles at hand can make, and the old sets that could lie within each."""

    def __init__(self, stock: Stock, table: TileBalance, old_sets: list[OldSet], deadline: Deadline) -> None:
        self.stock, self.rules, self.faces, self.deadline = stock, stock.rules, table.faces, deadline
        found = stock.candidates.sets if stock.is_open else [*every_set(self.rules, self.faces, stock.jokers, deadline)]
        shapes = deadline.pacing(found)
        self.all = [shape for shape in shapes if self._lacking(shape) <= stock.jokers_for(shape)]
        self.holding = sets_by_face(self.all, deadline)
        self.contained_sets: dict[Faces, list[ContainedSet]] = {}
        self.no_cuts: dict[Faces, set[int]] = {}  # the places at which a cut would part a contained set
        for old in old_sets:
            if old.joker_rule == "locked" or "intact" in stock.request.goals:
                for contained in self._as_contained(old):
                    self._house(contained)

    def successors_of(self, old: OldSet) -> list[Faces]:
        """The shapes that keep enough of the set, and from which no set can be cut without loss."""
        real, jokers = {tile for tile in old.meld.tiles if tile is not JOKER}, old.meld.tiles.count(JOKER)
        most_moved = self.stock.request.max_moved
        fewest = 1 if most_moved is None else max(len(old.meld) - most_moved, 1)
        pacing = self.deadline.pacing
        near = dict.fromkeys(shape for tile in old.meld.tiles for shape in pacing(self.holding.get(tile, ())))
        found = []
        for shape in pacing(self.all if jokers else near):
            spots = [at for at, tile in enumerate(shape) if tile in real]
            # A joker may lie anywhere in the successor, so no cut is safe unless it is all that stays.
            may_cut = not jokers or (jokers == 1 and not spots)
            if len(spots) + jokers >= fewest and not (may_cut and self._can_be_cut(shape, spots)):
                found.append(shape)
        return found

    def _can_be_cut(self, shape: Faces, spots: list[int]) -> bool:
        if self.stock.is_open or not is_run(shape):
            return False
        blocked, shortest = self.no_cuts.get(shape, ()), self.rules.min_set
        cuts = range(shortest, len(shape) - shortest + 1)
        return any(cut not in blocked and not (spots and spots[0] < cut <= spots[-1]) for cut in cuts)

    def _lacking(self, shape: Faces) -> int:
        return sum([tile not in self.faces for tile in shape])

    def _as_contained(self, old: OldSet) -> Iterator[ContainedSet]:
        for reading in readings(old.meld):
            for chosen in reading.joker_choices():
                self.deadline.remaining()
                faces = fill(reading.tiles, chosen)
                yield ContainedSet(old.indices[0], faces, reading.tiles, ())
                at_hand = [tile for tile in chosen if tile in self.stock.playable and old.joker_rule == "locked"]
                for count in range(1, len(chosen)):  # with all of them replaced it is released instead
                    for replaced in combinations(at_hand, count):
                        tiles = tuple(new if new in replaced else tile for new, tile in zip(faces, reading.tiles))
                        yield ContainedSet(old.indices[0], faces, tiles, replaced)

    def _house(self, contained: ContainedSet) -> None:
        first, size = contained.faces[0], len(contained.faces)
        for shape in self.deadline.pacing(self.holding.get(first, ())):
            if lies_within(contained.faces, shape):
                at = shape.index(first)
                self.contained_sets.setdefault(shape, []).append(contained)
                self.no_cuts.setdefault(shape, set()).update(range(at + 1, at + size))
