"""The master bot, which looks ahead with the sweep. Its budget is in sweeps, not time, so it is deterministic."""

from collections import Counter
from typing import TYPE_CHECKING

from ...core.deadline import Deadline
from ...core.goals import HINT_GOALS
from ...core.loading import needs_extra
from ...core.tiles import Tile
from ...engines.interface import SolveRequest
from ...engines.sweep.engine import SWEEP
from ...questions.hints import easiest_best_move
from ...questions.solving import best_move
from ...rounds.turns import passes_in_a_row
from ...rounds.views import SeatView
from ...values.move import Move, no_move
from ..advice import Advice, rivals_of
from ..holding import decide_as_expert, is_last_turn, made_easy

if TYPE_CHECKING:
    from .decision import Decision


def play_master(view: SeatView) -> Move:
    if not _is_covered(view):
        return _without_the_sweep(view, Deadline()).move
    tiles, _ = _decide(view, Deadline())
    return (
        best_move(SolveRequest(view.position, ("tiles", "points"), tiles, tiles, engine="sweep"), Deadline())
        if tiles
        else no_move(view.position)
    )


def advise_master(view: SeatView, deadline: Deadline) -> Advice:
    if not _is_covered(view):
        return made_easy(_without_the_sweep(view, deadline), deadline)
    tiles, reason = _decide(view, deadline)
    if not tiles:
        return Advice(no_move(view.position), reason)
    return Advice(easiest_best_move(SolveRequest(view.position, HINT_GOALS, tiles, tiles), deadline)[1], reason)


def _is_covered(view: SeatView) -> bool:
    if view.rules.unopened_penalty and not all(view.opened[seat] for seat in (view.seat, *rivals_of(view))):
        return False  # the search values a rack only by its tiles
    return not SWEEP.uncovered_rules(view.rules, all(view.opened), view.rules.jokers > 0) and not is_last_turn(view)


def _decide(view: SeatView, deadline: Deadline) -> tuple[Counter[Tile], str]:
    def load() -> "type[Decision]":
        with needs_extra("fast", "the master bot"):
            from .decision import Decision

        return Decision

    return deadline.loading(load)(view, deadline).make()


def _without_the_sweep(view: SeatView, deadline: Deadline) -> Advice:
    """Play as the expert does, but pass once when the pool is empty and it is safe to let the others play first."""
    advice, passes = decide_as_expert(view, deadline), passes_in_a_row(view.history)
    has_waited = any(turn.seat == view.seat and turn.action == "pass" for turn in view.history)
    sizes = [view.rack_sizes[seat] for seat in (view.seat, *rivals_of(view))]
    is_free = passes < len(sizes) - 1 and min(sizes) > view.rules.min_set
    if (
        advice.move
        and advice.move.rack
        and not view.pool_size
        and view.opened[view.seat]
        and is_free
        and not has_waited
    ):
        reason = "Pass once. Whoever lays first gives the others the tiles that they need to go out."
        return Advice(no_move(view.position), reason)
    return advice
