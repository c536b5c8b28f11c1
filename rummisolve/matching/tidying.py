"""Tidying: rearranging a solution's sets to resemble the old table, so that no tile moves without a reason."""

from collections.abc import Mapping
from itertools import permutations

from ..core.tiles import MIRROR, Tile
from ..sets.melds import Meld, as_meld
from ..sets.tile_sets import TileSet
from .exchanges import NO_SET, NewTable, holders_in, joins, regroupings
from .idle_trades import undo_idle_trades
from .pairing import overlaps, pair_sets, sets_by_tile, shared

Table = tuple[tuple[Meld, ...], dict[int, int]]  # the sets, and the new index of each old set that stayed together


def tidied(table: NewTable, played: Mapping[Tile, int]) -> Table:
    return _in_place(table, _improve(table, played))


def joined_up(table: NewTable, successors: Mapping[int, int], played: Mapping[Tile, int]) -> Table:
    """Finish a table whose successors are already chosen. Full tidying is needed only if an old set has none."""
    if len(successors) < len(table.changed):
        return tidied(table, played)
    return as_chosen(table) if _join(table, successors, played) else _in_place(table, successors)


def as_chosen(table: NewTable) -> Table:
    """Put the sets in the order of the old table, without changing any of them."""
    origins = list(table.changed)
    pairs = pair_sets([meld.tiles for meld in table.changed.values()], [lying.tiles for lying in table.laid], {})
    return _in_place(table, {origins[at]: successor for at, successor in pairs.items()})


def _in_place(table: NewTable, successors: Mapping[int, int]) -> Table:
    """Build the final table, with each successor in the position of its old set and the other new sets at the end."""
    melds: list[Meld] = []
    new_indices: dict[int, int] = {}

    def put(lying: TileSet) -> None:
        new_indices.update(dict.fromkeys(holders_in(lying), len(melds)))
        melds.append(as_meld(lying, table.rules))

    for origin, meld in enumerate(table.old):
        if origin not in table.changed:
            new_indices[origin] = len(melds)
            melds.append(meld)
        elif origin in successors:
            put(_in_the_order_of(meld.tiles, table.laid[successors[origin]]))
    for index in sorted(set(range(len(table.laid))).difference(successors.values())):
        put(table.laid[index])
    return tuple(melds), new_indices


def _improve(table: NewTable, played: Mapping[Tile, int]) -> dict[int, int]:
    """Apply improvements, the cheapest first, until none helps. Return the successor of each changed set.

    Each improvement keeps the table legal, so the search can simply stop at the deadline.
    """
    if (successors := _if_all_stay_together(table)) is not None and not _join(table, successors, played):
        return successors
    undo_idle_trades(table)
    has_changed = False
    while True:
        origins, before = list(table.changed), [meld.tiles for meld in table.changed.values()]
        contents = [lying.tiles for lying in table.laid]
        if table.deadline.passed:  # pair greedily: successors only decide the order of the sets
            nearest = {
                max(row, key=row.__getitem__): at
                for at, row in zip(origins, overlaps(before, contents), strict=True)
                if row
            }
            return {origin: successor for successor, origin in nearest.items()}
        pairs = pair_sets(before, contents, {}) if before else {}
        successors = {origins[at]: successor for at, successor in pairs.items()}
        all_stay = len(pairs) == len(before) and all(
            shared(before[at], contents[pairs[at]]) == len(before[at]) for at in pairs
        )
        has_changed = (
            (not all_stay and _give_back(table, successors))
            or _join(table, successors, played)
            or (has_changed and undo_idle_trades(table))
        )
        if not has_changed:
            return successors


def _if_all_stay_together(table: NewTable) -> dict[int, int] | None:
    """Return the successors if each changed set has only grown and is joined to no other (the usual case), or None."""
    held = {holder: index for index, lying in enumerate(table.laid) for holder in holders_in(lying)}
    is_plain = len(set(held.values())) == len(table.changed) and table.rules.joker_rule != "locked"
    return held if is_plain else None


def _in_the_order_of(order: tuple[Tile, ...], lying: TileSet) -> TileSet:
    if lying.is_run or lying.tiles[: len(order)] == order or MIRROR in lying.tiles:
        return lying
    places = {tile: at for at, tile in reversed([*enumerate(order)])}
    return TileSet(lying.kind, sorted(lying.slots, key=lambda slot: places.get(slot.tile, len(order))))


def _give_back(table: NewTable, successors: dict[int, int]) -> bool:
    """Exchange tiles between pairs of new sets so that more table tiles stay. Return whether anything changed."""
    laid, origins = table.laid, {successor: origin for origin, successor in successors.items()}
    count, holders = len(laid), sets_by_tile(contents := [lying.tiles for lying in laid])

    def exchange_for(origin: int, own: tuple[Tile, ...]) -> bool:
        mine = successors.get(origin)
        successor, held = (NO_SET, ()) if mine is None else (laid[mine], contents[mine])
        if (staying := shared(own, held)) == len(own) or table.deadline.passed:
            return False
        missing = {tile for tile in own if tile not in held or tile.is_joker}
        for index in sorted({at for tile in missing for at in holders.get(tile, ()) if at != mine and laid[at]}):
            rival = table.changed[origins[index]].tiles if index in origins else ()
            now = staying + shared(rival, contents[index])
            for sets in regroupings(successor, laid[index], missing, table.rules):
                parts = [*[lying.tiles for lying in sets], ()]
                for ours, theirs in permutations(range(len(parts)), 2):
                    if shared(own, parts[ours]) + shared(rival, parts[theirs]) > now:
                        laid[index] = laid[index if mine is None else mine] = NO_SET
                        add(sets, {ours: origin} | ({theirs: origins[index]} if rival else {}))
                        return True
        return False

    def add(sets: list[TileSet], paired: Mapping[int, int]) -> None:
        for at, origin in paired.items():
            successors.pop(origin, None)
            if at < len(sets):
                successors[origin], origins[len(laid) + at] = len(laid) + at, origin
        for lying in sets:
            for tile in set(lying.tiles):
                holders[tile].append(len(laid))
            laid.append(lying)
            contents.append(lying.tiles)

    for origin, meld in table.changed.items():
        while exchange_for(origin, meld.tiles):
            pass
    has_changed = len(laid) > count
    laid[:] = filter(None, laid)
    return has_changed


def _join(table: NewTable, successors: Mapping[int, int], played: Mapping[Tile, int]) -> bool:
    """Join adjacent runs if one has only rack tiles or neither is a successor. Return whether any were joined."""
    laid, staying, used = table.laid, set(successors.values()), set[int]()
    if len(staying) == len(laid):
        return False
    for first, second, joined in list(joins(laid, table.rules)):
        fresh = [laid[index] for index in (first, second) if index not in staying]
        from_rack = any(all(tile in played for tile in lying.tiles) for lying in fresh)
        if (from_rack or len(fresh) == 2) and used.isdisjoint((first, second)):
            laid[first], laid[second] = joined, NO_SET
            used.update((first, second))
    laid[:] = filter(None, laid)
    return bool(used)
