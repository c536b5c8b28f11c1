"""Bots that play as people do: they lay what they see, and see only rearrangements up to a certain size."""

from ..core.deadline import Deadline
from ..core.goals import GOALS_FOR_PEOPLE, POINTS, TILES
from ..core.move import Move
from ..explain.words import counted
from ..game.view import View
from ..questions.arguments import read_question
from ..questions.solving import best_move, easiest_best_move
from .advice import Advice, Adviser

BEGINNER_SEES, CASUAL_SEES, CLUB_SEES = 1, 2, 4  # table tiles moved


def beginner(view: View) -> Move:
    """Adds to sets, and borrows a single tile."""
    return _most_within(view, BEGINNER_SEES)


def casual(view: View) -> Move:
    """Borrows two tiles, or breaks up a set of three."""
    return _most_within(view, CASUAL_SEES)


def club(view: View) -> Move:
    """Sees rearrangements that reach into several sets."""
    return _most_within(view, CLUB_SEES)


def adviser_who_sees(moved: int) -> Adviser:
    def advise(view: View, deadline: Deadline) -> Advice:
        _, move = easiest_best_move(read_question(view.position, GOALS_FOR_PEOPLE, max_moved=moved), deadline)
        return Advice(move, f"This bot lays the most that it can by moving at most {counted(moved, 'table tile')}.")

    return advise


def _most_within(view: View, moved: int) -> Move:
    return best_move(read_question(view.position, (TILES, POINTS), max_moved=moved), Deadline())
