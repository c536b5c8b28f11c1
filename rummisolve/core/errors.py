"""Every exception that the library raises on purpose, and the checks of plain arguments that raise them."""

import operator
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .tiles import Tile

_MOST_QUOTED = 6  # violations that one message spells out


@dataclass(frozen=True)
class Violation:
    """One broken rule. Programs go by its `code`; the `message` is for people."""

    code: str
    set_index: int | None
    """The set at fault, counted from 0 in the table as it was given."""
    tiles: "tuple[Tile, ...]"
    message: str

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"tiles": list(map(str, self.tiles))}


class RummiError(ValueError):
    """Base of every error that input can cause."""

    __module__ = "rummisolve"  # tracebacks show the name that programs import


class NotationError(RummiError):
    """Something that should name tiles does not."""

    __module__ = "rummisolve"


class RulesError(RummiError):
    """A field of `Rules` is unknown or out of range."""

    __module__ = "rummisolve"


class PositionError(RummiError):
    """The tiles are readable, but no game can reach them. `violations` names the sets at fault.

    When loose tiles do not form sets, `leftover` holds the fewest that do not fit.
    """

    __module__ = "rummisolve"

    def __init__(self, message: str, leftover: "tuple[Tile, ...]" = (), violations: Iterable[Violation] = ()) -> None:
        super().__init__(message)
        self.leftover, self.violations = leftover, tuple(violations)


class IllegalMoveError(RummiError):
    """A turn is not allowed. `violations` holds every rule that it breaks."""

    __module__ = "rummisolve"

    def __init__(self, message: str = "", violations: Iterable[Violation] = ()) -> None:
        super().__init__(message)
        self.violations = tuple(violations) or (Violation("not_allowed", None, (), message),)


class SolverError(RuntimeError):
    """There is no trustworthy answer: the solver failed, a worker died, or time ran out before a needed proof."""

    __module__ = "rummisolve"


class MissingExtraError(RummiError, ImportError):
    """An optional library is not installed."""


def refusal(code: str, message: str) -> IllegalMoveError:
    """The error for an action that breaks one rule, and concerns no set."""
    return IllegalMoveError(message, [Violation(code, None, (), message)])


def summary(violations: Iterable[Violation]) -> str:
    messages = list(dict.fromkeys(violation.message for violation in violations))
    more = len(messages) - _MOST_QUOTED
    return "; ".join(messages[:_MOST_QUOTED] + ([f"and {more} more"] if more > 0 else []))


def whole_number(name: str, value: Any, low: int, high: int | None = None, error: type[RummiError] = RummiError) -> int:
    """The value as an int, or an error that names the field and its range."""
    try:
        number = low - 1 if is_flag(value) else operator.index(value)
    except TypeError:
        number = low - 1
    if number < low or (high is not None and number > high):
        span = f"from {low} up" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be a whole number {span}, not {brief(value)}")
    return number


def flag(name: str, value: object, error: type[RummiError] = RummiError) -> bool:
    if not is_flag(value):
        raise error(f"{name} must be true or false, not {brief(value)}")
    return bool(value)


def is_flag(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's counts too


def brief(value: object) -> str:
    """Quote a value in a message, without letting a huge one flood it."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits
        return "a huge number"


def printable(text: object) -> str:
    """The text with control characters spelled out, so that a file's name cannot steer a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(text))
