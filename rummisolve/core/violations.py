"""Broken rules, and the errors that carry them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..dicts import ViolationCode, ViolationDict
from .errors import RummiError
from .rules import Rules, supply
from .tiles import Tile, mention, names

_MOST_QUOTED = 6  # violations that one message spells out


@dataclass(frozen=True)
class Violation:
    """One broken rule, with a `code` for programs and a `message` for people.

    `tiles` are the tiles involved. `set_index` is the set at fault, if any, counted from 0 in the table as given.
    """

    code: ViolationCode
    set_index: int | None
    tiles: tuple[Tile, ...]
    message: str

    def to_dict(self) -> ViolationDict:
        """Return the violation as plain data, ready for JSON."""
        return ViolationDict(code=self.code, set_index=self.set_index, tiles=names(self.tiles), message=self.message)


class PositionError(RummiError):
    """The tiles were parsed, but cannot occur in a game. `message` says why, and `violations` names the sets.

    When loose tiles do not form sets, `leftover` holds the fewest that do not fit.
    """

    __module__ = "rummisolve"

    def __init__(self, message: str, leftover: tuple[Tile, ...] = (), violations: Iterable[Violation] = ()) -> None:
        super().__init__(message)
        self.leftover, self.violations = leftover, tuple(violations)


class IllegalMoveError(RummiError):
    """A turn is not allowed. `violations` holds every rule that it breaks, and `message` describes them."""

    __module__ = "rummisolve"

    def __init__(self, message: str = "", violations: Iterable[Violation] = ()) -> None:
        super().__init__(message)
        self.violations = tuple(violations) or (Violation("not_allowed", None, (), message),)


def refusal(code: ViolationCode, message: str) -> IllegalMoveError:
    """The error for an action that breaks one rule, and concerns no set."""
    return IllegalMoveError(message, [Violation(code, None, (), message)])


def summary(violations: Iterable[Violation]) -> str:
    messages = list(dict.fromkeys(violation.message for violation in violations))
    more = len(messages) - _MOST_QUOTED
    return "; ".join(messages[:_MOST_QUOTED] + ([f"and {more} more"] if more > 0 else []))


def check_supply(tiles: Iterable[Tile], rules: Rules) -> None:
    if violations := surplus(tiles, rules):
        raise PositionError(summary(violations), violations=violations)


def surplus(tiles: Iterable[Tile], rules: Rules, sets: Sequence[Sequence[Tile]] = ()) -> list[Violation]:
    """For each tile of which there are more copies than the game has, a violation in each of `sets` that holds it."""
    counts = Counter(tiles)
    limits, violations = supply(rules), []
    for tile, count in counts.items():
        if count > limits.get(tile, 0):
            holders = [index for index, held in enumerate(sets) if tile in held]
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            allowed = f"only {limits[tile]}" if tile in limits else "none"
            where = f" (see {', '.join(f'set {index + 1}' for index in holders[:8])})" if holders else ""
            message = f"{mention(tile)} appears {times}, but the game has {allowed}{where}"
            violations += [Violation("too_many_copies", index, (tile,), message) for index in holders or [None]]  # type: ignore[list-item]
    return violations
