"""`analyse`: which move wins."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import get_args

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, start_clock
from ..core.errors import RummiError, brief, flag
from ..core.seeding import read_seed
from ..core.tiles import TableLike
from ..core.violations import IllegalMoveError, refusal
from ..dicts import Style
from ..engines.interface import SolveRequest, with_whole_rack
from ..notation.vocabulary import OUR_LETTERS, Letters
from ..rounds.views import SeatView
from ..strategies.advice import guess_view
from ..strategies.analysing import analysis_of
from ..strategies.choices import Analysis, Terms
from ..values.judging import judge_table
from ..values.move import Move, no_move
from ..values.position import Position
from .game import View

MOST_MOVES = 20


def analyse(
    view: View | Position,
    *,
    moves: Iterable[Move | TableLike | None] = (),
    against: Style | None = None,
    hold: bool = True,
    opponents: Sequence[int] | None = None,
    pool: int | None = None,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Analysis:
    """Return the player's choices with their chances of winning the round, best first. Needs the extra `fast`.

    Args:
        view: what the player on turn can see, or a `Position`.
        moves: up to 20 moves of your own to weigh too, each a `Move`, the whole new table, or None for a draw.
        against: whether the others are "laying" all that they can or "holding" tiles. None judges by the history.
        hold: whether the player may draw when they could lay, now and later.
        opponents: with a `Position`, the sizes of the other racks in the order of play. The default is one opponent.
        pool: with a `Position`, the tiles left in the pool.
        seed: for the sampling. The default is the view's, so that an analysis repeats.
        time_limit: seconds, after which the figures rest on the samples so far. Raises `SolverError` if there are none.
    """
    deadline = start_clock(time_limit)
    if isinstance(view, Position):
        seen = guess_view(view, opponents, pool)
    elif not isinstance(seen := view, View):
        raise RummiError(f"analyse takes a View, such as game.view(), or a Position; not {brief(view)}")
    elif opponents is not None or pool is not None:
        raise RummiError("a View has its own rack sizes and pool, so opponents and pool cannot be given beside it")
    terms = read_terms(seen.seed if seed is None else seed, against, hold)
    return analysed(seen, with_whole_rack(seen.position), moves, terms, deadline)


def read_terms(seed: int, against: Style | None, hold: bool) -> Terms:
    if against is not None and (not isinstance(against, str) or against not in get_args(Style)):
        raise RummiError(f'against must be "laying", "holding" or None, not {brief(against)}')
    return Terms(read_seed(seed), flag("hold", hold), against)


def analysed(
    view: SeatView,
    request: SolveRequest,
    moves: object,
    terms: Terms,
    deadline: Deadline,
    letters: Letters = OUR_LETTERS,
) -> Analysis:
    if view.over:
        raise refusal("round_over", "the round is over, so there is no move to choose")
    if view.on_turn != view.seat:
        raise refusal("wrong_seat", f"this is the view of seat {view.seat}, but it is the turn of seat {view.on_turn}")
    if not isinstance(moves := [moves] if isinstance(moves, Move | str | Mapping) else moves, Iterable):
        raise RummiError(f"moves must be a sequence of moves or new tables, not {brief(moves)}")
    if len(given := [*islice(moves, MOST_MOVES + 1)]) > MOST_MOVES:
        raise RummiError(f"an analysis weighs at most {MOST_MOVES} moves of your own")
    own = [_judged(move, number, view, deadline, letters) for number, move in enumerate(given, 1)]
    with deadline.or_error("the choices were not weighed"):
        return analysis_of(view, request, own, terms, deadline)


def _judged(move: object, number: int, view: SeatView, deadline: Deadline, letters: Letters) -> Move:
    table = view.table if move is None else move.table if isinstance(move, Move) else move
    if isinstance(table, Mapping) and "played" in table:  # a move as `to_dict` gives it
        table = table.get("table")
    try:
        judged = Move(*judge_table(view.position, table, deadline, letters))
    except IllegalMoveError as error:
        is_partial = any(violation.code == "tile_removed" for violation in error.violations)
        advice = " (give a move as the whole table after it)" * is_partial
        raise IllegalMoveError(f"your move {number} is illegal{advice}: {error}", error.violations) from None
    return judged or no_move(view.position, is_pass=not view.pool_size)
