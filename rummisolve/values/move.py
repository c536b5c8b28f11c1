"""A legal turn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, overload

from ..core.deadline import Deadline
from ..core.errors import RummiError, brief
from ..core.goals import RankedGoal
from ..core.tiles import Tile, spell, without
from ..dicts import MoveDict
from ..explain.analysis import MoveAnalysis, MoveNotes, SolveInfo
from ..explain.pictures import move_svg
from ..explain.planning import Step
from ..explain.provenance import Transfer
from ..explain.words import distance_from_best, headline, instructions, outline, worth
from ..sets.melds import Meld
from ..sets.situation import Situation
from .applying import apply_move
from .position import Position, as_position
from .stored_moves import move_data, read_move

Own = TypeVar("Own")


@dataclass(frozen=True, repr=False)
class Move:
    """A legal turn from `position`, as returned by `solve`, `legal_moves` and `check_move`.

    `played` holds the rack tiles played, and `table` is the table after the turn. `optimal` is true if the move is
    proven to be the best for the goals. A move that plays no tiles is false.
    """

    position: Position
    played: tuple[Tile, ...]
    table: tuple[Meld, ...]
    optimal: bool
    _notes: MoveNotes = field(default=MoveNotes(), compare=False)

    @property
    def rack(self) -> tuple[Tile, ...]:
        """The tiles left on the rack."""
        return without(self.position.rack, self.played)

    @property
    def points(self) -> int:
        """The points removed from the rack: the numbers of the played tiles, and `joker_penalty` for each joker."""
        return self.position.rules.penalty(self.played)

    @property
    def broken(self) -> tuple[Meld, ...]:
        """The old sets that are no longer intact."""
        return self._analysis.broken

    @property
    def moved(self) -> int:
        """The number of table tiles that leave their set."""
        return self._analysis.moved

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps that carry out the move, one for each set that is built or changed."""
        return self._analysis.steps

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        """The old and new location of each tile on the new table, consistent with `steps`."""
        return self._analysis.transfers

    @property
    def info(self) -> SolveInfo | None:
        """The move's score and a bound on the best score, or None if the move did not come from an engine."""
        return self._analysis.info

    @cached_property
    def _analysis(self) -> MoveAnalysis:
        return MoveAnalysis(self.position, self.table, self.played, self._notes)

    @overload
    def apply(
        self, rack: Iterable[Own], table: Iterable[Iterable[Own]] = (), *, key: Callable[[Own], object] | None = None
    ) -> tuple[list[Own], list[list[Own]]]: ...
    @overload
    def apply(
        self, rack: Iterable[Own], table: Iterable[Any] = (), *, key: Callable[[Own], object] | None = None
    ) -> tuple[list[Own], list[Any]]: ...
    def apply(
        self, rack: Iterable[Own], table: Iterable[Any] = (), *, key: Callable[[Own], object] | None = None
    ) -> tuple[list[Own], list[Any]]:
        """Return the rack and the table after the move, as new lists of the objects in `rack` and `table`.

        A set that the move leaves alone stays as it was given. A set that changes keeps its slot in the table, or
        leaves it empty, and new sets come last. Exactly `moved` objects go from one set to another.

        Args:
            rack: your objects for the rack of the move's position.
            table: your objects for its table, as a list of sets. The list may have empty slots.
            key: returns the tile that an object stands for, if its attributes do not say.
        """
        if key is not None and not callable(key):
            raise RummiError(f"key must be a function from one of your objects to its tile, not {brief(key)}")
        return apply_move(self._analysis, rack, table, key)

    def to_dict(self) -> MoveDict:
        """Return the move and its position as plain data, ready for JSON."""
        return move_data(self._analysis, self.optimal)

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any], position: Position | None = None) -> "Move":
        """Read a `mapping` from `to_dict()`, and check that the move is legal. Pass `position` if the data has none."""
        return cls(*read_move(mapping, position))

    def to_svg(self) -> str:
        """Return a picture of the table before and after, with the tiles that were played or moved marked."""
        return move_svg(self._analysis)

    _repr_svg_ = to_svg

    def __bool__(self) -> bool:
        return bool(self.played)

    def __str__(self) -> str:
        return instructions(self._analysis)

    def __repr__(self) -> str:
        return f"<Move played={spell(self.played)!r} points={self.points} optimal={self.optimal}>"


def with_steps(move: Move, deadline: Deadline) -> Move:
    """Compute the move's steps now, and return it. Near the deadline the steps may not be the simplest possible."""
    move._analysis.steps_within(deadline.for_finishing())
    return move


def outline_of(move: Move) -> str:
    return outline(move._analysis)


def worth_of(move: Move) -> int:
    return worth(move._analysis)


def distance_of(move: Move) -> str:
    return distance_from_best(move._analysis)


def score_of(move: Move, goals: Iterable[RankedGoal]) -> tuple[int, ...]:
    return move._analysis.score_on(goals)


def no_move(position: Situation, is_pass: bool = False, optimal: bool = False) -> Move:
    """A draw, or a pass."""
    return Move(as_position(position), (), position.table, optimal, MoveNotes(no_play="pass" if is_pass else "none"))


def headline_of(move: Move) -> str:
    return headline(move._analysis)


def knows_rack(move: Move) -> bool:
    return move._notes.rack_known
