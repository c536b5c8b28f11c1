"""An integer linear program as plain data, with ranked objectives that combine into weighted sums.

A *column* is a variable, identified by its index, and a *row* is a constraint. A *gain* is an objective coefficient.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import floor, inf, prod
from typing import NamedTuple

# Objectives share one weighted sum while it stays below this, far inside the solvers' precision.
_WIDEST_SUM = 2_000_000

Terms = dict[int, int]  # column -> coefficient
Values = dict[int, int]  # column -> value, without the zeros
Bounds = dict[int, tuple[float, float]]  # column -> its range, where that differs from the program's
Label = tuple[object, ...]  # the parts of a name, which are joined into a string only when needed
Row = tuple[Terms, float, float, Label]  # terms, lower bound, upper bound, label


@dataclass
class Program:
    """Integer variables with their ranges, and linear constraints on them."""

    cap: int  # a valid upper bound on every variable; the relaxation is faster without it
    ranges: list[tuple[float, float]] = field(default_factory=list)
    rows: dict[str, list[Row]] = field(default_factory=dict)  # under the name of the rule that they state
    decisions: range = range(0)  # the first variables, which say which tiles are played; the others say how
    tie_breaks: dict[int, float] = field(default_factory=dict)  # tiny gains that break the relaxation's ties
    stakes: Terms = field(default_factory=dict)  # of equally fractional variables, branch on that with the most here
    urgent: Collection[int] = ()  # variables to branch on before any other
    patience: int | None = None  # if given, any solution will do once the search has taken so many nodes

    def add_column(self, lower: float = 0, upper: float = inf) -> int:
        self.ranges.append((lower, upper))
        return len(self.ranges) - 1

    def add_columns(self, count: int, upper: float = inf) -> range:
        first = len(self.ranges)
        self.ranges += [(0, upper)] * count
        return range(first, first + count)

    def add_rows(self, name: str, rows: list[Row]) -> None:
        self.rows[name] = rows

    def with_rows(self, name: str, rows: list[Row]) -> "Program":
        return replace(self, rows=self.rows | {name: rows})

    def all_rows(self) -> list[Row]:
        return [*chain.from_iterable(self.rows.values())]


class Objective(NamedTuple):
    """A sum to maximise, which lies between `floor` and `ceiling`."""

    terms: Terms
    ceiling: int
    own_columns: Sequence[int] = ()  # variables that only this objective needs, so others can fix them at 0
    floor: int = 0

    @property
    def width(self) -> int:
        """The number of values that the objective could take."""
        return self.ceiling - self.floor + 1

    def at(self, values: Values) -> int:
        terms = self.terms
        return sum([terms[column] * value for column, value in values.items() if column in terms])


class Outcome(NamedTuple):
    values: Values | None
    proven: bool
    stage: str  # the last stage that the search needed
    bound: float  # an upper bound on the first objective, if the result is not proven
    nodes: int  # the relaxations solved


class GaveUpError(Exception):
    """One solving method has failed on a valid program, and another may take over."""


def passes(ranked: Sequence[Objective], own_columns_wait: bool = False) -> list[list[Objective]]:
    """Gather the objectives into as few weighted sums as precision allows."""
    found: list[list[Objective]] = []
    width = 1
    for objective in ranked:
        width *= objective.width
        if not found or width > _WIDEST_SUM or (own_columns_wait and objective.own_columns):
            found.append([])
            width = objective.width
        found[-1].append(objective)
    return found


def weighted_sum(ranked: Sequence[Objective]) -> Objective:
    if len(ranked) == 1:
        return ranked[0]
    last = ranked[-1]
    terms, weight, lowest = dict(last.terms), last.width, last.floor
    for objective in ranked[-2::-1]:
        for column, gain in objective.terms.items():
            terms[column] = terms.get(column, 0) + gain * weight
        lowest += objective.floor * weight
        weight *= objective.width
    return Objective(terms, lowest + weight - 1, floor=lowest)


def bound_of_first(ranked: Sequence[Objective], bound: float) -> int:
    """Return an upper bound on the first objective, given an upper `bound` on the weighted sum."""
    whole = weighted_sum(ranked)
    steps = floor(min(bound, whole.ceiling)) - whole.floor
    return ranked[0].floor + steps // prod(objective.width for objective in ranked[1:])


def rows_holding(objectives: Sequence[Objective], scores: Iterable[float]) -> list[Row]:
    """Return constraints that fix each objective at its score."""
    return [(objective.terms, score, score, ()) for objective, score in zip(objectives, scores, strict=False)]


def scores_at(objectives: Sequence[Objective], values: Values) -> tuple[int, ...]:
    return tuple([objective.at(values) for objective in objectives])
