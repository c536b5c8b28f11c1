"""The scores of a finished round."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ..core.errors import PositionError
from ..core.position import check_supply
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.tiles import Tile, TilesLike
from ..notation.values import items_of, read_tiles

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6


def score_round(racks: Iterable[TilesLike], rules: Rules = CLASSIC) -> tuple[int, ...]:
    """The scores for these final racks, in seat order. They add up to zero."""
    if isinstance(racks, str):
        raise PositionError("racks must be a sequence with one rack for each player, not one text")
    held = [read_tiles(rack, checked_rules(rules), "a rack") for rack in items_of(racks, "racks")]
    if not FEWEST_PLAYERS <= len(held) <= MOST_PLAYERS:
        raise PositionError(f"a round has {FEWEST_PLAYERS} to {MOST_PLAYERS} racks, not {len(held)}")
    if held.count(()) > 1:
        raise PositionError("more than one rack is empty, but a round ends when the first player goes out")
    check_supply(chain.from_iterable(held), rules)
    winner = winning_seat(held, rules)
    losses = [rules.penalty(rack) - rules.penalty(held[winner]) for rack in held]
    return tuple(sum(losses) if seat == winner else -loss for seat, loss in enumerate(losses))


def winning_seat(racks: Sequence[Sequence[Tile]], rules: Rules) -> int:
    """The lowest penalty wins; then fewer tiles; then the earlier seat. An empty rack therefore always does."""
    return min(range(len(racks)), key=lambda seat: (rules.penalty(racks[seat]), len(racks[seat])))
