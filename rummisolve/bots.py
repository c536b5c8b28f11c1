"""The built-in bots, each of which takes a `View` and returns a `Move`.

Those that ignore the other players take a `Position` too. See `rummisolve.Bot` for how to write your own.
"""

from .core.errors import RummiError, brief
from .game.game import View
from .strategies.basic import STYLES
from .strategies.registry import BOTS
from .values.move import Move
from .values.position import Position

__all__ = ["beginner", "casual", "club", "expert", "greedy", "master", "shark", "simple"]


def simple(view: View | Position) -> Move:
    """Play the most tiles that can be played without breaking a set."""
    return STYLES["simple"].play_in(_position_in(view))


def beginner(view: View | Position) -> Move:
    """Play the most tiles that can be played by moving at most one table tile."""
    return STYLES["beginner"].play_in(_position_in(view))


def casual(view: View | Position) -> Move:
    """Play the most tiles that can be played by moving at most two table tiles."""
    return STYLES["casual"].play_in(_position_in(view))


def club(view: View | Position) -> Move:
    """Play the most tiles that can be played by moving at most four table tiles."""
    return STYLES["club"].play_in(_position_in(view))


def greedy(view: View | Position) -> Move:
    """Play the most tiles, and among such moves the most points."""
    return STYLES["greedy"].play_in(_position_in(view))


def expert(view: View) -> Move:
    """Open with few tiles, then draw until the whole rack can be played or the round is about to end."""
    return BOTS["expert"].play(_checked_view(view, "expert"))


def master(view: View) -> Move:
    """Play the first choice of `analyse`, which is often to hold tiles and draw. Needs the extra `fast`."""
    return BOTS["master"].play(_checked_view(view, "master"))


def shark(view: View) -> Move:
    """Play the first choice of `analyse` with `hold=False`, and so lay whenever it can. Needs the extra `fast`."""
    return BOTS["shark"].play(_checked_view(view, "shark"))


def _position_in(view: View | Position) -> Position:
    if not isinstance(view, View | Position):
        raise RummiError(f"a bot takes a View or a Position, not {brief(view)}")
    return view.position if isinstance(view, View) else view


def _checked_view(view: View, name: str) -> View:
    if not isinstance(view, View):
        raise RummiError(
            f"the bot {name} needs a View, since it looks at the sizes of the pool and of the other racks. "
            "To make one for a position, use Game.from_position(position, others=[size, ...]).view()"
        )
    return view
