"""What a move does to the old table. Broken sets, moved tiles, steps and pictures all come from this one account."""

from collections.abc import Mapping, Sequence

from ..core.deadline import NEVER, Deadline
from ..core.melds import Meld
from ..core.move import Move
from ..core.position import Position, may_touch_table
from ..core.step import Step
from ..core.tiles import Tile
from ..referee.pairing import count_moved, pair_sets, shared
from ..referee.set_matching import Matcher, SetMatch
from .provenance import trace_tiles
from .steps import plan_steps


class Story:
    """Each part is worked out on first use. `cached_property` would make threads wait for each other before 3.12."""

    def __init__(
        self, before: Position, after: Sequence[Meld], played: Sequence[Tile], hints: Mapping[int, int]
    ) -> None:
        self.before, self.after, self.played, self.hints = before, after, played, hints
        self._touches_table = bool(played) and may_touch_table(before)
        self._matches: list[SetMatch] | None = None
        self._moved: int | None = None if self._touches_table else 0
        self._steps: tuple[Step, ...] | None = None if played else ()

    @property
    def broken(self) -> tuple[Meld, ...]:
        return tuple(meld for meld, match in zip(self.before.table, self.matches(NEVER)) if not match.intact)

    @property
    def moved(self) -> int:
        if self._moved is None:
            self._moved = count_moved(self.before.table, self.after)
        return self._moved

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.steps_within(NEVER)

    def matches(self, deadline: Deadline) -> list[SetMatch]:
        if self._matches is None and self._touches_table:
            self._matches = Matcher(self.before, self.after, self.played, self.hints, deadline).matches()
        return self._matches or []

    def steps_within(self, deadline: Deadline) -> tuple[Step, ...]:
        if self._steps is None:
            matches = self.matches(deadline)
            homes = {origin: match.new_index for origin, match in enumerate(matches) if match.new_index is not None}
            heirs = pair_sets([meld.tiles for meld in self.before.table], [meld.tiles for meld in self.after], homes)
            staying = (
                shared(self.before.table[origin].tiles, self.after[heir].tiles) for origin, heir in heirs.items()
            )
            self._moved = sum(map(len, self.before.table)) - sum(staying)
            sources = trace_tiles(self.before, self.after, self.played, heirs, matches, deadline)
            self._steps = plan_steps(self.before, self.after, heirs, sources, deadline)
        return self._steps


def explained(move: Move, deadline: Deadline) -> Move:
    """The move, with its steps worked out now. Near the deadline they are true, but may not be the tidiest."""
    move._story.steps_within(deadline.for_finishing())
    return move
