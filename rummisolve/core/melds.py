"""Valid sets."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, overload

from .errors import PositionError
from .inputs import TilesLike, read_tiles
from .notation import check_count
from .readings import Reading, fault_in, readings_of
from .rules import CLASSIC, Rules, checked_rules
from .tiles import Immutable, Tile, in_order, spell


class Meld(Immutable, Sequence[Tile]):
    """A valid run or group: a sequence of tiles, each joker in the place it fills.

    `faces` is what each tile counts as. Where a joker can be read in several ways it shows one of them,
    and the next player may still use any. Melds are equal when their tiles are, in order.
    """

    __slots__ = ("_readings", "_rules", "_written", "faces", "tiles")
    _readings: tuple[Reading, ...]
    _rules: Rules
    _written: tuple[Tile, ...]
    faces: tuple[Tile, ...]
    tiles: tuple[Tile, ...]

    def __new__(cls, tiles: TilesLike, rules: Rules = CLASSIC) -> "Meld":
        return read_meld(tiles, checked_rules(rules))

    @property
    def is_run(self) -> bool:
        return self.faces[0].color == self.faces[1].color

    @property
    def value(self) -> int:
        """The sum of its faces."""
        return sum([tile.number for tile in self.faces])

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __contains__(self, tile: object) -> bool:
        return tile in self.tiles

    @overload
    def __getitem__(self, index: int) -> Tile: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Tile, ...]: ...
    def __getitem__(self, index: int | slice) -> Tile | tuple[Tile, ...]:
        return self.tiles[index]

    def __eq__(self, other: object) -> bool:
        return self.tiles == other.tiles if isinstance(other, Meld) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.tiles)

    def __str__(self) -> str:
        return spell(self.tiles)

    def __repr__(self) -> str:
        return f"Meld({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[..., "Meld"], tuple[Any, ...]]:
        return showing, (self._written, self.faces, self._rules)


def readings(meld: Meld) -> tuple[Reading, ...]:
    """Every way in which a player may read the set."""
    return meld._readings


class Layout(NamedTuple):
    is_run: bool
    tiles: tuple[Tile, ...]


def layouts(meld: Meld) -> list[Layout]:
    """The distinct ways in which the set can lie. Order matters in a run, but not in a group."""
    found = (Layout(r.is_run, r.tiles if r.is_run else in_order(r.tiles)) for r in meld._readings)
    return list(dict.fromkeys(found))


def as_written(meld: Meld) -> tuple[Tile, ...]:
    """The tiles in an order that has exactly this set's readings.

    `r6 r5 j` lies as `r5 r6 j` but, unlike it, may also be read as 4 5 6.
    """
    return meld._written


def read_meld(value: Any, rules: Rules) -> Meld:
    if type(value) is Meld:
        if value._rules is rules or value._rules == rules:
            return value
        value = value._written
    if type(value) in (list, tuple) and len(value) <= rules.numbers:
        try:
            return _remembered(tuple(value), rules)
        except TypeError:  # an item is not hashable, and `read_tiles` will name it
            pass
    return _validated(read_tiles(value, rules, "a set"), rules)


def read_melds(sets: list[Any], rules: Rules) -> tuple[Meld, ...]:
    melds, count = [], 0
    for tiles in sets:
        melds.append(meld := read_meld(tiles, rules))
        check_count(count := count + len(meld.tiles))
    return tuple(melds)


def showing(tiles: tuple[Tile, ...], faces: tuple[Tile, ...], rules: Rules) -> Meld:
    """The set of these tiles, shown with its jokers standing for these faces."""
    meld = _remembered(tiles, rules)
    return meld if meld.faces == faces else _assemble(meld._written, meld._readings, faces, rules)


@lru_cache(maxsize=4096)
def _remembered(items: tuple[Any, ...], rules: Rules) -> Meld:
    """A game has few distinct sets, so each is validated once."""
    return _validated(read_tiles(items, rules, "a set"), rules)


def _validated(tiles: tuple[Tile, ...], rules: Rules) -> Meld:
    found = readings_of(tiles, rules)
    if not found:
        raise PositionError(f"{spell(tiles) or 'an empty list'} is not a valid set: {fault_in(tiles, rules)}")
    return _assemble(tiles if len(found) > 1 else found[0].tiles, found, found[0].faces, rules)


def _assemble(written: tuple[Tile, ...], found: tuple[Reading, ...], faces: tuple[Tile, ...], rules: Rules) -> Meld:
    meld = object.__new__(Meld)
    slots = {"_written": written, "_readings": found, "_rules": rules, "faces": faces, "tiles": found[0].tiles}
    for slot, value in slots.items():
        object.__setattr__(meld, slot, value)
    return meld
