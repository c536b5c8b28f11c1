"""Find the likeliest reading that the rules allow, with an integer program.

Each tile is read as one of its options, and each line is divided into rows, which need not be valid sets. Unlikely
choices cost their negative log-odds: a poor option, a cut between touching tiles, a set that spans a gap, a row that is
not a set, and a surplus copy. A tile that was read clearly has only one option, so it is never overruled.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf, log
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.rules import Rules, supply
from ..core.tiles import Tile
from ..engines.solver.branch_and_bound import Search
from ..engines.solver.program import Objective, Program, Row, Terms
from ..sets.jokers import number_tiles
from ..sets.readings import readings_of

CLEAR = 0.95  # a tile with this probability is not in doubt
_REMOTE = 0.003  # less likely options are dropped
_APART = 0.3  # a gap of this many tile widths separates rows that are not sets
EVEN_GAP = 0.25  # the gap at which one set is as likely as two
_PER_WIDTH, _NO_SET, _OUT_OF_ORDER, _TOO_MANY = 10, 7, 3, 6  # costs
_KEPT = 40  # the beam width when extending the readings of a row
_UNITS = 100  # scales the costs to integers


class Chances(NamedTuple):
    """The probabilities for the tiles of one line, and the gaps between them.

    Without `has_sets`, as on a rack, only the number of copies can overrule a reading.
    """

    tiles: Sequence[dict[Tile, float]]
    gaps: Sequence[float]
    has_sets: bool = True


class _Stretch(NamedTuple):
    """One way to read some adjacent tiles as a row."""

    places: range
    tiles: tuple[Tile, ...]  # empty if the row is not read as a set
    cost: float


def best_rows(
    lines: Sequence[Chances], rules: Rules, deadline: Deadline, elsewhere: Sequence[Tile] = ()
) -> list[list[list[Tile]]]:
    """Return the rows of each line."""
    program, costs = Program(cap=sum(len(line.tiles) for line in lines)), {}

    def column(cost: float, upper: float = 1) -> int:
        costs[added := program.add_column(0, upper)] = -round(_UNITS * cost)
        return added

    reads = [[{tile: column(cost) for tile, cost in _options(one).items()} for one in line.tiles] for line in lines]
    stretches = [{column(stretch.cost): stretch for stretch in _stretches(line, rules, deadline)} for line in lines]
    tiles = [options for line in reads for options in line]
    program.add_rows("one_reading", [(dict.fromkeys(options.values(), 1), 1, 1, ()) for options in tiles])
    program.add_rows("rows", [row for pair in zip(reads, stretches, strict=True) for row in _in_one_row(*pair)])
    copies: dict[Tile, Terms] = {}
    for options in tiles:
        for tile, read in options.items():
            copies.setdefault(tile, {})[read] = 1
    limits = {tile: max(supply(rules).get(tile, 0) - elsewhere.count(tile), 0) for tile in copies}
    crowded = [tile for tile in copies if len(copies[tile]) > limits[tile]]
    surplus = {tile: column(_TOO_MANY, len(copies[tile])) for tile in crowded}
    program.add_rows("copies", [(copies[tile] | {surplus[tile]: -1}, -inf, limits[tile], ()) for tile in crowded])

    floor = sum(cost * int(program.ranges[column][1]) for column, cost in costs.items())
    values = Search(program, [Objective(costs, 0, floor=floor)], deadline).proven_best({}).values
    assert values is not None  # always feasible, since rows need not be sets
    found = []
    for line, choices in zip(reads, stretches, strict=True):
        chosen = [next(tile for tile, read in options.items() if values.get(read)) for options in line]
        places = sorted((row.places for read, row in choices.items() if values.get(read)), key=lambda row: row.start)
        found.append([chosen[row.start : row.stop] for row in places])
    return found


def _options(chances: dict[Tile, float]) -> dict[Tile, float]:
    """Return the plausible readings of one tile, with their costs."""
    best = max(chances.values())
    least = best if best >= CLEAR else min(_REMOTE, best)
    return {tile: log(best / chance) for tile, chance in chances.items() if chance >= least}


def _in_one_row(reads: list[dict[Tile, int]], stretches: dict[int, _Stretch]) -> Iterator[Row]:
    """Yield the constraints that each tile is in exactly one row, and is read as that row requires."""
    for place, options in enumerate(reads):
        covering = {column: stretch for column, stretch in stretches.items() if place in stretch.places}
        yield dict.fromkeys(covering, 1), 1, 1, ()
        needs: dict[Tile, Terms] = {}
        for column, stretch in covering.items():
            if stretch.tiles:
                needs.setdefault(stretch.tiles[place - stretch.places.start], {})[column] = 1
        for tile, terms in needs.items():
            yield terms | {options[tile]: -1}, -inf, 0, ()


def _stretches(line: Chances, rules: Rules, deadline: Deadline) -> Iterator[_Stretch]:
    def cost_of(places: range) -> float:
        spanned = sum(max(gap - EVEN_GAP, 0) for gap in line.gaps[places.start : places.stop - 1])
        cut = max(EVEN_GAP - line.gaps[places.start - 1], 0) if places.start else 0
        return _PER_WIDTH * (spanned + cut)

    starts = [0, *(place for place, gap in enumerate(line.gaps, 1) if gap > _APART), len(line.tiles)]
    for start, stop in pairwise(starts):
        yield _Stretch(range(start, stop), (), _NO_SET + cost_of(range(start, stop)))
    options = [_options(chances) for chances in line.tiles]
    for start in range(len(options) if line.has_sets else 0):
        deadline.remaining()
        for tiles in _beginnings(options[start:]):
            if readings := readings_of(tiles, rules):
                places = range(start, start + len(tiles))
                is_in_order = readings[0].tiles in (tiles, tiles[::-1])
                yield _Stretch(places, tiles, cost_of(places) + _OUT_OF_ORDER * (not is_in_order))


def _beginnings(options: Sequence[dict[Tile, float]]) -> Iterator[tuple[Tile, ...]]:
    """Yield the likeliest readings of each prefix whose tiles share a colour or a number, by beam search."""
    kept: list[tuple[float, tuple[Tile, ...]]] = [(0, ())]
    for choices in options:
        longer = [(cost + more, (*tiles, tile)) for cost, tiles in kept for tile, more in choices.items()]
        kept = sorted(pair for pair in longer if _is_alike(pair[1]))[:_KEPT]
        yield from (tiles for _, tiles in kept)


def _is_alike(tiles: tuple[Tile, ...]) -> bool:
    real = number_tiles(tiles)
    kinds = min(len({tile.color for tile in real}), len({tile.number for tile in real}))
    return kinds <= 1 and len(set(real)) == len(real)
