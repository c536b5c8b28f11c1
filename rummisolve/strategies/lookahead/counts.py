"""The arrays that a playout works in, and the one call by which it finds a play on them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...core.deadline import Deadline
from ...core.rules import Rules
from ...counts.encoding import CountRows, Counts, counts_of, decoded, index_of, nonzero_counts
from ...engines.ilp import loose_tables
from ...engines.interface import SolveRequest
from ...engines.sweep.compiling import compiled_as, inlined
from ...engines.sweep.inputs import weights_for
from ...engines.sweep.kernel import IMPOSSIBLE
from ...engines.sweep.plays import best_play
from ...engines.sweep.workspace import Grid, Numbers, Workspace
from ...sets.situation import Situation

# `tiles` has a row of counts for each seat's rack, and then these.
TABLE, PLAYED, OFFERED, FOUND, AFTER, SPARE, NOTHING = range(-7, 0)
# The rows of `values`, which has a column for each tile.
PENALTIES, MOST_TILES, MOST_POINTS, FEWEST_TILES, HIGHEST_FIRST = range(5)

_WORK_OF_A_SWEEP, _WORK_OF_A_PROGRAM = 120, 80_000  # beside the steps that the sweep counts itself


@lru_cache(maxsize=16)
def values_for(rules: Rules) -> Grid:
    penalties = np.array([rules.penalty([tile]) for tile in index_of(rules)])
    fewest = np.append(penalties[:-1] - 4 * rules.numbers, -40 * rules.numbers)  # high tiles first, and no joker
    highest_first = np.argsort([-tile.number for tile in index_of(rules)], kind="stable")
    by_goals = weights_for(("tiles", "points"), rules), weights_for(("points", "tiles"), rules)
    return np.array([penalties, *by_goals, fewest, highest_first], np.int64)


class IntegerProgram:
    """Stands in for the sweep's workspace, under rules that the sweep does not cover. Only Python code can use it."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        self.rules, self.deadline, self.work = replace(rules, joker_rule="free", play_on=False), deadline, 0

    def __getitem__(self, name: str) -> int:
        return int(getattr(self, name))

    def best(self, table: Counts, least: Counts, most: Counts, weights: Numbers, threshold: int) -> Counts:
        rules = replace(self.rules, opening=int(threshold)) if threshold else self.rules
        offered = nonzero_counts(most, rules)
        player = Situation(decoded(most, rules), (), not threshold, rules)
        goal = {tile: int(weights[index_of(rules)[tile]]) for tile in offered}
        loose = {} if threshold else nonzero_counts(table, rules)
        request = SolveRequest(player, (goal,), nonzero_counts(least, rules), offered, loose=loose)
        self.work += _WORK_OF_A_PROGRAM
        return counts_of(loose_tables.best_play(request, self.deadline) if offered else {}, rules)


def _by_the_sweep(
    space: Workspace, table: Counts, least: Counts, most: Counts, weights: Numbers, threshold: int, out: Counts
) -> None:
    space.work += _WORK_OF_A_SWEEP
    best_play(space, table, least, most, weights, threshold, IMPOSSIBLE, out)


@compiled_as(_by_the_sweep)
def find_play(
    space: Workspace, table: Counts, least: Counts, most: Counts, weights: Numbers, threshold: int, out: Counts
) -> None:
    """Write the weightiest play of from `least` to `most` of each tile to `out`, or zeros if there is none.

    A rare position is too hard for the sweep, and then has no play.
    """
    if isinstance(space, IntegerProgram):
        out[:] = space.best(table, least, most, weights, threshold)
    else:
        space["work"] = int(space["work"]) + 5 * _WORK_OF_A_SWEEP  # a call from Python is slower
        best_play(space, table, least, most, weights, threshold, IMPOSSIBLE, out)


@inlined
def total(counts: Counts) -> int:
    found = 0
    for tile in range(len(counts)):
        found += int(counts[tile])
    return found


@inlined
def worth_of(counts: Counts, weights: Numbers) -> int:
    found = 0
    for tile in range(len(counts)):
        found += counts[tile] * weights[tile]
    return found


@inlined
def copy(source: Counts, target: Counts) -> None:
    for tile in range(len(source)):
        target[tile] = source[tile]


@inlined
def can_lay(space: Workspace, tiles: CountRows, values: Grid, table: Counts, all_of: Counts, threshold: int) -> bool:
    find_play(space, table, all_of, all_of, values[MOST_TILES], threshold, tiles[SPARE])
    return total(tiles[SPARE]) > 0
