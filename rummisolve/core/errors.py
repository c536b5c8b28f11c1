"""The exceptions that concern no tiles, and the checks of plain arguments that raise them."""

import operator
import reprlib
from typing import Any


class RummiError(ValueError):
    """This is the base of every error that input can cause."""

    __module__ = "rummisolve"  # tracebacks show the name that programs import


class NotationError(RummiError):
    """Something that should name tiles does not."""

    __module__ = "rummisolve"


class RulesError(RummiError):
    """A field of `Rules` is unknown or out of range."""

    __module__ = "rummisolve"


class SolverError(RuntimeError):
    """There is no trustworthy answer: the solver failed, a worker died, or time ran out before a needed proof."""

    __module__ = "rummisolve"


class MissingExtraError(RummiError, ImportError):
    """An optional library is not installed."""


class NoPuzzleError(RummiError, SolverError):
    """The rules may allow none, or else the time was too short."""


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
