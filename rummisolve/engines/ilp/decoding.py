"""Decoding a solution's variable values into sets of tiles."""

from collections.abc import Mapping, Sequence

from ...core.deadline import Deadline
from ...core.tiles import JOKER, Tile, count_of
from ...matching.exchanges import NewTable, without_holders
from ...matching.tidying import as_chosen, tidied
from ...sets.jokers import has_joker, stand_in
from ...sets.melds import Meld, as_meld
from ...sets.tile_sets import Faces, Kind, Slot, TileSet, kind_of_faces, slot_of
from ...sets.twist_paths import Arc, laid_along
from ..solver.program import Values
from .stock import TileBalance
from .variables import Variables


class _Dealer:
    """A builder that collects a solution's sets as faces, and then deals real tiles and jokers out to them."""

    def __init__(self) -> None:
        self._sets: list[tuple[Kind, list[Slot]]] = []
        self._unsettled: list[tuple[list[Slot], int]] = []
        self._used: list[Tile] = []

    def add(self, faces: Faces, settled: Mapping[Tile, Tile] = {}, holders: Mapping[Tile, int] = {}) -> None:
        """Add a set. `settled` maps faces to the tiles that the solution fixes, and `holders` to their old sets."""
        slots: list[Slot] = []
        self._sets.append((kind_of_faces(faces), slots))
        self._used += settled.values()
        for face in faces:
            if face not in settled:
                self._unsettled.append((slots, len(slots)))
            tile = settled.get(face, face)
            slots.append(
                slot_of(face) if tile is face and face not in holders else Slot(tile, (face,), holders.get(face))
            )

    def add_path(self, path: Sequence[Arc]) -> None:
        """Add a set of Twist. Its jokers are settled, and a plain one may yet stand in for a number tile."""
        self._sets.append((path[0].kind, slots := list(laid_along(path).slots)))
        self._used += [slot.tile for slot in slots if slot.tile.is_joker]
        self._unsettled += [(slots, at) for at, slot in enumerate(slots) if not slot.tile.is_joker]

    def deal(self, tiles: list[Tile]) -> list[TileSet]:
        """Fill each unsettled slot with its real tile if a copy is left, and otherwise with a joker."""
        stock = count_of(tiles)
        for tile in self._used:
            stock[tile] = stock.get(tile, 0) - 1
        # Fill the slots of old sets' jokers last, so that they keep a joker if that face needs one anywhere.
        for slots, at in sorted(self._unsettled, key=lambda place: place[0][place[1]].holder is not None):
            if stock.get(face := slots[at].tile):
                stock[face] -= 1
            else:
                slots[at] = stand_in(face, slots[at].holder)
        return [TileSet(kind, slots) for kind, slots in self._sets]


def decode(
    v: Variables, values: Values, deadline: Deadline
) -> tuple[tuple[Meld, ...], dict[int, int], tuple[Meld, ...]]:
    """The new table, the new index of each old set that stayed together, and the initial meld under `play_on`."""
    played = {tile: values[column] for tile, column in v.played.items() if column in values}
    untouched: set[int] = set()
    new = dict(values)
    for column, indices in v.old_among_sets.items():
        if column in values:
            untouched.update(staying := indices[: values[column]])
            new[column] -= len(staying)
    for index, remnants in enumerate(v.remnants):
        if new.pop(next(iter(remnants)), 0):  # the first is the whole set
            untouched.add(index)
    _add_kept(dealer := _Dealer(), v, values, untouched)
    _add_successors(dealer, v, values, untouched)
    _add_new_sets(dealer, v.table, new)
    from_rack = [tile for tile, count in played.items() for _ in range(count)]
    stock = [tile for index, meld in enumerate(v.request.table) if index not in untouched for tile in meld.tiles]
    laid = dealer.deal(stock + from_rack)
    laid = _with_released_sets_freed(laid, v.request.table) if v.loosened else laid
    new_table = NewTable(v.request.table, untouched, laid, v.rules, deadline)
    table, new_indices = as_chosen(new_table) if v.stock.is_editable else tidied(new_table, played)
    if v.opening is None or v.opening is v.table:
        return table, new_indices, ()
    _add_new_sets(dealer := _Dealer(), v.opening, values)
    return table, new_indices, tuple(as_meld(lying, v.rules) for lying in dealer.deal(from_rack))


def _with_released_sets_freed(laid: list[TileSet], table: tuple[Meld, ...]) -> list[TileSet]:
    """Clear the holders of each locked set whose jokers have all been replaced, since it need not stay together."""
    still_locked = {slot.holder for lying in laid for slot in lying.slots if slot.tile.is_joker}
    released = {index for index, meld in enumerate(table) if has_joker(meld.tiles) and index not in still_locked}
    return [without_holders(lying, released) for lying in laid]


def _add_kept(dealer: _Dealer, v: Variables, values: Values, untouched: set[int]) -> None:
    """Add the old sets that stay together and change. Those that do not change go into `untouched`."""

    def add(way: TileSet, index: int, may_lose_jokers: bool) -> None:
        own = {slot.faces[0]: slot.tile for slot in way.slots if slot.tile in v.request.table[index].tiles}
        settled = {face: tile for face, tile in own.items() if tile is face} if may_lose_jokers else own
        dealer.add(way.faces, settled, dict.fromkeys(own, index))

    for old in v.old_sets:
        waiting = iter(old.indices)
        for column, lying in old.kept.items():
            if column not in values:
                continue
            extensions = v.extensions.get(column, {})
            if (
                old.joker_rule == "free"
                and values[column] == len(old.indices)
                and extensions.keys().isdisjoint(values.keys())
            ):
                untouched.update(old.indices)
            else:
                longer = [way for at, way in extensions.items() for _ in range(values.get(at, 0))]
                for way, index in zip(longer + [lying] * (values[column] - len(longer)), waiting, strict=False):
                    if way is lying and (old.joker_rule == "free" or way.tiles == old.meld.tiles):
                        untouched.add(index)
                    else:
                        add(way, index, may_lose_jokers=False)
        for column, (owner, way) in v.loosened.items():
            for _ in range(values.get(column, 0) if owner is old else 0):
                add(way, next(waiting), may_lose_jokers=True)


def _add_successors(dealer: _Dealer, v: Variables, values: Values, untouched: set[int]) -> None:
    for origin, successor in enumerate(v.successors):
        for column, way in successor.plain_shapes.items():
            if column in values and way.is_unchanged:
                untouched.add(origin)
            elif column in values and way.faces:
                own = {face: tile for face, tile in zip(way.faces, way.takes, strict=True) if tile in successor.own}
                dealer.add(way.faces, own, dict.fromkeys(own, origin) if way.is_intact else {})
        settled = {face: face for face, column in successor.real.items() if column in values}
        settled |= {face: JOKER for face, column in successor.joker.items() if column in values}
        contained_sets = [contained for column, (contained, _) in successor.contained_sets.items() if column in values]
        holders = {face: contained.origin for contained in contained_sets for face in contained.faces}
        for column, shape in successor.shapes.items():
            if column in values:
                dealer.add(shape, {face: settled[face] for face in shape if face in settled}, holders)


def _add_new_sets(dealer: _Dealer, balance: TileBalance, values: Values) -> None:
    for path in balance.flow.paths(values) if balance.flow.legs else ():
        dealer.add_path(path)
    for column, count in values.items():
        if column in balance.sets:
            for _ in range(count):
                dealer.add(balance.sets[column])
        elif column in balance.group_places:
            # Dealing the tiles in rotation gives no group a colour twice.
            tiles = [tile for place, tile in balance.group_places[column].items() for _ in range(values.get(place, 0))]
            for start in range(count):
                dealer.add(tuple(tiles[start::count]))
