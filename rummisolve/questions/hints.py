"""Hints for a person who will carry out the move. The tie-break among best moves is to move the fewest tiles."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..core.deadline import Deadline, OutOfTimeError
from ..core.errors import SolverError
from ..core.goals import HINT_GOALS
from ..core.options import SolveOptions
from ..core.violations import IllegalMoveError
from ..engines.ilp.engine import fewest_moved
from ..engines.interface import SolveRequest
from ..engines.registry import ENGINES
from ..explain.reasons import best_opening
from ..notation.arguments import read_tiles
from ..notation.vocabulary import Letters
from ..sets.situation import Situation
from ..values.judging import judge_table
from ..values.move import Move, distance_of, score_of, with_steps
from .solving import best_result, move_or_draw, ranked_moves
from .why import Reason, opening_worth, reason_for

HINT_OPTIONS = SolveOptions(HINT_GOALS)
_SHARE_OF_THE_LIMIT = 0.25  # for the tie-break, which on a huge tile set could otherwise use all the time


class Hint(NamedTuple):
    request: SolveRequest  # includes the tie-break goal if the move is proven best for that too
    move: Move
    shortfall: int = 0  # the points by which the best opening falls short

    @property
    def remark(self) -> str:
        rules = self.move.position.rules
        if self.shortfall:
            return best_opening(rules.opening - self.shortfall, rules, self.request.kept)
        return distance_of(self.move)

    def to_dict(self) -> dict[str, Any]:
        return self.move.to_dict() | ({"shortfall": self.shortfall} if self.shortfall else {})


class Comparison(NamedTuple):
    """A player's legal move, compared with the best move."""

    move: Move
    best: Move
    falls_short: bool

    def to_dict(self) -> dict[str, Any]:
        is_best = not self.falls_short and self.best.optimal
        return {"legal": True, "is_best": is_best, "move": self.move.to_dict(), "best": self.best.to_dict()}


def hint(request: SolveRequest, deadline: Deadline) -> Hint:
    request, move = easiest_best_move(request, deadline)
    move, position = with_steps(move, deadline), request.position
    if not move and not position.opened and move.optimal:
        offered = Situation(tuple(Counter(request.max_played).elements()), (), False, position.rules)
        with suppress(OutOfTimeError):
            return Hint(request, move, max(position.rules.opening - opening_worth(offered, {}, deadline), 0))
    return Hint(request, move)


def easiest_best_move(request: SolveRequest, deadline: Deadline) -> tuple[SolveRequest, Move]:
    """Return the request and a best move that moves few tiles.

    `optimal` refers only to the goals of `request`. The returned request includes the tie-break if that is proven too.
    """
    result, finer = best_result(request, deadline), _with_tie_break(request)
    move = move_or_draw(request, result, deadline)
    if finer == request or not move.optimal or deadline.passed:
        return request, move
    if not move.moved:
        return finer, move
    share = deadline.share(_SHARE_OF_THE_LIMIT)
    result = fewest_moved(finer, result._replace(bound=result.score[0]), share)
    easier = move_or_draw(finer, result._replace(proven=True), share)  # proven for the original goals
    if result.proven and bool(easier) == bool(move):  # a play that ties with a draw still wins
        return finer, easier
    if not easier or deadline.passed or score_of(easier, finer.goals) <= score_of(move, finer.goals):
        return request, move
    return request, easier


def easiest_move(request: SolveRequest, deadline: Deadline) -> Move:
    """Return a best move that moves few tiles, with its steps computed."""
    return with_steps(easiest_best_move(request, deadline)[1], deadline)


def easiest_choices(request: SolveRequest, deadline: Deadline, count: int) -> list[Move]:
    """Return the best moves for up to `count` distinct choices of tiles, with their steps computed."""
    moves = list(islice(ranked_moves(request, deadline), count))
    if any(move.moved for move in moves):
        with suppress(SolverError):
            moves = list(islice(ranked_moves(_with_tie_break(request), deadline.share(_SHARE_OF_THE_LIMIT)), count))
    return [with_steps(move, deadline) for move in moves]


def _with_tie_break(request: SolveRequest) -> SolveRequest:
    finer = request._replace(goals=(*request.goals, "unmoved"))
    return request if "unmoved" in request.goals or ENGINES[request.engine].uncovered(finer) else finer


def compare(
    request: SolveRequest, new_table: object, deadline: Deadline, letters: Letters, ordered: bool
) -> Comparison:
    """Check a turn and compare it with the best move, on the request's goals only and without the tie-break."""
    move = with_steps(Move(*judge_table(request.position, new_table, deadline, letters, ordered=ordered)), deadline)
    best = easiest_move(request, deadline)
    return Comparison(move, best, score_of(move, request.goals) < score_of(best, request.goals))


def why(tiles: object, position: Situation, deadline: Deadline, letters: Letters) -> Reason:
    wanted = read_tiles(tiles, position.rules, "tiles", letters)
    return reason_for(
        wanted, position, deadline, lambda request: easiest_move(request._replace(goals=HINT_GOALS), deadline)
    )


def illegal_data(error: IllegalMoveError) -> dict[str, Any]:
    return {"legal": False, "error": str(error), "violations": [violation.to_dict() for violation in error.violations]}
