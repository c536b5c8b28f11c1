"""A join or a split that spares a moved tile only once all the sets are paired anew."""

from collections.abc import Iterator
from contextlib import suppress

from ..core.deadline import Deadline, OutOfTimeError
from ..core.rules import Rules
from ..core.tiles import Tile
from ..matching.assignment import Option, min_cost_assignment
from ..matching.pairing import best_pairs, holders_of, most_shared, overlaps
from ..sets.melds import readings
from .laid_sets import LaidSet, NewTable, Place, faces_of, is_run, joins, tiles_of


def recut(new_table: NewTable) -> bool:
    """Make one, if there is one. An untouched run that takes part joins `changed`."""
    table, changed, laid, deadline = new_table.old, new_table.changed, new_table.laid, new_table.deadline
    colors = {places[0].face.color for places in laid if is_run(places)}
    if not colors and max(map(len, laid), default=0) < 2 * new_table.rules.min_set:
        return False
    untouched = {
        index: [Place(face, tile, index) for face, tile in zip(meld.faces, meld.tiles)]
        for index, meld in enumerate(table)
        if meld.faces[0].color in colors and index not in changed and meld.is_run and len(readings(meld)) == 1
    }
    sets = [*laid, *untouched.values()]
    before = [table[index].tiles for index in (*changed, *untouched)]
    for better in _sparing(before, sets, list(_joins_and_splits(sets, len(laid), new_table.rules)), deadline):
        if (housed := _kept_together(better, sets, deadline)) is not None:
            for index, places in untouched.items():
                if places in housed:
                    housed.remove(places)
                else:
                    changed[index] = table[index]
            laid[:] = housed
            return True
    return False


_Change = tuple[tuple[int, ...], list[LaidSet]]  # the indices of the sets that go, and what takes their place


def _joins_and_splits(sets: list[LaidSet], new: int, rules: Rules) -> Iterator[_Change]:
    """Those that concern one of the first sets, which are `new`."""
    yield from (((first, second), [run]) for first, second, run in joins(sets, rules) if min(first, second) < new)
    for index, places in enumerate(sets[:new]):
        for cut in range(rules.min_set, len(places) - rules.min_set + 1):
            yield (index,), [places[:cut], places[cut:]]


def _sparing(
    before: list[tuple[Tile, ...]], sets: list[LaidSet], changes: list[_Change], deadline: Deadline
) -> Iterator[list[LaidSet]]:
    """The sets after each change that lets more tiles stay."""
    if not changes:
        return
    gains = overlaps(before, list(map(tiles_of, sets)))
    pairs, prices = best_pairs(gains)
    staying = sum([gains[origin][successor] for origin, successor in pairs.items()])
    surplus = [row[pairs[at]] - prices.get(pairs[at], 0) if at in pairs else 0 for at, row in enumerate(gains)]
    bids = iter(overlaps([tiles_of(places) for _, made in changes for places in made], before))
    for gone, made in changes:
        # The prices bound the gain: what some old set would pay for each new set, less the price of those that go.
        offered = sum([max([0, *(count - surplus[at] for at, count in next(bids).items())]) for _ in made])
        if offered > sum([prices.get(index, 0) for index in gone]) and not deadline.passed:
            after = [places for index, places in enumerate(sets) if index not in gone] + made
            if most_shared(before, list(map(tiles_of, after))) > staying:
                yield after


def _kept_together(after: list[LaidSet], sets: list[LaidSet], deadline: Deadline) -> list[LaidSet] | None:
    """The sets `after`, with a place for each old set that was together in `sets`, if need be among like tiles."""
    held: dict[int, LaidSet] = {}
    for place in [place for places in sets for place in places]:
        if place.holder is not None:
            held.setdefault(place.holder, []).append(place)
    homes = {
        (place.holder, index) for index, places in enumerate(after) for place in places if place.holder is not None
    }
    if len(homes) == len(held):
        return after
    parted = {holder for holder in held if sum(holder == found for found, _ in homes) > 1}
    if not all(is_run(held[holder]) for holder in parted):
        return None
    colors, holders = {held[holder][0].face.color for holder in parted}, holders_of(map(faces_of, after))
    runs = {holder: places for holder, places in held.items() if is_run(places) and places[0].face.color in colors}

    def options(run: LaidSet) -> Iterator[Option[list[tuple[int, int]]]]:
        for index in holders[run[0].face]:
            start = faces_of(after[index]).index(run[0].face)
            there = after[index][start : start + len(run)]
            if (faces_of(there), tiles_of(there)) == (faces_of(run), tiles_of(run)):
                spots = [(index, start + step) for step in range(len(run))]
                yield Option(spots, 0, tuple(spots))

    found = None
    with suppress(OutOfTimeError):
        found = min_cost_assignment([list(options(run)) for run in runs.values()], {}, deadline.raising())
    if found is None:
        return None
    owners = {spot: holder for holder, spots in zip(runs, found) for spot in spots}
    return [
        [
            Place(place.face, place.tile, owners.get((index, at), None if place.holder in runs else place.holder))
            for at, place in enumerate(places)
        ]
        for index, places in enumerate(after)
    ]
