"""Tidying under Twist. A *remnant* is a part of an old set that stays together, as one more arc of the network.

The tiles in remnants only estimate those that are not moved, so no result of theirs is called proven.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from ...core.rules import Rules, cached_per_rules, colors_of
from ...core.tiles import CHANGE, DOUBLE, JOKER, MIRROR, Tile, face
from ...sets.melds import Meld, as_written, meld_of, readings
from ...sets.tile_sets import TileSet
from ...sets.twist_paths import SHORTEST, Arc, Side, backwards, mirrored_node, run_node
from .twist_legs import Leg, leg_of

_MOST_READINGS = 4  # a set of only jokers has dozens


class Remnant(NamedTuple):
    leg: Leg
    gain: int  # the tiles that stay, but for one, since some tile of a set can nearly always stay
    is_whole: bool = False  # the old set is left alone


def remnants_of(meld: Meld, at_hand: Mapping[Tile, int], rules: Rules, are_parts_wanted: bool) -> list[Remnant]:
    if not are_parts_wanted:
        return [_whole(rules)(as_written(meld))]
    jokers = at_hand.get(JOKER, 0)

    def is_at_hand(takes: Mapping[Tile, int]) -> bool:
        lacking = [tile for tile, count in takes.items() if count > at_hand.get(tile, 0)]
        return len(lacking) + takes.get(JOKER, 0) <= jokers and not any(tile.is_joker for tile in lacking)

    parts = [part for part in _parts(rules)(as_written(meld)) if is_at_hand(part.leg.takes)]
    return [_whole(rules)(as_written(meld)), *parts]


@cached_per_rules
def _whole(written: tuple[Tile, ...], rules: Rules) -> Remnant:
    return Remnant(leg_of(_as_arc(meld_of(written, rules))), len(written) - 1, is_whole=True)


@cached_per_rules
def _parts(written: tuple[Tile, ...], rules: Rules) -> list[Remnant]:
    found: dict[Arc, int] = {}
    for reading in readings(meld_of(written, rules))[:_MOST_READINGS]:
        sides = _sides(reading)
        for side in sides:
            found.update(_of_a_run(side, rules) if reading.is_run else _of_a_group(side, rules))
        if reading.is_run and sides[1:]:
            found.update(_of_a_mirrored_run(*sides))
    return [Remnant(leg_of(arc), staying - 1) for arc, staying in found.items()]


def _sides(lying: TileSet) -> tuple[Side, ...]:
    if MIRROR not in lying.tiles:
        return (lying.slots,)
    at = lying.tiles.index(MIRROR)
    left, right = lying.slots[:at], lying.slots[at + 1 :]
    is_falling = lying.faces[0].number > lying.faces[len(lying.faces) // 2 - 1].number
    return (tuple(backwards(left)), right) if is_falling else (left, tuple(backwards(right)))


def _as_arc(lying: TileSet) -> Arc:
    return Arc(None, None, lying.kind, _sides(lying))


def _of_a_run(side: Side, rules: Rules) -> Iterator[tuple[Arc, int]]:
    """Each stretch of two or more pieces, at the start of a run or after a piece or two. More would make a set."""
    for start, stop in combinations(range(len(side) + 1), 2):
        first, last = side[start].faces[0], side[stop - 1].faces[-1]
        is_change = side[stop - 1].tile is CHANGE
        colors = [color for color in colors_of(rules) if (color != last.color) == is_change]
        for pieces in range(SHORTEST if stop - start > 1 else 0):
            tail = run_node(first.color, first.number, pieces) if pieces else None
            for color in colors:
                head = run_node(color, last.number + 1, pieces + stop - start)
                yield Arc(tail, head, "run", (side[start:stop],)), stop - start


def _of_a_mirrored_run(left: Side, right: Side) -> Iterator[tuple[Arc, int]]:
    """All of it, for more tiles to be added at either end."""
    first, last = left[0].faces[0], left[-1].faces[-1]
    head = None if left[-1].tile is CHANGE else mirrored_node(last.color, last.number + 1)
    for tail in None, mirrored_node(first.color, first.number):
        yield Arc(tail, head, "run", (left, right)), len(left) + len(right) + 1


def _of_a_group(side: Side, rules: Rules) -> Iterator[tuple[Arc, int]]:
    """Each group that has two or more of its tiles, and up to two others."""
    tiles = [slot.tile for slot in side]
    others = [tile for color in colors_of(rules) if (tile := face(color, side[0].faces[0].number)) not in tiles]
    for lost, added in ((0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 0), (0, 0)):
        for own in combinations(tiles, len(tiles) - lost) if len(tiles) - lost > 1 else ():
            for more in combinations([*others, DOUBLE], added):
                if SHORTEST <= len(group := own + more) <= rules.colors - group.count(DOUBLE):
                    yield _as_arc(meld_of(group, rules)), len(own)
