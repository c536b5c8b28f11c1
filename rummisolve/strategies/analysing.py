"""Analysing a view, and the bots that play the first choice. The budget is in steps, not time, so both repeat."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..core.deadline import Deadline, OutOfTimeError
from ..core.goals import USUAL_GOALS
from ..core.loading import needs_extra
from ..core.rules import refuse_twist
from ..core.tiles import Tile, in_order
from ..engines.interface import SolveRequest, with_whole_rack
from ..engines.registry import ENGINES, on_the_fastest_engine
from ..explain.english import counted
from ..questions.solving import best_move
from ..rounds.turns import Turn
from ..rounds.views import SeatView
from ..sets.melds import Meld
from ..sets.situation import Situation, unseen_tiles
from ..values.move import Move, no_move
from .advice import Advice, rivals_of
from .choices import Analysis, Choice, Terms
from .holding import made_easy
from .verdicts import reason_for, suppositions

if TYPE_CHECKING:
    from .lookahead.plans import Plan
    from .lookahead.search import Search

_SHARE_OF_THE_LIMIT = 0.7  # for a bot's analysis, which leaves time for a move without one
_FEW_ROUNDS = 30


class Verdict(NamedTuple):
    """The best move, and how a move that was played compares with it."""

    best: Move
    win_chance: float  # after the move that was played
    cost: float
    error: float  # of the cost


class Advisor(NamedTuple):
    """A bot that plays the first choice."""

    hold: bool

    def play(self, view: SeatView, deadline: Deadline | None = None) -> Move:
        request, deadline = with_whole_rack(view.position), deadline or Deadline()
        with _searching(view, request, Terms(view.seed, self.hold), deadline) as search:
            return _move_of(search.best(), view, request, deadline)

    def advise(self, view: SeatView, deadline: Deadline) -> Advice:
        deadline.loading(load_search)
        try:
            terms, share = Terms(view.seed, self.hold), deadline.share(_SHARE_OF_THE_LIMIT)
            analysis = analysis_of(view, with_whole_rack(view.position), (), terms, share)
            move, reason = analysis[0].move, " ".join([analysis.reason, *analysis.supposes])
        except OutOfTimeError:
            move, reason = self.play(view, deadline), "This is a rule of thumb: there was no time to weigh the choices."
        return Advice(made_easy(move, deadline), reason)


def analysis_of(
    view: SeatView, request: SolveRequest, own: Sequence[Move], terms: Terms, deadline: Deadline
) -> Analysis:
    """`request` limits this turn's plays. `own` has the player's own moves, which must be legal."""
    with _searching(view, request, terms, deadline) as search:
        found = [*dict.fromkeys([search.best(), *search.plans.plain, *search.runners_up])]
        given = {search.plans.own(move.played): move for move in own}
        moves = {
            plan: given[plan] if plan in given else _move_of(plan, view, request, deadline) for plan in [*found, *given]
        }
        opens = _newly_fitting(moves.values(), view.position, deadline)
        rows = zip(moves, search.measure([*moves]), opens, strict=True)
        rounds = min(map(search.rounds_for, moves))
        habits = [*map(search.futures.beliefs.supposed, rivals_of(view))]
    winner, *others = (Choice(moves[plan], *figures, tiles, plan.kinds) for plan, figures, tiles in rows)
    # A plan that lost the race is no better than the winner, whatever luck it had afterwards.
    losers = [replace(one, win_chance=min(one.win_chance, winner.win_chance)) for one in others[: len(found) - 1]]
    rest = sorted([*losers, *others[len(losers) :]], key=lambda choice: -choice.score)
    choices = tuple(sorted([winner, *rest], key=lambda choice: -choice.win_chance))
    notes = ["The time limit cut the search short."] * search.is_cut_short
    if rounds < _FEW_ROUNDS and any(choice.error for choice in choices):
        notes.append(f"The figures are rough: they rest on {counted(rounds, 'round')} for each choice.")
    return Analysis(choices, reason_for(choices, view, request), (*suppositions(view, request, terms, habits), *notes))


def verdict_on(view: SeatView, turn: Turn, terms: Terms, deadline: Deadline) -> Verdict:
    """Compare the turn that was taken with the first choice."""
    request = with_whole_rack(view.position)
    with _searching(view, request, terms, deadline) as search:
        best = search.best()
        taken = search.plans.penalty(turn.penalty) if turn.penalty > 1 else search.plans.own(turn.played)
        move, (top, own) = _move_of(best, view, request, deadline), search.measure([best, taken])
        cost = max(top.win_chance - own.win_chance, 0.0)
        return Verdict(move, own.win_chance, cost, search.error_between(best, taken))


def _searching(
    view: SeatView, request: SolveRequest, terms: Terms, deadline: Deadline
) -> "AbstractContextManager[Search]":
    refuse_twist(view.rules, "the analysis of chances, on which the bots master and shark rest too")
    return deadline.loading(load_search)(view, request, terms, deadline)


def load_search() -> "Callable[[SeatView, SolveRequest, Terms, Deadline], AbstractContextManager[Search]]":
    with needs_extra("fast", "looking ahead"):
        from .lookahead.search import searching

    return searching


def _move_of(plan: "Plan", view: SeatView, request: SolveRequest, deadline: Deadline) -> Move:
    if not (tiles := plan.tiles):
        return no_move(view.position, is_pass=not view.pool_size)
    max_moved = 0 if "easy" in plan.kinds else request.max_moved
    move = best_move(SolveRequest(view.position, USUAL_GOALS, tiles, tiles, max_moved), deadline)
    if not move:
        deadline.remaining()
    return move


def _newly_fitting(moves: Iterable[Move], position: Situation, deadline: Deadline) -> list[tuple[Tile, ...]]:
    """For each move, the unseen tiles that a player who has opened could lay alone after it, but not before."""

    def fitting(tiles: Collection[Tile], table: tuple[Meld, ...]) -> Collection[Tile]:
        request = on_the_fastest_engine(with_whole_rack(Situation((), table, True, position.rules), "tiles"))
        return ENGINES[request.engine].gains(request, tiles, deadline)[1]

    unseen = unseen_tiles(position)
    rest = in_order(unseen.keys() - fitting(unseen, position.table))
    return [in_order(fitting(rest, move.table)) if move and rest else () for move in moves]
