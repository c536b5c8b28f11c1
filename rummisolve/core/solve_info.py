"""How a search went."""

from typing import NamedTuple


class SolveInfo(NamedTuple):
    """This says how the search for a move went.

    `score` has the move's score on each goal, and `bound` is what the first goal is proven not to pass. `stage` names
    the last resort that the search needed, and `nodes` counts the relaxations that it solved.
    """

    score: tuple[float, ...]
    bound: float
    stage: str
    nodes: int
