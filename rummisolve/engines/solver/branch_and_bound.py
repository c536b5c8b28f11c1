"""Ranked objectives, maximised exactly: the relaxation first, then branching, then the full solver."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from math import floor, inf
from operator import itemgetter
from typing import TYPE_CHECKING

from ...core.deadline import Deadline, OutOfTimeError
from ...core.loading import lock_against_forks
from .program import (
    Bounds,
    GaveUpError,
    Objective,
    Outcome,
    Program,
    Values,
    bound_of_first,
    passes,
    rows_holding,
    scores_at,
    weighted_sum,
)

if TYPE_CHECKING:
    from .backend import Relaxation

# With more variables than this, an objective that has `own_columns` gets a later pass, so a good move is known early.
_LARGE = 1000
# The full solver takes over after this much branching. It is a count, so that timing cannot change the answer.
_BRANCHING_EFFORT = 250_000  # relaxations solved x variables
_MOST_NODES = 150
_WHOLE = 1e-6
_BOUND_SLACK = 0.1  # more than all of a solution's tie-breaks together, and far more than any rounding error
_LOADING = lock_against_forks()

_Node = tuple[float, int, Bounds]  # its parent's bound, a serial number, and its variables' bounds


class Stage(IntEnum):
    """The last stage that a search needed."""

    REDUCTION = 0
    RELAXATION = 1
    BRANCHING = 2
    FULL_SOLVER = 3


class Search:
    """A lexicographic search of one program, which can be repeated with different variable bounds."""

    def __init__(self, program: Program, ranked: Sequence[Objective], deadline: Deadline) -> None:
        self._deadline = deadline
        self._passes = passes(ranked, own_columns_wait=len(program.ranges) > _LARGE)
        self._first = BranchAndBound(program, weighted_sum(self._passes[0]), deadline)

    def best(self, bounds: Bounds, above: float = -inf) -> Outcome:
        """The best solution within the bounds. Where there is one objective, `above` is a value to beat."""
        level = self._first
        values, proven = level.maximise(bounds | self._idle_after(0), above)
        stage, nodes = level.stage, level.nodes
        for rank, objectives in enumerate(self._passes[1:], 1):
            if values is None or not proven:
                break
            earlier = self._passes[rank - 1]
            program = level.program.with_rows(f"pass_{rank}_is_held", rows_holding(earlier, scores_at(earlier, values)))
            level = BranchAndBound(program, weighted_sum(objectives), self._deadline)
            better, proven = level.maximise(bounds | self._idle_after(rank), level.objective.at(values))
            values, stage, nodes = better or values, max(stage, level.stage), nodes + level.nodes
        bound = inf if proven else bound_of_first(self._passes[0], self._first.bound)
        return Outcome(values, proven, stage.name.lower(), bound, nodes)

    def proven_best(self, bounds: Bounds, above: float = -inf) -> Outcome:
        """Like `best`, but raise `OutOfTimeError` instead of returning an unproven result."""
        if not (outcome := self.best(bounds, above)).proven:
            raise OutOfTimeError
        return outcome

    def _idle_after(self, rank: int) -> Bounds:
        waiting = (objective for objectives in self._passes[rank + 1 :] for objective in objectives)
        return {column: (0, 0) for objective in waiting for column in objective.own_columns}


class BranchAndBound:
    """A maximiser of one weighted sum."""

    def __init__(self, program: Program, objective: Objective, deadline: Deadline) -> None:
        self.program, self.objective, self.deadline = program, objective, deadline
        self.relaxation: Relaxation | None = None
        self.stage = Stage.RELAXATION

    def maximise(self, bounds: Bounds, above: float) -> tuple[Values | None, bool]:
        """The best solution that beats `above`, and whether that is proven."""
        self.best: Values | None = None
        self.record, self.nodes, self.stage = max(above, self.objective.floor - 1), 0, Stage.RELAXATION
        self.waiting: list[_Node] = [(inf, 0, bounds)]
        try:
            try:
                self._branch()
            except GaveUpError:  # whatever stopped GLOP, CP-SAT starts afresh
                proven = self._solve_in_full(bounds)
                return self.best, proven
        except OutOfTimeError:
            return self.best, False
        return self.best, True

    @property
    def bound(self) -> float:
        """An upper bound on the objective, from the last search's best solution and open nodes."""
        return max([self.record, *map(itemgetter(0), self.waiting)])

    def _branch(self) -> None:
        """Branch and bound: depth first until there is a solution, and then where the bound is highest."""
        waiting = self.waiting
        while waiting:
            node = waiting[-1] if self.best is None else max(waiting, key=itemgetter(0, 1))
            if node[0] > self.record:
                waiting += self._children(node[2])
            waiting.remove(node)

    def _children(self, bounds: Bounds) -> list[_Node]:
        """Solve a node's relaxation and return its children. The objective is an integer, so bounds round down."""
        if self.nodes:
            self.stage = Stage.BRANCHING
        if self.program.patience is not None and self.nodes >= self.program.patience:
            raise GaveUpError if self.best is None else OutOfTimeError
        if self.nodes >= _MOST_NODES or self.nodes * len(self.program.ranges) > _BRANCHING_EFFORT:
            raise GaveUpError
        answer = self._relaxation().solve(bounds, self.deadline)
        self.nodes += 1
        if answer is None or (bound := floor(answer[0] + _BOUND_SLACK)) <= self.record:
            return []
        optimum, values = answer
        fractional = [column for column, value in values.items() if _WHOLE < value % 1 < 1 - _WHOLE]
        if not fractional:
            self._keep({column: round(value) for column, value in values.items()})
            return []
        if self.program.urgent:
            fractional = [column for column in fractional if column in self.program.urgent] or fractional
        is_decision = fractional[0] in self.program.decisions
        stakes = self.program.stakes

        def urgency(column: int) -> float:
            return (stakes.get(column, 0) + 0.5) * (0.5 - abs(values[column] % 1 - 0.5)) ** 2

        column = fractional[0] if is_decision else max(fractional, key=urgency)
        lower, upper = bounds.get(column, self.program.ranges[column])
        down, up = (lower, floor(values[column])), (floor(values[column]) + 1, upper)
        # A fractional optimum usually comes from playing part of a tile, so try first without that tile.
        first, second = (down, up) if is_decision and optimum > bound + _BOUND_SLACK else (up, down)
        return [
            (bound, 2 * self.nodes, bounds | {column: second}),
            (bound, 2 * self.nodes + 1, bounds | {column: first}),
        ]

    def _solve_in_full(self, bounds: Bounds) -> bool:
        from .backend import solve_in_full

        self.deadline.remaining()
        self.stage = Stage.FULL_SOLVER
        spans = (bounds.get(column, span) for column, span in enumerate(self.program.ranges))
        ranges = [(lower, min(upper, self.program.cap)) for lower, upper in spans]
        values, proven, bound = solve_in_full(replace(self.program, ranges=ranges), self.objective.terms, self.deadline)
        if values is not None:
            self._keep(values)
            self.waiting = [(min(bound + _BOUND_SLACK, self.bound), 0, bounds)]
        return proven

    def _keep(self, values: Values) -> None:
        if (score := self.objective.at(values)) > self.record:
            self.best, self.record = values, score

    def _relaxation(self) -> "Relaxation":
        if self.relaxation is None:
            gains = dict(self.program.tie_breaks)
            for column, gain in self.objective.terms.items():
                gains[column] = gains.get(column, 0) + gain
            self.relaxation = self.deadline.loading(_relaxation_class)(self.program, gains, self.deadline)
        return self.relaxation


@cache
def _relaxation_class() -> "type[Relaxation]":
    with _LOADING:
        from .backend import Relaxation  # OR-Tools is slow to import, and the referee does not need it

    return Relaxation
