"""A second definition of a valid set, independent of the engines' `sets.readings`, so that a bug in either shows."""

from ..core.rules import Rules, cached_per_rules, colors_of
from ..core.tiles import CHANGE, DOUBLE, JOKER, MIRROR, TWIST_JOKERS, Tile


@cached_per_rules
def worth_under(tiles: tuple[Tile, ...], rules: Rules) -> int:
    """Return the highest value of these tiles as a set in this order, or 0 if they are not a set."""
    if len(tiles) < rules.min_set:
        return 0
    if not TWIST_JOKERS.isdisjoint(tiles):
        return _with_twist(tiles, rules)
    return max(_as_group(tiles, rules), _as_run(tiles, rules))


def _as_group(tiles: tuple[Tile, ...], rules: Rules) -> int:
    real = [tile for tile in tiles if not tile.is_joker]
    numbers, colors = {tile.number for tile in real}, {tile.color for tile in real}
    if len(numbers) > 1 or len(colors) < len(real) or len(tiles) > rules.colors:
        return 0
    return len(tiles) * max(numbers, default=rules.numbers)


def _as_run(tiles: tuple[Tile, ...], rules: Rules) -> int:
    if len({tile.color for tile in tiles if not tile.is_joker}) > 1 or len(tiles) > rules.numbers:
        return 0
    upward = list(range(1, rules.numbers + 1))
    line = upward + {"none": [], "high": [1], "around": upward[:-1]}[rules.wrap]
    starts = list(range(len(line) - len(tiles) + 1))
    for at, tile in enumerate(tiles):
        if number := tile.number:
            starts = [start for start in starts if line[start + at] == number]
    return max([sum(line[start : start + len(tiles)]) for start in starts], default=0)


def _with_twist(tiles: tuple[Tile, ...], rules: Rules) -> int:
    """Write a double joker as two plain ones, and fold a mirror's sides onto each other."""
    wide = tuple(part for tile in tiles for part in ((JOKER, JOKER) if tile is DOUBLE else (tile,)))
    if MIRROR not in wide:
        return max(0 if CHANGE in wide else _as_group(wide, rules), _as_changing_run(wide, rules))
    left, right = wide[: wide.index(MIRROR)], wide[: wide.index(MIRROR) : -1]
    if len(left) != len(right) or MIRROR in right:
        return 0
    as_group, real = 0, {*left, *right} - {JOKER}
    if CHANGE not in wide and len(real) <= len(left) and _as_group(left, rules) and _as_group(right, rules):
        as_group = _as_group((*real, *[JOKER] * (len(left) - len(real))), rules)
    pairs = [{one, other} for one, other in zip(left, right, strict=True)]
    if any(len(pair) > 1 and (JOKER not in pair or CHANGE in pair) for pair in pairs):
        return 2 * as_group
    folded = tuple(min(pair) for pair in pairs)  # a number tile sorts before a joker
    return 2 * max(as_group, _as_changing_run(folded, rules), _as_changing_run(folded[::-1], rules))


def _as_changing_run(tiles: tuple[Tile, ...], rules: Rules) -> int:
    colors = set(colors_of(rules))  # those that the run may have at this place
    for tile in tiles:
        if tile is CHANGE:
            colors = {color for color in colors_of(rules) if colors - {color}}
        elif not tile.is_joker:
            colors &= {tile.color}
    starts = [tile.number - at for at, tile in enumerate(tiles) if tile.number] or [rules.numbers - len(tiles) + 1]
    is_run = colors and len(set(starts)) == 1 and 1 <= starts[0] <= rules.numbers - len(tiles) + 1
    return sum(range(starts[0], starts[0] + len(tiles))) if is_run else 0
