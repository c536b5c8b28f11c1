"""The ways in which an old set can stay together: as it lies, or with a few tiles added."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product

from ..core.melds import Meld, as_written, readings
from ..core.readings import Reading, fill, run_faces
from ..core.rules import Rules
from ..core.tiles import JOKER, Tile, in_order
from .layer import Pattern

# A pattern and the faces that it adds to the old set.
Extension = tuple[Pattern, tuple[Tile, ...]]


@lru_cache(maxsize=2048)
def as_it_lies(tiles: tuple[Tile, ...], is_run: bool) -> tuple[tuple[Tile, ...], Pattern]:
    """A set without jokers as the catalog would list it, and as a pattern."""
    return tiles if is_run else in_order(tiles), Pattern.of(tiles, tiles)


def extensions(meld: Meld, rules: Rules, most_added: int) -> Iterable[Extension]:
    """The set with up to `most_added` tiles on either end, or in all if it is a group.

    `min_set - 1` is enough, for a longer addition is a set by itself.
    """
    if len(readings(meld)) > 8:  # a set of jokers alone has too many to keep
        return _extensions(meld, rules, most_added)
    return _remembered(as_written(meld), rules, most_added)


@lru_cache(maxsize=2048)
def _remembered(tiles: tuple[Tile, ...], rules: Rules, most_added: int) -> tuple[Extension, ...]:
    return tuple(_extensions(Meld(tiles, rules), rules, most_added))


def _extensions(meld: Meld, rules: Rules, most_added: int) -> Iterator[Extension]:
    for reading in readings(meld):
        yield from (_longer_runs if reading.is_run else _larger_groups)(reading, rules, most_added)


def _longer_runs(run: Reading, rules: Rules, most_added: int) -> Iterator[Extension]:
    first, length = run.faces[0], len(run.faces)
    for left, right in product(range(most_added + 1), repeat=2):
        start = first.number - left
        if rules.wrap == "around":
            start = (start - 1) % rules.numbers + 1
        if faces := run_faces(first.color, start, left + length + right, rules):
            yield Pattern.of(faces, (None,) * left + run.tiles + (None,) * right), faces[:left] + faces[left + length :]


def _larger_groups(group: Reading, rules: Rules, most_added: int) -> Iterator[Extension]:
    jokers = group.tiles.count(JOKER)
    for count in range(most_added + 1):
        for added in combinations(group.gaps, count):
            for joker_faces in combinations([gap for gap in group.gaps if gap not in added], jokers):
                yield Pattern.of(fill(group.tiles, joker_faces) + added, group.tiles + (None,) * count), added
                if rules.joker_rule == "free":  # then a joker's colour has no bearing on anything
                    break
