"""The bots that ship with the library. A bot is any callable from a `View` to a `Move`, or to None for a draw."""

from .basic import greedy, simple
from .holding import expert
from .lookahead import master
from .people import beginner, casual, club

__all__ = ["beginner", "casual", "club", "expert", "greedy", "master", "simple"]
