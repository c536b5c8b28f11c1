"""A whole new table from the sets that changed, by working out which old sets their tiles came from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias

from ..core.deadline import Deadline
from ..core.rules import Rules
from ..core.tiles import Tile, in_order, without
from ..core.violations import IllegalMoveError
from ..notation.vocabulary import Letters
from ..sets.laying_out import written_order
from ..sets.melds import Meld
from ..sets.situation import Situation
from ..values.judging import judge_table
from ..values.move import Move

Tiles: TypeAlias = tuple[Tile, ...]
Remains: TypeAlias = dict[int, Tiles]  # for each old set that gave tiles, what is left of it


class NewTable(NamedTuple):
    sets: list[Meld | Tiles]  # the changed ones first, as they were written
    played: Tiles
    sources: list[int]  # the old sets that gave tiles


def tables_with(changed: object, position: Situation, deadline: Deadline, letters: Letters) -> list[NewTable]:
    """A table for each legal choice of rack tiles, the largest first; or else one that shows what is wrong.

    What is left of a shortened set may go unsaid, if the sets as they are given make no sense without it.
    """
    sets = [*written_order(changed, position.rules, "changed sets", letters)]
    tiles = Counter(chain(*sets))

    def table_of(remains: Remains) -> NewTable:
        old = [remains.get(at, meld) for at, meld in enumerate(position.table)]
        taken = [tile for at, left in remains.items() for tile in without(position.table[at], left)]
        return NewTable([*sets, *filter(None, old)], in_order(without(tiles.elements(), taken)), sorted(remains))

    with deadline.or_error("the changed sets were not placed"):
        for may_shorten in False, True:
            if tables := [table_of(remains) for remains in _ways_to_take(tiles, position, may_shorten, deadline)]:
                return _legal_ones(tables, position, deadline) or tables[:1]
        return [table_of(_nearest_way(tiles, position, deadline))]


def _legal_ones(tables: Sequence[NewTable], position: Situation, deadline: Deadline) -> list[NewTable]:
    """Of those that play the same tiles, one that breaks the fewest sets."""
    legal = []
    for table in tables:
        deadline.remaining()
        with suppress(IllegalMoveError):
            legal.append((len(Move(*judge_table(position, table.sets, deadline)).broken), table))
    legal.sort(key=lambda entry: (len(entry[1].played), -entry[0]))
    return [*{table.played: table for _, table in legal}.values()][::-1]


def _ways_to_take(
    tiles: Counter[Tile], position: Situation, may_shorten: bool, deadline: Deadline
) -> Iterator[Remains]:
    """Every way to take tiles from old sets so that the rack has the others. Those that take more come first."""
    options = []
    for at, meld in enumerate(position.table):
        deadline.remaining()
        rests = deadline.pacing([(), *(_shortened(meld, tiles, position.rules) if may_shorten else ())])
        if fitting := [(left, taken) for left in rests if (taken := Counter(without(meld, left))) <= tiles]:
            options.append((at, fitting))
    to_be_had = [Counter(position.rack)]  # from the rack and the last so many options
    for at, _ in reversed(options):
        to_be_had.append(to_be_had[-1] + Counter(position.table[at]))
    stack: list[tuple[int, Counter[Tile], Remains]] = [(len(options), tiles, {})]
    while stack:
        deadline.remaining()
        undecided, needed, remains = stack.pop()
        if not needed <= to_be_had[undecided]:
            continue
        if not undecided:
            yield remains
            continue
        at, fitting = options[-undecided]
        stack.append((undecided - 1, needed, remains))
        stack += [(undecided - 1, needed - taken, remains | {at: left}) for left, taken in fitting if taken <= needed]


def _shortened(meld: Meld, wanted: Counter[Tile], rules: Rules) -> list[Tiles]:
    """The valid sets that may be left of it, if it gives up some `wanted` tiles."""
    if not meld.is_run:
        rests = [rest for size in range(len(meld)) for rest in combinations(meld, size)]
    else:
        needed = [at for at, tile in enumerate(meld) if tile not in wanted] or [len(meld), 0]
        rests = [meld[start:end] for start in range(needed[0] + 1) for end in range(needed[-1] + 1, len(meld) + 1)]
    return [rest for rest in rests if rules.min_set <= len(rest) < len(meld)]


def _nearest_way(tiles: Counter[Tile], position: Situation, deadline: Deadline) -> Remains:
    """What the rack lacks comes from the sets that have the most of it, whatever that leaves of them."""
    remains: Remains = {}
    untouched = {at: Counter(meld) for at, meld in enumerate(position.table)}
    while True:
        deadline.remaining()
        lacking = tiles - Counter(position.rack)
        shares = {at: (held <= tiles, (held & lacking).total()) for at, held in untouched.items() if held & lacking}
        if not shares:
            return remains
        held = untouched.pop(at := max(shares, key=shares.__getitem__))
        taken = held if held <= tiles else held & lacking
        remains[at], tiles = without(position.table[at], taken.elements()), tiles - taken
