"""The variables of the program, under the names that docs/model.md gives them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from ...core.tiles import JOKER, Tile
from ...sets.jokers import count_jokers, has_joker, joker_choices
from ...sets.melds import Meld, as_written, readings
from ...sets.tile_sets import Faces, TileSet, open_faces
from ..solver.program import Program
from .candidates import Candidates, as_listed, catalog_for
from .kept_sets import Extension, Way, ways_to_grow, ways_to_keep, ways_to_lie
from .remnants import Remnant, remnants_of
from .stock import OldSet, Stock, TileBalance
from .successors import add_successors


class Variables:
    def __init__(self, stock: Stock) -> None:
        request, rules, deadline = stock.request, stock.rules, stock.deadline
        self.stock, self.request, self.rules = stock, request, rules
        self.on_table, self.deadline = stock.on_table, deadline
        self.program = Program(
            cap=rules.colors * rules.copies
            + rules.jokers
            + rules.double_jokers
            + rules.color_jokers
            + rules.mirror_jokers
        )
        may_go_out = "out" in request.goals and sum(stock.playable.values()) == len(request.position.rack)
        self.out = self.program.add_column(0, 1) if may_go_out else None
        self.played = {
            tile: self.program.add_column(request.min_played.get(tile, 0), count)
            for tile, count in stock.playable.items()
        }
        self.program.decisions = range(len(self.program.ranges))

        bound_faces = [] if rules.joker_rule == "free" else _faces_of_bound_jokers(request.table)
        self.table = self._add_balance(stock.candidates, stock.jokers, chain(self.on_table, self.played), bound_faces)
        self.opening = None if request.position.opened else self.table
        if self.opening and rules.play_on:
            jokers = request.max_played.get(JOKER, 0)
            self.opening = self._add_balance(stock.candidates_of({}, stock.playable, jokers), jokers, self.played, ())

        self.extensions: dict[int, dict[int, TileSet]] = {}  # keyed by the `kept` variable that they extend
        self.old_among_sets: dict[int, list[int]] = {}  # a variable of `sets` -> the old sets that use it as `kept`
        self.loosened: dict[int, tuple[OldSet, TileSet]] = {}
        self.meanings: dict[int, tuple[OldSet, Faces]] = {}
        self.released: dict[int, tuple[OldSet, Faces]] = {}
        # A user's constraints may join two old sets, or extend one by any length. Only successors model that.
        watched = (stock.is_editable and any(map(stock.watches, request.table))) or request.counts_moved
        self.old_sets = [] if stock.is_twisted else self._add_old_sets(watched)
        self.successors = (
            add_successors(stock, self.table, self.old_sets, deadline) if self.old_sets and watched else []
        )
        self.remnants: list[dict[int, Remnant]] = []  # of each old set
        for meld in request.table if stock.is_twisted and not stock.is_editable else ():
            found = remnants_of(meld, stock.at_hand, rules, request.counts_moved)
            self.remnants.append(dict(zip(self.table.flow.add([one.leg for one in found], 1), found, strict=True)))

    def _add_balance(
        self, candidates: Candidates, jokers: int, at_hand: Iterable[Tile], watched: Collection[Tile]
    ) -> TileBalance:
        balance = TileBalance(self.program, candidates, at_hand, watched)
        if not self.stock.is_editable and catalog_for(self.rules).counts_groups:
            balance.count_groups(self.rules, jokers)
        return balance

    def _add_old_sets(self, has_successors: bool) -> list[OldSet]:
        alike: dict[object, OldSet] = {}
        joker_rule = self.rules.joker_rule
        columns, listed = self._columns_for_old_sets(has_successors), as_listed(self.rules)
        for index, meld in enumerate(self.request.table):
            if columns and (column := columns.get(listed(meld.tiles))) is not None:
                self.old_among_sets.setdefault(column, []).append(index)
            elif (key := index if has_successors else as_written(meld)) in alike:
                alike[key].indices.append(index)
            else:
                alike[key] = OldSet(meld, [index], joker_rule if has_joker(meld.tiles) else "free", {})
        if not has_successors and not self.stock.is_editable:
            self._add_kept(alike.values())
        for old in () if joker_rule == "free" else alike.values():
            self._add_joker_fates(old)
        return list(alike.values())

    def _columns_for_old_sets(self, has_successors: bool) -> dict[Faces, int]:
        """Return the `sets` variables that can replace `kept` as tie-breakers. With many copies, they work badly."""
        if has_successors or self.stock.is_editable or "intact" in self.request.goals or self.rules.copies > 2:
            return {}
        return dict(zip(self.table.sets.values(), self.table.sets, strict=True))

    def _add_joker_fates(self, old: OldSet) -> None:
        if old.joker_rule != "free":
            for faces in [faces for reading in readings(old.meld) for faces in joker_choices(reading)]:
                if old.joker_rule == "replace":
                    self.meanings[self.program.add_column()] = old, faces
                elif all(tile in self.played for tile in faces):
                    self.released[self.program.add_column()] = old, faces

    def _add_kept(self, old_sets: Iterable[OldSet]) -> None:
        """Add the `kept` variables. Even if no goal counts intact sets, they break ties in favour of the old table."""
        counts_intact, lie, grow = "intact" in self.request.goals, ways_to_lie(self.rules), ways_to_grow(self.rules)
        for old in old_sets:
            locked, copies = old.joker_rule == "locked", len(old.indices)
            may_grow = counts_intact or locked
            few_ways = (grow if may_grow else lie)(as_written(old.meld))
            for lying, longer in few_ways or self._many_ways(old, may_grow):
                old.kept[column := self.table.add(lying.tiles, copies)] = lying
                # A locked set's jokers may be replaced and then serve in its extension.
                if longer and (longer := self._affordable(longer, 0 if locked else count_jokers(lying.tiles))):
                    self.extensions[column] = self.table.add_all(longer)
                if locked and count_jokers(lying.tiles) > 1:
                    ways = lying, *(way for _, way in longer)
                    self.loosened |= {self.table.add(way.faces, copies): (old, way) for way in ways}

    def _many_ways(self, old: OldSet, may_grow: bool) -> Iterator[Way]:
        for way in ways_to_keep(old.meld, self.rules, may_grow):
            self.deadline.remaining()
            yield way

    def _affordable(self, extensions: list[Extension], own_jokers: int) -> list[Extension]:
        tracked, spare, found = self.table.faces, self.stock.candidates.spare_jokers - own_jokers, []
        may_have_more = bool(self.stock.candidates.needs_joker) and self.stock.jokers > own_jokers
        for extension in extensions:
            lacking = 0
            for tile in extension[0]:
                if tile not in tracked:
                    lacking += 1
            if (
                not lacking
                or lacking <= spare
                or (may_have_more and lacking + own_jokers <= self.stock.jokers_for(extension[1].faces))
            ):
                found.append(extension)
        return found


def _faces_of_bound_jokers(table: Iterable[Meld]) -> list[Tile]:
    """Every face that a joker on the table may stand for."""
    gaps = (gap for meld in table if has_joker(meld.tiles) for reading in readings(meld) for gap in open_faces(reading))
    return list(dict.fromkeys(gaps))
