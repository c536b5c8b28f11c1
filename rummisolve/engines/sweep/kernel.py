"""The dynamic programme. docs/model.md says why it is exact.

It visits the numbers in order, depth first, and minimises the *loss*: the weight of the tiles that are not laid.
"""

from .compiling import compiled, inlined
from .state import (
    group_counts,
    groups_a_joker,
    jokers_committed,
    jokers_left,
    jokers_used,
    pack_runs,
    pack_state,
    points_needed,
    state_key,
    tiles_laid,
)
from .uses import find_uses
from .workspace import (
    CHOSEN,
    COLORS,
    GROUP_SLACK,
    MEMO_BITS,
    MOST,
    SETTING,
    STAMP,
    TRIED,
    WEIGHT,
    WORK_LEFT,
    WORTH_FROM_HERE,
    Grid,
    Workspace,
)

IMPOSSIBLE = (1 << 31) - 1  # more than any loss
GAVE_UP = -1
ANY_JOKERS = -1  # for `spare`: jokers that are left over count as placed

_EXACT, _STAMP_SHIFT = 1 << 31, 32  # a memo entry is a loss, whether it is exact or a lower bound, and a stamp
_LEAVING = -1  # in the place of a number: the search below a state is complete


@inlined
def forget(space: Workspace) -> None:
    """Begin a new problem. A new stamp outdates the memo without clearing it."""
    if space.control[STAMP] >= 1 << 30:
        for slot in range(len(space.memo)):
            space.memo[slot, 1] = space.control[STAMP] = 0
    space.control[STAMP] += 1


@inlined
def _push(stack: Grid, top: int, number: int, state: int, loss: int, choice: int) -> int:
    stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3] = number, state, loss, choice
    return top + 1


@inlined
def _slot(key: int) -> int:
    return (key * 0x2545F4914F6CDD1D) >> (64 - MEMO_BITS) & ((1 << MEMO_BITS) - 1)


@inlined
def _loss_of(faces: Grid, face: int, choice: int) -> int:
    held_back: int = faces[face, MOST] - (choice >> 9 * (face & 3) & 7)
    weight: int = faces[face, WEIGHT]
    return held_back * weight


@inlined
def _push_next_states(space: Workspace, top: int, number: int, state: int, loss: int, best: int, exact: bool) -> int:
    """Combine one use of each colour in every way that the jokers, the groups and the best loss so far allow."""
    faces, uses, bounds, face, jokers = space.faces, space.uses, space.bounds, COLORS * number, jokers_left(state)
    first = find_uses(uses, faces[face, SETTING], state, 0, exact)
    second = find_uses(uses, faces[face + 1, SETTING], state, 1, exact)
    third = find_uses(uses, faces[face + 2, SETTING], state, 2, exact)
    fourth = find_uses(uses, faces[face + 3, SETTING], state, 3, exact)
    work = 4
    for a in range(2, uses[first, 1], 2):
        loss_a = loss + _loss_of(faces, face, uses[first, a + 1])
        for b in range(2, uses[second, 1], 2):
            effect_b = uses[first, a] + uses[second, b]
            loss_b = loss_a + _loss_of(faces, face + 1, uses[second, b + 1])
            if (
                jokers_committed(effect_b) > jokers
                or loss_b + bounds[number + 1, jokers - jokers_used(effect_b)] >= best
            ):
                continue
            for c in range(2, uses[third, 1], 2):
                effect_c = effect_b + uses[third, c]
                if jokers_committed(effect_c) > jokers:
                    continue
                loss_c = loss_b + _loss_of(faces, face + 2, uses[third, c + 1])
                work += 1
                if top + uses[fourth, 1] >= len(space.stack):
                    return GAVE_UP
                for d in range(2, uses[fourth, 1], 2):
                    effect = effect_c + uses[fourth, d]
                    slack = GROUP_SLACK[group_counts(effect)]
                    if not slack or jokers_committed(effect) > jokers or (slack > 1 and groups_a_joker(effect)):
                        continue
                    left, total = jokers - jokers_used(effect), loss_c + _loss_of(faces, face + 3, uses[fourth, d + 1])
                    if total + bounds[number + 1, left] < best:
                        choice = uses[first, a + 1] + uses[second, b + 1] + uses[third, c + 1] + uses[fourth, d + 1]
                        needed = max(points_needed(state) - tiles_laid(choice) * (number + 1), 0)
                        top = _push(space.stack, top, number + 1, pack_state(effect, left, needed), total, choice)
    space.control[WORK_LEFT] -= work
    return top if space.control[WORK_LEFT] > 0 else GAVE_UP


@compiled
def search(space: Workspace, first: int, state: int, limit: int, spare: int, joker_weight: int) -> int:
    """The least loss from the number `first` on, or `limit` if none is less. From 0, its choices go to `CHOSEN`.

    At most `spare` jokers may be left over, each at a loss of `joker_weight`.
    """
    steps, stack, memo, stamp = space.steps, space.stack, space.memo, space.control[STAMP]
    best, top = limit, _push(stack, 0, first, state, 0, 0)
    while top > 0:
        top -= 1
        number, state, loss, choice = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3]
        if number == _LEAVING:  # `state` is its key, and `choice` the best loss when it was entered
            rest = IMPOSSIBLE if best == IMPOSSIBLE else best - loss
            memo[_slot(state), 0] = state
            memo[_slot(state), 1] = stamp << _STAMP_SHIFT | (_EXACT if best < choice else 0) | rest
            continue
        jokers = jokers_left(state)
        if loss + space.bounds[number, jokers] >= best:
            continue
        steps[number, TRIED] = choice  # for the number before this one
        if number == space.numbers:
            loss += 0 if spare == ANY_JOKERS else jokers * joker_weight
            if loss < best and not points_needed(state) and (spare == ANY_JOKERS or jokers <= spare):
                best = loss
                for earlier in range(number if first == 0 else 0):
                    steps[earlier, CHOSEN] = steps[earlier + 1, TRIED]
            continue
        if points_needed(state) > steps[number, WORTH_FROM_HERE] + jokers * space.numbers:
            continue
        key = state_key(state, number)
        entry = memo[_slot(key), 1]
        if memo[_slot(key), 0] == key and entry >> _STAMP_SHIFT == stamp:
            if loss + (entry & IMPOSSIBLE) >= best:
                continue
            if entry & _EXACT and first:  # a bound needs the value alone, not the way there
                best = loss + (entry & IMPOSSIBLE)
                continue
        top = _push(stack, top, _LEAVING, key, loss, best)
        top = _push_next_states(space, top, number, state, loss, best, spare != ANY_JOKERS)
    return GAVE_UP if top == GAVE_UP else best


@compiled
def find_bounds(space: Workspace, jokers: int, limit: int) -> bool:
    """Solve each tail of the numbers, shortest first, as if long runs of every colour led into it. False if it gave up.

    No state does better than that one, so each answer bounds the searches of the longer tails.
    """
    for number in range(space.numbers - 1, 0, -1):
        with_fewer = limit
        for left in range(jokers + 1):
            if with_fewer > space.bounds[number + 1, left]:
                space.bounds[number, left] = space.bounds[number + 1, left]
                runs = 0
                for color in range(COLORS):
                    runs |= pack_runs(color, 0, 0, space.faces[COLORS * number + color, MOST] + left)
                with_fewer = search(space, number, pack_state(runs, left, 0), with_fewer, ANY_JOKERS, 0)
                if with_fewer == GAVE_UP:
                    return False
            space.bounds[number, left] = with_fewer
    return True
