"""One play, from counts to counts. Compiled code calls these as well as Python does."""

import numpy as np

from .compiling import compiled, inlined
from .kernel import ANY_JOKERS, GAVE_UP, IMPOSSIBLE, find_bounds, forget, search
from .state import pack_choice, pack_state, tiles_laid, unpack_choice
from .uses import describe_setting
from .workspace import CHOSEN, COLORS, LEAST, MOST, WEIGHT, WORK_LEFT, WORTH_FROM_HERE, Counts, Grid, Numbers, Workspace

MOST_WORK = 3_000_000  # some hundredths of a second; past it, a problem is left to the integer program
_WORK_WITHOUT_BOUNDS = 6000  # most problems are solved before bounds would pay


@inlined
def _jokers_in(counts: Counts) -> int:
    return int(np.int64(counts[len(counts) - 1]))


@inlined
def _fits_a_run(faces: Grid, face: int, jokers: int) -> bool:
    below = int(face >= COLORS and faces[face - COLORS, MOST] > 0)
    two_below = int(face >= 2 * COLORS and faces[face - 2 * COLORS, MOST] > 0)
    above, two_above = int(faces[face + COLORS, MOST] > 0), int(faces[face + 2 * COLORS, MOST] > 0)
    return max(two_below + below, below + above, above + two_above) + jokers >= 2


@inlined
def _load(space: Workspace, least: Counts, most: Counts, weights: Numbers) -> int:
    """Fill in the faces. Returns the weight of the tiles that fit no set, which are left out."""
    faces, jokers, dropped, worth = space.faces, _jokers_in(most), 0, 0
    for color in range(space.colors):
        for number in range(space.numbers):
            face, tile = COLORS * number + color, color * space.numbers + number
            faces[face, LEAST], faces[face, MOST], faces[face, WEIGHT] = least[tile], most[tile], weights[tile]
    for number in range(space.numbers - 1, -1, -1):
        colors_at_hand = 0
        for color in range(COLORS):
            colors_at_hand += faces[COLORS * number + color, MOST] > 0
        for color in range(COLORS):
            face = COLORS * number + color
            neighbours = colors_at_hand - (faces[face, MOST] > 0)
            if neighbours + jokers < 2 and faces[face, MOST] and not _fits_a_run(faces, face, jokers):
                if faces[face, LEAST]:
                    return IMPOSSIBLE
                dropped += faces[face, MOST] * faces[face, WEIGHT]
                faces[face, MOST] = 0
            worth += faces[face, MOST] * (number + 1)
            describe_setting(faces, face, space.numbers, space.colors, neighbours)
        space.steps[number, WORTH_FROM_HERE] = worth
        for left in range(8):
            space.bounds[number, left] = 0
    return dropped


@inlined
def _in_runs(space: Workspace, number: int, color: int) -> int:
    real, jokers, in_groups = unpack_choice(space.steps[number, CHOSEN] if 0 <= number < space.numbers else 0, color)
    return real + jokers - in_groups


@inlined
def _place_a_joker(space: Workspace) -> bool:
    """Add a joker to the run or group in which it is worth the most. False if every set is full."""
    for number in range(space.numbers - 1, -1, -1):
        choice, groups = space.steps[number, CHOSEN], 0
        for color in range(space.colors):
            groups = max(groups, unpack_choice(choice, color)[2])
        for color in range(space.colors):
            beside = max(_in_runs(space, number - 1, color), _in_runs(space, number + 1, color))
            joins_run = beside > _in_runs(space, number, color)
            if joins_run or unpack_choice(choice, color)[2] < groups:
                space.steps[number, CHOSEN] += pack_choice(color, 0, 1, 0 if joins_run else 1)
                return True
    return False


@inlined
def _holds_up(space: Workspace, jokers: int, opening: int) -> bool:
    """Whether the jokers that the search did not need all find a place, and the sets are then worth enough."""
    for number in range(space.numbers if jokers else 0):
        for color in range(COLORS):
            jokers -= unpack_choice(space.steps[number, CHOSEN], color)[1]
    for _ in range(jokers):
        if not _place_a_joker(space):
            return False
    for number in range(space.numbers if opening else 0):
        opening -= tiles_laid(space.steps[number, CHOSEN]) * (number + 1)
    return opening <= 0


@compiled
def least_loss(space: Workspace, least: Counts, most: Counts, weights: Numbers, opening: int, limit: int) -> int:
    """Lay from `least` to `most` of each tile in sets worth `opening` or more, and leave the least weight over.

    Returns that weight if it is below `limit`, and `CHOSEN` then holds the way; else `IMPOSSIBLE` or `GAVE_UP`.
    """
    joker, jokers = len(most) - 1, _jokers_in(most)
    dropped, space.control[WORK_LEFT] = _load(space, least, most, weights), MOST_WORK
    if dropped >= limit or space.steps[0, WORTH_FROM_HERE] + jokers * space.numbers < opening:
        return IMPOSSIBLE
    if limit < IMPOSSIBLE:
        limit -= dropped

    # First the easier problem, in which spare jokers find a place by themselves and any worth will do.
    forget(space)
    space.control[WORK_LEFT] = _WORK_WITHOUT_BOUNDS
    loss = search(space, 0, pack_state(0, jokers, 0), limit, ANY_JOKERS, 0)
    space.control[WORK_LEFT] += MOST_WORK - _WORK_WITHOUT_BOUNDS
    if loss == GAVE_UP and find_bounds(space, jokers, limit):
        loss = search(space, 0, pack_state(0, jokers, 0), limit, ANY_JOKERS, 0)
    if loss != GAVE_UP and loss < limit and not _holds_up(space, jokers, opening):
        forget(space)
        loss = search(space, 0, pack_state(0, jokers, opening), limit, jokers - _jokers_in(least), weights[joker])
    return GAVE_UP if loss == GAVE_UP else loss + dropped if loss < limit else IMPOSSIBLE


@inlined
def count_laid(space: Workspace, laid: Counts) -> None:
    """The tiles that the last successful `least_loss` laid."""
    all_jokers = 0
    for color in range(space.colors):
        for number in range(space.numbers):
            laid[color * space.numbers + number], jokers, _ = unpack_choice(space.steps[number, CHOSEN], color)
            all_jokers += jokers
    laid[len(laid) - 1] = all_jokers
