"""The scores of a finished round."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from ..core.errors import brief
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.supply import check_supply
from ..core.tiles import JOKER, Tile, TilesLike
from ..core.violations import PositionError
from ..notation.arguments import items_of, read_tiles
from ..notation.vocabulary import Letters

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
# A loss is also written below zero. Among the numbers there may be jokers.
_POINTS = re.compile(r"[-\u2212][0-9]{1,6}|(?:j[ ,+]+)*[0-9]{1,6}(?:[ ,+]+(?:[0-9]{1,6}|j))*")


def score_round(racks: Iterable[TilesLike], rules: Rules = CLASSIC) -> tuple[int, ...]:
    """Return the scores for these final `racks` under `rules`, in seat order. They add up to zero."""
    checked_rules(rules)
    return _scores([read_tiles(rack, rules, "a rack") for rack in _one_each(racks)], rules)[0]


def score_as_told(racks: object, rules: Rules, letters: Letters) -> tuple[tuple[int, ...], int]:
    """The scores and the winner, where a rack may also be told by what it counts: 24, "24", "11 + 13" or "3 j"."""
    return _scores([_points_or_tiles(rack, rules, letters) for rack in _one_each(racks)], rules)


def _one_each(racks: object) -> list[object]:
    if isinstance(racks, str):
        raise PositionError("racks must be a sequence with one rack for each player, not one text")
    return items_of(racks, "racks")


def _points_or_tiles(rack: object, rules: Rules, letters: Letters) -> int | tuple[Tile, ...]:
    if type(rack) in (int, str) and _POINTS.fullmatch(text := brief(rack) if type(rack) is int else str(rack).strip()):
        return sum(map(int, re.findall("[0-9]+", text))) + rules.penalty([JOKER] * text.count("j")) or ()
    return read_tiles(rack, rules, "a rack", letters)


def _scores(held: Sequence[int | tuple[Tile, ...]], rules: Rules) -> tuple[tuple[int, ...], int]:
    if not FEWEST_PLAYERS <= len(held) <= MOST_PLAYERS:
        raise PositionError(f"a round has {FEWEST_PLAYERS} to {MOST_PLAYERS} racks, not {len(held)}")
    if held.count(()) > 1:
        raise PositionError("more than one rack is empty, but a round ends when the first player goes out")
    known = {seat: rack for seat, rack in enumerate(held) if not isinstance(rack, int)}
    check_supply(chain.from_iterable(known.values()), rules)
    penalties = [rack if isinstance(rack, int) else rules.penalty(rack) for rack in held]
    lowest = [seat for seat, penalty in enumerate(penalties) if penalty == min(penalties)]
    if len(lowest) > 1 and not known.keys() >= set(lowest):
        raise PositionError(f"the lowest racks both count {min(penalties)}, and fewer tiles win, so give their tiles")
    winner = lowest[winning_seat([known.get(seat, ()) for seat in lowest], rules)]
    losses = [penalty - penalties[winner] for penalty in penalties]
    return tuple(sum(losses) if seat == winner else -loss for seat, loss in enumerate(losses)), winner


def winning_seat(racks: Sequence[Sequence[Tile]], rules: Rules) -> int:
    """The lowest penalty wins; then fewer tiles; then the earlier seat. An empty rack therefore always does."""
    return min(range(len(racks)), key=lambda seat: (rules.penalty(racks[seat]), len(racks[seat])))
