"""A bot's advice to a person, who gives only a position and not a whole game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..core.errors import brief, whole_number
from ..core.violations import PositionError
from ..rounds.scoring import MOST_PLAYERS
from ..rounds.views import SeatView
from ..sets.situation import Situation, unseen_tiles
from ..values.move import Move


class Advice(NamedTuple):
    move: Move
    reason: str


def rivals_of(view: SeatView) -> list[int]:
    """The other seats that have not resigned, in the order of play."""
    players, resigned = len(view.rack_sizes), view.resigned
    return [seat for step in range(1, players) if not resigned[seat := (view.seat + step) % players]]


def nothing_to_play(move: Move) -> Advice:
    return Advice(move, "Nothing can be played." if move.optimal else "No move was found within the time limit.")


def guess_view(position: Situation, opponents: Sequence[int] | None, pool: int | None) -> SeatView:
    """Build a view from a position. `opponents` are rack sizes in the order of play; the default is one opponent."""
    unseen = unseen_tiles(position).total()
    pool = None if pool is None else whole_number("the size of the pool", pool, 0, max(unseen - 1, 0))
    if opponents is None:
        sizes = [min(position.rules.rack_size, unseen) if pool is None else unseen - pool]
    else:
        if isinstance(opponents, str) or not isinstance(opponents, Collection):
            raise PositionError(
                f"opponents must be the sizes of the other racks, such as [9, 4]; not {brief(opponents)}"
            )
        whole_number("the number of opponents", len(opponents), 1, MOST_PLAYERS - 1)
        sizes = [whole_number("an opponent's rack size", size, 1) for size in opponents]
    if (held := sum(sizes)) > unseen:
        raise PositionError(f"the opponents cannot hold {held} tiles: only {unseen} are unseen")
    if pool is not None and pool + held != unseen:
        raise PositionError(f"the pool and the other racks hold {pool + held} tiles, but {unseen} are unseen")
    opened = position.opened, *[bool(position.table)] * len(sizes)
    return SeatView(
        0, position.rack, position.table, opened, (len(position.rack), *sizes), unseen - held, (), position.rules
    )
