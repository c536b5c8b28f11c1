"""*Provenance*: the old set, or the rack, that each tile of the new table comes from."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from ..core.deadline import Deadline, OutOfTimeError
from ..core.tiles import JOKER, Tile, count_of
from ..matching.assignment import Option, min_cost_assignment
from ..matching.facing import follows
from ..matching.jokers import JokerTrail, trace_jokers
from ..matching.set_matching import Matcher, SetMatch
from ..sets.jokers import count_jokers, has_joker, joker_places, number_tiles
from ..sets.melds import Meld
from ..sets.situation import Situation, binds_jokers, tiles_in

RACK = -1
# Each further old set that a step takes from makes it harder to follow. Using the rack only breaks ties.
_TABLE_COST, _RACK_COST = 100, 1

Sources = dict[int, list[Tile]]  # the index of an old set, or RACK -> the tiles from there
Place: TypeAlias = tuple[int, int]  # the index of a set, and a place in it


class Release(NamedTuple):
    """A rack `tile` that frees a bound joker of the old set `origin`, and ends up in the new set `home`."""

    origin: int
    tile: Tile
    home: int
    needed_by: frozenset[int]  # the new sets that may not be made before it is played


class Provenance(NamedTuple):
    sources: list[Sources]  # of each new set
    jokers: dict[Place, Place]  # a place on the new table -> the old place of the joker that lies there
    releases: list[Release]


def trace_tiles(
    before: Situation,
    after: Sequence[Meld],
    played: Sequence[Tile],
    successors: Mapping[int, int],
    matches: Sequence[SetMatch],
    deadline: Deadline,
) -> Provenance:
    """Assign sources: first those that joker rules force, then successors, then the rest with few sources per set."""
    table, ledger = before.table, _Ledger(before.table, after, played)
    is_bound = binds_jokers(before)
    locked = Matcher(before, after, played, {}, deadline).locks(successors) if is_bound else {}
    trails = _trails(before, after, played, successors, locked, deadline) if is_bound else []
    for trail in trails:
        if trail.new_index is not None:
            joker = table[trail.origin][joker_places(table[trail.origin])[trail.nth]]
            ledger.send([joker], trail.origin, trail.new_index)
    for origin, match in locked.items():
        ledger.keep_together(origin, match)
    for origin, successor in successors.items():
        ledger.send(table[origin].tiles, origin, successor)
    for origin, match in enumerate(matches):
        if origin not in locked and match.new_index != successors.get(origin):
            ledger.keep_together(origin, match)
    for trail in trails:
        if trail.new_index is None and (trail.origin not in locked or locked[trail.origin].new_index is None):
            ledger.replace_joker(trail.origin, trail.face)
    ledger.send_the_rest(deadline)
    if not has_joker(tiles_in(table)):
        return Provenance(ledger.sources, {}, [])
    jokers = _follow_jokers(table, after, ledger.sources, trails)
    split = {origin for origin, match in locked.items() if match.new_index is None}
    return Provenance(ledger.sources, jokers, [*_releases(table, ledger.sources, jokers, trails, split)])


class Transfer(NamedTuple):
    """The movement of a `tile` from its `source` on the old table (None for the rack) to its `target` on the new one.

    Both are pairs of a set's index and a position in that set.
    """

    tile: Tile
    source: Place | None
    target: Place


@lru_cache(maxsize=1024)
def places_in(index: int, size: int) -> tuple[Place, ...]:
    return tuple([(index, place) for place in range(size)])


def trace_places(
    before: Sequence[Meld], after: Sequence[Meld], provenance: Provenance, indices: Sequence[int]
) -> list[list[Place | None]]:
    """For each new set, the old place of each of its tiles, in which old set i has the index `indices[i]`."""
    old: dict[tuple[int, Tile], list[Place | None]] = {}
    for at, meld in enumerate(before):
        for place, tile in enumerate(meld.tiles):
            old.setdefault((at, tile), []).append((indices[at], place))
    found = []
    for meld, sources in zip(after, provenance.sources, strict=True):
        lay: dict[Tile, list[Place | None]] = {tile: [] for tile in meld.tiles}  # a mirror's sides have the same tiles
        for at in sources.keys() - {RACK}:
            for tile in number_tiles(sources[at]):
                lay[tile].append(old[at, tile].pop(0))
        found.append([lay[tile].pop(0) if lay[tile] else None for tile in meld.tiles])
    for (new_index, place), (origin, old_place) in provenance.jokers.items():
        found[new_index][place] = indices[origin], old_place
    return found


def _trails(
    before: Situation,
    after: Sequence[Meld],
    played: Sequence[Tile],
    successors: Mapping[int, int],
    locked: Mapping[int, SetMatch],
    deadline: Deadline,
) -> list[JokerTrail]:
    """Return legal joker trails that take the fewest jokers out of their sets, and displace the fewest others."""
    room = [count_jokers(meld.tiles) for meld in after]
    for origin, successor in successors.items():
        room[successor] -= count_jokers(before.table[origin].tiles)

    def price(trail: JokerTrail) -> int | None:
        if locked and not follows(trail, locked[trail.origin]):
            return None
        return 0 if trail.new_index in (None, successors.get(trail.origin)) else 1 + (room[trail.new_index or 0] <= 0)

    trails = trace_jokers(before.table, after, played, deadline, as_shown=True, price=price)
    assert trails is not None, "a move is legal as it is shown"
    return trails


def _follow_jokers(
    table: Sequence[Meld], after: Sequence[Meld], sources: Sequence[Sources], trails: Sequence[JokerTrail]
) -> dict[Place, Place]:
    """Map each table joker's new place to its old one: bound jokers first, then those that keep their face anyway."""
    came_from: dict[Place, Place] = {}
    sent = [(origin, at, tile) for at, own in enumerate(sources) for origin in own for tile in own[origin]]
    sent = [(origin, at, tile) for origin, at, tile in sent if origin != RACK and tile.is_joker]
    for origin, nth, face, new_index, _ in trails:
        if new_index is not None:
            came_from[new_index, after[new_index].faces.index(face)] = origin, joker_places(table[origin])[nth]
            sent.remove((origin, new_index, JOKER))
    for keeps_face in True, False:
        for origin, new_index, joker in list(sent):
            for old, new in product(joker_places(table[origin]), joker_places(after[new_index])):
                was, now = table[origin].slots[old], after[new_index].slots[new]
                is_free = (new_index, new) not in came_from and (origin, old) not in came_from.values()
                if is_free and was.tile is now.tile is joker and (was.faces == now.faces or not keeps_face):
                    came_from[new_index, new] = origin, old
                    sent.remove((origin, new_index, joker))
                    break
    return came_from


def _releases(
    table: Sequence[Meld],
    sources: Sequence[Sources],
    jokers: Mapping[Place, Place],
    trails: Sequence[JokerTrail],
    split: set[int],
) -> Iterator[Release]:
    """Yield each release, with the new sets that need it: those that take the joker, or a tile of a `split` set."""
    targets = {old: new[0] for new, old in jokers.items()}
    laid = [(tile, at) for at, own in enumerate(sources) for tile in own.get(RACK, ())] if trails else []
    for origin, nth, face, new_index, _ in trails:
        if new_index is None:
            home = max((at for tile, at in laid if tile is face), key=lambda at: len(sources[at].get(origin, ())))
            laid.remove((face, home))
            takers = [at for at, own in enumerate(sources) if origin in split and origin in own]
            yield Release(origin, face, home, frozenset([targets[origin, joker_places(table[origin])[nth]], *takers]))


class _Ledger:
    """The bookkeeping of `trace_tiles`: the tiles that have no place yet, and the places that have no tile."""

    def __init__(self, table: Sequence[Meld], after: Sequence[Meld], played: Sequence[Tile]) -> None:
        self.table, self.after = table, after
        self.stock = {index: count_of(meld.tiles) for index, meld in enumerate(table)} | {RACK: count_of(played)}
        self.wanted = [count_of(meld.tiles) for meld in after]
        self.sources: list[Sources] = [{} for _ in after]

    def send(self, tiles: Iterable[Tile], origin: int, new_index: int) -> None:
        """Assign tiles from `origin` to a new set, except where the tile or its place is already taken."""
        stock, wanted, sources = self.stock[origin], self.wanted[new_index], self.sources[new_index]
        for tile in tiles:
            if tile in stock and tile in wanted:
                for counts in stock, wanted:
                    counts[tile] -= 1
                    if not counts[tile]:
                        del counts[tile]
                sources.setdefault(origin, []).append(tile)

    def keep_together(self, origin: int, match: SetMatch) -> None:
        if match.new_index is not None:
            tiles = self.table[origin].tiles  # if some jokers are replaced, the others are already sent
            self.send(number_tiles(tiles) if match.replaced else tiles, origin, match.new_index)
            self.send(match.replaced, RACK, match.new_index)

    def replace_joker(self, origin: int, face: Tile) -> None:
        """Send the rack tile that releases a joker to the new set that most resembles the joker's old set."""
        homes = [new_index for new_index, wanted in enumerate(self.wanted) if face in wanted]
        if homes:
            alike = max(homes, key=lambda new_index: len(set(self.table[origin]) & set(self.after[new_index])))
            self.send([face], RACK, alike)

    def send_the_rest(self, deadline: Deadline) -> None:
        holders: dict[Tile, list[int]] = {}
        for origin, tiles in self.stock.items():
            for tile in tiles:
                holders.setdefault(tile, []).append(origin)
        places = []
        for new_index, wanted in enumerate(self.wanted):
            for tile, count in [*wanted.items()]:
                if len(holders[tile]) == 1:
                    self.send([tile] * count, holders[tile][0], new_index)
                else:
                    places += [(new_index, tile)] * count
        if places:
            self._choose(places, holders, deadline)

    def _choose(self, places: list[tuple[int, Tile]], holders: dict[Tile, list[int]], deadline: Deadline) -> None:
        limits: dict[Hashable, int] = {(at, tile): n for at, tiles in self.stock.items() for tile, n in tiles.items()}
        try:
            options = [
                self._options(new_index, tile, holders[tile]) for new_index, tile in deadline.raising().pacing(places)
            ]
        except OutOfTimeError:  # any source will do
            copies: dict[Tile, list[int]] = {}
            for origin, tiles in self.stock.items():
                for tile, count in tiles.items():
                    copies.setdefault(tile, []).extend([origin] * count)
            origins = [copies[tile].pop() for _, tile in places]
        else:
            origins = min_cost_assignment(options, limits, deadline) or []
        for (new_index, tile), origin in zip(places, origins, strict=True):
            self.send((tile,), origin, new_index)

    def _options(self, new_index: int, tile: Tile, holders: list[int]) -> list[Option[int]]:
        def cost(origin: int) -> int:
            return 0 if origin in self.sources[new_index] else _RACK_COST if origin == RACK else _TABLE_COST

        likeliest = sorted(
            holders, key=lambda origin: -len(set(self.stock[origin]).intersection(self.wanted[new_index]))
        )
        return [
            Option(origin, 0, ((origin, tile),), (((origin, new_index), True),), cost(origin)) for origin in likeliest
        ]
