"""Which requests may work. They share one Python process, so only a few can at a time if each is to keep its limit.

Every request begins in a quick lane: one for the games that are sold, and one for larger tile sets. If it is still at
work a moment later it has to move to the slow lane, so that it holds up nobody. One that cannot have a place within
half of its time limit is refused.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

from ..core.deadline import Deadline
from . import limits

_FREE_WAIT = 0.25  # seconds that do not count against a request's time limit
_POLL = 0.2


class BusyError(Exception):
    def __str__(self) -> str:
        return "the server is too busy to answer within the time limit; try again shortly"


class StoppingError(Exception):
    def __str__(self) -> str:
        return "the server is stopping"


class _Lane:
    def __init__(self, places: int, longest_queue: float, longest_stay: float) -> None:
        self.places, self.longest_queue, self.longest_stay = places, longest_queue, longest_stay
        self.lock, self.filled = threading.Lock(), -inf
        self.working: dict[threading.Event, float] = {}  # since when
        self.waiting: dict[threading.Event, float] = {}  # when the request came

    def join(self, arrived: float) -> threading.Event:
        """A ticket, which is set once it has a place."""
        with self.lock:
            if len(self.waiting) >= self.longest_queue:
                raise BusyError
            self.waiting[ticket := threading.Event()] = arrived
        self.fill()
        return ticket

    def leave(self, ticket: threading.Event) -> None:
        with self.lock:
            self.waiting.pop(ticket, None)
            self.working.pop(ticket, None)
        self.fill()

    def fill(self) -> None:
        with self.lock:
            self.filled = now = monotonic()
            while (
                self.waiting and sum(now - since < self.longest_stay for since in self.working.values()) < self.places
            ):
                ticket = min(self.waiting, key=self.waiting.__getitem__)
                del self.waiting[ticket]
                self.working[ticket] = now
                ticket.set()


class Admission:
    def __init__(self) -> None:
        self.is_stopping = False
        # A request that overstays in the quick lane is waiting for an engine to load, and loses its place.
        self._quick = _Lane(limits.QUICK_PLACES, inf, 4 * limits.QUICK_SECONDS)
        self._quick_and_large = _Lane(1, limits.MOST_WAITING_AND_LARGE, 4 * limits.QUICK_SECONDS)
        self._slow = _Lane(limits.SLOW_PLACES, limits.MOST_WAITING_FOR_SLOW, inf)

    @contextmanager
    def working(self, arrived: float, seconds: float, tiles: int) -> Iterator[Deadline]:
        """Wait for a place, for a request with that time limit in a game of that many tiles. Gives its deadline."""
        lane = self._quick if tiles <= limits.MOST_TILES_AS_SOLD else self._quick_and_large
        ticket = lane.join(arrived)

        def wait(until: float) -> None:
            while not self.is_stopping and not ticket.wait(min(max(until - monotonic(), 0), _POLL)):
                if monotonic() >= until:
                    raise BusyError
                if monotonic() - lane.filled > _POLL / 2:  # if every waiter looked, they would queue for the lock
                    lane.fill()

        def watch() -> None:
            nonlocal lane, ticket
            if lane is not self._slow and monotonic() - began > limits.QUICK_SECONDS:
                lane.leave(ticket)
                lane, ticket = self._slow, self._slow.join(arrived)
                wait(patience)
            if self.is_stopping:
                raise StoppingError

        try:
            wait(patience := arrived + seconds / 2 + _FREE_WAIT)
            began, deadline = monotonic(), Deadline(seconds, watch)
            deadline.restart(spent=max(began - arrived - _FREE_WAIT, 0))
            watch()
            yield deadline
        finally:
            lane.leave(ticket)
