"""Runs that wrap. The circle of numbers is cut open, and imaginary tiles in the margins continue the runs that cross.

A crossing run has two tiles before the cut and one after it (a *two*), or one before and two after (a *one*). Any
further tiles merely lengthen it. A *case* fixes how many of each kind cross, in one byte per colour: 0 if that is still
open, and otherwise `_FIXED + 8 * twos + ones`. An open colour may use its margins freely, which gives a lower bound.
"""

from .compiling import linked
from .state import unpack_choice
from .workspace import COLORS, JOKER_FACE, MARGIN, Workspace

_FIXED = 64


@linked
def _can_cross(space: Workspace, color: int, ones: int, twos: int) -> bool:
    first, last = COLORS * MARGIN + color, COLORS * (MARGIN + space.numbers - 1) + color
    lacking = max(ones + twos - space.offered[first], 0)
    if not space.is_circle and ones + lacking:  # a joker for the final 1 could begin the run instead
        return False
    lacking += max(ones + twos - space.offered[last], 0)
    lacking += max(ones - space.offered[first + COLORS], 0) + max(twos - space.offered[last - COLORS], 0)
    return lacking <= int(space.offered[JOKER_FACE])


@linked
def fill_margins(space: Workspace, case: int, color: int) -> bool:
    fixed = case >> 8 * color & 255
    ones, twos = fixed & 7, fixed >> 3 & 7
    while not fixed and _can_cross(space, color, ones + 1, 0):
        ones += 1
    while not fixed and _can_cross(space, color, 0, twos + 1):
        twos += 1
    runs = min(ones + twos, space.offered[COLORS * MARGIN + color] + space.offered[JOKER_FACE])
    for at in range(2 * MARGIN):
        face = COLORS * (at if at < MARGIN else at + space.numbers) + color
        space.offered[face] = twos if at == 0 else ones if at == 3 else runs
        space.least[face] = space.offered[face] if fixed else 0
    return True


@linked
def split_case(space: Workspace, top: int, case: int, color: int, loss: int) -> int:
    """If the margins of `found` disagree in this colour, push each way to fix it, with `loss` as its lower bound."""
    twos, entering = unpack_choice(space.found[0], color)[0], unpack_choice(space.found[1], color)[0]
    leaving = unpack_choice(space.found[space.columns - 2], color)[0]
    is_whole = entering == leaving and twos + unpack_choice(space.found[space.columns - 1], color)[0] <= entering
    fixed = 0 if is_whole else _FIXED
    while fixed:
        fixed -= 1
        if _can_cross(space, color, fixed & 7, fixed >> 3):
            space.cases[top, 0], space.cases[top, 1] = case | (_FIXED | fixed) << 8 * color, loss
            top += 1
    return top
