"""The sets of a solution become a table that a player recognises, with nothing changed for no reason."""

from collections.abc import Collection, Mapping, Sequence
from itertools import permutations

from ..core.deadline import Deadline
from ..core.rules import Rules
from ..core.tiles import JOKER, Tile
from ..matching.pairing import Tiles, holders_of, overlaps, pair_sets, shared
from ..sets.melds import Meld
from .idle_trades import undo_idle_trades
from .laid_sets import LaidSet, as_meld, is_run, joins, regroupings, tiles_of
from .recutting import recut


def new_table(
    old: Sequence[Meld],
    untouched: Collection[int],
    laid: list[LaidSet],
    played: Mapping[Tile, int],
    rules: Rules,
    deadline: Deadline,
) -> tuple[tuple[Meld, ...], dict[int, int]]:
    """The table, with each old set's successor in its place, and the new index of each old set that stayed together.

    Each change keeps the table legal, so at the deadline it is given as it stands.
    """
    changed = {index: meld for index, meld in enumerate(old) if index not in untouched}
    successors = _tidy(old, changed, laid, played, rules, deadline.for_finishing())
    table: list[Meld] = []
    new_indices: dict[int, int] = {}

    def put(places: LaidSet, former: Meld | None = None) -> None:
        for place in places:
            if place.holder is not None:
                new_indices[place.holder] = len(table)
        table.append(as_meld(places, rules) if former is None else _in_the_order_of(former, places, rules))

    for index, meld in enumerate(old):
        if index not in changed:
            new_indices[index] = len(table)
            table.append(meld)
        elif index in successors:
            put(laid[successors[index]], meld)
    for index in sorted(set(range(len(laid))).difference(successors.values())):
        put(laid[index])
    return tuple(table), new_indices


def _tidy(
    old: Sequence[Meld],
    changed: dict[int, Meld],
    laid: list[LaidSet],
    played: Mapping[Tile, int],
    rules: Rules,
    deadline: Deadline,
) -> dict[int, int]:
    """Improve `laid` until nothing helps, with the cheapest means first. Returns the successor of each changed set."""
    undo_idle_trades(old, changed, laid, rules, deadline)
    may_hide_a_trade = False
    while True:
        contents: list[Tiles] = list(map(tiles_of, laid))
        if deadline.passed:  # successors only decide the order of the sets, and exact ones take time
            rows = zip(changed, overlaps([meld.tiles for meld in changed.values()], contents))
            origins = {max(row, key=row.__getitem__): origin for origin, row in rows if row}
            return {origin: successor for successor, origin in origins.items()}
        successors = _successors(changed, contents)
        if _give_back(changed, successors, laid, contents, rules, deadline) or _join(successors, laid, played, rules):
            may_hide_a_trade = True
            continue
        if may_hide_a_trade:
            undo_idle_trades(old, changed, laid, rules, deadline)
        may_hide_a_trade = False
        if len(laid) == len(contents):
            all_stay = all(
                at in successors and shared(old[at].tiles, contents[successors[at]]) == len(old[at]) for at in changed
            )
            if all_stay or not recut(old, changed, laid, rules, deadline):
                return successors
            may_hide_a_trade = True


def _in_the_order_of(former: Meld, places: LaidSet, rules: Rules) -> Meld:
    if not is_run(places):
        order = former.tiles
        places = sorted(places, key=lambda place: order.index(place.tile) if place.tile in order else len(order))
    return as_meld(places, rules)


def _successors(changed: Mapping[int, Meld], contents: Sequence[Tiles]) -> dict[int, int]:
    origins = list(changed)
    pairs = pair_sets([meld.tiles for meld in changed.values()], contents, {}) if changed else {}
    return {origins[at]: successor for at, successor in pairs.items()}


def _give_back(
    changed: Mapping[int, Meld],
    successors: dict[int, int],
    laid: list[LaidSet],
    contents: list[Tiles],
    rules: Rules,
    deadline: Deadline,
) -> bool:
    """Make the exchanges between two new sets that let more tiles of their old sets stay. True if any."""
    origins, count = {successor: origin for origin, successor in successors.items()}, len(laid)
    holders: dict[Tile, list[int]] = {}

    def exchange_for(origin: int, own: Tiles) -> bool:
        mine = successors.get(origin)
        successor, held = ([], ()) if mine is None else (laid[mine], contents[mine])
        if (staying := shared(own, held)) == len(own):
            return False
        holders.update({} if holders else holders_of(contents))
        missing = {tile for tile in own if tile not in held or tile is JOKER}
        for index in sorted({at for tile in missing for at in holders.get(tile, ()) if at != mine and laid[at]}):
            rival = changed[origins[index]].tiles if index in origins else ()
            now = staying + shared(rival, contents[index])
            for sets in regroupings(successor, laid[index], missing, rules):
                parts = [*map(tiles_of, sets), ()]
                for ours, theirs in permutations(range(len(parts)), 2):
                    if shared(own, parts[ours]) + shared(rival, parts[theirs]) > now:
                        for gone in {mine, index} - {None}:
                            laid[gone or 0] = []
                        add(sets, {ours: origin} | ({theirs: origins[index]} if rival else {}))
                        return True
        return False

    def add(sets: list[LaidSet], paired: Mapping[int, int]) -> None:
        for at, origin in paired.items():
            successors.pop(origin, None)
            if at < len(sets):
                successors[origin], origins[len(laid) + at] = len(laid) + at, origin
        for places in sets:
            for tile in set(tiles := tiles_of(places)):
                holders[tile].append(len(laid))
            laid.append(places)
            contents.append(tiles)

    for origin, meld in changed.items():
        while exchange_for(origin, meld.tiles) and not deadline.passed:
            pass
        if holders and deadline.passed:
            break
    if len(laid) == count:
        return False
    laid[:] = filter(None, laid)
    return True


def _join(successors: Mapping[int, int], laid: list[LaidSet], played: Mapping[Tile, int], rules: Rules) -> bool:
    """Join the runs that meet, if one is all from the rack or both are being built anyway."""
    if len(successors) == len(laid):
        return False
    staying, used = set(successors.values()), set[int]()
    for first, second, joined in list(joins(laid, rules)):
        fresh = [laid[index] for index in (first, second) if index not in staying]
        from_rack = any(all(place.tile in played for place in places) for places in fresh)
        if (from_rack or len(fresh) == 2) and used.isdisjoint((first, second)):
            laid[first], laid[second] = joined, []
            used.update((first, second))
    laid[:] = filter(None, laid)
    return bool(used)
