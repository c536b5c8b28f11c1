"""Laying a whole rack: with how few tiles moved it can be done, and which sets that takes."""

from ..core.deadline import Deadline, OutOfTimeError
from ..engines.ilp.engine import ILP
from ..engines.interface import going_out
from ..sets.situation import Situation
from ..values.move import Move
from .solving import best_move


def can_go_out_moving(most: int, position: Situation, deadline: Deadline) -> bool:
    result = ILP.best(going_out(position, "tiles")._replace(max_moved=most), deadline)
    if result.sets is None and not result.proven:
        raise OutOfTimeError
    return result.sets is not None


def solution(position: Situation, deadline: Deadline) -> Move:
    """It is proven to move the fewest tiles."""
    with deadline.or_error("the puzzle was not solved"):
        if not (move := best_move(going_out(position, "tiles", "unmoved"), deadline)).optimal:
            raise OutOfTimeError
    return move


def sets_that_matter(move: Move) -> list[int]:
    return sorted({index for step in move.steps for index in step.from_table})
