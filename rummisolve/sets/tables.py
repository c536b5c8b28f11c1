"""Parsing a table from any input, and writing it as plain data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.rules import Rules, cached_per_rules
from ..core.tiles import JOKER, MOST_TILES, Tile, names
from ..core.violations import PositionError
from ..notation.arguments import items_of, read_table, read_tiles, tile_finder
from ..notation.objects import fields_of
from ..notation.vocabulary import Letters
from .melds import Meld, as_written, is_under, is_unordered, meld_finder, meld_of, names_of_sets, readings
from .readings import runs_of


class ReadTable(NamedTuple):
    sets: list[Meld | tuple[Tile, ...]]  # a `Meld` for each valid set, and the bare tiles for each invalid one
    is_loose: bool  # the input is a single list of tiles that is not a valid set


def read_sets(table: object, rules: Rules, what: str, letters: Letters) -> ReadTable:
    if plain := plain_sets(table, rules, letters):
        return ReadTable([*plain], False)
    items = _items(table, what)
    given = {}
    if isinstance(items, list) and Meld in map(type, items):
        given = {at: item for at, item in enumerate(items) if type(item) is Meld}
        if len(given) == len(items) and all(is_under(meld, rules) for meld in items):
            return ReadTable(items, False)
        items = [as_written(item) if type(item) is Meld else item for item in items]
    written, find = read_table(items, rules, what, letters), meld_finder(rules)
    sets = [tiles if (meld := find(tiles)) is None else meld for tiles in written.sets]
    for at, meld in given.items():
        sets[at] = meld if is_under(meld, rules) else sets[at]  # reuse it, so that its jokers show the same faces
    return ReadTable(sets, written.may_be_loose and type(sets[0]) is not Meld)


def written_order(table: object, rules: Rules, what: str, letters: Letters) -> Sequence[tuple[Tile, ...]]:
    """Return the tiles of each set in the order given, with empty sets kept. A `Meld` gives its `tiles`."""
    items = _items(table, what)
    if isinstance(items, list):
        items = [item.tiles if type(item) is Meld else item for item in items]
    return read_table(items, rules, what, letters).sets


def _items(table: object, what: str) -> object:
    if type(table) is Meld:
        return [table]
    return table if isinstance(table, str) or fields_of(table) is not None else items_of(table, what)


def plain_sets(table: Any, rules: Rules, letters: Letters) -> tuple[Meld, ...] | None:
    """A fast path for the commonest input, valid sets as lists of plain names. Return None for anything else."""
    is_nested = type(table) in (list, tuple) and len(table) <= MOST_TILES and {*map(type, table)} <= {list}
    if is_nested and not letters and sum(map(len, table)) <= MOST_TILES:
        try:
            return tuple(map(_meld_named(rules), map(tuple, table)))
        except (KeyError, TypeError):
            return None
    return None


@cached_per_rules
def _meld_named(names: tuple[str, ...], rules: Rules) -> Meld:
    if (meld := meld_finder(rules)(tuple(map(tile_finder(rules), names)))) is None:
        raise KeyError(names)
    return meld


def loose_tiles(table: ReadTable, rules: Rules, what: str) -> tuple[Tile, ...]:
    if table.is_loose and JOKER in table.sets[0] and rules.joker_rule != "free":
        raise PositionError(
            f"joker_rule {rules.joker_rule!r} needs the {what} as sets, since loose tiles do not say what a joker "
            "stands for; separate the sets with |"
        )
    return tuple(table.sets[0]) if table.is_loose else ()


def stored_set(value: object, rules: Rules) -> Meld:
    """Parse a stored set, preserving the meanings that its jokers had when it was stored.

    Only releases up to 0.2 stored runs in descending order, and in them that order allowed the jokers every meaning.
    """
    meld = meld_of(written := read_tiles(value, rules, "a set"), rules)
    if not meld.is_run or written == meld.tiles or written[::-1] != meld.tiles or JOKER not in written:
        return meld
    if not (runs := runs_of(written, rules)):
        return meld
    rest = list(written)
    rest.remove(JOKER)
    orders = (meld_of((*rest[:at], JOKER, *rest[at:]), rules) for at in range(len(written)))
    richest, meanings = max(runs, key=lambda run: run.value), {run.faces for run in runs}
    return next(
        (found for found in orders if {run.faces for run in readings(found)} == meanings), meld_of(richest.tiles, rules)
    )


def table_data(table: Sequence[Meld]) -> list[list[str]]:
    """Return the sets as lists of names. Runs are never descending, since `stored_set` reads that order specially."""
    if not any(map(is_unordered, table)):
        return names_of_sets(table)
    return [names(as_written(meld) if is_unordered(meld) else meld.tiles) for meld in table]
