"""Simple strategies that a strong bot has to beat. The last two are written to exploit the master."""

from collections import Counter

from ..core.deadline import Deadline
from ..core.goals import Goal
from ..core.options import SolveOptions
from ..core.tiles import Tile
from ..engines.registry import on_the_fastest_engine
from ..questions.arguments import read_request
from ..questions.solving import best_move
from ..rounds.turns import passes_in_a_row
from ..rounds.views import SeatView
from ..values.move import Move
from .holding import play_expert


def _most(view: SeatView, goal: Goal = "tiles", keep: list[Tile] | None = None) -> Move:
    """Use the sweep wherever it covers the position. These bots play by the thousand, and so need the extra fast."""
    return best_move(on_the_fastest_engine(read_request(view.position, SolveOptions(goal, keep or ()))), Deadline())


def _jokers(view: SeatView) -> list[Tile]:
    return [tile for tile in view.rack if tile.is_joker]


def saver(view: SeatView) -> Move:
    """Greedy, but its jokers stay on the rack while it can still draw and cannot go out."""
    most = _most(view)
    return most if not most.rack or not view.pool_size else _most(view, keep=_jokers(view))


def hoarder(view: SeatView) -> Move | None:
    """Opens for the most points without jokers, then plays only to go out or when the pool is empty."""
    if not view.opened[view.seat]:
        return _most(view, "points", _jokers(view))
    most = _most(view)
    return most if not most.rack or not view.pool_size else None


def waiter(view: SeatView) -> Move | None:
    """The expert, but it passes once on the empty pool before it plays."""
    move = play_expert(view)
    passes = Counter(turn.seat for turn in view.history if turn.action == "pass")
    return None if move.rack and not view.pool_size and not passes[view.seat] else move


def parity(view: SeatView) -> Move:
    """The expert, but near the end it plays its highest single tile to avoid meeting the empty pool early."""
    move, players = play_expert(view), len(view.rack_sizes)
    is_early = -view.pool_size % players < min(2, players - 1)
    if not move and all(view.opened) and 0 < view.pool_size <= 3 * players and is_early:
        for tile in sorted(set(view.rack) - set(_jokers(view)), key=lambda tile: (-tile.number, tile.color)):
            if single := _most(view, keep=list((Counter(view.rack) - Counter([tile])).elements())):
                return single
    return move


def miser(view: SeatView) -> Move | None:
    """Holds everything, sheds its highest tiles as the pool runs out, and then waits to win a blocked round."""
    most = _most(view)
    if not most.rack or not view.opened[view.seat]:
        return play_expert(view)
    is_last_chance = 0 < view.pool_size <= len(view.rack_sizes)
    is_outbid = not view.pool_size and not passes_in_a_row(view.history) and any(t.played for t in view.history[-1:])
    if is_last_chance or is_outbid:
        lowest = 11 if is_last_chance else 6
        return _most(view, "points", [tile for tile in view.rack if tile.number < lowest])
    return None


def stonewall(view: SeatView) -> Move | None:
    """Opens, and then never lays a tile unless it goes out."""
    most = _most(view)
    return play_expert(view) if not most.rack or not view.opened[view.seat] else None


OPPONENTS = {bot.__name__: bot for bot in (saver, hoarder, waiter, parity, miser, stonewall)}
