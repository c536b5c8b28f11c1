"""The least loss on a line of columns, with whatever `problem.py` has put in the margins."""

from .compiling import inlined, linked
from .groups import count_groups
from .kernel import ANY_JOKERS, GAVE_UP, IMPOSSIBLE, find_bounds, forget, search
from .reduction import reduce
from .state import jokers_in_groups, pack_state, tiles_laid, unpack_choice, with_jokers
from .workspace import COLORS, JOKER_FACE, Workspace

_WORK_WITHOUT_BOUNDS = 1200  # and as much for each joker; most problems are solved before `find_bounds` would pay off


@inlined
def jokers_in(choice: int) -> int:
    jokers = jokers_in_groups(choice)
    for color in range(COLORS):
        jokers += unpack_choice(choice, color)[1]
    return jokers


@inlined
def _in_runs(space: Workspace, column: int, color: int) -> int:
    real, jokers, in_groups = unpack_choice(space.found[column] if 0 <= column < space.columns else 0, color)
    return real + jokers - in_groups


@linked
def _place_a_joker(space: Workspace) -> bool:
    """Add a joker to a run or group in the last column that has room for one. False if none has."""
    for column in range(space.columns - space.margin - 1, space.margin - 1, -1):
        may_follow = not space.margin or space.is_circle or column != space.margin + 1  # nothing follows 12 13 1
        for color in range(space.colors):
            beside = max(_in_runs(space, column - 1, color) * may_follow, _in_runs(space, column + 1, color))
            if beside > _in_runs(space, column, color):
                space.found[column] = with_jokers(space.found[column], color, 1, 0)
                return True
        if count_groups(with_jokers(space.found[column], 0, 0, 1), space.colors) > 0:
            space.found[column] = with_jokers(space.found[column], 0, 0, 1)
            return True
    return False


@linked
def _holds_up(space: Workspace, jokers: int, opening: int) -> bool:
    """Place the jokers that the search left over. Return whether all fit and the sets are worth `opening`."""
    for column in range(space.columns if jokers else 0):
        jokers -= jokers_in(space.found[column])
    for _ in range(jokers):
        if not _place_a_joker(space):
            return False
    for column in range(space.columns if opening else 0):
        opening -= tiles_laid(space.found[column]) * space.value[column]
    return opening <= 0


@linked
def loss_on_a_line(space: Workspace, opening: int, limit: int) -> int:
    """Return the loss if it is below `limit`, with the solution in `found`. Otherwise `IMPOSSIBLE` or `GAVE_UP`."""
    jokers, dropped = space.offered[JOKER_FACE], reduce(space)
    space.work += COLORS * space.columns
    if dropped >= limit or space.worth_from[0] + jokers * space.numbers < opening:
        return IMPOSSIBLE
    if limit < IMPOSSIBLE:
        limit -= dropped

    # First solve a relaxation, in which leftover jokers count as laid and the initial meld's minimum is ignored.
    forget(space)
    work_limit = space.work_limit
    space.work_limit = min(work_limit, space.work + _WORK_WITHOUT_BOUNDS * (1 + jokers))
    loss = search(space, 0, pack_state(0, jokers, 0), limit, ANY_JOKERS)
    space.work_limit = work_limit
    if loss == GAVE_UP and find_bounds(space, jokers, limit):
        loss = search(space, 0, pack_state(0, jokers, 0), limit, ANY_JOKERS)
    if loss != GAVE_UP and loss < limit and not _holds_up(space, jokers, opening):
        forget(space)
        loss = search(space, 0, pack_state(0, jokers, opening), limit, jokers - space.least[JOKER_FACE])
    return GAVE_UP if loss == GAVE_UP else loss + dropped if loss < limit else IMPOSSIBLE
