"""The *shapes* of each old set: the sets, as faces, that are candidates to be its successor."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ...core.deadline import NEVER, Deadline
from ...core.rules import Rules, supply
from ...core.tiles import JOKER, MOST_TILES, Tile
from ...sets.jokers import joker_choices, with_choice
from ...sets.melds import readings
from ...sets.tile_sets import Faces, kind_of_faces
from .candidates import every_set, lies_within, sets_by_face
from .stock import OldSet, Stock, TileBalance

_MOST_INDEXED = 2000  # a game with at most this many sets shares one index among all its positions
_MOST_REMEMBERED = 4096

# (real tiles that stay, the most tiles that stay) -> the sets, with their masks
_Near: TypeAlias = dict[tuple[int, int], list[tuple[Faces, int]]]


class ContainedSet(NamedTuple):
    """An old set that stays together inside a successor, either its own or another old set's."""

    origin: int
    faces: Faces
    tiles: tuple[Tile, ...]
    replaced: Faces  # under the locked rule, the rack tiles in its jokers' places


class SetIndex:
    """An index of sets of any length by their faces. A *mask* is an int with one bit for each face."""

    def __init__(self, sets: Collection[Faces], rules: Rules, deadline: Deadline) -> None:
        self._bits = {tile: 1 << at for at, tile in enumerate(supply(rules))} | {JOKER: 0}
        self.masks = {faces: self.mask(faces) for faces in deadline.pacing(sets)}
        self.holding = sets_by_face(sets, deadline)
        self._near: dict[tuple[Faces, bool], _Near] = {}
        self._min_set = rules.min_set

    def mask(self, tiles: Iterable[Tile]) -> int:
        """Return the mask of the tiles, which must be distinct apart from jokers. A joker has no bit."""
        return sum(map(self._bits.__getitem__, tiles))

    def near(self, tiles: Faces, may_cut: bool, deadline: Deadline) -> _Near:
        """Return the sets that could keep some of these tiles. With `may_cut`, omit those that `can_be_cut`."""
        if (found := self._near.get((tiles, may_cut))) is None:
            own, jokers, pacing, found = self.mask(tiles), tiles.count(JOKER), deadline.pacing, {}
            near = (
                self.masks if jokers else {faces: 0 for tile in tiles for faces in pacing(self.holding.get(tile, ()))}
            )
            for faces in pacing(near):
                real = (self.masks[faces] & own).bit_count()
                if not (may_cut and can_be_cut(faces, tiles, real, (), self._min_set)):
                    found.setdefault((real, min(real + jokers, len(faces))), []).append((faces, self.masks[faces]))
            if len(self._near) < _MOST_REMEMBERED:
                self._near[tiles, may_cut] = found
        return found


def can_be_cut(shape: Faces, own: Faces, real: int, within: Sequence[ContainedSet], min_set: int) -> bool:
    """Whether a set can be cut off the shape, without one of its `real` tiles of `own` or a part of a set `within`."""
    if len(shape) < 2 * min_set or kind_of_faces(shape) == "group":
        return False
    if (jokers := own.count(JOKER)) and (real or jokers > 1):  # a joker may be anywhere, so only it may stay
        return False
    spots = [at for at, tile in enumerate(shape) if tile in own] if real else ()
    spans = [(spots[0], spots[-1])] if spots else []
    spans += [(first := shape.index(one.faces[0]), first + len(one.faces) - 1) for one in within]
    spanned = {cut for first, last in spans for cut in range(first + 1, last + 1)}
    return not spanned.issuperset(range(min_set, len(shape) - min_set + 1))


@lru_cache(maxsize=4)
def _index_of_all(rules: Rules) -> SetIndex:
    return SetIndex([*every_set(rules, supply(rules), 0, NEVER)], rules, NEVER)


class Shapes:
    """The sets that the tiles at hand can make, and the old sets that could lie within each."""

    def __init__(self, stock: Stock, table: TileBalance, old_sets: list[OldSet]) -> None:
        rules, deadline = stock.rules, stock.deadline
        self.stock, self.rules, self.deadline = stock, rules, deadline
        if stock.is_editable:
            self._index = SetIndex(stock.candidates.sets, rules, deadline)
        elif rules.colors * rules.numbers**2 // 2 + rules.numbers * 2**rules.colors <= _MOST_INDEXED:
            self._index = _index_of_all(rules)
        else:
            self._index = SetIndex([*every_set(rules, table.faces, stock.jokers, deadline)], rules, deadline)
        mask = self._index.mask
        self._absent, self._needy, self._rack = (
            ~mask(table.faces),
            mask(stock.candidates.needs_joker),
            mask(stock.playable),
        )
        self._beginning: dict[Tile, list[ContainedSet]] = {}
        self._contained_sets: dict[Faces, list[ContainedSet]] = {}
        for old in old_sets:
            if stock.watches(old.meld):
                for contained in self._as_contained(old):
                    self._beginning.setdefault(contained.faces[0], []).append(contained)

    def contained_in(self, shape: Faces) -> list[ContainedSet]:
        if not self._beginning:
            return []
        if shape not in self._contained_sets:
            self.deadline.remaining()
            near = (found for tile in shape for found in self._beginning.get(tile, ()))
            self._contained_sets[shape] = [found for found in near if lies_within(found.faces, shape)]
        return self._contained_sets[shape]

    def homes_of(self, old: OldSet) -> dict[Faces, list[ContainedSet]]:
        """Map each shape that could contain the old set to the ways in which it could."""
        homes: dict[Faces, list[ContainedSet]] = {}
        for contained in self._as_contained(old) if self.stock.watches(old.meld) else ():
            for shape in self.deadline.pacing(self._index.holding.get(contained.faces[0], ())):
                if lies_within(contained.faces, shape) and self._is_at_hand(self._index.masks[shape]):
                    homes.setdefault(shape, []).append(contained)
        return homes

    @property
    def may_contain(self) -> bool:
        """Whether a goal or a rule watches any old set."""
        return bool(self._beginning)

    def successors_of(self, old: OldSet, fewest_real: int) -> dict[Faces, int]:
        """Map the shapes that move few enough tiles, and cannot be cut, to the old set's real tiles in them."""
        tiles, stock, found = old.meld.tiles, self.stock, dict[Faces, int]()
        absent, fillers = self._absent, tiles.count(JOKER) + stock.playable.get(JOKER, 0)
        most_moved = MOST_TILES if stock.request.max_moved is None else stock.request.max_moved
        # A face in neither the old set nor the rack costs a moved tile, unless a joker from one of them fills it.
        far = 0 if stock.is_editable else ~(self._index.mask(tiles) | self._rack)
        may_cut = not self.may_contain and not stock.is_editable
        for (real, staying), near in self._index.near(tiles, may_cut, self.deadline).items():
            if (reach := most_moved - len(tiles) + staying) >= 0 and real >= fewest_real:
                for shape, mask in self.deadline.pacing(near):
                    if (mask & far).bit_count() <= reach + fillers and (not mask & absent or self._is_at_hand(mask)):
                        found[shape] = real
        for shape, real in self.deadline.pacing([*found.items()]) if self.may_contain and not stock.is_editable else ():
            if can_be_cut(shape, tiles, real, self.contained_in(shape), self.rules.min_set):
                del found[shape]
        return found

    def _is_at_hand(self, mask: int) -> bool:
        jokers = self.stock.candidates.spare_jokers + (mask & self._needy).bit_count()
        return (mask & self._absent).bit_count() <= jokers

    def _as_contained(self, old: OldSet) -> Iterator[ContainedSet]:
        for reading in readings(old.meld):
            for chosen in joker_choices(reading):
                self.deadline.remaining()
                faces = with_choice(reading, chosen).faces
                yield ContainedSet(old.indices[0], faces, reading.tiles, ())
                at_hand = [tile for tile in chosen if tile in self.stock.playable and old.joker_rule == "locked"]
                for count in range(1, len(chosen)):  # with all jokers replaced, the set is released instead
                    for replaced in combinations(at_hand, count):
                        tiles = tuple(
                            new if new in replaced else tile for new, tile in zip(faces, reading.tiles, strict=True)
                        )
                        yield ContainedSet(old.indices[0], faces, tiles, replaced)
