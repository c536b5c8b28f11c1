"""Solving one problem: loading counts into the workspace, searching, and reading the counts played."""

from ...counts.encoding import Counts
from .compiling import inlined, linked
from .kernel import GAVE_UP, IMPOSSIBLE
from .line import jokers_in, loss_on_a_line
from .state import unpack_choice
from .workspace import COLORS, JOKER_FACE, MARGIN, Numbers, Workspace
from .wrapping import fill_margins, split_case

MOST_WORK = 3_000_000  # some hundredths of a second; past it, a problem is left to the integer program


@linked
def least_loss(space: Workspace, opening: int, limit: int) -> int:
    """Minimise the loss, laying from `least` to `offered` copies of each face in sets worth at least `opening`.

    Return the loss if it is below `limit`, with the solution in `chosen`. Otherwise return `IMPOSSIBLE` or `GAVE_UP`.
    """
    fewest, most, price = space.least[JOKER_FACE], space.offered[JOKER_FACE], max(-space.weight[JOKER_FACE], 0)
    best, space.work_limit = limit, space.work + MOST_WORK
    wrapping_colors = space.colors if space.margin else 0
    # The search takes a joker to be worth laying. If it is not, each number of jokers is tried in turn.
    for extra in range(most - fewest + 1 if price else 1):
        if price:
            space.least[JOKER_FACE] = space.offered[JOKER_FACE] = fewest + extra
        space.cases[0, 0], space.cases[0, 1], paid, top = 0, extra * price, extra * price, 1
        while top and best != GAVE_UP:
            top -= 1
            case, waiting = space.cases[top, 0], top
            if space.cases[top, 1] >= best:
                continue
            for color in range(wrapping_colors):
                fill_margins(space, case, color)
            loss = loss_on_a_line(space, opening, best if best == IMPOSSIBLE else best - paid)
            if loss == GAVE_UP:
                best = GAVE_UP
            elif loss != IMPOSSIBLE:
                for color in range(wrapping_colors):
                    top = split_case(space, top, case, color, paid + loss) if top == waiting else top
                if top == waiting:
                    best = paid + loss
                    for column in range(space.columns):
                        space.chosen[column] = space.found[column]
    space.least[JOKER_FACE], space.offered[JOKER_FACE] = fewest, most
    return best if best < limit else IMPOSSIBLE


@inlined
def column_of(space: Workspace, number: int) -> int:
    """The column of a number, both counted from 0."""
    return space.margin + number - space.cut + (space.numbers if number < space.cut else 0)


@linked
def _thinnest_cut(space: Workspace) -> int:
    """The place in the circle of numbers that the fewest runs could cross. `offered` must begin with the number 1."""
    best, fewest, crossing = 0, IMPOSSIBLE, 0
    for face in range(COLORS * MARGIN, COLORS * (MARGIN + space.numbers)):
        before = space.offered[face - COLORS + (0 if face >> 2 > MARGIN else COLORS * space.numbers)]
        crossing += 3 * min(before, space.offered[face]) + max(before, space.offered[face])
        if face & 3 == 3:
            best, fewest, crossing = (face >> 2) - MARGIN if crossing < fewest else best, min(crossing, fewest), 0
    return best


@inlined
def pose(space: Workspace, table: Counts, least: Counts, most: Counts, weights: Numbers, opening: int) -> None:
    """Load the problem of playing from `least` to `most` of each rack tile. Counts must be within the game's supply.

    `opening` is 0 for a player who has opened. Otherwise it is at least 1, and the table is not used.
    """
    for attempt in range(1 + space.is_circle):  # a circle is loaded once to choose its cut
        space.cut = _thinnest_cut(space) if attempt else 0
        for color in range(space.colors + 1):
            for number in range(space.numbers if color < space.colors else 1):
                tile, column = color * space.numbers + number, column_of(space, number)
                face = COLORS * column + color if color < space.colors else JOKER_FACE
                lying = 0 if opening else table[tile]
                space.least[face], space.offered[face] = lying + least[tile], lying + most[tile]
                space.weight[face], space.value[column] = weights[tile], number + 1


@inlined
def count_played(space: Workspace, table: Counts, opening: int, loss: int, out: Counts) -> int:
    """Write the rack tiles that `least_loss` laid to `out`, and return their total. `loss` is what it returned."""
    found, total, jokers = loss != GAVE_UP and loss != IMPOSSIBLE, 0, 0
    for number in range(space.numbers):
        choice = space.chosen[column_of(space, number)]
        jokers += jokers_in(choice)
        for color in range(space.colors):
            tile = color * space.numbers + number
            out[tile] = played = unpack_choice(choice, color)[0] - (0 if opening else table[tile]) if found else 0
            total += played
    tile = space.colors * space.numbers
    out[tile] = played = jokers - (0 if opening else table[tile]) if found else 0
    return total + played
