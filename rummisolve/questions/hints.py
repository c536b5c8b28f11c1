"""Answers for a person, who has to carry the move out: its steps are ready, and it moves no more tiles than it must."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..core.deadline import Deadline, OutOfTimeError
from ..core.errors import RummiError, SolverError
from ..core.goals import score
from ..core.move import Move
from ..core.position import known_position
from ..engines import Engine, Question, ilp
from ..explain.reasons import best_opening
from ..explain.story import explained
from .solving import SHARE_FOR_THE_TIE_BREAK, easiest_best_move, ranked_moves, with_tie_break
from .why import opening_worth


class Hint(NamedTuple):
    question: Question  # with the last tie-break, if that was proven too
    move: Move
    shortfall: int = 0  # the points by which the best opening falls short
    remark: str = ""

    def to_dict(self) -> dict[str, Any]:
        return self.move.to_dict() | ({"shortfall": self.shortfall} if self.shortfall else {})


class Comparison(NamedTuple):
    """A legal turn beside the best one."""

    move: Move
    best: Move
    falls_short: bool

    def to_dict(self) -> dict[str, Any]:
        is_best = not self.falls_short and self.best.optimal
        return {"legal": True, "is_best": is_best, "move": self.move.to_dict(), "best": self.best.to_dict()}


def hint(question: Question, deadline: Deadline, engine: Engine) -> Hint:
    question, move = easiest_best_move(question, deadline, engine)
    move, position = explained(move, deadline), question.position
    if move or position.opened or not move.optimal:
        return Hint(question, move)
    offered = known_position(tuple(Counter(question.most).elements()), (), False, position.rules)
    try:
        points = opening_worth(offered, {}, deadline)
    except OutOfTimeError:
        return Hint(question, move)
    shortfall = max(position.rules.opening - points, 0)
    return Hint(question, move, shortfall, best_opening(points, position.rules) if shortfall else "")


def best_choices(question: Question, deadline: Deadline, engine: Engine, count: int) -> list[Move]:
    if engine is not ilp:
        raise RummiError("the sweep finds the best move only; the next-best ones need the engine ilp")
    moves = list(islice(ranked_moves(question, deadline), count))
    if any(move.moved for move in moves):
        with suppress(SolverError):
            moves = list(islice(ranked_moves(with_tie_break(question), deadline.share(SHARE_FOR_THE_TIE_BREAK)), count))
    return [explained(move, deadline) for move in moves]


def compare(move: Move, question: Question, deadline: Deadline, engine: Engine) -> Comparison:
    """On the goals that were asked for: more work does not make a turn worse."""
    explained(move, deadline)
    best = explained(easiest_best_move(question, deadline, engine)[1], deadline)
    return Comparison(move, best, score(move, question.goals) < score(best, question.goals))
