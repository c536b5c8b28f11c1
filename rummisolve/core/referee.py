"""Whether a turn is legal. Each rule is one clause, and none of them shares logic with the model."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from .choices import Option, cheapest
from .errors import IllegalMoveError
from .fates import Matcher
from .melds import Meld, layouts, readings
from .releases import trace_jokers
from .situation import Situation, tiles_in
from .tiles import Tile, in_order, mention, spell

# Given the tiles played, the sets among them that make an initial meld. The referee verifies what it is shown.
OpeningFinder = Callable[[tuple[Tile, ...]], Sequence[Meld]]


def judge(
    before: Situation, after: Sequence[Meld], find_opening: OpeningFinder, hints: Mapping[int, int]
) -> tuple[Tile, ...]:
    """The rack tiles that the turn played, or an `IllegalMoveError` that names the broken rule."""
    played = tiles_played(before, Counter(tiles_in(after)))
    if not played:
        if _sets_added(before.table, after) is None:
            raise IllegalMoveError("the table was rearranged, but no tile was played from the rack")
        return played
    if not before.opened and not before.rules.play_on:
        _check_opening_alone(before, after)
        return played
    if not before.opened:
        _check_opening_among(played, find_opening(played), before.rules.opening)
    if before.rules.joker_rule != "free":
        trace_jokers(before.table, after, played)
    if before.rules.joker_rule == "locked":
        Matcher(before, after, played, hints).check_locks()
    return played


def tiles_played(before: Situation, after: Mapping[Tile, int]) -> tuple[Tile, ...]:
    """Every table tile stays on the table, and every other tile there came from the rack."""
    old = Counter(tiles_in(before.table))
    for tile, count in old.items():
        if after.get(tile, 0) < count:
            raise IllegalMoveError(f"{mention(tile)} was on the table and must stay there")
    played = []
    for tile, count in after.items():
        if added := count - old.get(tile, 0):
            if added > (held := before.rack.count(tile)):
                reason = f"{added} times, but the rack has only {held}" if held else "but it is not on the rack"
                raise IllegalMoveError(f"{mention(tile)} was played {reason}")
            played += [tile] * added
    return in_order(played)


def _check_opening_alone(before: Situation, after: Sequence[Meld]) -> None:
    """The initial meld is new sets from the rack, worth enough, with the table untouched."""
    needed, kept = before.rules.opening, len(before.table)
    if tuple(after[:kept]) == before.table and _worth(after[kept:]) >= needed:
        return
    added = _sets_added(before.table, after)
    if added is None:
        changed = next((old for old in before.table if _sets_added([old], after) is None), "a set")
        raise IllegalMoveError(f"the table may not be touched in the turn of the initial meld, but {changed} changed")
    if (worth := _worth(added)) < needed:
        sets = " | ".join(map(str, added))
        raise IllegalMoveError(f"the initial meld {sets} is worth {worth} points, and an opening needs {needed}")


def _check_opening_among(played: tuple[Tile, ...], opening: Sequence[Meld], needed: int) -> None:
    """With `play_on`, the tiles played include an initial meld."""
    if not opening or _worth(opening) < needed or Counter(tiles_in(opening)) - Counter(played):
        raise IllegalMoveError(
            f"the tiles played ({spell(played)}) hold no initial meld: an opening needs sets worth {needed} points"
        )


def _sets_added(table: Sequence[Meld], after: Sequence[Meld]) -> list[Meld] | None:
    """The richest choice of sets that can be called new, or None if an old set is gone."""
    if tuple(table) == tuple(after):
        return []
    places: dict[object, list[Option[int]]] = {}
    for index, meld in enumerate(after):
        for layout in layouts(meld):
            places.setdefault(layout, []).append(Option(index, _worth([meld]), (index,)))
    kept = cheapest([[place for layout in layouts(old) for place in places.get(layout, ())] for old in table], {})
    return None if kept is None else [meld for index, meld in enumerate(after) if index not in kept]


def _worth(melds: Sequence[Meld]) -> int:
    return sum([readings(meld)[0].value for meld in melds])
