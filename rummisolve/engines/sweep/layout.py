"""Arranging the best play into sets that keep as much of the old sets as possible.

Each old set in turn takes a successor out of the tiles, provided that the rest still form sets. The sets that can stay
unchanged go first, then those that only grow, then those that lose one tile, and so on.
"""

from ...counts.encoding import Counts
from .compiling import compiled, inlined, linked
from .kernel import GAVE_UP, IMPOSSIBLE
from .problem import MOST_WORK, column_of, count_played, least_loss, pose
from .state import unpack_choice
from .successors import next_successor, size_of
from .workspace import COLORS, JOKER_FACE, Numbers, Workspace

NO_PLAY = -2
_AS_IT_IS = -1  # a value of `lost`: the set stays unchanged


@inlined
def _count_table(space: Workspace, old_sets: Numbers, kinds: int) -> None:
    for tile in range(kinds):
        space.table[0, tile] = 0
    start = 0
    while start < len(old_sets):
        for at in range(old_sets[start]):
            space.table[0, old_sets[start + 1 + at]] += 1
        start += old_sets[start] + 1


@inlined
def _mark(space: Workspace, old_sets: Numbers, start: int, step: int) -> int:
    """Put an old set in `places`, and add `step` to `marked` for its tiles. Return where it begins, from 0."""
    lowest, colors = -1, 0
    for at in range(old_sets[start]):
        color, number = divmod(old_sets[start + 1 + at], space.numbers)
        space.places[at] = COLORS * column_of(space, number) + color if color < space.colors else JOKER_FACE
        space.marked[space.places[at]] += step
        if color < space.colors:
            colors |= 1 << color
            is_group = colors & colors - 1
            lowest = column_of(space, number) - space.margin - (0 if is_group else at)
    space.marked_colors = colors
    return lowest + space.numbers if lowest < 0 < space.margin else lowest


@linked
def _take(space: Workspace, size: int) -> bool:
    """Remove the tiles in `places` if the remaining tiles still form sets, and return whether they do."""
    for step in range(-1, 2, 2):  # remove them, then put them back on failure
        for at in range(size):
            face = JOKER_FACE if space.places[at] < 0 else space.places[at]
            space.least[face] = space.offered[face] = space.least[face] + step
        if step < 0 and least_loss(space, 0, 1) == 0:
            return True
    return False


@linked
def _take_a_successor(space: Workspace, length: int, lowest: int, lost: int, work_limit: int) -> int:
    """Take a successor in which the marked set loses `lost` tiles. Return its size, or 0 if there is none."""
    if lost == _AS_IT_IS:
        return length if _take(space, length) else 0
    code = 0
    while space.work < work_limit:
        code = next_successor(space, length, lowest, length - lost, code)
        if not code or _take(space, size_of(code)):
            return size_of(code)
    return 0


@compiled
def best_sets(
    space: Workspace, old_sets: Numbers, least: Counts, most: Counts, weights: Numbers, opening: int, out: Numbers
) -> int:
    """Find the best play and its successors. Return the length written to `out`, `NO_PLAY` or `GAVE_UP`.

    `old_sets` holds each set's size and then its tiles, and is overwritten. `least` receives the counts played. `out`
    receives each changed set's index, and its successor's size (0 for none) and places. `chosen` has the other sets.
    """
    table = space.table[0]
    _count_table(space, old_sets, len(most))
    pose(space, table, least, most, weights, opening)
    loss = least_loss(space, opening, IMPOSSIBLE)
    if not count_played(space, table, opening, loss, least):
        return GAVE_UP if loss == GAVE_UP else NO_PLAY
    if not len(old_sets):
        return 0
    for face in range(COLORS * space.columns):
        space.least[face] = space.offered[face] = unpack_choice(space.chosen[face >> 2], face & 3)[0]
    space.least[JOKER_FACE] = space.offered[JOKER_FACE] = table[len(least) - 1] + least[len(least) - 1]
    end, work_limit, lost, waiting = 0, space.work + MOST_WORK, _AS_IT_IS, True
    while waiting:
        start, index, waiting = 0, 0, False
        while start < len(old_sets):
            length = old_sets[start]  # it is negated once the set is settled
            if length > 0:
                lowest, goes_on = _mark(space, old_sets, start, 1), lost < length and space.work < work_limit
                size = _take_a_successor(space, length, lowest, lost, work_limit) if goes_on else 0
                if not goes_on or (size and lost != _AS_IT_IS):
                    out[end], out[end + 1] = index, size
                    for at in range(size):
                        out[end + 2 + at] = space.places[at]
                    end += size + 2
                _mark(space, old_sets, start, -1)
                old_sets[start] = length if goes_on and not size else -length
                waiting |= old_sets[start] > 0
            start, index = start + abs(length) + 1, index + 1
        lost += 1
    return end if least_loss(space, 0, 1) == 0 else GAVE_UP
