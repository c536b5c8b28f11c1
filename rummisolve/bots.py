"""The bots that ship with the library. A bot is any callable from a `View` to a `Move`, or to None for a draw."""

from .game.basic_bots import greedy, simple
from .game.expert_bot import expert

__all__ = ["expert", "greedy", "simple"]
