"""The bots that ship with the library. A bot is any callable from a `View` to a `Move`, or to None for a draw."""

from .basic import greedy, simple
from .holding import expert

__all__ = ["expert", "greedy", "simple"]
