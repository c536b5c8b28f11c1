"""What an engine is asked, and what it answers. No column or state of an engine is seen outside this package."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from ..core.deadline import Deadline
from ..core.goals import Goal
from ..core.melds import Meld
from ..core.position import Position, may_touch_table
from ..core.tiles import Tile


class Question(NamedTuple):
    """Which turn is best, of those that play at least one tile?"""

    position: Position
    goals: tuple[Goal, ...]
    least: Mapping[Tile, int]  # the copies of each rack tile that must be played
    most: Mapping[Tile, int]  # and that may be; no count is 0
    max_moved: int | None = None

    @property
    def table(self) -> tuple[Meld, ...]:
        """The sets that the turn may use."""
        return self.position.table if may_touch_table(self.position) else ()


class Answer(NamedTuple):
    sets: tuple[Meld, ...] | None  # what takes the place of `Question.table`, or None if no turn was found
    proven: bool
    settled_by: str  # the last resort that was needed
    score: tuple[int, ...] = ()  # on each goal
    homes: Mapping[int, int] = {}  # old set -> the new set that holds it together
    opening: tuple[Meld, ...] = ()  # with `play_on`, the initial meld among the tiles played


class Engine(Protocol):
    def check_goals(self, goals: tuple[Goal, ...]) -> None:
        """Raise a `RummiError` if the engine is not installed, or does not cover these goals."""

    def best(self, question: Question, deadline: Deadline) -> Answer:
        """At the deadline, the best turn so far."""

    def gains(self, question: Question, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
        """The most tiles that can be played, and how many more each draw would allow, where it would allow any."""

    def additions(self, question: Question, deadline: Deadline) -> set[Tile]:
        """The rack tiles of which one more copy than `least` can be played, with or without others."""
