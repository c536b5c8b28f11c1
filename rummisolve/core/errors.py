"""Every exception that the library raises on purpose."""

import reprlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .tiles import Tile


class RummiError(ValueError):
    """Base of every error that input can cause."""


class NotationError(RummiError):
    """Something that should name tiles does not."""


class RulesError(RummiError):
    """A field of `Rules` is unknown or out of range."""


class PositionError(RummiError):
    """The tiles are readable, but no game can reach them.

    When loose tiles do not form sets, `leftover` holds the fewest that do not fit.
    """

    def __init__(self, message: str, leftover: "tuple[Tile, ...]" = ()) -> None:
        super().__init__(message)
        self.leftover = leftover


class IllegalMoveError(RummiError):
    """A turn breaks a rule."""


class SolverError(RuntimeError):
    """There is no trustworthy answer: the solver failed, a worker died, or time ran out before a needed proof."""


def brief(value: object) -> str:
    """Quote a value in a message, without letting a huge one flood it."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits
        return "a huge number"
