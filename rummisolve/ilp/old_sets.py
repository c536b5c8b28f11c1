"""The columns for an old set that stays together, and the rows that let it do so once."""

from collections.abc import Sequence

from ..core.melds import Meld, as_written
from ..core.rules import Rules
from ..core.tiles import JOKER, Tile
from .catalog import Reach
from .joker_rules import JokerClaims
from .layer import Layer, Pattern
from .patterns import as_it_lies, extensions
from .program import Deadline


class OldSets:
    """`together` has every column in which an old set is intact; `optional`, those that no rule depends on."""

    def __init__(self, layer: Layer, claims: JokerClaims, reach: Reach, rules: Rules, deadline: Deadline) -> None:
        self.layer, self.claims, self.reach, self.rules, self.deadline = layer, claims, reach, rules, deadline
        self.together: list[int] = []
        self.optional: list[int] = []

    def add(self, table: Sequence[Meld], count_intact: bool) -> None:
        alike: dict[tuple[Tile, ...], list[int]] = {}
        for index, meld in enumerate(table):
            alike.setdefault(as_written(meld), []).append(index)
        # Where nothing counts intact sets, the column that a set has anyway will do. With many copies it will not,
        # for it cannot tell the old set from new ones like it.
        share = not count_intact and self.rules.copies <= 2
        listed = dict(zip(self.layer.sets.values(), self.layer.sets)) if share else {}
        for origins in alike.values():
            meld = table[origins[0]]
            if JOKER in meld.tiles:
                self._add_columns(meld, origins, self.rules.joker_rule, count_intact)
            elif listed and (lying := as_it_lies(meld.tiles, meld.is_run))[0] in listed:
                self.layer.patterns[column := listed[lying[0]]] = lying[1], origins
                self.together.append(column)
            else:
                self._add_columns(meld, origins, "free", count_intact)

    def _add_columns(self, meld: Meld, origins: list[int], joker_rule: str, may_grow: bool) -> None:
        copies, locked = len(origins), joker_rule == "locked"
        most_added = self.rules.min_set - 1 if may_grow or locked else 0
        columns = self.layer.add_patterns(self._affordable(meld, most_added, locked), origins)
        self.together += columns
        if locked:
            self.claims.lock(meld, origins, columns)
            return
        self.optional += columns
        if len(columns) > 1:
            self.layer.program.add_row(0, copies).update(dict.fromkeys(columns, 1))
        if joker_rule == "replace":
            self.claims.replace(meld, copies, columns)

    def _affordable(self, meld: Meld, most_added: int, locked: bool) -> list[Pattern]:
        """The set's extensions, less those that need more jokers than the spare ones and their needy tiles' own."""
        rows, needy, found = self.layer.rows, self.reach.needy, []
        # A locked set's jokers may be replaced and then serve in its extension.
        spare = self.reach.spare_jokers - (0 if locked else meld.tiles.count(JOKER))
        for count, (pattern, added) in enumerate(extensions(meld, self.rules, most_added), 1):
            lacking = 0
            for tile in added:
                lacking += tile not in rows
            if not lacking or lacking <= spare + (len(needy.intersection(pattern.faces)) if needy else 0):
                found.append(pattern)
            if count % 1000 == 0:
                self.deadline.remaining()
        return found
