"""The expert bot: open with few tiles, hold the rest, and go out in one move.

A tile on the table serves every player, but a tile on the rack serves only its owner, who can still combine it with
the whole table later.
"""

from itertools import islice

from ..core.deadline import Deadline
from ..core.goals import HINT_GOALS, USUAL_GOALS, provable
from ..core.tiles import count_of, spell
from ..engines.interface import SolveRequest, with_whole_rack
from ..questions.hints import easiest_best_move
from ..questions.solving import best_move, ranked_moves
from ..rounds.turns import LONGEST_ROUND_WITH_STEALING
from ..rounds.views import SeatView
from ..sets.jokers import count_jokers
from ..values.move import Move, no_move
from .advice import Advice, nothing_to_play, rivals_of

_OPENINGS_COMPARED = 60


def advise_expert(view: SeatView, deadline: Deadline) -> Advice:
    move, reason = _decide(view, deadline)
    return Advice(made_easy(move, deadline), reason)


def made_easy(move: Move, deadline: Deadline) -> Move:
    """Play the same tiles in the way that moves the fewest on the table."""
    if move.optimal and move.moved:
        tiles = count_of(move.played)
        easier = easiest_best_move(SolveRequest(move.position, HINT_GOALS, tiles, tiles), deadline)[1]
        return easier if easier.optimal and easier.moved < move.moved else move
    return move


def _decide(view: SeatView, deadline: Deadline) -> Advice:
    position = view.position
    best = best_move(with_whole_rack(position, *provable(USUAL_GOALS, position.rules)), deadline)
    if not best:
        return nothing_to_play(best)
    if not best.rack:
        return Advice(best, "It empties your rack and wins the round.")
    if not view.pool_size or _is_last_turn(view):
        return Advice(best, "There is nothing left to draw, so lay all that you can.")
    # Shed tiles, unless only one would remain: shedding then costs more in wins than it saves in points.
    if min(view.rack_sizes[seat] for seat in rivals_of(view)) == 1 and len(best.rack) > 1:
        return Advice(best, "An opponent has one tile left and you are not close to going out, so shed what you can.")
    if not position.opened:  # delaying lowers the score, and a large opening helps the opponents
        openings = islice(ranked_moves(with_whole_rack(position, "tiles"), deadline), _OPENINGS_COMPARED)
        smallest = min(openings, key=lambda move: (count_jokers(move.played), len(move.played), -move.points))
        return Advice(
            smallest, "Opening gives you the use of the table, and a small opening gives the others little to use."
        )
    return Advice(
        no_move(position),
        f"You could lay {spell(best.played)}, but {spell(best.rack)} would remain. Tiles on the table help the "
        "others too, so hold yours until you can go out in one move.",
    )


def _is_last_turn(view: SeatView) -> bool:
    return view.rules.draw_from_player and len(view.history) + len(rivals_of(view)) + 1 >= LONGEST_ROUND_WITH_STEALING


def play_expert(view: SeatView) -> Move:
    return _decide(view, Deadline()).move
