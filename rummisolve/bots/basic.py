"""Two bots that only look at the present turn. No bot has a time limit, so a seeded game is the same on any machine."""

from ..core.deadline import Deadline
from ..core.goals import GOALS_FOR_PEOPLE, INTACT, POINTS, TILES, Goal
from ..core.move import Move
from ..game.view import View
from ..questions.arguments import read_question
from ..questions.solving import best_move, easiest_best_move
from .advice import Advice

_SIMPLE, _GREEDY = (INTACT, TILES, POINTS), (TILES, POINTS)


def simple(view: View) -> Move:
    """Plays the most tiles that it can without breaking a set on the table."""
    return best_move(read_question(view.position, _SIMPLE), Deadline())


def greedy(view: View) -> Move:
    """Plays the most tiles, and of those the most points."""
    return best_move(read_question(view.position, _GREEDY), Deadline())


def advise_simple(view: View, deadline: Deadline) -> Advice:
    return _advice(simple.__name__, _SIMPLE, view, deadline)


def advise_greedy(view: View, deadline: Deadline) -> Advice:
    return _advice(greedy.__name__, _GREEDY, view, deadline)


def _advice(name: str, goals: tuple[Goal, ...], view: View, deadline: Deadline) -> Advice:
    """A bot is indifferent to what it rearranges, but a person who follows its advice is not."""
    _, move = easiest_best_move(read_question(view.position, tuple(dict.fromkeys(goals + GOALS_FOR_PEOPLE))), deadline)
    return Advice(move, f"The {name} bot maximises {', then '.join(goal.name for goal in goals)}.")
