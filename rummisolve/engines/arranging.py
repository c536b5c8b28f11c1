"""Arranging loose tiles into sets."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.deadline import Deadline, OutOfTimeError
from ..core.goals import RankedGoal, provable
from ..core.rules import Rules
from ..core.tiles import Tile, in_order, spell, without
from ..core.violations import PositionError, Violation, check_supply
from ..sets.melds import Meld
from ..sets.situation import Situation, position_for_arranging, tiles_in
from .ilp.engine import ILP
from .interface import with_whole_rack


def arranged(tiles: Sequence[Tile], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    melds, leftover = fit_in(tiles, (), rules, deadline)
    if leftover:
        message = f"the tiles do not form valid sets: at best, {spell(leftover)} would be left over"
        raise PositionError(message, leftover, [Violation("invalid_set", None, leftover, message)])
    return melds


def fit_in(
    tiles: Sequence[Tile], table: tuple[Meld, ...], rules: Rules, deadline: Deadline
) -> tuple[tuple[Meld, ...], tuple[Tile, ...]]:
    """Add as many tiles to the table as fit, moving the fewest table tiles. Return the new table and the leftovers."""
    check_supply([*tiles, *tiles_in(table)], rules)
    with deadline.or_error("the tiles could not be arranged"):
        melds = (
            _sets(position_for_arranging(tiles, table, rules), provable(("tiles", "unmoved"), rules), deadline) or table
        )
    return melds, in_order(without([*tiles, *tiles_in(table)], tiles_in(melds)))


def initial_meld_among(tiles: tuple[Tile, ...], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    return _sets(Situation(tiles, (), False, replace(rules, play_on=False)), ("tiles",), deadline)


def holds_initial_meld(tiles: tuple[Tile, ...], rules: Rules, deadline: Deadline) -> bool:
    # With nothing to gain from any tile, the first solution is the best.
    return bool(_sets(Situation(tiles, (), False, replace(rules, play_on=False)), ({},), deadline))


def _sets(position: Situation, goals: tuple[RankedGoal, ...], deadline: Deadline) -> tuple[Meld, ...]:
    result = ILP.best(with_whole_rack(position, *goals[: None if position.table else 1]), deadline)
    if not result.proven:
        raise OutOfTimeError
    return result.sets or ()
