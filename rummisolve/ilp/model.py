"""The integer program of one turn. docs/model.md states it as mathematics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import inf
from typing import NamedTuple

from ..core.melds import Meld
from ..core.situation import Situation, may_touch_table, tiles_in
from ..core.tiles import JOKER, Tile
from .arrangement import as_melds, new_table
from .catalog import Reach, catalog_for
from .joker_rules import JokerClaims, joker_faces
from .layer import Layer
from .old_sets import OldSets
from .program import Deadline, Objective, Program, Values
from .search import Search

GOALS = ("tiles", "points", "intact")


class Plan(NamedTuple):
    """A solution as sets, with what the referee needs to check it quickly."""

    table: tuple[Meld, ...]
    homes: dict[int, int]  # old set -> the new set that holds it together
    opening: tuple[Meld, ...] = ()  # with `play_on`, the initial meld among the tiles played


class Model:
    """The turns that play at least one tile: of each, at least `least` copies and at most `most`.

    `search` is None when the reduction alone shows that there is no such turn.
    """

    def __init__(
        self,
        situation: Situation,
        goals: Sequence[str],
        least: Mapping[Tile, int],
        most: Mapping[Tile, int],
        deadline: Deadline,
    ) -> None:
        self.situation, self.rules, self.goals, self.deadline = situation, situation.rules, goals, deadline
        self.table = situation.table if may_touch_table(situation) else ()
        self.catalog = catalog_for(self.rules)
        self.program = Program(cap=self.rules.colors * self.rules.copies + self.rules.jokers)
        self.search: Search | None = None

        on_table = Counter(tiles_in(self.table))
        self.jokers = on_table.get(JOKER, 0) + most.get(JOKER, 0)
        self.reach = self.catalog.reach(on_table, on_table.keys() | most.keys(), self.jokers)
        self.playable = {tile: most[tile] for tile in (*self.reach.usable, JOKER) if tile in most}
        if not self.playable or any(tile not in self.playable for tile in least) or not self._may_open():
            return

        self.play = self._play_something(least)
        watched = [] if self.rules.joker_rule == "free" else joker_faces(self.table)
        self.layer = self._lay_out(self.reach, on_table, self.jokers, watched=watched)
        self.opening = None if situation.opened else self._require_opening()
        self.old_sets = OldSets(self.layer, JokerClaims(self.layer, watched), self.reach, self.rules, deadline)
        self.old_sets.add(self.table, count_intact="intact" in goals)
        self.objectives = [self._objective(goal) for goal in goals]
        self._lean_to_few_sets()
        self.search = Search(self.program, self.objectives, deadline)

    def _may_open(self) -> bool:
        """Whether the player has opened, or the rack's usable tiles might be worth enough."""
        if self.situation.opened:
            return True
        worth = sum([(tile.number or self.rules.numbers) * count for tile, count in self.playable.items()])
        return worth >= self.rules.opening

    def _play_something(self, least: Mapping[Tile, int]) -> dict[Tile, int]:
        """A column for the copies played of each rack tile, and at least one tile played."""
        play = {tile: self.program.add_column(least.get(tile, 0), count) for tile, count in self.playable.items()}
        self.program.add_row(1, inf).update(dict.fromkeys(play.values(), 1))
        self.program.decisions = range(len(play))
        return play

    def _lay_out(
        self, reach: Reach, on_table: Mapping[Tile, int], jokers: int, exact: bool = True, watched: Sequence[Tile] = ()
    ) -> Layer:
        """Every tile that is on the table or played lies in a valid set."""
        layer = Layer(self.program, self.catalog, reach, on_table, self.play, exact=exact, watched=watched)
        if self.catalog.counts_groups:
            layer.count_groups(self.rules, jokers)
        return layer

    def _require_opening(self) -> Layer:
        """The tiles played are an initial meld or, with `play_on`, include one."""
        layer = self.layer
        if self.rules.play_on:
            jokers = self.playable.get(JOKER, 0)
            layer = self._lay_out(self.catalog.reach((), self.playable, jokers), {}, jokers, exact=False)
        layer.require_worth(self.rules.opening)
        return layer

    def _lean_to_few_sets(self) -> None:
        """In a tie, prefer few sets, and old ones. That is tidier, and halves the branching."""
        new_sets = chain(self.layer.sets, (count for count, _ in self.layer.groups))
        self.program.leanings = dict.fromkeys(new_sets, -9e-5) | dict.fromkeys(self.old_sets.intact, -4e-5)

    def _objective(self, goal: str) -> Objective:
        if goal == "intact":
            return Objective(dict.fromkeys(self.old_sets.intact, 1), len(self.table), self.old_sets.optional)
        gains = {tile: 1 if goal == "tiles" else self.rules.penalty([tile]) for tile in self.play}
        ceiling = sum([gains[tile] * count for tile, count in self.playable.items()])
        return Objective({self.play[tile]: gain for tile, gain in gains.items()}, ceiling)

    def score(self, values: Values) -> tuple[int, ...]:
        """How a solution does on each goal."""
        return tuple([objective.at(values) for objective in self.objectives])

    def score_of_drawing(self) -> tuple[int, ...]:
        return tuple([len(self.table) if goal == "intact" else 0 for goal in self.goals])

    def plan(self, values: Values) -> Plan:
        table, homes = new_table(self.table, self.layer.read(values), self.rules)
        if not may_touch_table(self.situation):
            return Plan(self.situation.table + table, {})
        return Plan(table, homes, as_melds(self.opening.read(values), self.rules) if self.opening else ())
