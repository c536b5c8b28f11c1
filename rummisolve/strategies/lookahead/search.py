"""The one search behind `analyse` and the bots: a race picks the best play, and what is left of the budget measures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import exp, inf, sqrt
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...core.deadline import Deadline, OutOfTimeError
from ...engines.interface import SolveRequest
from ...engines.sweep.engine import SWEEP
from ...engines.sweep.inputs import PooledWorkspace
from ...engines.sweep.workspace import Workspace
from ...rounds.views import SeatView
from ..advice import rivals_of
from ..choices import Terms
from .counts import IntegerProgram
from .futures import MOST_WORLDS, Ending, Futures
from .plans import Plan, Plans
from .playouts import FEW_TILES

_SHARE_OF_THE_RACE, _AFTER_A_RACE = 0.8, 0.6  # of the budget; those that dropped out early have to catch up
_HEATS = (24, 12), (64, 7), (128, 4), (256, 3), (MOST_WORLDS, 2)  # worlds, and the most plans that go on after them
_POINTS_FOR_A_WIN = 3000  # the score settles what the chances leave open
_DOUBT, _HOPE = 0.6, 1.5  # standard errors: to displace the usual play, and to stay in the race
_WORTHWHILE = 0.007  # the least gain that a plan must be able to hope for
_LAST_LAPS = 2  # of the pool: the end is then near


class Figures(NamedTuple):
    win_chance: float
    error: float
    score: float
    next_goes_out: float


class Search:
    def __init__(self, futures: Futures, request: SolveRequest) -> None:
        self.futures, self.plans = futures, Plans(futures, request)
        self._endings: dict[Plan, list[Ending]] = {}
        self.runners_up: list[Plan] = []
        self.is_cut_short = False

    def best(self) -> Plan:
        """Race the plans, unless the usual one is known to be the best."""
        usual, plans = self.plans.usual(), self.plans
        if plans.goes_out or not plans.most.played.any() or self._is_quiet() or not self.futures.is_compiled:
            return usual
        running = list(dict.fromkeys([usual, *plans.plain, *plans.subtle()]))
        deadline = self.futures.deadline.share(_SHARE_OF_THE_RACE / 2)  # which leaves time to lay the tables out
        for worlds, places in _HEATS:
            count = self._sample(running, worlds, _SHARE_OF_THE_RACE, deadline) if len(running) > 1 else 0
            if count < _HEATS[0][0]:
                break
            worths = {plan: self._worths(plan, count) for plan in running}
            running.sort(key=lambda plan: -_margin(worths[plan] - worths[usual], -_DOUBT * (plan is not usual)))
            self.runners_up = running[1:3]
            hopeful = [plan for plan in running[1:] if _margin(worths[plan] - worths[running[0]], _HOPE) > _WORTHWHILE]
            if not hopeful or count < worlds:
                break
            running = list(dict.fromkeys([running[0], *hopeful[: places - 1], usual]))
        return running[0]

    def measure(self, plans: Sequence[Plan]) -> list[Figures]:
        """Spend the rest of the budget on these plans, and return their figures."""
        self._sample(plans, 1, inf, self.futures.deadline)
        self._sample(plans, MOST_WORLDS, max(1, self.futures.spent + _AFTER_A_RACE), self.futures.deadline)
        if not all(map(self._endings.get, plans)):
            raise OutOfTimeError
        weights = self.futures.weights()
        return [_figures(self._endings[plan], weights[: self.rounds_for(plan)]) for plan in plans]

    def rounds_for(self, plan: Plan) -> int:
        return len(self._endings[plan])

    def error_between(self, one: Plan, other: Plan) -> float:
        """The standard error of the difference between the chances of two measured plans."""
        pairs = [*zip(self._endings[one], self._endings[other], strict=False)]
        if one is other or all(first.is_certain and second.is_certain for first, second in pairs):
            return 0.0
        weights = self.futures.weights()[: len(pairs)]
        count = _equal_worlds(weights)
        return sqrt(count * np.average([first.won != second.won for first, second in pairs], 0, weights) + 1) / count

    def _is_quiet(self) -> bool:
        """Whether the end is too far off for playouts to improve on holding, or on a small opening."""
        view, rivals = self.futures.view, rivals_of(self.futures.view)
        last_tiles = _LAST_LAPS * (len(rivals) + 1) if len(rivals) > 1 else 0  # two players need not count the pool
        is_near = view.pool_size <= last_tiles or min(view.rack_sizes[seat] for seat in rivals) <= FEW_TILES
        return self.futures.terms.hold and not is_near

    def _sample(self, plans: Sequence[Plan], worlds: int, share: float, deadline: Deadline) -> int:
        """Play the plans out in up to so many worlds, within a share of the budget. Return the worlds that all have."""
        lists = {plan: self._endings.setdefault(plan, []) for plan in plans}
        try:
            for index in range(min(map(len, lists.values())), worlds):
                if self.futures.spent > share:
                    break
                deadline.remaining()
                for plan, endings in lists.items():
                    if len(endings) == index:
                        endings.append(self.futures.ending(plan.played, index, plan.extra_draws))
        except OutOfTimeError:
            self.is_cut_short = True
        return min(map(len, lists.values()))

    def _worths(self, plan: Plan, count: int) -> NDArray[np.float64]:
        return np.array([ending.won + ending.score / _POINTS_FOR_A_WIN for ending in self._endings[plan][:count]])


def _margin(differences: NDArray[np.float64], errors: float) -> float:
    """The mean, plus so many standard errors. A few worlds with no difference do not show that there is none."""
    count = len(differences)
    return float(differences.mean() + errors * sqrt(count * differences.var() + (errors > 0) / 4) / count)


def _equal_worlds(weights: NDArray[np.float64]) -> float:
    """How many worlds of equal weight would say as much."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def _figures(endings: Sequence[Ending], weights: NDArray[np.float64]) -> Figures:
    won, score, next_goes_out, edge, _ = map(float, np.average(endings, 0, weights).round(12))
    if all(ending.is_certain for ending in endings):
        return Figures(won, 0.0, score, next_goes_out)
    count = _equal_worlds(weights)
    # One more win and one more loss, so that a few rounds that all end alike are not taken for a certainty.
    wins, losses = won * count + 1, (1 - won) * count + 1
    wins *= exp(edge / 1000)
    chance = wins / (wins + losses)
    return Figures(chance, sqrt(chance * (1 - chance) / (count + 1)), score, min(next_goes_out, count / (count + 1)))


@contextmanager
def searching(view: SeatView, request: SolveRequest, terms: Terms, deadline: Deadline) -> Iterator[Search]:
    if SWEEP.uncovered_rules(view.rules):
        yield Search(Futures(view, terms, cast(Workspace, IntegerProgram(view.rules, deadline)), deadline), request)
        return
    with PooledWorkspace(view.rules) as space:
        yield Search(Futures(view, terms, space, deadline), request)
