"""Enumerating the candidate successors of an old set, one at a time, into the workspace's `places`.

A *place* is a face, or its complement `~face` where a joker stands for it. The old set's tiles are `marked`.
"""

from .compiling import inlined, linked
from .workspace import COLORS, JOKER_FACE, Workspace

_SHORTEST = 3
_MOST_ADDED = 4  # two at each end of a run; more would make a set by themselves


@linked
def _fill_places(space: Workspace, shape: int, size: int, length: int, lowest: int) -> bool:
    """Write the faces of the candidate numbered `shape` to `places`. Return False if there is no such set.

    The runs that overlap the old set come first, starting with those that keep its jokers in place, then the groups.
    """
    step, color = shape >> 2, shape & 3
    is_run, number = step < size + length, lowest - step if step < size else lowest + step - size + 1
    if not is_run:
        number -= length + 1
        if size > COLORS or (size == COLORS and color):
            return False
    if space.is_circle or (space.margin and not is_run):
        number += space.numbers if number < 0 else -space.numbers if number >= space.numbers else 0
    beyond = number + (size if is_run else 1) - space.numbers  # the places that would wrap
    if not 0 <= number < space.numbers or beyond > min(number, size if space.is_circle else min(space.margin, 1)):
        return False
    for at in range(size):  # a group of three lacks `color`
        further = COLORS * at + color if is_run else at + (size == _SHORTEST and at >= color)
        space.places[at] = COLORS * (space.margin + number - (space.numbers if at >= size - beyond else 0)) + further
    return bool(space.places[size - 1] & 3 < space.colors)


@linked
def _staying(space: Workspace, size: int, first: int, second: int) -> int:
    """Count the marked tiles in `places`, with jokers at `first`, `second` and missing faces. -1 means infeasible."""
    jokers = staying = 0
    for at in range(size):
        face, is_chosen = space.places[at], (at == first) | (at == second)
        if is_chosen and not space.least[face]:
            return -1
        is_joker = is_chosen | (space.least[face] == 0)
        jokers += is_joker
        staying += 0 if is_joker else space.marked[face]
    return staying + min(jokers, space.marked[JOKER_FACE]) if jokers <= space.least[JOKER_FACE] else -1


@inlined
def size_of(code: int) -> int:
    return code >> 32


@linked
def next_successor(space: Workspace, length: int, lowest: int, staying: int, last: int) -> int:
    """Find the next candidate after `last` that keeps `staying` tiles, shortest first. Return its code, or 0.

    `length` and `lowest` describe the old set. A code packs the size, the shape, and two jokers' places counted from 1.
    """
    spare = min(space.least[JOKER_FACE], space.marked[JOKER_FACE])  # any other joker could trade places with the tile
    shortest = max(staying + (staying == length), _SHORTEST)  # the unchanged set has already been tried
    colors, real = space.marked_colors, staying - space.marked[JOKER_FACE]
    is_group = colors & colors - 1 > 0
    for size in range(max(size_of(last), shortest), staying + _MOST_ADDED + 1):
        for shape in range(last >> 16 & 65535 if size == size_of(last) else 0, COLORS * (size + 2 * length)):
            space.work += size >> 2
            # A set shares at most one tile with a set of the other kind, and a run only tiles of its own colour.
            is_run = shape >> 2 < size + length
            most_real = 0 if is_run and not colors >> (shape & 3) & 1 else 1 if is_run == is_group else length
            if real > most_real or not _fill_places(space, shape, size, length, lowest):
                continue
            plain = _staying(space, size, -1, -1)
            if plain < 0 or plain + space.marked[JOKER_FACE] < staying:
                continue
            for first in range(size + 1 if spare else 1):
                for second in range(max(first, 1) if spare > 1 else 1):
                    code = size << 32 | shape << 16 | first << 8 | second
                    space.work += size >> 2
                    if code > last and _staying(space, size, first - 1, second - 1) == staying:
                        for at in range(size):
                            if (at + 1 == first) | (at + 1 == second) | (space.least[space.places[at]] == 0):
                                space.places[at] = ~space.places[at]
                        return code
    return 0
