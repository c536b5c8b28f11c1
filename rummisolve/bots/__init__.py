"""The bots that ship with the library. `rummisolve.Bot` says how to write one."""

from .basic import beginner, casual, club, greedy, simple
from .holding import expert
from .lookahead import master

__all__ = ["beginner", "casual", "club", "expert", "greedy", "master", "simple"]
