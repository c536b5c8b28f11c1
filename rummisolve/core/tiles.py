"""Tiles and their faces. A *face* is a colour and a number, and is represented by the `Tile` that shows them."""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import total_ordering
from operator import attrgetter, index
from typing import NoReturn, TypeAlias

from .attributes import word_of
from .errors import NotationError, brief, is_flag

LETTERS = {
    "black": "k",
    "blue": "b",
    "orange": "o",
    "red": "r",
    "green": "g",
    "magenta": "m",
    "white": "w",
    "cyan": "c",
}
COLORS = tuple(LETTERS)
COLOR_BY_LETTER = {letter: color for color, letter in LETTERS.items()} | {"y": "orange", "p": "magenta"}
HIGHEST_NUMBER = 200
MOST_TILES = 2000


class Immutable:
    """A mixin that forbids assignment to attributes, like a frozen dataclass."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")


@total_ordering
class Tile(Immutable):
    """A tile, created from its `name`, as in `Tile("r7")`, or from a colour and a `number`, as in `Tile("red", 7)`.

    The joker is "j", and those of Twist are "jd", "jc" and "jm". A joker's `color` is "" and its `number` 0.
    There is one object for each name, so hashing costs next to nothing.
    Tiles sort by colour, then number, with the jokers last.
    """

    __slots__ = ("_name", "_rank", "color", "is_joker", "number")
    _name: str
    _rank: int
    color: str
    is_joker: bool
    number: int

    def __new__(cls, name: str | Enum, number: int | None = None) -> "Tile":
        try:
            text = (word_of(name) if isinstance(name, Enum) else name).lower()
            return _BY_NAME[text] if number is None else _BY_NAME[_name_of(text, number)]
        except (KeyError, AttributeError, TypeError):
            if number is None:
                raise NotationError(f"{brief(name)} is not the name of a tile, such as r7 or j") from None
            raise NotationError(f"{brief(name)} and {brief(number)} are not the colour and number of a tile") from None

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Tile({self._name!r})"

    def __lt__(self, other: "Tile") -> bool:
        return self._rank < other._rank if isinstance(other, Tile) else NotImplemented

    def __reduce__(self) -> tuple[type["Tile"], tuple[str]]:
        return Tile, (self._name,)


TilesLike: TypeAlias = str | Tile | Mapping[str, object] | Iterable[object]
"""Tiles in any notation: text, a `Tile`, a JSON object, or a sequence of those or of your own tile objects."""
TableLike: TypeAlias = str | Iterable[object]
"""Sets in any notation. `None` is an empty slot of your board, and is skipped."""

_BY_NAME: dict[str, Tile] = {}


def _name_of(color: str, number: int) -> str:
    if is_flag(number):
        raise TypeError
    color = {"yellow": "orange", "purple": "magenta"}.get(color) or COLOR_BY_LETTER.get(color, color)
    return "j" if (color, number) in (("", 0), ("joker", 0)) else f"{LETTERS[color]}{index(number)}"


def _mint(name: str, color: str, number: int) -> Tile:
    tile = object.__new__(Tile)
    slots = {"_name": name, "_rank": len(_BY_NAME), "color": color, "is_joker": not color, "number": number}
    for slot, value in slots.items():
        object.__setattr__(tile, slot, value)
    _BY_NAME[name] = tile
    return tile


SUITS = {
    color: tuple(_mint(f"{letter}{number}", color, number) for number in range(1, HIGHEST_NUMBER + 1))
    for color, letter in LETTERS.items()
}
JOKER = _mint("j", "", 0)  # the plain joker, which stands for one tile
DOUBLE, CHANGE, MIRROR = (_mint(name, "", 0) for name in ("jd", "jc", "jm"))
JOKER_NOUNS = {JOKER: "joker", DOUBLE: "double joker", CHANGE: "colour change", MIRROR: "mirror joker"}
JOKERS, TWIST_JOKERS = frozenset(JOKER_NOUNS), frozenset([DOUBLE, CHANGE, MIRROR])


def face(color: str, number: int) -> Tile:
    return SUITS[color][number - 1]


def in_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=attrgetter("_rank")))


def names(tiles: Iterable[Tile]) -> list[str]:
    return [tile._name for tile in tiles]


def spell(tiles: Iterable[Tile]) -> str:
    return " ".join(names(tiles))


def mention(tile: Tile) -> str:
    """Return the tile's name for use in a sentence."""
    return f"the {JOKER_NOUNS[tile]}" if tile.is_joker else str(tile)


def count_of(tiles: Iterable[Tile]) -> dict[Tile, int]:
    """Count the tiles. For a few tiles this is several times as fast as `Counter`."""
    counts: dict[Tile, int] = {}
    for tile in tiles:
        counts[tile] = counts.get(tile, 0) + 1
    return counts


def without(tiles: Iterable[Tile], removed: Iterable[Tile]) -> tuple[Tile, ...]:
    """Return the tiles in their order, less one copy for each tile in `removed`."""
    owed, left = count_of(removed), []
    for tile in tiles:
        if owed.get(tile):
            owed[tile] -= 1
        else:
            left.append(tile)
    return tuple(left)
