"""The columns of the program, under the names that docs/model.md gives them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import inf

from ...core.deadline import Deadline
from ...core.goals import INTACT, UNMOVED
from ...core.melds import Meld, as_written, readings
from ...core.position import tiles_in
from ...core.rules import Rules, colors_of
from ...core.tiles import JOKER, Tile, face
from .. import Question
from ..mip.program import Program
from .candidates import Candidates, Faces, catalog_for
from .heirs import Heir, add_heirs
from .kept_sets import KeptSet, Way, ways_to_grow, ways_to_keep, ways_to_lie


class TileBalance:
    """The columns that lay one stock of tiles out in sets: the table's, or the initial meld's under `play_on`."""

    def __init__(
        self, program: Program, candidates: Candidates, at_hand: Iterable[Tile], watched: Collection[Tile]
    ) -> None:
        self.program = program
        # Any other face has no tile at hand, so it is a joker's to fill and needs no row.
        self.faces = dict.fromkeys(chain(candidates.usable, at_hand, watched))
        self.faces.pop(JOKER, None)
        covered = self.faces if candidates.spare_jokers else watched
        self.stand_ins = dict(zip(covered, program.add_columns(len(covered))))
        self.sets = dict(zip(program.add_columns(len(candidates.sets)), candidates.sets))
        self.group_places: dict[int, dict[int, Tile]] = {}  # by the column of `groups` that they fill
        self.takes = dict(self.sets)  # for every column that lays tiles, those tiles

    def add(self, takes: Faces, upper: float = inf) -> int:
        self.takes[column := len(self.program.ranges)] = takes
        self.program.ranges.append((0, upper))
        return column

    def add_all(self, ways: list[KeptSet]) -> dict[int, KeptSet]:
        columns = {}
        for column, way in enumerate(ways, len(self.program.ranges)):
            columns[column], self.takes[column] = way, way.takes
        self.program.ranges += [(0, inf)] * len(ways)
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
    """The old sets that are written alike."""

    meld: Meld
    indices: list[int]
    joker_rule: str  # "free" if it has no joker
    kept: dict[int, KeptSet]  # it lies as it is, under one of its readings


class Variables:
    """`played` is empty when the reduction alone shows that no tile can be played, and then nothing else is added."""

    def __init__(self, question: Question, deadline: Deadline) -> None:
        self.question, self.rules, self.deadline = question, question.position.rules, deadline
        rules, catalog, most = self.rules, catalog_for(self.rules), question.most
        self.program = Program(cap=rules.colors * rules.copies + rules.jokers)
        self.on_table = Counter(tiles_in(question.table))
        self.jokers = self.on_table.get(JOKER, 0) + most.get(JOKER, 0)
        self.candidates = catalog.candidates(self.on_table, self.on_table.keys() | most.keys(), self.jokers)
        self.played = self._add_played()
        if not self.played:
            return
        self.counts_moved = bool(question.table) and (UNMOVED in question.goals or question.max_moved is not None)

        bound_faces = [] if rules.joker_rule == "free" else _joker_faces(question.table)
        self.table = self._add_balance(self.candidates, self.jokers, chain(self.on_table, self.played), bound_faces)
        self.opening = None if question.position.opened else self.table
        if self.opening and rules.play_on:
            jokers = most.get(JOKER, 0)
            self.opening = self._add_balance(catalog.candidates((), self.played, jokers), jokers, self.played, ())

        self.extensions: dict[int, dict[int, KeptSet]] = {}  # by the column of `kept` that they lengthen
        self.loosened: dict[int, tuple[OldSet, KeptSet]] = {}
        self.meanings: dict[int, tuple[OldSet, Faces]] = {}
        self.released: dict[int, tuple[OldSet, Faces]] = {}
        self.heirs: list[Heir] = []
        self.old_sets = self._add_old_sets()
        if self.counts_moved:
            self.heirs = add_heirs(self)

    def jokers_for(self, faces: Faces) -> int:
        """The jokers that a set can have: the spare ones, and those that its tiles need anyway."""
        return self.candidates.spare_jokers + len(self.candidates.needs_joker.intersection(faces))

    def _add_played(self) -> dict[Tile, int]:
        least, most, rules = self.question.least, self.question.most, self.rules
        playable = {tile: most[tile] for tile in (*self.candidates.usable, JOKER) if tile in most}
        if any(tile not in playable for tile in least):
            return {}
        if not self.question.position.opened:
            worth = sum([(tile.number or rules.numbers) * count for tile, count in playable.items()])
            if worth < rules.opening:
                return {}
        self.program.decisions = range(len(playable))
        return {tile: self.program.add_column(least.get(tile, 0), count) for tile, count in playable.items()}

    def _add_balance(
        self, candidates: Candidates, jokers: int, at_hand: Iterable[Tile], watched: Collection[Tile]
    ) -> TileBalance:
        balance = TileBalance(self.program, candidates, at_hand, watched)
        if catalog_for(self.rules).counts_groups:
            balance.count_groups(self.rules, jokers)
        return balance

    def _add_old_sets(self) -> list[OldSet]:
        alike: dict[object, OldSet] = {}
        joker_rule = self.rules.joker_rule
        for index, meld in enumerate(self.question.table):
            if (key := index if self.counts_moved else as_written(meld)) in alike:
                alike[key].indices.append(index)
            else:
                alike[key] = OldSet(meld, [index], joker_rule if JOKER in meld.tiles else "free", {})
        if not self.counts_moved:  # else each lies in an heir
            self._add_kept(alike.values())
        for old in () if joker_rule == "free" else alike.values():
            self._add_joker_fates(old)
        return list(alike.values())

    def _add_joker_fates(self, old: OldSet) -> None:
        if old.joker_rule != "free":
            for faces in [faces for reading in readings(old.meld) for faces in reading.joker_choices()]:
                if old.joker_rule == "replace":
                    self.meanings[self.program.add_column()] = old, faces
                elif all(tile in self.played for tile in faces):
                    self.released[self.program.add_column()] = old, faces

    def _add_kept(self, old_sets: Iterable[OldSet]) -> None:
        """Where no goal counts intact sets, these columns still let a tie fall to the old table."""
        counts_intact, lie, grow = INTACT in self.question.goals, ways_to_lie(self.rules), ways_to_grow(self.rules)
        for old in old_sets:
            locked, copies = old.joker_rule == "locked", len(old.indices)
            may_grow = counts_intact or locked
            for lying, longer in (grow if may_grow else lie)(as_written(old.meld)) or self._many_ways(old, may_grow):
                old.kept[column := self.table.add(lying.takes, copies)] = lying
                # A locked set's jokers may be replaced and then serve in its extension.
                if longer and (longer := self._affordable(longer, 0 if locked else lying.takes.count(JOKER))):
                    self.extensions[column] = self.table.add_all(longer)
                if locked and lying.takes.count(JOKER) > 1:
                    self.loosened |= {self.table.add(way.faces, copies): (old, way) for way in (lying, *longer)}

    def _many_ways(self, old: OldSet, may_grow: bool) -> Iterator[Way]:
        for way in ways_to_keep(old.meld, self.rules, may_grow):
            self.deadline.remaining()
            yield way

    def _affordable(self, longer: list[KeptSet], own_jokers: int) -> list[KeptSet]:
        tracked, spare, found = self.table.faces, self.candidates.spare_jokers - own_jokers, []
        may_have_more = bool(self.candidates.needs_joker) and self.jokers > own_jokers
        for way in longer:
            lacking = 0
            for tile in way.takes:
                if tile not in tracked:
                    lacking += 1
            if (
                not lacking
                or lacking <= spare
                or (may_have_more and lacking + own_jokers <= self.jokers_for(way.faces))
            ):
                found.append(way)
        return found


def _joker_faces(table: Iterable[Meld]) -> list[Tile]:
    """Every face that a joker on the table may stand for."""
    gaps = (gap for meld in table if JOKER in meld for reading in readings(meld) for gap in reading.gaps)
    return list(dict.fromkeys(gaps))
