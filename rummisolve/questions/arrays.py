"""Racks and tables as vectors of counts: k1 to k13, b1 to b13, o1 to o13, r1 to r13 and the joker."""

import threading
from collections import Counter
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.deadline import Deadline
from ..core.errors import RummiError, brief, whole_number
from ..core.goals import ABOUT_THE_TABLE, GoalsLike, RankedGoal
from ..core.loading import needs_extra
from ..core.rules import CLASSIC, Rules, checked_rules, supply
from ..core.supply import check_supply
from ..core.tiles import TableLike, Tile, TilesLike, in_order
from ..core.violations import PositionError
from ..core.written_goals import read_goals
from ..engines.arranging import arranged
from ..engines.interface import with_whole_rack
from ..engines.sweep.counting import counts_of, tiles_of
from ..engines.sweep.front import SWEEP
from ..engines.sweep.workspace import CountRows
from ..notation.arguments import items_of, read_goal, read_tiles
from ..parallel.ordered_map import cores
from ..sets.situation import Situation
from .count_checks import as_rows, first_fault, read_opened
from .solving import best_move
from .workers import map_in_order

_BLOCK = 1 << 16  # rows that are converted and checked at a time, so that memory stays level


def encode(tiles: TilesLike | TableLike, rules: Rules = CLASSIC) -> NDArray[np.uint8]:
    """Return the counts of some `tiles`, or of all the tiles of a table, in the game of these `rules`."""
    rules = checked_rules(rules)
    parts = [tiles] if isinstance(tiles, str | Tile) else items_of(tiles, "tiles")
    if all(isinstance(part, str | Tile) for part in parts):
        parts = [parts]
    found = [tile for part in parts for tile in read_tiles(part, rules, "tiles")]
    check_supply(found, rules)
    return counts_of(found, rules)


def decode(counts: ArrayLike, rules: Rules = CLASSIC) -> tuple[Tile, ...]:
    """Return the tiles of one vector of `counts` in the game of these `rules`, in order."""
    rows, is_one = as_rows(counts, "counts", checked_rules(rules))
    if not is_one:
        raise PositionError(f"decode takes one vector of counts, not an array of shape {rows.shape}")
    if fault := first_fault({"counts": rows}, rules):
        raise PositionError(fault[1])
    return _tiles(rows[0].astype(np.uint8), rules)


def deal(count: int, size: int | None = None, *, seed: Any = None, rules: Rules = CLASSIC) -> NDArray[np.uint8]:
    """Return `count` random racks of `size` tiles, each from a full box under `rules`. NumPy takes the `seed`."""
    box = counts_of(supply(checked_rules(rules)), rules).astype(np.int64)
    size = whole_number("size", rules.rack_size if size is None else size, 0, int(box.sum()))
    try:
        generator = np.random.default_rng(seed)
        racks = np.empty((whole_number("count", count, 0), len(box)), np.uint8)
    except RummiError:
        raise
    except (TypeError, ValueError, MemoryError) as error:
        raise RummiError(f"cannot deal {brief(count)} racks with the seed {brief(seed)}: {error}") from None
    rows = max(_BLOCK * 16 // len(box), 1)
    for start in range(0, len(racks), rows):
        block = racks[start : start + rows]
        block[:] = generator.multivariate_hypergeometric(box, size, len(block), method="count")
    return racks


def best_plays(
    racks: ArrayLike,
    tables: ArrayLike | None = None,
    *,
    opened: ArrayLike | None = None,
    rules: Rules = CLASSIC,
    goals: GoalsLike = ("tiles", "points"),
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Return, for each row, the counts of the rack tiles that the best move plays.

    Args:
        racks: one rack a row. A single vector gives a single vector.
        tables: one table a row, or one vector for all. None means empty tables.
        opened: one flag, or one a row. None means opened unless the table is empty.
        rules: the edition that is played. Where the sweep does not cover it, the integer program is used.
        goals: as for `solve`, but for "intact" and "unmoved". Weights that the sweep does not cover are as slow.
        threads: by default one for each core.
    """
    rules = checked_rules(rules)
    ranked = tuple(read_goal(goal, rules) for goal in read_goals(goals))
    if uncounted := [goal for goal in ranked if goal in ABOUT_THE_TABLE]:
        raise RummiError(f"counts do not say how the table's sets lie, so best_plays has no goal {uncounted[0]}")
    threads = cores() if threads is None else whole_number("threads", threads, 1, 1024)
    held, is_one = as_rows(racks, "racks", rules)
    lying, is_shared = as_rows(np.zeros(held.shape[1], np.uint8) if tables is None else tables, "tables", rules)
    if not is_shared and len(lying) != len(held):
        row = min(len(held), len(lying))
        raise PositionError(f"there are {len(held)} racks and {len(lying)} tables, so row {row} lacks one")
    lying, flags = np.broadcast_to(lying, held.shape), read_opened(opened, len(held))
    played = np.zeros(held.shape, np.uint8)
    rows = max(_BLOCK * 64 // held.shape[1], 1)
    for start in range(0, len(held), rows):
        part = slice(start, start + rows)
        block = _Block(start, held[part], lying[part], None if flags is None else flags[part], rules)
        played[part] = block.solve(ranked, threads)
    return played[0] if is_one else played


class _Block:
    """Some rows, up to the first whose counts are bad. That one is reported once those before it have proved sound."""

    def __init__(self, start: int, racks: NDArray[Any], tables: NDArray[Any], opened: Any, rules: Rules) -> None:
        self.start, self.rules = start, rules
        self.fault = first_fault({"the rack": racks, "the table": tables}, rules)
        good = slice(self.fault[0] if self.fault else None)
        self.racks: CountRows = np.array(racks[good], np.uint8, order="C")
        self.tables: CountRows = np.array(tables[good], np.uint8, order="C")
        self.opened = np.asarray(self.tables.any(axis=1) if opened is None else opened[good], bool)
        joker_matters = (self.tables[:, -1] > 0) & (self.opened | rules.play_on)
        if rules.joker_rule != "free" and joker_matters.any():
            row = int(joker_matters.argmax())
            self.fault = row, f"under joker_rule={rules.joker_rule!r} counts do not say what a table joker stands for"
            self.racks, self.tables, self.opened = self.racks[:row], self.tables[:row], self.opened[:row]

    def solve(self, goals: tuple[RankedGoal, ...], threads: int) -> CountRows:
        played, left = self._sweep(goals, threads)
        stopped = threading.Event()

        def watch() -> None:
            if stopped.is_set():
                raise CancelledError

        with ThreadPoolExecutor(threads) as pool:
            work = partial(self._by_ilp, goals=goals, deadline=Deadline(watch=watch))
            try:
                with closing(map_in_order(work, left, workers=threads, executor=pool, chunk_size=1)) as answers:
                    for row, counts in zip(left, answers):
                        played[row] = counts
            finally:
                stopped.set()  # after Ctrl-C or a bad row, the rows in hand are given up
        if self.fault:
            raise PositionError(f"row {self.start + self.fault[0]}: {self.fault[1]}")
        return played

    def _sweep(self, goals: tuple[RankedGoal, ...], threads: int) -> tuple[CountRows, list[int]]:
        """The counts played, and the rows that are left to the integer program."""
        if SWEEP.uncovered_rules(self.rules) or SWEEP.weight_limits(goals, self.rules, supply(self.rules)):
            return np.zeros_like(self.racks), list(range(len(self.racks)))
        with needs_extra("fast", "best_plays"):
            from ..engines.sweep.batches import sweep_rows

        openings = np.where(self.opened, 0, max(self.rules.opening, 1)).astype(np.int64)
        played, left = sweep_rows(self.racks, self.tables, openings, goals, self.rules, threads)
        return played, np.union1d(left, np.flatnonzero(~self.opened & self.rules.play_on)).tolist()

    def _by_ilp(self, row: int, goals: tuple[RankedGoal, ...], deadline: Deadline) -> NDArray[np.uint8]:
        rack = _tiles(self.racks[row], self.rules)
        try:
            table = arranged(_tiles(self.tables[row], self.rules), self.rules, deadline)
        except PositionError as error:
            message = f"row {self.start + row}: the table cannot be arranged: {error}"
            raise PositionError(message, error.leftover, error.violations) from None
        position = Situation(rack, table, bool(self.opened[row]), self.rules)
        return counts_of(best_move(with_whole_rack(position, *goals), deadline).played, self.rules)


def _tiles(counts: NDArray[np.uint8], rules: Rules) -> tuple[Tile, ...]:
    return in_order(Counter(tiles_of(counts, rules)).elements())
