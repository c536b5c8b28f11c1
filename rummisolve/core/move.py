"""A legal turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .melds import Meld
from .position import Position
from .step import Step
from .tiles import Tile, spell, without

if TYPE_CHECKING:
    from ..explain.story import Story


class Origin(NamedTuple):
    """How a move was found."""

    homes: Mapping[int, int] = {}  # old set -> the new set that holds it together; it spares the referee a search
    settled_by: str = ""  # the last resort that the engine needed
    cut_short: bool = False  # by the time limit
    required: tuple[Tile, ...] = ()  # the tiles that had to be played
    rack_known: bool = True  # else the position's rack is only what was played


@dataclass(frozen=True, repr=False)
class Move:
    """A turn that the referee has accepted. It is false when it plays nothing.

    Moves come from `solve`, `legal_moves` and `check_move`.
    """

    position: Position
    """Where the turn began."""
    played: tuple[Tile, ...]
    """The rack tiles that it lays."""
    table: tuple[Meld, ...]
    """The table afterwards."""
    optimal: bool
    """Whether it is proven that no move does better on the goals."""
    _origin: Origin = field(default=Origin(), compare=False)

    @property
    def rack(self) -> tuple[Tile, ...]:
        """What is left on the rack."""
        return without(self.position.rack, self.played)

    @property
    def points(self) -> int:
        """The rack penalty that it sheds."""
        return self.position.rules.penalty(self.played)

    @property
    def broken(self) -> tuple[Meld, ...]:
        """The old sets that are not intact."""
        return self._story.broken

    @property
    def moved(self) -> int:
        """How many table tiles leave their set."""
        return self._story.moved

    @property
    def steps(self) -> tuple[Step, ...]:
        """How to carry it out: one step for each set that is built or changed."""
        return self._story.steps

    @cached_property
    def _story(self) -> "Story":
        from ..explain.story import Story

        return Story(self.position, self.table, self.played, self._origin.homes)

    def to_dict(self) -> dict[str, Any]:
        """The move and its position as plain data, ready for JSON."""
        from ..notation.printing import move_data

        return move_data(self)

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any], position: Position | None = None) -> "Move":
        """Read back what `to_dict()` gave, through the referee. `position` is for data that holds none."""
        from ..questions.stored_moves import move_of_mapping

        return move_of_mapping(mapping, position)

    def to_svg(self) -> str:
        """A picture of the table before and after, with the tiles that were played or moved marked."""
        from ..explain.pictures import move_svg

        return move_svg(self)

    _repr_svg_ = to_svg

    def __bool__(self) -> bool:
        return bool(self.played)

    def __str__(self) -> str:
        from ..explain.words import instructions

        return instructions(self)

    def __repr__(self) -> str:
        return f"<Move played={spell(self.played)!r} points={self.points} optimal={self.optimal}>"
