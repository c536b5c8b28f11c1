"""The tiles *at hand* in a turn (the table's and the rack's), and the variables that arrange them into sets."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import inf

from ...core.deadline import Deadline
from ...core.rules import Rules, colors_of
from ...core.tiles import JOKER, Tile, count_of, face, in_order
from ...sets.jokers import is_twisted, most_worth, number_tiles
from ...sets.melds import Meld
from ...sets.situation import tiles_in
from ...sets.tile_sets import Faces, TileSet
from ..interface import SolveRequest
from ..solver.program import Program
from .candidates import Candidates, catalog_for, every_set
from .kept_sets import Extension
from .twist import Flow
from .twist_legs import Purpose, usable_legs


class Stock:
    """The tiles and sets that survive the reduction. `playable` is empty if that proves that no tile can be played.

    `is_editable` means a program for `Model`. A user may add any constraint or objective, so nothing is reduced.
    With `lets_jokers_stray` the program is much smaller, but may count too few moved tiles.
    """

    def __init__(
        self, request: SolveRequest, deadline: Deadline, is_editable: bool = False, lets_jokers_stray: bool = False
    ) -> None:
        self.request, self.rules, rack = request, request.position.rules, request.max_played
        self.deadline, self.is_editable, self.lets_jokers_stray = deadline, is_editable, lets_jokers_stray
        self.on_table = {**request.loose} or count_of(tiles_in(request.table))
        at_hand = self.on_table | {tile: count + self.on_table.get(tile, 0) for tile, count in rack.items()}
        self.at_hand, self.jokers, self.is_twisted = at_hand, at_hand.get(JOKER, 0), is_twisted(at_hand)
        self.candidates = self.candidates_of(self.on_table, at_hand, self.jokers)
        if (from_table := 0 if request.breaks_no_set else request.max_moved) is not None and not is_editable:
            reach = from_table + rack.get(JOKER, 0)  # how many faces of a new set may be missing from the rack
            sets = [faces for faces in self.candidates.sets if len(faces) - sum(map(rack.__contains__, faces)) <= reach]
            self.candidates = self.candidates._replace(sets=sets)
        if is_editable:
            self.playable = {tile: rack.get(tile, 0) for tile in in_order(request.position.rack)}
            return
        playable = {tile: rack[tile] for tile in (*self.candidates.usable, JOKER) if tile in rack}
        may_play = request.position.opened or self.rules.opening <= sum(
            [most_worth(tile, self.rules) * count for tile, count in playable.items()]
        )
        self.playable = playable if may_play and request.min_played.keys() <= playable.keys() else {}

    def candidates_of(self, required: Mapping[Tile, int], at_hand: Mapping[Tile, int], jokers: int) -> Candidates:
        purpose: Purpose = "editing" if self.is_editable else "tidying" if self.request.counts_moved else "solving"
        legs = usable_legs(at_hand, self.rules, purpose, self.deadline) if self.is_twisted else ()
        if self.is_editable:
            sets = list(every_set(self.rules, at_hand, jokers, self.deadline))
            usable = [tile for tile in in_order(at_hand) if tile is not JOKER]
            return Candidates(sets, usable, jokers, frozenset(), legs=legs)
        catalog, opened = catalog_for(self.rules), self.request.position.opened
        if not self.is_twisted:
            return catalog.candidates(required, at_hand, jokers, opened)
        found = catalog.candidates({}, at_hand, jokers, opened)  # a path may hold a tile that no classic set can
        on_paths = {tile for leg in legs for tile in leg.takes} - {JOKER}
        return found._replace(usable=[*in_order(on_paths.union(found.usable))], legs=legs)

    def watches(self, old: Meld) -> bool:
        """Whether a goal or a rule depends on this old set staying together."""
        return "intact" in self.request.goals or (self.rules.joker_rule == "locked" and JOKER in old.tiles)

    def jokers_for(self, faces: Faces) -> int:
        """The most jokers that this set can have: the spare ones, plus those reserved for its tiles."""
        return self.candidates.spare_jokers + len(self.candidates.needs_joker.intersection(faces))


class TileBalance:
    """The variables that arrange one stock of tiles into sets: the table's, or the initial meld's under `play_on`."""

    def __init__(
        self, program: Program, candidates: Candidates, at_hand: Iterable[Tile], watched: Collection[Tile]
    ) -> None:
        self.program = program
        # Any other face has no tile at hand, so only a joker can fill it and it needs no balance equation.
        self.faces = dict.fromkeys(chain(candidates.usable, at_hand, watched))
        self.faces.pop(JOKER, None)
        covered = self.faces if candidates.spare_jokers else dict.fromkeys([*watched, *candidates.scarce])
        if is_twisted(covered):
            covered = dict.fromkeys(number_tiles(covered))
        self.stand_ins = dict(zip(covered, program.add_columns(len(covered)), strict=True))
        self.sets = dict(zip(program.add_columns(len(candidates.sets)), candidates.sets, strict=True))
        self.group_places: dict[int, dict[int, Tile]] = {}  # keyed by the variable that counts the groups
        self.takes = dict(self.sets)  # variable -> the tiles that one unit of it uses
        self.flow = Flow(program, candidates.legs)

    def add(self, takes: Faces, upper: float = inf) -> int:
        self.takes[column := len(self.program.ranges)] = takes
        self.program.ranges.append((0, upper))
        return column

    def add_all(self, extensions: list[Extension]) -> dict[int, TileSet]:
        columns = {}
        for column, (added, longer) in enumerate(extensions, len(self.program.ranges)):
            columns[column], self.takes[column] = longer, added
        self.program.ranges += [(0, inf)] * len(extensions)
        return columns

    def count_groups(self, rules: Rules, jokers: int) -> None:
        for number in range(1, rules.numbers + 1):
            faces = [face(color, number) for color in colors_of(rules)]
            at_hand = [tile for tile in faces if tile in self.faces]
            if len(at_hand) + jokers >= rules.min_set:
                groups = self.program.add_column()
                self.group_places[groups] = {self.add((tile,)): tile for tile in (faces if jokers else at_hand)}


@dataclass(slots=True)
class OldSet:
    """An old set, together with any identical copies that share its variables."""

    meld: Meld
    indices: list[int]
    joker_rule: str  # "free" if it has no joker
    kept: dict[int, TileSet]  # variable -> the reading under which the set is kept

    def __str__(self) -> str:
        return f"set{self.indices[0] + 1}"
