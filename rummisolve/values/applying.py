"""Carry a move out on the caller's own tile objects."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from ..core.tiles import Tile, in_order, spell
from ..core.violations import PositionError
from ..explain.analysis import MoveAnalysis
from ..explain.provenance import RACK
from ..notation.arguments import read_table
from ..sets.jokers import has_joker
from ..sets.melds import Meld, as_written, layouts, meld_or_none
from ..sets.own_tiles import Key, OwnTiles, cells_of, distinct_ids, filled_cells, ids_in, joined, read_own
from ..sets.situation import Situation, binds_jokers, tiles_in

_MISMATCH = "these are not the tiles of the move's position"


def apply_move(move: MoveAnalysis, rack: object, table: object, key: Key) -> tuple[list[Any], list[Any]]:
    """Return the new rack and table. Each old set's successor takes its slot, and other new sets come last."""
    before = move.before
    (held,) = read_own([cells_of(rack, "rack")], "rack", before.rules, key=key)
    slots, sets = _read_table(table, before, key)
    distinct_ids([held, *sets])
    _check_rack(held.tiles, before.rack, move.notes.rack_known)
    homes = _slots_of(before, sets)
    if not move.played:
        return list(held.objects), slots

    successors = move.changed.successors()
    changed = dict(enumerate(move.after))
    stock: dict[int, OwnTiles] = {}
    for origin, old in enumerate(before.table):
        if origin in successors and _is_left_alone(old, changed[successors[origin]]):
            del changed[successors[origin]]
        else:
            own, slots[homes[origin]] = sets[homes[origin]], []
            stock[origin] = OwnTiles(list(own.objects), list(own.tiles))
    bases = {at: origin for origin, at in successors.items()}
    left, stock[RACK] = _divide(held, move)
    for at, objects in _fill(changed, bases, stock, move).items():
        if at in bases:
            slots[homes[bases[at]]] = objects
        else:
            slots.append(objects)
    return left, slots


def _divide(rack: OwnTiles, move: MoveAnalysis) -> tuple[list[Any], OwnTiles]:
    """Return the objects that stay on the rack, and those that are played. Ids may say which of two copies goes."""
    order = list(range(len(rack.tiles)))
    if priority := move.notes.priority:
        ids = ids_in(rack.objects)
        order.sort(key=lambda place: -priority.get(ids[place], 0))
    places = OwnTiles(order, [rack.tiles[place] for place in order])
    played = [rack.objects[_take(places, tile)] for tile in move.played]
    return [rack.objects[place] for place in sorted(places.objects)], OwnTiles(played, list(move.played))


def _fill(
    sets: dict[int, Meld], bases: dict[int, int], stock: dict[int, OwnTiles], move: MoveAnalysis
) -> dict[int, list[Any]]:
    """Give each place an object. All that can stay in their set do, and the others move as the steps say."""
    filled: dict[int, list[Any]] = {at: [None] * len(meld) for at, meld in sets.items()}
    waiting = [(at, place, tile) for at, meld in sets.items() for place, tile in enumerate(as_written(meld))]

    def serve(origins: Callable[[int, Tile], Sequence[int]]) -> None:
        for entry in list(waiting):
            at, place, tile = entry
            for origin in origins(at, tile):
                if origin in stock and tile in stock[origin].tiles:
                    filled[at][place] = _take(stock[origin], tile)
                    waiting.remove(entry)
                    break

    serve(lambda at, tile: [bases[at]] if at in bases else [])
    spare = [tile for own in stock.values() for tile in set(own.tiles)]
    if len(spare) > len(set(spare)):  # two copies of a tile come from different places
        sources = move.changed.sources()
        serve(lambda at, tile: [origin for origin, tiles in sources[at].items() if tile in tiles])
    serve(lambda at, tile: list(stock))
    return filled


def _take(own: OwnTiles, tile: Tile) -> Any:
    del own.tiles[place := own.tiles.index(tile)]
    return own.objects.pop(place)


def _is_left_alone(old: Meld, new: Meld) -> bool:
    """A set that was out of order may be shown as just one of its readings."""
    return new is old or (len(new) == len(old) and layouts(new).keys() <= layouts(old).keys())


def _read_table(table: object, position: Situation, key: Key) -> tuple[list[Any], list[OwnTiles]]:
    """Return a copy of each slot, and its tiles. Loose tiles are first divided as the position's table is."""
    slots: list[Any] = []
    for slot in cells_of(table, "table"):
        texts = read_table(slot, position.rules, "table").sets if key is None and isinstance(slot, str) else ()
        if sum(map(len, texts)) > 1:
            slots += map(list, texts)
        else:
            slots.append(slot if slot is None or (isinstance(slot, str) and not slot) else cells_of(slot, "a set"))
    rows = [filled_cells(slot or []) for slot in slots]
    sets = read_own(rows, "a set", position.rules, key=key)
    for index, own in enumerate(sets):
        if len(own.tiles) != len(rows[index]):  # text such as "r3-6" was spelled out
            slots[index] = list(own.objects)
    sizes = [len(own.tiles) for own in sets if own.tiles]
    if max(sizes, default=0) != 1 and not len(sizes) == 1 < len(position.table):
        return slots, sets
    loose = joined(sets)
    if in_order(loose.tiles) != in_order(tiles_in(position.table)):
        raise PositionError(f"{_MISMATCH}: its table is {' | '.join(map(str, position.table)) or 'empty'}")
    sets = [OwnTiles([_take(loose, tile) for tile in as_written(meld)], [*as_written(meld)]) for meld in position.table]
    return [list(own.objects) for own in sets], sets


def _check_rack(given: Sequence[Tile], expected: Sequence[Tile], is_whole: bool) -> None:
    """A move that was checked without a rack knows only the tiles that it plays."""
    if in_order(given) != in_order(expected):
        missing, extra = Counter(expected) - Counter(given), Counter(given) - Counter(expected)
        if missing or is_whole:
            fault = f"lacks {spell(missing.elements())}" if missing else f"also has {spell(extra.elements())}"
            raise PositionError(f"{_MISMATCH}: the rack {fault}")


def _slots_of(position: Situation, sets: Sequence[OwnTiles]) -> list[int]:
    """Find the slot of each old set. The slots, and the tiles within each, may be in any order."""
    in_use = [index for index, own in enumerate(sets) if own.tiles]
    if [tuple(sets[index].tiles) for index in in_use] == [*map(as_written, position.table)]:
        return in_use
    free: dict[tuple[Tile, ...], list[int]] = {}
    for index in in_use:
        free.setdefault(in_order(sets[index].tiles), []).append(index)
    homes: dict[int, int] = {}
    # Sets of the same tiles differ only by their jokers' places. Those must match where the rules bind a joker.
    for is_exact in (True,) if binds_jokers(position) else (True, False):
        for origin, old in enumerate(position.table):
            for index in free.get(in_order(old.tiles), ()) if origin not in homes else ():
                given = meld_or_none(tuple(sets[index].tiles), position.rules) if has_joker(old.tiles) else old
                if not is_exact or (given is not None and layouts(given).keys() == layouts(old).keys()):
                    homes[origin] = index
                    free[in_order(old.tiles)].remove(index)
                    break
        if len(homes) == len(position.table):
            break
    for origin, old in enumerate(position.table):
        if origin not in homes:
            raise PositionError(f"{_MISMATCH}: the table lacks the set {old}")
    for index in chain(*free.values()):
        raise PositionError(f"{_MISMATCH}: the table also has {spell(sets[index].tiles)}")
    return [homes[origin] for origin in range(len(homes))]
