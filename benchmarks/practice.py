"""The cost of odds and puzzles, in *plain solves*: calls of `solve` with the single goal "tiles"."""

import statistics
from datetime import date, timedelta
from functools import partial
from math import inf

import rummisolve as rs
from rummisolve.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from rummisolve.rounds.puzzles import solution

from .machine import on_one_core, timed
from .workloads import Record, Workload, positions, sample_of

_MOVED = {"easy": (1, 2), "medium": (3, 5), "hard": (6, 9), "expert": (10, inf)}
_LATE = 50  # tiles on the table


def _plain_solve(position: Record) -> float:
    return timed(partial(rs.solve, position["rack"], position["table"], goals="tiles"))[0]


def _is_late(position: Record) -> bool:
    """Whether the position is late in a round. Those that can go out at once are trivial, and are excluded."""
    is_late = position["opened"] and sum(map(len, position["table"])) >= _LATE
    return is_late and bool(rs.solve(position["rack"], position["table"], engine="sweep").rack)


def odds(seed: int, share: float) -> list[Record]:
    """Time `odds` for three draws, relative to a plain solve of the same position."""
    rs.odds("r8", "r3-6")
    rows = []
    for bot in "greedy", "expert":
        seconds, units, exact = [], [], 0
        sample = sample_of(Workload(100, _is_late, bot=bot), seed, share)
        with on_one_core():
            for position in sample:
                spent, found = timed(partial(rs.odds, position["rack"], position["table"], within=3))
                seconds.append(spent)
                units.append(_plain_solve(position))
                exact += not any(found.errors)
        ratios = [spent / unit for spent, unit in zip(seconds, units, strict=True)]
        row = {"late in rounds of": bot, "positions": len(sample), "exact": exact}
        times = {"mean ms": 1000 * statistics.mean(seconds), "x solve": sum(seconds) / sum(units)}
        rows.append(row | times | {"median x": statistics.median(ratios), "worst x": max(ratios)})
    return rows


def puzzles(seed: int, share: float) -> list[Record]:
    """Time and verify puzzles. The unit is the mean plain solve of positions from simulated rounds."""
    sample, rows = positions("rounds", seed, share / 10), []
    rs.puzzle("easy", seed=0)
    for level, (fewest, most) in _MOVED.items():
        seconds, units, right = [], [], 0
        with on_one_core():
            for number, other in enumerate(sample):
                spent, position = timed(partial(rs.puzzle, level, seed=1000 * seed + number))
                seconds.append(spent)
                units.append(_plain_solve(other))
                best = rs.solve(position, goals="tiles,unmoved")
                move = rs.check_move(position, best.table)
                right += best.optimal and not move.rack and fewest <= move.moved <= most
        median = statistics.median(seconds)
        row = {"level": level, "puzzles": len(sample), "right": right, "median ms": 1000 * median}
        rows.append(row | {"median x solve": median / statistics.mean(units), "slowest s": max(seconds)})
    return rows


def daily_puzzles(seed: int, share: float) -> list[Record]:
    """Time each date's puzzle and its solution, as the page asks for them. Seed 1 is the year 2027."""
    first, rows = date(2026 + seed, 1, 1), []
    seeds = [int(f"{first + timedelta(day):%Y%m%d}") for day in range(max(round(365 * share), 1))]
    for level in _MOVED:
        with on_one_core():
            seconds = [timed(partial(_puzzle_and_solution, level, number))[0] for number in seeds]
        row = {"level": level, "dates": len(seeds), "mean s": statistics.mean(seconds)}
        rows.append(row | {"slowest s": max(seconds), "its seed": str(seeds[seconds.index(max(seconds))])})
    return rows


def _puzzle_and_solution(level: str, seed: int) -> rs.Move:
    return solution(rs.puzzle(level, seed=seed), Deadline(DEFAULT_TIME_LIMIT))
