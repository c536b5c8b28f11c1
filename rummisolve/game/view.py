"""What one player may see, and what a bot may answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from ..core.melds import Meld
from ..core.move import Move
from ..core.position import Position, unseen_tiles
from ..core.rules import Rules
from ..core.tiles import Tile, in_order, names
from ..notation.printing import table_data
from .saves import turn_data
from .seeding import read_seed, roll, shuffled
from .state import Start, State, Turn

if TYPE_CHECKING:
    from .round import Game


@dataclass(frozen=True)
class View:
    """All that one player may know. It holds no hidden tile, and no way to reach one."""

    seat: int
    rack: tuple[Tile, ...]
    table: tuple[Meld, ...]
    opened: tuple[bool, ...]
    """For each seat, whether it has made its initial meld."""
    rack_sizes: tuple[int, ...]
    pool_size: int
    history: tuple[Turn, ...]
    rules: Rules
    seed: int = field(default=0, compare=False, repr=False)
    """For a bot's own dice. It differs from seat to seat and turn to turn, and repeats with the game's seed."""
    _first: int | None = field(default=None, compare=False, repr=False)
    _start: Start | None = field(default=None, compare=False, repr=False)

    @property
    def position(self) -> Position:
        return Position(self.rack, self.table, self.opened[self.seat], self.rules)

    def sample(self, seed: int | None = None) -> "Game":
        """A game that looks like this from this seat, with the hidden tiles dealt at random."""
        from .round import game_in

        seed = read_seed(seed)
        hidden = iter(shuffled(list(unseen_tiles(self.position).elements()), seed, "sample"))
        racks = tuple(
            in_order(self.rack if seat == self.seat else islice(hidden, size))
            for seat, size in enumerate(self.rack_sizes)
        )
        start = self._start or Start(self.table, self.opened, self.rack_sizes)
        unknown = (None,) * len(self.history)
        return game_in(
            State(self.rules, seed, self._began, start, racks, tuple(hidden), self.table, self.history, unknown)
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain data that is safe to send to this player. It holds no seed."""
        return {
            "version": 1,
            "seat": self.seat,
            "on_turn": (self._began + len(self.history)) % len(self.rack_sizes),
            "rack": names(self.rack),
            "table": table_data(self.table),
            "opened": list(self.opened),
            "rack_sizes": list(self.rack_sizes),
            "pool_size": self.pool_size,
            "history": [turn_data(turn) for turn in self.history],
            "rules": self.rules.to_dict(),
        }

    @property
    def _began(self) -> int:
        return self.history[0].seat if self.history else self.seat if self._first is None else self._first


def view_of(state: State, seat: int) -> View:
    sizes, seed = tuple(map(len, state.racks)), roll(state.seed, "bot", seat, len(state.history))
    public = state.table, state.opened, sizes, len(state.pool), state.history, state.rules
    return View(seat, state.racks[seat], *public, seed, state.first, state.start)


# A move is played. None, or a false move, draws from the pool. A seat number draws from that player's rack.
Bot: TypeAlias = Callable[[View], Move | int | None]
