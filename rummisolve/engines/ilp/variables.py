"""The columns of the program, under the names that docs/model.md gives them."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain
from math import inf
from typing import NamedTuple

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
from .kept_sets import KeptSet, ways_to_keep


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
        self.takes[column := self.program.add_column(0, upper)] = takes
        return column

    def count_groups(self, rules: Rules, jokers: int) -> None:
        for number in range(1, rules.numbers + 1):
            faces = [face(color, number) for color in colors_of(rules)]
            at_hand = [tile for tile in faces if tile in self.faces]
            if len(at_hand) + jokers >= rules.min_set:
                groups = self.program.add_column()
                self.group_places[groups] = {self.add((tile,)): tile for tile in (faces if jokers else at_hand)}


class OldSet(NamedTuple):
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
        self.counts_moved = bool(question.table) and (UNMOVED in question.goals or question.max_moved is not None)
        self.old_sets = [self._add_old_set(*alike) for alike in self._alike_sets()]
        if self.counts_moved:
            self.heirs = add_heirs(self)

    def can_afford(self, faces: Faces, new_faces: Faces, own_jokers: int = 0) -> bool:
        """Whether the spare jokers, and those that its tiles need anyway, can fill what a set lacks."""
        tracked, lacking = self.table.faces, 0
        for tile in new_faces:
            lacking += tile not in tracked
        spare, needs_joker = self.candidates.spare_jokers, self.candidates.needs_joker
        return not lacking or lacking + own_jokers <= spare + (
            len(needs_joker.intersection(faces)) if needs_joker else 0
        )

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

    def _alike_sets(self) -> Iterable[tuple[Meld, list[int]]]:
        alike: dict[object, tuple[Meld, list[int]]] = {}
        for index, meld in enumerate(self.question.table):
            alike.setdefault(index if self.counts_moved else as_written(meld), (meld, []))[1].append(index)
        return alike.values()

    def _add_old_set(self, meld: Meld, indices: list[int]) -> OldSet:
        old = OldSet(meld, indices, self.rules.joker_rule if JOKER in meld.tiles else "free", {})
        if not self.counts_moved:  # else it lies in an heir
            self._add_kept(old)
        if old.joker_rule != "free":
            for faces in [faces for reading in readings(meld) for faces in reading.joker_choices()]:
                if old.joker_rule == "replace":
                    self.meanings[self.program.add_column()] = old, faces
                elif all(tile in self.played for tile in faces):
                    self.released[self.program.add_column()] = old, faces
        return old

    def _add_kept(self, old: OldSet) -> None:
        """Where no goal counts intact sets, these columns still let a tie fall to the old table."""
        locked, copies = old.joker_rule == "locked", len(old.indices)
        # A locked set's jokers may be replaced and then serve in its extension.
        own_jokers = 0 if locked else old.meld.tiles.count(JOKER)
        for lying, longer in ways_to_keep(old.meld, self.rules, may_grow=locked or INTACT in self.question.goals):
            old.kept[column := self.table.add(lying.takes, copies)] = lying
            if own_jokers or locked:  # a set of jokers alone has thousands of readings
                self.deadline.remaining()
            if longer and (longer := [way for way in longer if self.can_afford(way.faces, way.takes, own_jokers)]):
                self.extensions[column] = {self.table.add(way.takes): way for way in longer}
            if locked and old.meld.tiles.count(JOKER) > 1:
                self.loosened |= {self.table.add(way.faces, copies): (old, way) for way in (lying, *longer)}


def _joker_faces(table: Iterable[Meld]) -> list[Tile]:
    """Every face that a joker on the table may stand for."""
    gaps = (gap for meld in table if JOKER in meld for reading in readings(meld) for gap in reading.gaps)
    return list(dict.fromkeys(gaps))
