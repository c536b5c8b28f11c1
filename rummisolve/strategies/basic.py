"""Bots that optimise only the current turn. No bot has a time limit, so a seeded game is the same on any machine."""

from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.goals import Goal
from ..core.rules import refuse_twist
from ..engines.interface import SolveRequest, with_whole_rack
from ..explain.english import counted
from ..questions.hints import easiest_best_move
from ..questions.solving import best_result, move_or_draw
from ..rounds.views import SeatView
from ..sets.situation import Situation
from ..values.move import Move
from .advice import Advice


class Style(NamedTuple):
    goals: tuple[Goal, ...] = ("tiles", "points")
    max_moved: int | None = None  # the most table tiles that it moves

    def play(self, view: SeatView) -> Move:
        return self.play_in(view.position)

    def play_in(self, position: Situation) -> Move:
        request = self._request(position, self.goals)
        return move_or_draw(request, best_result(request, Deadline(), says_why_not=False), Deadline())

    def advise(self, name: str, view: SeatView, deadline: Deadline) -> Advice:
        """Return the bot's move, with ties broken so that a person has the least to rearrange."""
        _, move = easiest_best_move(self._request(view.position, self.goals), deadline)
        if self.max_moved is None:
            return Advice(move, f"The {name} bot maximises {', then '.join(self.goals)}.")
        return Advice(
            move, f"This bot lays the most that it can by moving at most {counted(self.max_moved, 'table tile')}."
        )

    def _request(self, position: Situation, goals: tuple[Goal, ...]) -> SolveRequest:
        if self.max_moved is not None or "intact" in goals:
            refuse_twist(position.rules, "the bots simple, beginner, casual and club; greedy and expert play it")
        return with_whole_rack(position, *goals)._replace(max_moved=self.max_moved)


STYLES = {
    "simple": Style(("intact", "tiles", "points")),
    "beginner": Style(max_moved=1),
    "casual": Style(max_moved=2),
    "club": Style(max_moved=4),
    "greedy": Style(),
}
