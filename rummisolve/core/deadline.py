"""The clock that a question is answered against."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import TypeVar

from .errors import SolverError

Loaded = TypeVar("Loaded")

DEFAULT_TIME_LIMIT = 10.0
_GRACE = 0.25  # seconds


class OutOfTimeError(Exception):
    """The deadline has passed."""


class Deadline:
    def __init__(self, seconds: float = inf) -> None:
        self.seconds = seconds
        self.restart()

    def restart(self) -> None:
        self._end = monotonic() + self.seconds

    @property
    def passed(self) -> bool:
        return monotonic() >= self._end

    def remaining(self) -> float:
        """The seconds left. Raises if there are none."""
        left = self._end - monotonic()
        if left <= 0:
            raise OutOfTimeError
        return left

    def share(self, fraction: float) -> "Deadline":
        """That share of the whole limit from now on, or what is left of it."""
        sooner = Deadline(self.seconds * fraction)
        sooner._end = min(sooner._end, self._end)
        return sooner

    def with_grace(self) -> "Deadline":
        """A moment more, in which to check and explain a move that was found at the last instant."""
        later = Deadline(self.seconds)
        later._end = self._end + _GRACE
        return later

    def loading(self, load: Callable[[], Loaded]) -> Loaded:
        """Loading a solver is not part of the search, so the clock stops for it."""
        start = monotonic()
        loaded = load()
        self._end += monotonic() - start
        return loaded

    @contextmanager
    def or_error(self, unfinished: str) -> Iterator[None]:
        """For an answer that has no way to say that it is partial."""
        try:
            yield
        except OutOfTimeError:
            raise SolverError(f"{unfinished} within the time limit of {self.seconds:g} s") from None


NEVER = Deadline()
