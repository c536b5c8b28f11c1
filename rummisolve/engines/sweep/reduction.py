"""The sweep's presolve step: reserve jokers for the tiles that need them, and drop the tiles that fit no set."""

from .compiling import inlined, linked
from .kernel import IMPOSSIBLE
from .uses import describe_setting
from .workspace import COLORS, JOKER_FACE, Workspace

_REACH = 2  # a tile that needs a joker has one at most this many numbers away
_NEAR_A_JOKER = -1  # a temporary value of a face's `setting`, until `describe_setting` runs


@inlined
def _room_without_jokers(space: Workspace, face: int) -> int:
    """An upper bound on the copies of this face that can be in sets without a joker."""
    counts, row = space.offered, face & ~3
    below, above = counts[face - COLORS], counts[face + COLORS]
    runs = min(below + min(above, counts[face + 2 * COLORS]), above + min(below, counts[face - 2 * COLORS]))
    a, b, c = counts[row + (face + 1 & 3)], counts[row + (face + 2 & 3)], counts[row + (face + 3 & 3)]
    room: int = runs + min(a + b + c >> 1, a + b + c - max(a, max(b, c)))
    return room


@inlined
def _fits_with_a_joker(space: Workspace, face: int) -> bool:
    counts, row = space.offered, face & ~3
    in_line = counts[face - 2 * COLORS] | counts[face - COLORS] | counts[face + COLORS] | counts[face + 2 * COLORS]
    return bool(in_line | counts[row + (face + 1 & 3)] | counts[row + (face + 2 & 3)] | counts[row + (face + 3 & 3)])


@linked
def _claim_jokers(space: Workspace) -> int:
    """Return a lower bound on the jokers that required tiles need. Set `most` to what fits without the spare jokers.

    Each copy that fits no joker-free set reserves a joker, and two faces reserve separately if no joker can serve both.
    `bounds` marks as impossible the states at earlier numbers that have too few jokers left.
    """
    jokers, needed = space.offered[JOKER_FACE], 0
    near = 0  # one byte per colour: the lowest number at which a joker is reserved
    for number in range(space.columns + 1):
        for left in range(8):
            space.bounds[number, left] = 0
        for color in range(COLORS):
            space.setting[COLORS * number + color] = 0
    for number in range(space.columns - 1, -1, -1):
        takes, taker = 0, 0
        for color in range(COLORS):
            face = COLORS * number + color
            space.most[face] = room = _room_without_jokers(space, face)
            lacks, last = space.least[face] - room, near >> 8 * color & 255
            if lacks > takes and (not last or last - 1 - number > 2 * _REACH):
                takes, taker = lacks, color
        if takes:
            needed += takes
            if needed > jokers:
                break
            near = near & ~(255 << 8 * taker) | number + 1 << 8 * taker
            for earlier in range(number - _REACH + 1):
                for left in range(needed):
                    space.bounds[earlier, left] = IMPOSSIBLE
            for color in range(COLORS):
                space.most[COLORS * number + color] += takes
            for other in range(max(number - 2 * _REACH, 0), min(number + 2 * _REACH + 1, space.columns)):
                space.setting[COLORS * other + taker] = _NEAR_A_JOKER
    return needed


@linked
def reduce(space: Workspace) -> int:
    """Fill in `most`, `setting`, `worth_from` and `bounds`. Returns the weight of the tiles that are left out."""
    jokers, needed = space.offered[JOKER_FACE], _claim_jokers(space)
    if needed > jokers:
        return IMPOSSIBLE
    dropped, worth, starved = 0, 0, 0
    for number in range(space.columns - 1, -1, -1):
        colors_at_hand = 0
        for color in range(COLORS):
            face = COLORS * number + color
            room = space.most[face] + (needed if space.setting[face] == _NEAR_A_JOKER else 0)
            most = min(space.offered[face], room + jokers - needed)
            if jokers == 1 and not _fits_with_a_joker(space, face):
                most = 0
            space.most[face] = most
            space.ideal[face] = most if space.weight[face] >= 0 else space.least[face]
            if most < space.least[face]:
                return IMPOSSIBLE
            starved += max(most - room, 0) * max(space.weight[face], 0)
            dropped += (space.offered[face] - most) * max(space.weight[face], 0)
            worth += most * space.value[number]
            colors_at_hand += most > 0
        for color in range(COLORS):
            face = COLORS * number + color
            describe_setting(space, face, colors_at_hand - (space.most[face] > 0))
        space.worth_from[number] = worth
        if number >= _REACH:  # with no spare joker, the later tiles that need one are lost
            left = 0
            while space.bounds[number - _REACH, left]:
                left += 1
            space.bounds[number - _REACH, left] = starved
    return dropped
