"""The dynamic programming search. docs/model.md says why it is exact, and `state.py` defines its records.

It visits the columns in order, depth first, and minimises the *loss*: how far the weight of the tiles laid falls short
of the ideal, in which every tile of positive weight is laid and no other.
"""

from .compiling import inlined, linked
from .groups import FREE_REGROUPINGS, JOKERS_NEEDED, count_groups
from .state import (
    choice_of,
    effect_of,
    group_counts,
    jokers_committed,
    jokers_left,
    jokers_used,
    pack_runs,
    pack_state,
    points_needed,
    regroupings,
    state_key,
    tiles_laid,
    with_jokers,
)
from .uses import find_uses, make_room
from .workspace import COLORS, JOKER_FACE, MEMO_BITS, STACK, Workspace

IMPOSSIBLE = (1 << 47) - 1  # more than any loss
GAVE_UP = -1
ANY_JOKERS = -1  # a value of `spare`: leftover jokers count as laid

_EXACT, _STAMP_SHIFT = 1 << 47, 48  # a memo entry packs a loss, whether it is exact or a lower bound, and a stamp
_LEAVING = -1  # a stack entry with this as its number marks the end of the search below a state


@inlined
def forget(space: Workspace) -> None:
    """Begin a new problem. A new stamp invalidates the memo without clearing it."""
    if space.stamp >= 1 << 14:
        for slot in range(1 << MEMO_BITS):
            space.memo[slot, 1] = space.stamp = 0
    space.stamp += 1


@inlined
def _push(space: Workspace, top: int, number: int, state: int, loss: int, choice: int) -> int:
    stack = space.stack
    stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3] = number, state, loss, choice
    return top + 1


@inlined
def _slot(key: int) -> int:
    return (key * 0x2545F4914F6CDD1D) >> (64 - MEMO_BITS) & ((1 << MEMO_BITS) - 1)


@inlined
def _loss_of(space: Workspace, face: int, use: int) -> int:
    held_back: int = space.ideal[face] - (choice_of(use, 0) & 7)
    weight: int = space.weight[face]
    return held_back * weight


@linked
def _push_with_jokers(space: Workspace, top: int, number: int, state: int, effect: int, laid: int, loss: int) -> int:
    """Push the next state for each number of jokers that the groups of the choice `laid` can hold."""
    for grouped in range(jokers_left(state) - jokers_committed(effect), -1, -1):
        choice, left = with_jokers(laid, 0, 0, grouped), jokers_left(state) - jokers_used(effect) - grouped
        if count_groups(choice, space.colors) >= 0 and (space.value[number] or not grouped):
            needed = max(points_needed(state) - tiles_laid(choice) * space.value[number], 0)
            top = _push(space, top, number + 1, pack_state(effect, left, needed), loss, choice)
    return top


@linked
def _push_next_states(space: Workspace, top: int, number: int, state: int, loss: int, best: int, spare: int) -> int:
    """Push each combination of one use per colour that the jokers, the groups and the best loss so far allow."""
    make_room(space)
    exact = spare != ANY_JOKERS
    uses, bounds, face, jokers = space.uses, space.bounds, COLORS * (number & 255), jokers_left(state)
    first, second = find_uses(space, face, state, exact), find_uses(space, face + 1, state, exact)
    third, fourth = find_uses(space, face + 2, state, exact), find_uses(space, face + 3, state, exact)
    work = 4
    for a in range(first[0], first[1]):
        effect_a, loss_a = effect_of(uses[a], 0), loss + _loss_of(space, face, uses[a])
        for b in range(second[0], second[1]):
            effect_b, loss_b = effect_a + effect_of(uses[b], 1), loss_a + _loss_of(space, face + 1, uses[b])
            if (
                jokers_committed(effect_b) > jokers
                or loss_b + bounds[number + 1, jokers - jokers_used(effect_b)] >= best
            ):
                continue
            for c in range(third[0], third[1]):
                effect_c = effect_b + effect_of(uses[c], 2)
                if jokers_committed(effect_c) > jokers:
                    continue
                loss_c = loss_b + _loss_of(space, face + 2, uses[c])
                work += 1
                if top + 8 * (fourth[1] - fourth[0]) + 1 >= STACK:
                    return GAVE_UP
                for d in range(fourth[0], fourth[1]):
                    effect = effect_c + effect_of(uses[d], 3)
                    grouped = JOKERS_NEEDED[group_counts(effect)]
                    if jokers_committed(effect) + grouped > jokers:
                        continue
                    left, total = jokers - jokers_used(effect), loss_c + _loss_of(space, face + 3, uses[d])
                    if total + bounds[number + 1, left - grouped] >= best:
                        continue
                    choice = choice_of(uses[a], 0) + choice_of(uses[b], 1) + choice_of(uses[c], 2)
                    choice += choice_of(uses[d], 3)
                    if exact:
                        top = _push_with_jokers(space, top, number, state, effect, choice, total)
                    elif not regroupings(choice) & FREE_REGROUPINGS[group_counts(effect)]:  # else a sibling is as good
                        after = pack_state(effect, left - grouped, 0)
                        top = _push(space, top, number + 1, after, total, with_jokers(choice, 0, 0, grouped))
    space.work += work
    return top if space.work < space.work_limit else GAVE_UP


@linked
def search(space: Workspace, first: int, state: int, limit: int, spare: int) -> int:
    """Return the least loss from the number `first` on, or `limit` if none is less. If `first` is 0, fill `found`.

    At most `spare` jokers may be left over, and each adds its weight to the loss.
    """
    stack, memo, stamp = space.stack, space.memo, space.stamp
    best, top = limit, _push(space, 0, first, state, 0, 0)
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
        space.tried[number] = choice  # for the number before this one
        if number == space.columns:
            loss += 0 if spare == ANY_JOKERS else jokers * space.weight[JOKER_FACE]
            if loss < best and not points_needed(state) and (spare == ANY_JOKERS or jokers <= spare):
                best = loss
                for earlier in range(number if first == 0 else 0):
                    space.found[earlier] = space.tried[earlier + 1]
            continue
        if points_needed(state) > space.worth_from[number] + jokers * space.numbers:
            continue
        key = state_key(state, number)
        entry = memo[_slot(key), 1]
        if memo[_slot(key), 0] == key and entry >> _STAMP_SHIFT == stamp:
            if loss + (entry & IMPOSSIBLE) >= best:
                continue
            if entry & _EXACT and first:  # a search for a bound needs only the loss, not the choices
                best = loss + (entry & IMPOSSIBLE)
                continue
        top = _push(space, top, _LEAVING, key, loss, best)
        top = _push_next_states(space, top, number, state, loss, best, spare)
    return GAVE_UP if top == GAVE_UP else best


@linked
def find_bounds(space: Workspace, jokers: int, limit: int) -> bool:
    """Fill `bounds` by solving each suffix of the numbers, shortest first. Return False if the work limit is reached.

    A suffix starts from the most favourable state (long runs open in every colour), so its loss is a lower bound.
    """
    for number in range(space.columns - 1, 0, -1):
        with_fewer = limit
        for left in range(jokers + 1):
            space.bounds[number, left] = known = max(space.bounds[number, left], space.bounds[number + 1, left])
            if with_fewer > known:
                runs = 0
                for color in range(COLORS):
                    # A margin's count already includes the jokers, so the sum could overflow its three bits.
                    runs |= pack_runs(color, 0, 0, min(space.most[COLORS * number + color] + left, 7))
                with_fewer = search(space, number, pack_state(runs, left, 0), with_fewer, ANY_JOKERS)
                if with_fewer == GAVE_UP:
                    return False
            space.bounds[number, left] = with_fewer
    return True
