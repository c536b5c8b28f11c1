"""Hypothesis strategies for rules and positions."""

from collections import Counter
from collections.abc import Container
from functools import lru_cache
from itertools import compress
from random import Random
from typing import Any

from hypothesis import strategies as st

from ..core.errors import RummiError, flag, whole_number
from ..core.rules import CLASSIC, NOT_WITH_TWIST, TWIST_RULES, Rules, checked_rules, is_twist, supply
from ..core.tiles import MOST_TILES
from ..values.position import Position
from .oracle import Case, Names, face_lists, number

_FIELDS: dict[str, tuple[object, ...]] = {  # each shrinks to its first value, which is the classic one
    "numbers": (13, 9, 7, 6, 5, 4),
    "colors": (4, 3, 5, 6, 2),
    "copies": (2, 1, 3),
    "jokers": (2, 0, 1, 3, 4),
    "min_set": (3, 3, 2, 4),
    "opening": (30, 21, 12, 6, 0),
    "play_on": (False, True),
    "joker_rule": ("free", "replace", "locked"),
    "wrap": ("none", "high", "around"),
    "joker_penalty": (30, 0, 2),
}


def rules(**fields: Any) -> st.SearchStrategy[Rules]:
    """Return a strategy for `Rules`, which shrinks towards the classic game.

    Each of the `fields` is a value to fix that rule at, or a strategy to draw it from.
    """
    given = {name: value if isinstance(value, st.SearchStrategy) else st.just(value) for name, value in fields.items()}
    drawn = {name: st.sampled_from(values) for name, values in _FIELDS.items()}
    if "palette" in given:
        del drawn["colors"]
    return st.fixed_dictionaries(drawn | given).map(lambda drawn: _rules_with(drawn, given))


def _rules_with(fields: dict[str, Any], given: Container[str]) -> Rules:
    if any(map(fields.get, TWIST_RULES)):
        fields = {name: value for name, value in fields.items() if name in given or name not in NOT_WITH_TWIST}
    return Rules.from_dict({"colors": len(fields["palette"])} | fields if "palette" in fields else fields)


def positions(
    rules: Rules | st.SearchStrategy[Rules] = CLASSIC,
    *,
    max_rack: int = 14,
    max_table: int = 40,
    opened: bool | None = None,
) -> st.SearchStrategy[Position]:
    """Return a strategy for valid positions, which shrinks towards fewer tiles.

    Args:
        rules: the rules, or a strategy for them.
        max_rack: the most tiles on the rack, which has at least one.
        max_table: the most tiles on the table.
        opened: whether the player has made the initial meld. By default, seven in ten have.
    """
    if not isinstance(rules, Rules | st.SearchStrategy):
        raise RummiError("rules must be Rules, or a strategy such as testing.rules()")
    drawn = st.just(checked_rules(rules)) if isinstance(rules, Rules) else rules
    share = 0.7 if opened is None else flag("opened", opened)
    max_table, max_rack = (
        whole_number("max_table", max_table, 0, MOST_TILES),
        whole_number("max_rack", max_rack, 1, MOST_TILES),
    )

    # Uniform choices make richer positions than Hypothesis' own, so it chooses only what to leave out of one. There is
    # a byte for each tile and each set. As it shrinks, a set is cut down to its end or its start, and then dropped.
    def thinned(fates: bytes, box: Rules, seed: int) -> Position:
        rack, table, is_opened, _ = random_case(Random(seed), box, max_table, max_rack, share)
        parts = slice(0), slice(box.min_set), slice(-box.min_set, None), slice(None)
        cuts = zip(table, fates[max_rack:], strict=False)
        sets = [tiles if fate and "jm" in tiles else tiles[parts[min(fate, 3)]] for tiles, fate in cuts]
        return Position([*compress(rack, fates)] or rack[:1], sets, is_opened, box)

    size = max_rack + max_table // 2
    return st.builds(thinned, st.binary(min_size=size, max_size=size), drawn, st.integers(0, 1 << 64))


def random_case(
    random: Random, rules: Rules, max_table: int, max_rack: int, opened_share: float, shuffled_share: float = 0
) -> Case:
    """Return a position as plain names. `shuffled_share` of its sets are written out of order."""
    # Few numbers make a crowded table, on which more can be rearranged.
    width = max(rules.min_set + 2, 5) if rules.numbers >= 8 and random.random() < 0.3 else rules.numbers
    tiles, shapes = _part_of(rules, random.randrange(rules.numbers) if width < rules.numbers else 0, width)
    pool, table, room = Counter(tiles), list[Names](), min(max_table, len(tiles) - 1)
    joker_share = random.choice([0.25, 0.25, 0.25, 0.02])
    for _ in range(random.randint(0, 2 * room) if shapes else 0):
        written = ["j" if random.random() < joker_share else name for name in random.choice(shapes)]
        if is_twist(rules) and random.random() < 0.6:
            written = _twisted(random, written, rules)
        if random.random() < shuffled_share:
            random.shuffle(written)
        if len(written) <= room and all(pool[name] >= written.count(name) for name in written):
            pool.subtract(written)
            table.append(tuple(written))
            room -= len(written)
    rack = random.sample(sorted(pool.elements()), min(pool.total(), random.randint(1, max_rack)))
    return Case(tuple(rack), tuple(table), random.random() < opened_share, rules)


def _twisted(random: Random, tiles: list[str], rules: Rules) -> list[str]:
    """Turn a set into one with a joker of Twist, if the one that is drawn fits it."""
    joker, at = random.choice(["jd", "jc", "jm"]), random.randrange(len(tiles))
    if joker == "jm":
        return [*tiles[: at % 3 + 1], joker, *tiles[at % 3 :: -1]]
    if joker == "jd":
        return [*tiles[:at], joker, *tiles[at + 2 :]] if at + 1 < len(tiles) > 3 else tiles
    if len({name[1:] for name in tiles if name != "j"}) < 2:
        return tiles
    letter = random.choice([letter for letter in rules.palette if not any(name[0] == letter for name in tiles)])
    return [*tiles[:at], joker, *(name if name == "j" else letter + name[1:] for name in tiles[at + 1 :])]


@lru_cache(maxsize=256)
def _part_of(rules: Rules, first: int, width: int) -> tuple[Names, tuple[Names, ...]]:
    """The tiles and the sets that have only `width` numbers, counted round from `first`."""
    tiles = [str(tile) for tile in Counter(supply(rules)).elements()]
    tiles = [name for name in tiles if name[0] == "j" or (number(name) - 1 - first) % rules.numbers < width]
    held = set(tiles)
    return tuple(tiles), tuple(faces for _, faces in face_lists(rules, rules.min_set + 3) if held.issuperset(faces))
