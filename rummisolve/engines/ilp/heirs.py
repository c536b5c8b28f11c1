"""The columns that count moved tiles. Each old set may have one heir: the new set with which it is paired."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from ...core.goals import INTACT
from ...core.melds import readings
from ...core.readings import fill, run_faces
from ...core.rules import colors_of
from ...core.tiles import JOKER, Tile, face
from .candidates import Faces

if TYPE_CHECKING:
    from .variables import OldSet, Variables


class Guest(NamedTuple):
    """An old set that lies together within an heir, its own or another's."""

    origin: int
    faces: Faces
    tiles: tuple[Tile, ...]
    replaced: Faces  # under the locked rule, the rack tiles in its jokers' places


class Heir(NamedTuple):
    own: tuple[Tile, ...]  # the old set's tiles; none where it is only a place for a locked set to lie
    shapes: dict[int, Faces]  # which set it is
    real: dict[Tile, int]  # this place holds a real tile
    joker: dict[Tile, int]  # this place holds a joker
    staying_jokers: int | None
    guests: dict[int, tuple[Guest, list[int]]]  # each with the shapes that can hold it


def add_heirs(variables: "Variables") -> list[Heir]:
    shapes = _Shapes(variables)
    heirs = [_add_heir(variables, old.meld.tiles, shapes.heirs_of(old), shapes.guests) for old in variables.old_sets]
    # A locked set has to lie together somewhere, even if it shares more tiles with another new set.
    for old in variables.old_sets:
        if old.joker_rule == "locked" and old.meld.tiles.count(JOKER) > 1:
            alone = {
                shape: [g for g in found if [g.origin] == old.indices]
                for shape, found in variables.deadline.pacing(shapes.guests.items())
            }
            heirs.append(_add_heir(variables, (), [shape for shape, found in alone.items() if found], alone))
    return heirs


def _add_heir(variables: "Variables", own: Faces, shapes: list[Faces], guests: dict[Faces, list[Guest]]) -> Heir:
    variables.deadline.remaining()
    program, table = variables.program, variables.table
    columns = {table.add(shape, 1): shape for shape in shapes}
    hosts: dict[Guest, list[int]] = {}
    for column, shape in variables.deadline.pacing(columns.items()):
        for guest in guests.get(shape, ()):
            hosts.setdefault(guest, []).append(column)
    places = [place for guest in hosts for place in zip(guest.faces, guest.tiles)]
    real = [tile for tile in (*own, *(tile for _, tile in places)) if tile is not JOKER]
    joker = [place for place, tile in places if tile is JOKER]
    if JOKER in own:
        faces = dict.fromkeys(tile for shape in variables.deadline.pacing(shapes) for tile in shape)
        joker += [tile for tile in faces if tile in table.stand_ins or tile not in table.faces]
    return Heir(
        own,
        columns,
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(real)},
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(joker)},
        program.add_column() if JOKER in own else None,
        {program.add_column(0, 1): entry for entry in hosts.items()},
    )


class _Shapes:
    """Every set of any length that the tiles at hand can make, and the old sets that could lie within each."""

    def __init__(self, variables: "Variables") -> None:
        self.variables, self.rules = variables, variables.rules
        shapes = variables.deadline.pacing([*self._runs(), *self._groups()])
        self.all = [shape for shape in shapes if self._lacking(shape) <= variables.jokers_for(shape)]
        self.holding: dict[Tile, list[Faces]] = {}
        for shape in variables.deadline.pacing(self.all):
            for tile in shape:
                self.holding.setdefault(tile, []).append(shape)
        self.guests: dict[Faces, list[Guest]] = {}
        self.no_cuts: dict[Faces, set[int]] = {}  # the places at which a cut would part a guest
        for old in variables.old_sets:
            if old.joker_rule == "locked" or INTACT in variables.question.goals:
                for guest in self._as_guest(old):
                    self._house(guest)

    def heirs_of(self, old: "OldSet") -> list[Faces]:
        """The shapes that keep enough of the set, and from which no set can be cut without loss."""
        real, jokers = {tile for tile in old.meld.tiles if tile is not JOKER}, old.meld.tiles.count(JOKER)
        most_moved = self.variables.question.max_moved
        fewest = 1 if most_moved is None else max(len(old.meld) - most_moved, 1)
        pacing = self.variables.deadline.pacing
        near = dict.fromkeys(shape for tile in old.meld.tiles for shape in pacing(self.holding.get(tile, ())))
        found = []
        for shape in pacing(self.all if jokers else near):
            spots = [at for at, tile in enumerate(shape) if tile in real]
            # A joker may lie anywhere in the heir, so no cut is safe unless it is all that stays.
            may_cut = not jokers or (jokers == 1 and not spots)
            if len(spots) + jokers >= fewest and not (may_cut and self._can_be_cut(shape, spots)):
                found.append(shape)
        return found

    def _can_be_cut(self, shape: Faces, spots: list[int]) -> bool:
        if shape[0].color != shape[1].color:
            return False
        blocked, least = self.no_cuts.get(shape, ()), self.rules.min_set
        cuts = range(least, len(shape) - least + 1)
        return any(cut not in blocked and not (spots and spots[0] < cut <= spots[-1]) for cut in cuts)

    def _lacking(self, shape: Faces) -> int:
        return sum([tile not in self.variables.table.faces for tile in shape])

    def _runs(self) -> Iterator[Faces]:
        rules = self.rules
        for color in colors_of(rules):
            for start in range(1, rules.numbers + 1):
                self.variables.deadline.remaining()
                for size in range(rules.min_set, rules.numbers + 1):
                    shape = run_faces(color, start, size, rules)
                    if not shape or self._lacking(shape) > self.variables.jokers:
                        break
                    yield shape

    def _groups(self) -> Iterator[Faces]:
        for number in range(1, self.rules.numbers + 1):
            self.variables.deadline.remaining()
            faces = [face(color, number) for color in colors_of(self.rules)]
            for size in range(self.rules.min_set, len(faces) + 1):
                yield from combinations(faces, size)

    def _as_guest(self, old: "OldSet") -> Iterator[Guest]:
        for reading in readings(old.meld):
            for chosen in reading.joker_choices():
                self.variables.deadline.remaining()
                faces = fill(reading.tiles, chosen)
                yield Guest(old.indices[0], faces, reading.tiles, ())
                at_hand = [tile for tile in chosen if tile in self.variables.played and old.joker_rule == "locked"]
                for count in range(1, len(chosen)):  # with all of them replaced it is released instead
                    for replaced in combinations(at_hand, count):
                        tiles = tuple(new if new in replaced else tile for new, tile in zip(faces, reading.tiles))
                        yield Guest(old.indices[0], faces, tiles, replaced)

    def _house(self, guest: Guest) -> None:
        first, size = guest.faces[0], len(guest.faces)
        is_run = first.color == guest.faces[1].color
        for shape in self.variables.deadline.pacing(self.holding.get(first, ())):
            at = shape.index(first)
            if shape[at : at + size] == guest.faces if is_run else set(guest.faces).issubset(shape):
                self.guests.setdefault(shape, []).append(guest)
                self.no_cuts.setdefault(shape, set()).update(range(at + 1, at + size))
