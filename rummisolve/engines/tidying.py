"""The sets of a solution become a table that a player recognises, with nothing changed for no reason."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations

from ..core.melds import Meld, showing
from ..core.rules import Rules
from ..core.tiles import JOKER, Tile
from ..referee.pairing import Tiles, pair_sets, shared
from .laid_sets import LaidSet, faces_of, is_run, is_valid, regroupings, tiles_of

_MOST_TRIES = 300  # in the search for old sets that only traded tiles


def new_table(
    old: Sequence[Meld], untouched: Collection[int], laid: list[LaidSet], played: Mapping[Tile, int], rules: Rules
) -> tuple[tuple[Meld, ...], dict[int, int]]:
    """The table, with each old set's heir in its place, and the new index of each old set that stayed together."""
    changed = {index: meld for index, meld in enumerate(old) if index not in untouched}
    _undo_idle_trades(changed, laid, rules)
    may_hide_a_trade = False
    while True:
        contents = list(map(tiles_of, laid))
        heirs = _heirs(changed, contents)
        if _give_back(changed, heirs, laid, contents, rules) or _join(heirs, laid, played, rules):
            may_hide_a_trade = True
        elif may_hide_a_trade:  # that search is too slow to follow every exchange on a large table
            _undo_idle_trades(changed, laid, rules)
            may_hide_a_trade = False
        else:
            break

    table: list[Meld] = []
    homes: dict[int, int] = {}

    def put(places: LaidSet, former: Meld | None = None) -> None:
        for place in places:
            if place.holder is not None:
                homes[place.holder] = len(table)
        table.append(as_meld(places, rules) if former is None else _in_the_order_of(former, places, rules))

    for index, meld in enumerate(old):
        if index not in changed:
            homes[index] = len(table)
            table.append(meld)
        elif index in heirs:
            put(laid[heirs[index]], meld)
    for index, places in enumerate(laid):
        if index not in heirs.values():
            put(places)
    return tuple(table), homes


def as_meld(places: LaidSet, rules: Rules) -> Meld:
    return showing(tiles_of(places), faces_of(places), rules)


def _in_the_order_of(former: Meld, places: LaidSet, rules: Rules) -> Meld:
    if not is_run(places):
        order = former.tiles
        places = sorted(places, key=lambda place: order.index(place.tile) if place.tile in order else len(order))
    return as_meld(places, rules)


def _heirs(changed: Mapping[int, Meld], contents: Sequence[Tiles]) -> dict[int, int]:
    origins = list(changed)
    return {
        origins[at]: heir for at, heir in pair_sets([meld.tiles for meld in changed.values()], contents, {}).items()
    }


def _give_back(
    changed: Mapping[int, Meld], heirs: Mapping[int, int], laid: list[LaidSet], contents: Sequence[Tiles], rules: Rules
) -> bool:
    """Make one exchange between two new sets that lets more tiles of an old set stay, if there is one."""
    former = {heir: changed[origin].tiles for origin, heir in heirs.items()}
    for origin, meld in changed.items():
        heir, held = (laid[heirs[origin]], contents[heirs[origin]]) if origin in heirs else ([], ())
        staying = shared(meld.tiles, held)
        if staying == len(meld.tiles):
            continue
        missing = {tile for tile in meld.tiles if tile not in held or tile is JOKER}
        for index, tiles in enumerate(contents):
            if missing.isdisjoint(tiles) or (other := laid[index]) is heir:
                continue
            rival = former.get(index, ())
            now = staying + shared(rival, tiles)
            for sets in regroupings(heir, other, missing, rules):
                pairs = permutations([*map(tiles_of, sets), ()], 2)
                if any(shared(meld.tiles, ours) + shared(rival, theirs) > now for ours, theirs in pairs):
                    laid[:] = [places for places in laid if places is not heir and places is not other] + sets
                    return True
    return False


def _join(heirs: Mapping[int, int], laid: list[LaidSet], played: Mapping[Tile, int], rules: Rules) -> bool:
    """Join two runs that meet, if one is all from the rack or both are being built anyway."""
    if len(heirs) == len(laid):
        return False
    runs = [(index, places) for index, places in enumerate(laid) if is_run(places)]
    staying = set(heirs.values())
    for (first, left), (second, right) in permutations(runs, 2):
        last, next_face = left[-1].face, right[0].face
        if last.color != next_face.color or last.number % rules.numbers + 1 != next_face.number:
            continue
        fresh = [places for index, places in ((first, left), (second, right)) if index not in staying]
        from_rack = any(all(place.tile in played for place in places) for places in fresh)
        if (from_rack or len(fresh) == 2) and is_valid(left + right, rules):
            laid[first] = left + right
            del laid[second]
            return True
    return False


def _undo_idle_trades(changed: dict[int, Meld], laid: list[LaidSet], rules: Rules) -> None:
    """Where old sets only traded tiles among themselves, put them back."""
    held = {place.holder for places in laid for place in places}
    if not (broken := [index for index in changed if index not in held]):
        return
    loose = {tile for index in broken for tile in changed[index].tiles}
    results = [index for index, places in enumerate(laid) if loose.issuperset(tiles_of(places))]
    taken = {place.tile for index in results for place in laid[index]}
    if not (broken := [index for index in broken if taken.issuperset(changed[index].tiles)]):
        return

    def token(tile: Tile, face: Tile) -> object:  # a bound joker may only trade with one that has its face
        return tile if tile is not JOKER or rules.joker_rule == "free" else (face,)

    old = {index: list(map(token, changed[index].tiles, changed[index].faces)) for index in broken}
    new = {
        index: [token(place.tile, place.face) for place in laid[index]]
        for index in results
        if all(place.holder is None for place in laid[index])
    }
    undone: set[int] = set()
    while _drop_the_unmatched(old, new):
        first = next(iter(old))
        traders, results = next(_trades(old, new, [first], [], iter(range(_MOST_TRIES))), ([first], []))
        for index in traders:
            del old[index]
            if results:
                del changed[index]
        for index in results:
            del new[index]
        undone.update(results)
    laid[:] = [places for index, places in enumerate(laid) if index not in undone]


def _drop_the_unmatched(old: dict[int, list[object]], new: dict[int, list[object]]) -> bool:
    """Drop the sets with a tile that the other side lacks. Returns whether any are left."""
    size = -1
    while old and size != (size := len(old) + len(new)):
        for ours, theirs in (new, old), (old, new):
            available = {tile for tiles in theirs.values() for tile in tiles}
            for index in [index for index, tiles in ours.items() if not available.issuperset(tiles)]:
                del ours[index]
    return bool(old)


def _trades(
    old: dict[int, list[object]], new: dict[int, list[object]], gone: list[int], made: list[int], tries: Iterator[int]
) -> Iterator[tuple[list[int], list[int]]]:
    """Choices of old sets and new sets with the same tiles, which include those that are given."""
    balance = Counter(tile for index in gone for tile in old[index])
    balance.subtract(tile for index in made for tile in new[index])
    tile = next((tile for tile, count in balance.items() if count), None)
    if tile is None:
        yield gone, made
    elif next(tries, None) is not None:
        for index, tiles in (new if balance[tile] > 0 else old).items():
            if tile in tiles and balance[tile] > 0 and index not in made:
                yield from _trades(old, new, gone, [*made, index], tries)
            elif tile in tiles and balance[tile] < 0 and index not in gone:
                yield from _trades(old, new, [*gone, index], made, tries)
