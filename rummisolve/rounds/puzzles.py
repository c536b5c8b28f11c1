"""Puzzles: a table from a seeded round, and a few tiles from its racks that can all be played on it."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError, start_clock
from ..core.errors import NoPuzzleError, RummiError, brief
from ..core.rules import CLASSIC, Rules, checked_rules, refuse_twist, supply
from ..core.seeding import read_seed, roll, shuffled
from ..core.tiles import in_order
from ..engines.ilp.engine import ILP
from ..engines.interface import going_out
from ..questions.solving import best_move
from ..sets.situation import Situation
from ..values.judging import judge_table
from ..values.move import Move
from ..values.position import Position, as_position
from .dealing import deal
from .plain_play import plain_turn
from .state import Drawing, State, advance

PuzzleLevel: TypeAlias = Literal["easy", "medium", "hard", "expert"]


class Level(NamedTuple):
    fewest_moved: int
    most_moved: float
    racks: tuple[int, ...]  # the possible rack sizes
    table: int  # the minimum number of table tiles, scaled down for a smaller box


LEVELS: dict[PuzzleLevel, Level] = {
    "easy": Level(1, 2, (2, 3), 24),
    "medium": Level(3, 5, (3, 4), 33),
    "hard": Level(6, 9, (3, 4, 5), 42),
    "expert": Level(10, inf, (4, 5, 6), 51),
}
_RACKS_A_TURN = 12
_MOST_ROUNDS = 2000  # so that the search ends even without a time limit


def puzzle(
    level: PuzzleLevel = "medium",
    *,
    seed: int | None = None,
    rules: Rules = CLASSIC,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Position:
    """Return a position whose whole rack can be played. The same `level`, `seed` and `rules` give the same puzzle.

    The fewest table tiles that have to move are 1 or 2 for "easy", 3 to 5 for "medium", 6 to 9 for "hard", and 10 or
    more for "expert". Raises a `RummiError` if no puzzle is found within `time_limit`.
    """
    return find_puzzle(level, read_seed(seed), checked_rules(rules), start_clock(time_limit))


def find_puzzle(name: PuzzleLevel, seed: int, rules: Rules, deadline: Deadline) -> Position:
    """Search for a puzzle. The solver only accepts or rejects candidates, so its tie-breaking has no effect."""
    if not isinstance(name, str) or name not in LEVELS:
        raise RummiError(f"there is no level {brief(name)}; choose from {', '.join(LEVELS)}")
    refuse_twist(rules, "puzzles, whose levels rest on the proven fewest moved tiles")
    level, effort = LEVELS[name], f"within the time limit of {deadline.seconds:g} s"
    with suppress(OutOfTimeError):
        for number in range(_MOST_ROUNDS):
            for position in _candidates(level, roll(seed, name, number), rules, deadline):
                if _is_of(level, position, deadline):
                    return as_position(position)
        effort = f"in {_MOST_ROUNDS:,} rounds"
    raise NoPuzzleError(f"no {name} puzzle turned up under these rules {effort}")


def puzzle_data(level: PuzzleLevel, seed: int, solution: Move) -> dict[str, Any]:
    """Return the puzzle as the data of a position file, without the solution."""
    return solution.position.to_dict() | {"puzzle": {"level": level, "seed": seed, "moved": solution.moved}}


def _can_go_out_moving(most: int, position: Situation, deadline: Deadline) -> bool:
    result = ILP.best(going_out(position, "tiles")._replace(max_moved=most), deadline)
    if result.sets is None and not result.proven:
        raise OutOfTimeError
    return result.sets is not None


def solution(position: Situation, deadline: Deadline) -> Move:
    """Return a solution that is proven to move the fewest tiles."""
    with deadline.or_error("the puzzle was not solved"):
        if not (move := best_move(going_out(position, "tiles", "unmoved"), deadline)).optimal:
            raise OutOfTimeError
    return move


def _candidates(level: Level, seed: int, rules: Rules, deadline: Deadline) -> Iterator[Situation]:
    """Play one round, and after each play yield the table with racks sampled from the players' remaining tiles."""
    box = sum(supply(rules).values())
    for state in _plays(deal(min(max(box // (2 * rules.rack_size), 2), 4), seed, rules, 0), deadline):
        if sum(map(len, state.table)) >= min(level.table, box * level.table // 106):
            held = [tile for rack in state.racks for tile in rack]
            for number in range(_RACKS_A_TURN):
                size = level.racks[roll(seed, "size", len(state.history), number) % len(level.racks)]
                rack = in_order(shuffled(held, seed, "rack", len(state.history), number)[:size])
                yield Situation(rack, state.table, True, rules)


def _plays(state: State, deadline: Deadline) -> Iterator[State]:
    while not state.over:
        table = plain_turn(state.position, deadline)
        state = advance(state, Move(*judge_table(state.position, table, deadline)) if table else Drawing())
        if table and not state.over:
            yield state


def _is_of(level: Level, position: Situation, deadline: Deadline) -> bool:
    return (
        ILP.goes_out(position, [()], deadline)[0]
        and not _can_go_out_moving(level.fewest_moved - 1, position, deadline)
        and (level.most_moved == inf or _can_go_out_moving(int(level.most_moved), position, deadline))
    )
