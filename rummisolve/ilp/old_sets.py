"""The columns for an old set that stays together, and the rows that let it do so once."""

from collections.abc import Sequence
from math import inf

from ..core.melds import Meld, as_written
from ..core.rules import Rules
from ..core.tiles import JOKER, Tile
from .catalog import Reach
from .joker_rules import JokerClaims
from .layer import Layer, Pattern
from .patterns import stances
from .program import Deadline


class OldSets:
    """Each old set has a column for lying as it is, and may have more for the tiles added to it.

    Where no goal counts intact sets, those columns still let a tie fall to the old table.
    """

    def __init__(self, layer: Layer, claims: JokerClaims, reach: Reach, rules: Rules, deadline: Deadline) -> None:
        self.layer, self.claims, self.reach, self.rules, self.deadline = layer, claims, reach, rules, deadline
        self.intact: list[int] = []
        self.optional: list[int] = []  # the columns that no rule depends on

    def add(self, table: Sequence[Meld], count_intact: bool) -> None:
        alike: dict[tuple[Tile, ...], list[int]] = {}
        for index, meld in enumerate(table):
            alike.setdefault(as_written(meld), []).append(index)
        for tiles, origins in alike.items():
            joker_rule = self.rules.joker_rule if JOKER in tiles else "free"
            self._add_set(table[origins[0]], origins, joker_rule, count_intact or joker_rule == "locked")

    def _add_set(self, meld: Meld, origins: list[int], joker_rule: str, may_grow: bool) -> None:
        layer, program = self.layer, self.layer.program
        first, lying = len(program.ranges), []
        for pattern, extensions in stances(meld, self.rules, may_grow):
            lying.append(column := layer.add_pattern(pattern, origins))
            if extensions and (affordable := self._affordable(extensions, joker_rule == "locked")):
                grown = layer.add_extensions(affordable, column)
                program.add_row(-inf, 0).update(dict.fromkeys(grown, 1) | {column: -1})
        self.intact += lying
        if joker_rule == "locked":
            self.claims.lock(meld, origins, lying, range(first, len(program.ranges)))
            return
        self.optional += range(first, len(program.ranges))
        if len(lying) > 1:
            program.add_row(0, len(origins)).update(dict.fromkeys(lying, 1))
        if joker_rule == "replace":
            self.claims.replace(meld, len(origins), lying)

    def _affordable(self, extensions: Sequence[Pattern], locked: bool) -> list[Pattern]:
        """Those that need no more jokers than the spare ones and their needy tiles' own."""
        self.deadline.remaining()
        rows, needy, found = self.layer.rows, self.reach.needy, []
        # A locked set's jokers may be replaced and then serve in its extension.
        spare = self.reach.spare_jokers - (0 if locked else extensions[0].fixed.count(JOKER))
        for pattern in extensions:
            lacking = 0
            for tile in pattern.takes:
                lacking += tile not in rows
            if not lacking or lacking <= spare + (len(needy.intersection(pattern.faces)) if needy else 0):
                found.append(pattern)
        return found
