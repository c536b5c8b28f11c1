"""Analysis of what a move does to the old table: the one source of its broken sets, moved tiles, steps and pictures."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..core.deadline import NEVER, Deadline
from ..core.goals import ABOUT_THE_TABLE, RankedGoal, score_if_no_play, score_of_tiles
from ..core.tiles import Tile, count_of, without
from ..sets.melds import Meld
from ..sets.situation import Situation, may_touch_table
from .planning import Step
from .provenance import Place, Transfer, places_in
from .rearrangement import Rearrangement

# Why a move plays nothing: no play exists, drawing scores more, a user's program is infeasible, or it is a pass.
NoPlay: TypeAlias = Literal["none", "declined", "infeasible", "pass"]


class SolveInfo(NamedTuple):
    """Statistics of the search for a move.

    `score` is the move's score on each goal, and `bound` is a proven upper bound on the first goal. `stage` names the
    last stage that the search needed, and `nodes` counts the relaxations that it solved.
    """

    score: tuple[float, ...]
    bound: float
    stage: str
    nodes: int


class MoveNotes(NamedTuple):
    """What is known about a move besides its tiles."""

    new_indices: Mapping[int, int] = {}  # old set -> the new set that holds it together; saves a search
    info: SolveInfo | None = None
    goals: tuple[RankedGoal, ...] = ()  # the goals that `info` scores, if known
    cut_short: bool = False  # by the time limit
    required: tuple[Tile, ...] = ()  # the tiles that had to be played
    no_play: NoPlay = "none"
    rack_known: bool = True  # if false, the position's rack holds only the tiles played
    max_moved: int | None = None  # the limit under which the `required` tiles could not be played
    kept: tuple[Tile, ...] = ()  # the tiles that had to stay on the rack in that case
    priority: Mapping[Hashable, int] = {}  # by the caller's ids: 1 for a copy that is to be played, -1 for one to keep


class MoveAnalysis:
    """Lazily computed facts about a move."""

    def __init__(self, before: Situation, after: Sequence[Meld], played: Sequence[Tile], notes: MoveNotes) -> None:
        self.before, self.after, self.played, self.notes = before, after, played, notes
        self._changed: Rearrangement | None = None

    @property
    def changed(self) -> Rearrangement:
        if self._changed is None:
            notes = self.notes
            are_best = "intact" in notes.goals and bool(notes.new_indices) and not notes.cut_short
            self._changed = Rearrangement(self.before, self.after, self.played, notes.new_indices, are_best)
        return self._changed

    @property
    def rack(self) -> tuple[Tile, ...]:
        return without(self.before.rack, self.played)

    @property
    def points(self) -> int:
        return self.before.rules.penalty(self.played)

    @property
    def broken(self) -> tuple[Meld, ...]:
        return self.changed.broken() if self.played else ()

    @property
    def moved(self) -> int:
        return self.changed.moved() if self.played else 0

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.steps_within(NEVER)

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return tuple(
            Transfer(tile, source, (index, place))
            for index, (meld, sources) in enumerate(zip(self.after, self.old_places(), strict=True))
            for place, (tile, source) in enumerate(zip(meld.tiles, sources, strict=True))
        )

    @property
    def info(self) -> SolveInfo | None:
        """The search's info, rescored where the engine undercounts: before the initial meld, or when cut short."""
        info, goals = self.notes.info, self.notes.goals
        if not info or not goals or (may_touch_table(self.before) and not self.notes.cut_short):
            return info
        untouched = 0 if may_touch_table(self.before) else score_if_no_play(goals[0], self.before.table)
        return info._replace(score=self.score_on(goals), bound=info.bound + untouched)

    def score_on(self, goals: Iterable[RankedGoal]) -> tuple[int, ...]:
        """Return the move's score on each goal. Higher is better."""
        before = self.before
        return tuple(
            score_if_no_play(goal, before.table) - (len(self.broken) if goal == "intact" else self.moved)
            if goal in ABOUT_THE_TABLE
            else score_of_tiles(goal, count_of(self.played), before.rack, before.rules)
            for goal in goals
        )

    def steps_within(self, deadline: Deadline) -> tuple[Step, ...]:
        return self.changed.steps(deadline) if self.played else ()

    def old_places(self) -> list[Sequence[Place | None]]:
        """For each set of the new table, where each of its tiles lay, or None if it comes from the rack."""
        if not self.played:
            return [places_in(index, len(meld.tiles)) for index, meld in enumerate(self.after)]
        return self.changed.old_places()
