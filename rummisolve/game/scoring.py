"""The scores of a finished round."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.supply import check_supply
from ..core.tiles import Tile, TilesLike
from ..core.violations import PositionError
from ..notation.arguments import items_of, read_tiles
from ..notation.vocabulary import OUR_LETTERS, Letters

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6


def score_round(racks: Iterable[TilesLike], rules: Rules = CLASSIC) -> tuple[int, ...]:
    """Return the scores for these final `racks` under `rules`, in seat order. They add up to zero."""
    held = read_racks(racks, checked_rules(rules), OUR_LETTERS)
    if not FEWEST_PLAYERS <= len(held) <= MOST_PLAYERS:
        raise PositionError(f"a round has {FEWEST_PLAYERS} to {MOST_PLAYERS} racks, not {len(held)}")
    if held.count(()) > 1:
        raise PositionError("more than one rack is empty, but a round ends when the first player goes out")
    check_supply(chain.from_iterable(held), rules)
    winner = winning_seat(held, rules)
    losses = [rules.penalty(rack) - rules.penalty(held[winner]) for rack in held]
    return tuple(sum(losses) if seat == winner else -loss for seat, loss in enumerate(losses))


def read_racks(racks: object, rules: Rules, letters: Letters) -> list[tuple[Tile, ...]]:
    if isinstance(racks, str):
        raise PositionError("racks must be a sequence with one rack for each player, not one text")
    return [read_tiles(rack, rules, "a rack", letters) for rack in items_of(racks, "racks")]


def winning_seat(racks: Sequence[Sequence[Tile]], rules: Rules) -> int:
    """The lowest penalty wins; then fewer tiles; then the earlier seat. An empty rack therefore always does."""
    return min(range(len(racks)), key=lambda seat: (rules.penalty(racks[seat]), len(racks[seat])))
