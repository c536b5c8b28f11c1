"""The expert: open small, hold everything, and go out in one move.

A tile on the table serves every player, but a tile on the rack serves only its owner, who can still combine it with
the whole table later. docs/games.md has the measurements, and the rules that were tried and dropped.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..advice.draws import unseen_tiles
from ..advice.move import Move
from ..advice.position import Position
from ..advice.solving import legal_moves, solve
from ..core.errors import PositionError
from ..core.rules import whole_number
from ..core.tiles import JOKER, spell
from .scoring import MOST_PLAYERS
from .state import LONGEST_ROUND_WITH_STEALING
from .view import View

_OPENINGS_COMPARED = 60


class Outlook(NamedTuple):
    """How near the round is to its end."""

    smallest_rack: int  # among the opponents
    may_draw: bool

    @classmethod
    def of(cls, view: View) -> "Outlook":
        players = len(view.rack_sizes)
        last_turn = view.rules.draw_from_player and len(view.history) + players >= LONGEST_ROUND_WITH_STEALING
        others = [size for seat, size in enumerate(view.rack_sizes) if seat != view.seat]
        return cls(min(others), view.pool_size > 0 and not last_turn)

    @classmethod
    def guess(cls, position: Position, opponents: Sequence[int] | None) -> "Outlook":
        """From a bare position. Without their rack sizes, it supposes one opponent with a rack as dealt."""
        unseen = unseen_tiles(position).total()
        if opponents is None:
            return cls(position.rules.rack_size, unseen > position.rules.rack_size)
        whole_number("the number of opponents", len(opponents), 1, MOST_PLAYERS - 1)
        held = sum(whole_number("an opponent's rack size", size, 1) for size in opponents)
        if held > unseen:
            raise PositionError(f"the opponents cannot hold {held} tiles: only {unseen} are unseen")
        return cls(min(opponents), held < unseen)


def expert(view: View) -> Move:
    """Opens with as little as it can, then draws until it can go out or the round is about to end."""
    return advise(view.position, Outlook.of(view), None)[0]


def advise(position: Position, outlook: Outlook, time_limit: float | None) -> tuple[Move, str]:
    """The expert's move, and its reason."""
    best = solve(**vars(position), time_limit=time_limit)
    if not best:
        return best, "Nothing can be played." if best.optimal else "No move was found within the time limit."
    if not best.rack:
        return best, "It empties your rack and wins the round."
    if not outlook.may_draw:
        return best, "There is nothing left to draw, so lay all that you can."
    if outlook.smallest_rack == 1 and len(best.rack) > 1:
        return best, "An opponent has one tile left and you are not close to going out, so shed what you can."
    if not position.opened:
        openings = islice(legal_moves(**vars(position), goals="tiles", time_limit=time_limit), _OPENINGS_COMPARED)
        smallest = min(openings, key=lambda move: (move.played.count(JOKER), len(move.played), -move.points))
        return smallest, "Opening gives you the use of the table, and a small opening gives the others little to use."
    return Move(position, (), position.table, False), (
        f"You could lay {spell(best.played)}, but {spell(best.rack)} would remain. Tiles on the table help the "
        "others too, so hold yours until you can go out in one move."
    )
