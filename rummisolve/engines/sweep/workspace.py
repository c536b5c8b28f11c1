"""The memory that a sweep works in."""

from collections.abc import Mapping
from typing import Protocol, TypeAlias

import numpy as np

from ...core.tiles import HIGHEST_NUMBER
from ...counts.encoding import CountRows

Numbers: TypeAlias = np.ndarray[tuple[int], np.dtype[np.int64]]
Grid: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int64]]

COLORS = 4  # face `COLORS * n + c` is the colour c in the sweep's nth column, which holds one number
MARGIN = 2  # where runs wrap, the columns at each end that stand for the other end
COLUMNS = HIGHEST_NUMBER + 2 * MARGIN
JOKER_FACE = COLORS * (COLUMNS + 2)  # padded by two empty columns on each side, for indexing past the ends
FACES = JOKER_FACE + 1 + 2 * COLORS
SOLVED, BAD_TABLE, UNDECIDED = 0, 1, 2  # how a row of a batch ended
MEMO_BITS, INDEX_BITS, USES_BITS, STACK = 12, 14, 16, 1 << 16


class Workspace(Protocol):
    """One NumPy record, so that compiled code passes a single pointer and knows every offset."""

    numbers: int
    colors: int
    margin: int  # `MARGIN` if runs wrap, and otherwise 0
    columns: int  # the numbers and both margins
    is_circle: int  # whether runs go on after the 1
    cut: int  # how many of the lowest numbers come after the highest, which only a circle allows
    stamp: int  # identifies the current problem's entries in the memo
    work: int  # a running count of steps, never reset
    work_limit: int
    uses_end: int
    marked_colors: int  # one bit for each colour in `marked`
    # For each face: first the problem's inputs, then the values derived from them.
    least: Numbers
    offered: Numbers
    weight: Numbers
    most: Numbers  # `offered`, less the copies that fit no set
    ideal: Numbers  # the count that loses nothing: `most`, or `least` if the weight is negative
    setting: Numbers
    marked: Numbers  # for callers of the kernel, as is `places`
    places: Numbers
    # For each column.
    value: Numbers  # its number, or 0 in a margin
    worth_from: Numbers
    tried: Numbers  # the choices on the search's current path
    found: Numbers  # the best choices of the last search
    chosen: Numbers  # the best choices of all the searches for a problem
    bounds: Grid  # [n, jokers left]: a lower bound on the loss from column n on
    # The tables of the search.
    memo: Grid  # (key, entry) by hash
    uses_index: Numbers  # a hash table from a face's key to its range in `uses`
    uses: Numbers
    stack: Grid
    cases: Grid  # the stack of `least_loss`
    table: CountRows  # one row, for callers of the kernel

    def __getitem__(self, name: str) -> Numbers:
        """Return a field. Uncompiled code uses indexing, since a plain NumPy record has no field attributes."""

    def __setitem__(self, name: str, value: int) -> None: ...


_SHAPES: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(["least", "offered", "weight", "most", "ideal", "setting", "marked", "places"], (FACES,)),
    **dict.fromkeys(["value", "worth_from", "tried", "found", "chosen"], (COLUMNS + 1,)),
    "bounds": (COLUMNS + 1, 8),
    "memo": (1 << MEMO_BITS, 2),
    "uses_index": (1 << INDEX_BITS,),
    "uses": (1 << USES_BITS,),
    "stack": (STACK, 4),
    "cases": (256, 2),
    "table": (1, 1024),
}


def record_for(protocol: type, shapes: Mapping[str, tuple[int, ...]]) -> np.dtype[np.void]:
    """Return a NumPy record with the protocol's fields. A field that has no shape is one integer."""
    kinds = {name: np.uint8 if kind is CountRows else np.int64 for name, kind in protocol.__annotations__.items()}
    return np.dtype([(name, kind, shapes.get(name, ())) for name, kind in kinds.items()], align=True)


RECORD = record_for(Workspace, _SHAPES)
