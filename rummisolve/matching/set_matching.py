"""What became of each old set: it is intact, broken, or (if locked) together with some of its jokers replaced."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, permutations, product
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.tiles import JOKERS, MIRROR, Tile, count_of, in_order, without
from ..sets.jokers import count_jokers, has_joker, is_twisted, number_tiles
from ..sets.melds import Meld, layouts, readings
from ..sets.situation import Situation, binds_jokers
from ..sets.tile_sets import layout_of, open_faces
from .assignment import Option, min_cost_assignment
from .pairing import sets_by_tile


class SetMatch(NamedTuple):
    new_index: int | None = None  # the new set that holds it together
    replaced: tuple[Tile, ...] = ()  # under the locked rule, the rack tiles that took its jokers' places
    layout: Hashable = None  # the `layout_of` the new set under the reading that was matched

    @property
    def intact(self) -> bool:
        return self.new_index is not None and not self.replaced


_BROKEN = Option(SetMatch(), 1)


class Matcher:
    """A matcher of old sets with new ones. `hints` map old sets to their likely new index, and only save time.

    With bound jokers, new sets are read as shown unless `any_reading` is set, since other readings may be illegal.
    """

    def __init__(
        self,
        before: Situation,
        after: Sequence[Meld],
        played: Sequence[Tile],
        hints: Mapping[int, int],
        deadline: Deadline,
        any_reading: bool = False,
    ) -> None:
        self.deadline, self.as_shown = deadline, not any_reading and binds_jokers(before)
        self.table, self.after, self.played, self.hints = before.table, after, count_of(played), hints
        self.wraps = before.rules.wrap != "none"
        is_locked = before.rules.joker_rule == "locked"
        self.locked = [index for index, meld in enumerate(self.table) if is_locked and has_joker(meld.tiles)]
        self.limits: dict[Hashable, int] = {("rack", tile): count for tile, count in self.played.items()}
        self.holders = sets_by_tile([meld.tiles for meld in after])
        self.twisted = set[int]()
        for at in {at for joker in JOKERS.intersection(self.holders) for at in self.holders[joker]}:
            self.limits |= {(at, tile): count for tile, count in count_of(after[at].tiles).items()}
            self.twisted.update([at] * is_twisted(after[at].tiles))

    def matches(self) -> list[SetMatch]:
        """Return the match of each old set, such that the most sets are intact."""
        order = self.locked + [index for index in range(len(self.table)) if index not in self.locked]
        # Hinted sets choose first, so that the first assignment tried is the hinted one.
        order.sort(key=lambda index: index not in self.hints)
        found = min_cost_assignment([self._options(index) for index in order], self.limits, self.deadline)
        assert found is not None, "the referee has accepted the locked sets"
        return [match for _, match in sorted(zip(order, found, strict=True))]

    def locks(self, successors: Mapping[int, int]) -> dict[int, SetMatch]:
        """Return the match of each locked set, such that the fewest end up outside their successors."""

        def priced(index: int, option: Option[SetMatch]) -> Option[SetMatch]:
            home = option.outcome.new_index
            return option._replace(cost=1 if home is None else 2 * (home != successors.get(index, home)))

        items = [[priced(index, option) for option in self._options(index)] for index in self.locked]
        found = min_cost_assignment(items, self.limits, self.deadline)
        assert found is not None, "the referee has accepted the locked sets"
        return dict(zip(self.locked, found, strict=True))

    def split_locks(self) -> list[list[Meld]]:
        """Return the illegally split locked sets. Each item is one such set, or several that cannot all be legal."""
        options = {index: [option._replace(cost=0) for option in self._options(index)] for index in self.locked}
        split = [[self.table[index]] for index, found in options.items() if not found]
        possible = [index for index, found in options.items() if found]
        if min_cost_assignment([options[index] for index in possible], self.limits, self.deadline) is None:
            split.append([self.table[index] for index in possible])
        return split

    def _options(self, index: int) -> list[Option[SetMatch]]:
        meld, locked = self.table[index], index in self.locked
        real = number_tiles(meld.tiles)
        hosts = [at for at in self.holders.get((real or meld.tiles)[0], ()) if {*real} <= {*self.after[at].tiles}]
        if len(hosts) > 1:
            hosts.sort(key=lambda at: (self.hints.get(index) != at, len(self.after[at]), abs(at - index)))
        if len(real) == len(meld.tiles) and not self.wraps and self.twisted.isdisjoint(hosts):
            # These tiles can only lie together.
            return [*[Option(SetMatch(at), 0, tuple([(at, tile) for tile in real])) for at in hosts], _BROKEN]
        options = [option for at in hosts for option in self._placements(meld, at, may_replace=locked)]
        if not locked:
            return [*options, _BROKEN]
        for reading in readings(meld):
            for faces in combinations(
                [gap for gap in open_faces(reading) if gap in self.played], count_jokers(meld.tiles)
            ):
                options.append(Option(SetMatch(None, faces), 1, tuple(("rack", tile) for tile in faces)))
        return options

    def _placements(self, meld: Meld, new_index: int, may_replace: bool) -> Iterator[Option[SetMatch]]:
        new = self.after[new_index]
        hosts = {layout_of(new): new} if self.as_shown else layouts(new)
        for (layout, host), contained in product(hosts.items(), layouts(meld).values()):
            if has_joker(contained.tiles):  # a set of jokers alone has thousands of readings
                self.deadline.remaining()
            if host.kind != contained.kind:
                continue
            fits = _fits_in_run if host.is_run else _fits_in_group
            if is_twisted(host.tiles + contained.tiles):
                fits = _fits_in_twisted_run if host.is_run else _fits_in_twisted_group
            for places, replaced in fits(contained.tiles, host.tiles):
                if not replaced or (may_replace and all(tile in self.played for tile in replaced)):
                    uses = (*((new_index, place) for place in places), *(("rack", tile) for tile in replaced))
                    yield Option(SetMatch(new_index, replaced, layout), bool(replaced), uses, ((new_index, layout),))


# The tiles taken, with a place for each joker of a run, and the tiles that are now in jokers' places.
_Fits = Iterator[tuple[Sequence[Hashable], tuple[Tile, ...]]]


def _fits_in_run(contained: tuple[Tile, ...], host: tuple[Tile, ...]) -> _Fits:
    for start in range(len(host) - len(contained) + 1):
        if all(old is new or old.is_joker for old, new in zip(contained, host[start:], strict=False)):
            replaced = tuple(new for old, new in zip(contained, host[start:], strict=False) if old is not new)
            yield [at if host[at].is_joker else host[at] for at in range(start, start + len(contained))], replaced


def _fits_in_group(contained: tuple[Tile, ...], host: tuple[Tile, ...]) -> _Fits:
    real = number_tiles(contained)
    if all(tile in host for tile in real):
        others = in_order([tile for tile in host if tile not in real])
        for fillers in dict.fromkeys(combinations(others, len(contained) - len(real))):
            yield (*real, *fillers), tuple(number_tiles(fillers))


def _fits_in_twisted_run(contained: tuple[Tile, ...], host: tuple[Tile, ...]) -> _Fits:
    orders = [contained, contained[::-1]] if MIRROR in host else [contained]  # one side of a mirror falls
    spans = (range(start, start + len(contained)) for start in range(len(host) - len(contained) + 1))
    yield from ((span, ()) for span in spans if host[span.start : span.stop] in orders)


def _fits_in_twisted_group(contained: tuple[Tile, ...], host: tuple[Tile, ...]) -> _Fits:
    parts, sides = (
        [[*side] for is_mirror, side in groupby(tiles, lambda tile: tile is MIRROR) if not is_mirror]
        for tiles in (contained, host)
    )
    if any(not any(map(without, parts, homes)) for homes in permutations(sides, len(parts))):
        yield contained, ()
