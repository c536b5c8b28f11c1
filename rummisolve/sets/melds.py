"""`Meld`, the validated and public form of a `TileSet`."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from ..core.rules import CLASSIC, Rules, cached_per_rules, checked_rules
from ..core.tallies import has_surplus, tally_of
from ..core.tiles import Immutable, Tile, TilesLike, in_order, names, spell
from ..core.violations import PositionError
from ..notation.arguments import read_tiles
from .jokers import is_twisted, showing
from .readings import fault_in, readings_of, runs_of
from .tile_sets import TileSet, layout_of


class Meld(Immutable, TileSet):
    """A run or group of `tiles` that is valid under `rules`, with each joker in the place that it fills.

    `faces` holds what the tiles count as, in order: a double joker gives two faces, and a mirror none. If a joker can
    be read in several ways, `faces` shows one of them, but the next player may still use any. Two melds are equal if
    they have the same tiles in the same order and allow the same readings.
    """

    __slots__ = ("_is_guessed", "_is_unordered", "_names", "_readings", "_rules", "_tally", "_written")
    _is_guessed: bool  # a set of Twist that was written out of order, and keeps just one of its many orders
    _is_unordered: bool
    _names: tuple[str, ...]
    _readings: tuple[TileSet, ...]
    _rules: Rules
    _tally: int
    _written: tuple[Tile, ...]

    def __new__(cls, tiles: TilesLike, rules: Rules = CLASSIC) -> "Meld":
        written = as_written(tiles) if isinstance(tiles, Meld) else tiles
        return meld_of(read_tiles(written, rules := checked_rules(rules), "a set"), rules)

    def __init__(self, tiles: TilesLike, rules: Rules = CLASSIC) -> None:
        pass  # `__new__` returns a finished meld from the cache

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Meld):
            return NotImplemented
        return self.tiles == other.tiles and is_unordered(self) == is_unordered(other)

    def __hash__(self) -> int:
        return hash(self.tiles)

    def __str__(self) -> str:
        return spell(self._written)

    def __repr__(self) -> str:
        return f"Meld({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[..., "Meld"], tuple[Any, ...]]:
        return with_joker_faces, (self._written, self.faces, self._rules)


def readings(meld: Meld) -> tuple[TileSet, ...]:
    """Every way in which a player may read the set."""
    return meld._readings


def layouts(meld: Meld) -> dict[Hashable, TileSet]:
    """Map each distinct `layout_of` among the set's readings to one reading that has it."""
    return {layout_of(reading): reading for reading in meld._readings}


def as_written(meld: Meld) -> tuple[Tile, ...]:
    """Return the tiles in an order that parses back to exactly this set's readings.

    For example, `r5 j r6` is shown as `r5 r6 j`, but only the former order can also be read as 4 5 6.
    """
    return meld._written


def is_unordered(meld: Meld) -> bool:
    """Whether the set was written out of order, so that its jokers have more meanings than the order shown allows."""
    return meld._is_unordered


def lie_alike(one: Meld, other: Meld) -> bool:
    """Whether two sets under the same rules, as they were written, may be the same set lying untouched."""
    if one._tally != other._tally or in_order(one.tiles) != in_order(other.tiles):  # the tally spares most sorting
        return False
    return one._is_guessed or other._is_guessed or not layouts(one).keys().isdisjoint(layouts(other))


def names_of_sets(table: Iterable[Meld]) -> list[list[str]]:
    return [[*meld._names] for meld in table]


def meld_of(tiles: tuple[Tile, ...], rules: Rules) -> Meld:
    """Return the set that these tiles make, or raise a `PositionError` that says why they make none."""
    if (meld := meld_finder(rules)(tiles)) is None:
        raise PositionError(why_invalid(tiles, rules))
    return meld


def meld_or_none(tiles: tuple[Tile, ...], rules: Rules) -> Meld | None:
    return meld_finder(rules)(tiles)


@cached_per_rules
def meld_finder(tiles: tuple[Tile, ...], rules: Rules) -> Meld | None:
    """Return the set that these tiles make, or None. A game has few distinct sets, so caching pays."""
    if not (found := readings_of(tiles, rules)):
        return None
    if is_twisted(tiles):
        return _assemble(shown := found[0].tiles, found, found[0], rules, shown not in (tiles, tiles[::-1]))
    order_matters = len(found) > 1 or (tiles != found[0].tiles and len(runs_of(tiles, rules)) > 1)
    return _assemble(tiles if order_matters else found[0].tiles, found, found[0], rules)


def why_invalid(tiles: tuple[Tile, ...], rules: Rules) -> str:
    shown = spell(tiles[:30]) + (" ..." if len(tiles) > 30 else "")
    return f"{shown or 'an empty list'} is not a valid set: {fault_in(tiles, rules)}"


def with_joker_faces(tiles: tuple[Tile, ...], faces: tuple[Tile, ...], rules: Rules) -> Meld:
    """The set of these tiles, shown with its jokers standing for these faces."""
    meld = meld_of(tiles, rules)
    if meld.faces == faces:
        return meld
    for reading in meld._readings:
        if reading.tiles == meld.tiles and (shown := showing(reading, faces)):
            return _assemble(meld._written, meld._readings, shown, rules)
    raise PositionError(f"the jokers in {meld} cannot stand for those tiles: {spell(faces)}")


def as_meld(lying: TileSet, rules: Rules) -> Meld:
    return meld_of(lying.tiles, rules) if is_twisted(lying.tiles) else with_joker_faces(lying.tiles, lying.faces, rules)


def is_in_supply(rack: Iterable[Tile], table: Iterable[Meld], rules: Rules) -> bool:
    """Whether the game has enough copies of each tile."""
    return not has_surplus(rack, sum([meld._tally for meld in table]), rules)


def is_under(meld: Meld, rules: Rules) -> bool:
    """Whether the set was validated under these rules."""
    return meld._rules is rules or meld._rules == rules


def _assemble(
    written: tuple[Tile, ...], found: tuple[TileSet, ...], shown: TileSet, rules: Rules, is_guessed: bool = False
) -> Meld:
    meld = object.__new__(Meld)
    put = partial(object.__setattr__, meld)
    for name in "kind", "slots", "tiles", "faces":
        put(name, getattr(shown, name))
    put("_open_faces", None)
    put("_is_guessed", is_guessed)
    put("_written", written)
    put("_readings", found)
    put("_rules", rules)
    put("_tally", tally_of(written, rules))
    put("_names", tuple(names(shown.tiles)))
    put("_is_unordered", len(found) > 1 and written != shown.tiles)
    return meld
