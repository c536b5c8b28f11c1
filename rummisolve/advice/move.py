"""A legal turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..core.fates import Fate, Matcher
from ..core.melds import Meld
from ..core.situation import may_touch_table
from ..core.tiles import Tile, names, spell, without
from ..ilp.search import Stage
from .phrases import counted
from .pictures import move_svg
from .position import Position
from .steps import Step, plan_steps

FORMAT_VERSION = 1


@dataclass(frozen=True, repr=False)
class Move:
    """A turn that the referee has accepted. It is false when it plays nothing, which means: draw.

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
    _homes: Mapping[int, int] = field(default_factory=dict, compare=False)
    _stage: Stage = field(default=Stage.REDUCTION, compare=False)

    @property
    def rack(self) -> tuple[Tile, ...]:
        """What is left on the rack."""
        return without(self.position.rack, self.played)

    @property
    def points(self) -> int:
        """The rack penalty that it sheds."""
        return self.position.rules.penalty(self.played)

    @cached_property
    def broken(self) -> tuple[Meld, ...]:
        """The old sets that are not intact."""
        if not self.played or not may_touch_table(self.position):
            return ()
        return tuple(meld for meld, fate in zip(self.position.table, self._fates) if not fate.intact)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """How to carry it out: one step for each set that is built or changed."""
        return plan_steps(self.position, self.table, self.played, self._fates) if self.played else ()

    @cached_property
    def _fates(self) -> list[Fate]:
        return Matcher(self.position, self.table, self.played, self._homes).fates()

    def to_dict(self) -> dict[str, Any]:
        """The move as plain data, ready for JSON."""
        return {
            "version": FORMAT_VERSION,
            "played": names(self.played),
            "rack": names(self.rack),
            "table": [names(meld) for meld in self.table],
            "points": self.points,
            "broken": [names(meld) for meld in self.broken],
            "optimal": self.optimal,
            "steps": [step.to_dict() for step in self.steps],
        }

    def to_svg(self) -> str:
        """A picture of the table before and after, with the tiles that were played or moved marked."""
        return move_svg(self.position, self.table, self.rack, self.steps)

    _repr_svg_ = to_svg

    def __bool__(self) -> bool:
        return bool(self.played)

    def __str__(self) -> str:
        return "\n".join([headline(self), *(f"{number}. {step}" for number, step in enumerate(self.steps, 1))])

    def __repr__(self) -> str:
        return f"<Move played={spell(self.played)!r} points={self.points} optimal={self.optimal}>"


def headline(move: Move) -> str:
    if not move:
        return "Play nothing, and draw a tile."
    amounts = f"{counted(len(move.played), 'tile')}, {counted(move.points, 'point')}"
    verb = "Play" if move.position.opened else "Open with"
    return f"{verb} {spell(move.played)} ({amounts}){'' if move.rack else ' and go out'}."
