"""More copies of a tile than the game has."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .rules import Rules, supply
from .tiles import JOKER, Tile, mention
from .violations import PositionError, Violation, summary


def check_supply(tiles: Iterable[Tile], rules: Rules) -> None:
    if violations := surplus(tiles, rules):
        raise PositionError(summary(violations), violations=violations)


def surplus(tiles: Iterable[Tile], rules: Rules, sets: Sequence[Sequence[Tile]] = ()) -> list[Violation]:
    """For each tile of which there are more copies than the game has, a violation in each of `sets` that holds it."""
    counts = Counter(tiles)
    if max(counts.values(), default=0) <= rules.copies and counts.get(JOKER, 0) <= rules.jokers:
        return []
    limits, violations = supply(rules), []
    for tile, count in counts.items():
        if count > limits.get(tile, 0):
            holders = [index for index, held in enumerate(sets) if tile in held]
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            allowed = f"only {limits[tile]}" if tile in limits else "none"
            where = f" (see {', '.join(f'set {index + 1}' for index in holders[:8])})" if holders else ""
            message = f"{mention(tile)} appears {times}, but the game has {allowed}{where}"
            violations += [Violation("too_many_copies", index, (tile,), message) for index in holders or [None]]  # type: ignore[list-item]
    return violations
