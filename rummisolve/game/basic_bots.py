"""Two bots that only look at the present turn."""

from ..advice.move import Move
from ..advice.solving import solve
from .view import View

BOT_GOALS = {"simple": ("intact", "tiles", "points"), "greedy": ("tiles", "points")}


def simple(view: View) -> Move:
    """Plays the most tiles that it can without breaking a set on the table."""
    return _best(view, BOT_GOALS["simple"])


def greedy(view: View) -> Move:
    """Plays the most tiles, and of those the most points."""
    return _best(view, BOT_GOALS["greedy"])


def _best(view: View, goals: tuple[str, ...]) -> Move:
    # No time limit, so that a seeded game does not depend on the machine.
    return solve(view.rack, view.table, opened=view.opened[view.seat], rules=view.rules, goals=goals, time_limit=None)
