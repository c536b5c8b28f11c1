"""The arrays that a sweep works in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from ...core.rules import Rules

Counts: TypeAlias = np.ndarray[tuple[int], np.dtype[np.uint8]]  # for each tile of the game, and the joker last
CountRows: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.uint8]]
Numbers: TypeAlias = np.ndarray[tuple[int], np.dtype[np.int64]]
Grid: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int64]]

COLORS = 4  # face `COLORS * n + c` has the number n + 1 and the colour c
LEAST, MOST, WEIGHT, SETTING = range(4)  # the columns of `Workspace.faces`
WORTH_FROM_HERE, TRIED, CHOSEN = range(3)  # of `Workspace.steps`
STAMP, WORK_LEFT = range(2)  # the entries of `Workspace.control`
MEMO_BITS, USES_BITS = 12, 11
_STACK = 1 << 16

# For the tiles of each colour that go into one number's groups, read as four octal digits: how far their sum exceeds
# three times their maximum, plus 1. Groups are possible exactly when that is not 0.
GROUP_SLACK = np.array([max(sum(counts) - 3 * max(counts) + 1, 0) for counts in product(range(8), repeat=4)], np.uint8)


class Workspace(NamedTuple):
    numbers: int
    colors: int
    faces: Grid  # with two empty numbers beyond the last
    steps: Grid  # a row for each number
    bounds: Grid  # [n, jokers left]: no way to go on from number n loses less
    uses: Grid  # a row for each setting of a face that was met lately: its key, its count, and its uses
    stack: Grid
    memo: Grid  # (key, entry) by hash
    control: Numbers
    scratch: CountRows  # for callers of the kernel


@contextmanager
def workspace_for(rules: Rules) -> Iterator[Workspace]:
    """Lend one that no other thread is using."""
    idle = _idle(rules.numbers, rules.colors, rules.copies, rules.jokers)
    try:
        space = idle.pop()
    except IndexError:
        most_uses = (rules.copies + 1) * (rules.jokers + 1) * (rules.copies + rules.jokers + 1)
        shapes = (
            (COLORS * (rules.numbers + 2), 4),
            (rules.numbers + 1, 4),
            (rules.numbers + 1, 8),
            (COLORS << USES_BITS, 2 + 2 * most_uses),
            (_STACK, 4),
            (1 << MEMO_BITS, 2),
        )
        faces, steps, bounds, uses, stack, memo = (np.zeros(shape, np.int64) for shape in shapes)
        scratch = np.zeros((4, rules.colors * rules.numbers + 1), np.uint8)
        control = np.zeros(256, np.int64)  # padded, so that two threads never write to one cache line
        space = Workspace(rules.numbers, rules.colors, faces, steps, bounds, uses, stack, memo, control, scratch)
    yield space
    idle.append(space)


@lru_cache(maxsize=8)
def _idle(*tile_set: int) -> list[Workspace]:
    return []
