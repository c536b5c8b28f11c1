"""The referee's front door."""

from collections import Counter
from dataclasses import replace
from math import inf

from ..core.errors import IllegalMoveError, PositionError
from ..core.inputs import TableLike, TilesLike
from ..core.melds import Meld
from ..core.referee import judge, tiles_played
from ..core.rules import CLASSIC, Rules
from ..core.situation import Situation
from ..core.tiles import Tile, spell
from ..ilp.program import Deadline
from .move import Move
from .position import Position
from .solving import best_move
from .tables import most_tiles_in_sets, sets_or_loose_tiles


def check_move(
    rack: TilesLike, table: TableLike, new_table: TableLike, *, opened: bool | None = None, rules: Rules = CLASSIC
) -> Move:
    """The turn from `table` to `new_table` as a `Move`, or an `IllegalMoveError` that names the broken rule.

    An unchanged table is a draw, and gives a false move. The move is never `optimal`, for nothing was compared.
    """
    return check_turn(Position(rack, table, opened, rules), new_table)


def check_turn(position: Position, new_table: TableLike) -> Move:
    try:
        after, loose = sets_or_loose_tiles(new_table, position.rules, "new table")
    except PositionError as error:
        raise IllegalMoveError(str(error)) from None
    if loose:
        after = _arranged_legally(position, loose)

    def find_opening(played: tuple[Tile, ...]) -> tuple[Meld, ...]:
        return most_tiles_in_sets(Situation(played, (), False, replace(position.rules, play_on=False)), Deadline(inf))

    played = judge(position, after, find_opening, {})
    return Move(position, played, after if played else position.table, False)


def _arranged_legally(position: Position, tiles: tuple[Tile, ...]) -> tuple[Meld, ...]:
    """A new table that is given as loose tiles is legal if any arrangement of them is."""
    played = tiles_played(position, Counter(tiles))
    move = best_move(position, ("intact",), Counter(played), Counter(played), Deadline(inf))
    if played and not move:
        sets = "valid sets" if position.opened else f"valid sets with an opening of {position.rules.opening} points"
        raise IllegalMoveError(f"with {spell(played)} played, the new table ({spell(tiles)}) does not form {sets}")
    return move.table
