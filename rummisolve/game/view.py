"""What one player may see, and what a bot may answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ..advice.move import Move
from ..advice.position import Position
from ..core.melds import Meld
from ..core.rules import Rules
from ..core.tiles import Tile


@dataclass(frozen=True)
class Turn:
    """A past turn, as everybody saw it."""

    seat: int
    action: str
    """One of play, draw and pass."""
    played: tuple[Tile, ...] = ()
    from_seat: int | None = None
    """The player whose rack a draw came from, or None for the pool."""


@dataclass(frozen=True)
class View:
    """All that the player on turn may know. It holds no hidden tile, and no way to reach one."""

    seat: int
    rack: tuple[Tile, ...]
    table: tuple[Meld, ...]
    opened: tuple[bool, ...]
    """For each seat, whether it has made its initial meld."""
    rack_sizes: tuple[int, ...]
    pool_size: int
    history: tuple[Turn, ...]
    rules: Rules

    @property
    def position(self) -> Position:
        return Position(self.rack, self.table, self.opened[self.seat], self.rules)


# A move is played. None, or a false move, draws from the pool. A seat number draws from that player's rack.
Bot: TypeAlias = Callable[[View], Move | int | None]
