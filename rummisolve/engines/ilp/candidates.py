"""The sets that get a variable, and the *reduction*: a presolve step that drops those a position cannot form."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, combinations, compress
from operator import or_
from typing import NamedTuple

from ...core.deadline import Deadline
from ...core.rules import Rules, cached_per_rules, colors_of, supply
from ...core.tiles import Tile, face, in_order
from ...sets.jokers import has_joker
from ...sets.readings import longest_line, run_faces
from ...sets.tile_sets import Faces, kind_of_faces
from .twist_legs import Leg

# If a number has more possible groups than this, the program counts groups instead of listing them.
_MOST_LISTED_GROUPS = 16
_BITS = bytes.maketrans(b"01", b"\x00\x01")


class Candidates(NamedTuple):
    """What survives the reduction."""

    sets: list[Faces]
    usable: list[Tile]  # the faces at hand (on the table or the rack) that fit in some set
    spare_jokers: int  # the jokers that are not reserved for a tile of `needs_joker`
    needs_joker: frozenset[Tile]  # table tiles that each need a separate joker to be in any set
    scarce: Sequence[Tile] = ()  # the faces at hand that the reserved jokers may stand for
    legs: Sequence[Leg] = ()  # of the sets with a joker of Twist


class Catalog:
    """Every set of `min_set` to `2 * min_set - 1` faces. Longer sets split into these.

    A collection of sets is represented as a bit mask, with one bit for each item of `sets`.
    """

    def __init__(self, rules: Rules) -> None:
        self.colors = colors_of(rules)
        sizes = range(rules.min_set, 2 * rules.min_set)
        palettes = [palette for size in sizes for palette in combinations(self.colors, size)]
        self.counts_groups = len(palettes) > _MOST_LISTED_GROUPS
        self.sets = list(self._runs(sizes, rules))
        if not self.counts_groups:
            numbers = range(1, rules.numbers + 1)
            self.sets += [tuple(face(color, number) for color in palette) for number in numbers for palette in palettes]
        self.holding = {tile: 0 for tile in supply(rules) if not tile.is_joker}
        for index, faces in enumerate(self.sets):
            for tile in faces:
                self.holding[tile] |= 1 << index
        self.longest = sizes[-1]
        # A free joker at the start of a run could go at its end instead, unless the run reaches the highest number.
        self.led_by = dict.fromkeys(self.holding, 0)
        # One in a group could take another colour, and one at the end of a run could go at its start.
        self.may_lose, self.may_gain, self.groups = dict(self.led_by), dict(self.led_by), 0
        for index, faces in enumerate(self.sets if rules.joker_rule == "free" and rules.wrap == "none" else ()):
            first, last, bit = faces[0], faces[-1], 1 << index
            if first.number < last.number < rules.numbers:
                self.led_by[first] |= bit
            if kind_of_faces(faces) == "group":
                lost, gained = faces, {face(color, first.number) for color in self.colors}.difference(faces)
                self.groups |= bit
            else:
                lost, gained = (last,), {face(first.color, first.number - 1)} if first.number > 1 else set()
            self.may_lose |= {tile: self.may_lose[tile] | bit for tile in lost}
            self.may_gain |= {tile: self.may_gain[tile] | bit for tile in gained}

    def _runs(self, sizes: range, rules: Rules) -> Iterator[Faces]:
        for color in self.colors:
            for start in range(1, rules.numbers + 1):
                yield from filter(None, (run_faces(color, start, size, rules) for size in sizes))

    def candidates(
        self, required: Mapping[Tile, int], at_hand: Mapping[Tile, int], jokers: int, opened: bool = False
    ) -> Candidates:
        """Drop the sets that no solution needs, if `required` tiles must be used and those `at_hand` may be.

        Unless the player has `opened`, no set is dropped for one that is worth less.
        """
        holding, needy, near_needy, is_short = self.holding, [], 0, False
        missing = [tile for tile in holding if tile not in at_hand]
        affordable = self._affordable(missing, jokers)
        alive, complete = affordable[-1], affordable[0]
        if jokers and not self.counts_groups:
            # Reserve a joker for each required tile that joker-free sets cannot take, unless it could share one.
            for tile, count in required.items():
                if tile.is_joker or holding[tile] & near_needy:
                    continue
                whole = holding[tile] & complete
                if not whole or (count > 1 and self._needs_too_many(whole, count, at_hand)):
                    near_needy |= holding[tile] & alive
                    is_short = is_short or bool(whole)
                    needy.append(tile)
            spare = jokers - len(needy)
            alive = 0 if spare < 0 else affordable[min(spare, self.longest)] | near_needy & alive
        usable = [tile for tile in holding if tile in at_hand and (holding[tile] & alive or self.counts_groups)]
        scarce = [tile for tile in usable if holding[tile] & near_needy] if is_short else []
        alive &= ~reduce(or_, map(self.led_by.__getitem__, missing), 0) if jokers else alive
        if jokers > len(needy):  # a joker for a missing face could stand in for one at hand instead
            movable = reduce(or_, map(self.may_lose.__getitem__, missing), 0) & (-1 if opened else self.groups)
            alive &= ~(movable & reduce(or_, map(self.may_gain.__getitem__, usable), 0))
        sets = list(compress(self.sets, f"{alive:b}".encode().translate(_BITS)[::-1]))
        return Candidates(sets, usable, max(jokers - len(needy), 0), frozenset(needy), scarce)

    def _needs_too_many(self, sets: int, count: int, at_hand: Mapping[Tile, int]) -> bool:
        """Whether all of these sets share a face of which fewer than `count` copies are at hand."""
        for tile in self.sets[sets.bit_length() - 1]:
            if at_hand[tile] < count and not sets & ~self.holding[tile]:
                return True
        return False

    def _affordable(self, missing: list[Tile], jokers: int) -> list[int]:
        """For k from 0 to `jokers`, the sets that lack at most k faces."""
        lack_more_than = [0] * (min(jokers, self.longest) + 1)
        higher_levels = range(len(lack_more_than) - 1, 0, -1)
        for sets in map(self.holding.__getitem__, missing):
            for level in higher_levels:
                lack_more_than[level] |= lack_more_than[level - 1] & sets
            lack_more_than[0] |= sets
        everything = (1 << len(self.sets)) - 1
        return [everything ^ sets for sets in lack_more_than]


@lru_cache(maxsize=16)
def catalog_for(rules: Rules) -> Catalog:
    return Catalog(rules)


@cached_per_rules
def as_listed(tiles: tuple[Tile, ...], rules: Rules) -> Faces:
    """Return a set's tiles in the catalogue's order. A set with a joker is not in it, and is returned unchanged."""
    if has_joker(tiles) or kind_of_faces(tiles) == "run":
        return tiles
    return tuple(sorted(tiles, key=lambda tile: colors_of(rules).index(tile.color)))


def every_set(rules: Rules, at_hand: Collection[Tile], jokers: int, deadline: Deadline) -> Iterator[Faces]:
    """The runs and groups, of any length, that lack no more faces than there are jokers."""
    numbers = range(1, rules.numbers + 1)
    for color in colors_of(rules):
        line = longest_line(color, rules)
        lacking = [0, *accumulate([tile not in at_hand for tile in line])]
        for start in range(rules.numbers):
            deadline.remaining()
            last = min(bisect_right(lacking, lacking[start] + jokers) - 1, start + rules.numbers)
            yield from [line[start:end] for end in range(start + rules.min_set, last + 1)]
    for number in numbers:
        deadline.remaining()
        faces = [face(color, number) for color in colors_of(rules)]
        for size in range(rules.min_set, len(faces) + 1):
            groups = combinations(faces, size)
            yield from (group for group in groups if size - sum(map(at_hand.__contains__, group)) <= jokers)


def sets_by_face(sets: Collection[Faces], deadline: Deadline) -> dict[Tile, list[Faces]]:
    holding: dict[Tile, list[Faces]] = {}
    for faces in deadline.pacing(sets):
        for tile in faces:
            holding.setdefault(tile, []).append(faces)
    return holding


def set_key(faces: Faces) -> Faces:
    """Return a key for the set that ignores the order of a group's faces."""
    return faces if len(faces) > 1 and kind_of_faces(faces) == "run" else in_order(faces)


def lies_within(part: Faces, whole: Faces) -> bool:
    if kind_of_faces(part) == "group":
        return set(part).issubset(whole)
    return part[0] in whole and whole[(at := whole.index(part[0])) : at + len(part)] == part
