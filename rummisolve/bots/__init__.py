"""The bots that ship with the library. A bot is any callable from a `View` to a `Move`, or to None for a draw."""

from .basic import beginner, casual, club, greedy, simple
from .holding import expert
from .lookahead import master

__all__ = ["beginner", "casual", "club", "expert", "greedy", "master", "simple"]
