"""What a player faces at the start of a turn."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from .errors import PositionError
from .melds import Meld
from .rules import Rules, supply
from .tiles import Tile, mention


@dataclass(frozen=True)
class Situation:
    """A position that is already read and checked."""

    rack: tuple[Tile, ...]
    table: tuple[Meld, ...]
    opened: bool
    rules: Rules


def may_touch_table(situation: Situation) -> bool:
    return situation.opened or situation.rules.play_on


def tiles_in(melds: Iterable[Meld]) -> Iterable[Tile]:
    return chain.from_iterable([meld.tiles for meld in melds])


def check_supply(tiles: Iterable[Tile], rules: Rules) -> None:
    """Refuse more copies of a tile than the game has."""
    limits = supply(rules)
    for tile, count in Counter(tiles).items():
        if count > (limit := limits.get(tile, 0)):
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            allowed = f"only {limit}" if limit else "none"
            raise PositionError(f"{mention(tile)} appears {times}, but the game has {allowed}")
