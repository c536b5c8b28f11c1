"""Solve rows of count vectors, with the sweep where it supports them and otherwise with the integer program."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.deadline import Deadline
from ..core.goals import RankedGoal
from ..core.loading import needs_extra
from ..core.rules import Rules, supply
from ..core.violations import PositionError
from ..counts.encoding import CountRows, Counts, counts_of, decoded, nonzero_counts
from ..engines.arranging import arranged
from ..engines.ilp.loose_tables import best_tiles
from ..engines.sweep.engine import SWEEP
from ..parallel.ordered_map import map_in_order
from ..sets.situation import Situation


class Rows(NamedTuple):
    """Positions as count vectors. The counts must be within the game's supply, and any table joker must be free."""

    racks: CountRows
    tables: CountRows
    opened: NDArray[np.bool_]
    rules: Rules
    first_row: int | None = None  # the offset for error messages, or None if the tables are known to be valid

    def best_plays(self, goals: tuple[RankedGoal, ...], threads: int = 1) -> CountRows:
        return self._solve(goals, threads, whole=False)

    def can_lay_all(self) -> NDArray[np.bool_]:
        return np.asarray((self._solve(("tiles",), 1, whole=True) == self.racks).all(axis=1))

    def _solve(self, goals: tuple[RankedGoal, ...], threads: int, whole: bool) -> CountRows:
        played, left = self._by_sweep(goals, threads, whole)
        if not left:
            return played
        stopped = threading.Event()
        work = partial(self._by_ilp, goals=goals, deadline=Deadline(is_cancelled=stopped.is_set))
        with ThreadPoolExecutor(threads) as pool:
            try:
                executor = pool if threads > 1 else None
                answers = map_in_order(work, left, workers=threads, executor=executor, chunk_size=1)
                with closing(answers):
                    for row, counts in zip(left, answers, strict=True):
                        played[row] = counts
            finally:
                stopped.set()  # after Ctrl-C or an invalid row, cancel the running solves
        return played

    def _by_sweep(self, goals: tuple[RankedGoal, ...], threads: int, whole: bool) -> tuple[CountRows, list[int]]:
        """The counts played, and the rows that are left to the integer program."""
        racks, tables, opened, rules, first_row = self
        if SWEEP.uncovered_rules(rules) or SWEEP.weight_limits(goals, rules, supply(rules)):
            return np.zeros_like(racks), list(range(len(racks)))
        with needs_extra("fast", "rummisolve.arrays"):
            from ..engines.sweep.rows import sweep_rows

        played, left = sweep_rows(racks, tables, opened, goals, rules, threads, whole, first_row is not None)
        if rules.play_on:  # the sweep cannot go on from an initial meld, but it can tell that there is none
            rows = np.flatnonzero(~opened)
            melds, undecided = sweep_rows(racks[rows], tables[rows], opened[rows], ("tiles",), rules, threads)
            left = np.union1d(left, [*rows[melds.any(axis=1)], *rows[undecided]]).astype(np.int64)
        return played, left.tolist()

    def _by_ilp(self, row: int, goals: tuple[RankedGoal, ...], deadline: Deadline) -> Counts:
        rules, table = self.rules, nonzero_counts(self.tables[row], self.rules)
        player = Situation(decoded(self.racks[row], rules), (), bool(self.opened[row]), rules)
        checks = self.first_row is not None and bool(table)
        if (played := best_tiles(player, table, goals, checks, deadline)) is None:
            try:
                arranged(decoded(self.tables[row], rules), rules, deadline)
            except PositionError as error:
                message = f"row {(self.first_row or 0) + row}: the table cannot be arranged: {error}"
                raise PositionError(message, error.leftover, error.violations) from None
            played = best_tiles(player, table, goals, False, deadline)
        return counts_of(played or {}, rules)
