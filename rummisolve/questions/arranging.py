"""Loose tiles into sets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError
from ..core.errors import PositionError, Violation
from ..core.goals import TILES, UNMOVED, Goal
from ..core.melds import Meld
from ..core.position import Position, check_supply, known_position, tiles_in
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.tiles import Tile, TilesLike, in_order, spell, without
from ..engines import Question, ilp
from ..notation.values import read_tiles
from .arguments import start_clock


def arrange(
    tiles: TilesLike, *, rules: Rules = CLASSIC, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[Meld, ...]:
    """Put loose tiles into valid sets.

    If they do not all fit, raises a `PositionError` whose `leftover` holds the fewest tiles that do not.
    """
    deadline = start_clock(time_limit)
    return arranged(read_tiles(tiles, checked_rules(rules), "tiles"), rules, deadline)


def arranged(tiles: Sequence[Tile], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    melds, leftover = fit_in(tiles, (), rules, deadline)
    if leftover:
        message = f"the tiles do not form valid sets: at best, {spell(leftover)} would be left over"
        raise PositionError(message, leftover, [Violation("invalid_set", None, leftover, message)])
    return melds


def fit_in(
    tiles: Sequence[Tile], table: tuple[Meld, ...], rules: Rules, deadline: Deadline
) -> tuple[tuple[Meld, ...], tuple[Tile, ...]]:
    """The table with as many of the tiles as fit, and the fewest of its own moved; and the tiles that do not fit."""
    check_supply([*tiles, *tiles_in(table)], rules)
    with deadline.or_error("the tiles could not be arranged"):
        melds = _sets(known_position(tuple(tiles), table, True, rules), (TILES, UNMOVED), deadline) or table
    return melds, in_order(without([*tiles, *tiles_in(table)], tiles_in(melds)))


def initial_meld_among(tiles: tuple[Tile, ...], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    return _sets(known_position(tiles, (), False, replace(rules, play_on=False)), (TILES,), deadline)


def _sets(position: Position, goals: tuple[Goal, ...], deadline: Deadline) -> tuple[Meld, ...]:
    answer = ilp.best(Question(position, goals if position.table else goals[:1], {}, Counter(position.rack)), deadline)
    if not answer.proven:
        raise OutOfTimeError
    return answer.sets or ()
