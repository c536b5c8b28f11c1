"""The interface of an engine: its requests, its results, and the rules and goals that it supports."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from math import inf
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.errors import RummiError
from ..core.goals import ABOUT_THE_TABLE, SUMS_OF_TILES, GoalKind, RankedGoal, gain_of, kind_of, score_if_no_play
from ..core.options import EngineName
from ..core.rules import Rules, is_twist, unlisted_rules
from ..core.tiles import Tile, without
from ..sets.jokers import has_joker
from ..sets.melds import Meld
from ..sets.situation import Situation, may_touch_table, tiles_in


class SolveRequest(NamedTuple):
    """A request for the best turn among those that play at least one tile."""

    position: Situation
    goals: tuple[RankedGoal, ...]
    min_played: Mapping[Tile, int]  # the copies of each rack tile that must be played
    max_played: Mapping[Tile, int]  # the copies that may be played; no count is 0
    max_moved: int | None = None
    engine: EngineName = "ilp"
    breaks_no_set: bool = False  # only with "intact" as the first goal
    priority: Mapping[Hashable, int] = {}  # for the move's notes; no engine tells two copies apart
    loose: Mapping[Tile, int] = {}  # table tiles that lie in no sets. Only `ilp.loose_tables` sets this

    @property
    def table(self) -> tuple[Meld, ...]:
        """The sets that the turn may use."""
        return self.position.table if may_touch_table(self.position) else ()

    @property
    def kept(self) -> tuple[Tile, ...]:
        """The rack tiles that may not be played."""
        return without(self.position.rack, Counter(self.max_played).elements())

    @property
    def counts_moved(self) -> bool:
        return (self.max_moved is not None or "unmoved" in self.goals) and bool(self.table)

    @property
    def score_of_drawing(self) -> tuple[int, ...]:
        return tuple(map(score_if_no_play, self.goals, repeat(self.table)))

    def untouched(self, goal: RankedGoal) -> int:
        """The score of the sets that the turn may not use, which an engine's result leaves out."""
        return score_if_no_play(goal, self.position.table) - score_if_no_play(goal, self.table)

    def played_for(self, sets: Iterable[Meld]) -> Counter[Tile]:
        """The rack tiles that are played if these sets replace `table`."""
        return Counter(tiles_in(sets)) - Counter(tiles_in(self.table))

    def ceiling(self, goal: RankedGoal, spans: Mapping[Tile, tuple[int, int]] | None = None) -> int:
        """An upper bound on the goal's score, if the number of copies played of each tile lies within its span."""
        spans = spans or {tile: (self.min_played.get(tile, 0), most) for tile, most in self.max_played.items()}
        if kind_of(goal) in SUMS_OF_TILES:
            rules = self.position.rules
            return sum([(gain := gain_of(goal, tile, rules)) * span[gain > 0] for tile, span in spans.items()])
        if goal == "out":
            return int(sum([most for _, most in spans.values()]) == len(self.position.rack))
        return score_if_no_play(goal, self.table)


def with_whole_rack(position: Situation, *goals: RankedGoal) -> SolveRequest:
    return SolveRequest(position, goals, {}, Counter(position.rack))


def going_out(position: Situation, *goals: RankedGoal) -> SolveRequest:
    """The whole rack must be played."""
    rack = Counter(position.rack)
    return SolveRequest(position, goals, rack, rack)


class EngineResult(NamedTuple):
    sets: tuple[Meld, ...] | None  # the sets that replace `SolveRequest.table`, or None if no turn was found
    proven: bool
    stage: str  # the last stage that the search needed
    score: tuple[float, ...] = ()  # on each goal
    new_indices: Mapping[int, int] = {}  # old set -> the new set that holds it together
    opening: tuple[Meld, ...] = ()  # with `play_on`, the initial meld among the tiles played
    bound: float = inf  # an upper bound on the first goal, if the result is not proven
    nodes: int = 0  # the relaxations solved


class Solvers(NamedTuple):
    """An engine's implementation of each method of `Engine`. They are called only with requests that it supports."""

    best: Callable[[SolveRequest, Deadline], EngineResult]
    gains: Callable[[SolveRequest, Collection[Tile], Deadline], tuple[int, dict[Tile, int]]]
    additions: Callable[[SolveRequest, Deadline], set[Tile]]
    ranked: Callable[[SolveRequest, Deadline], Iterator[EngineResult]]
    goes_out: Callable[[Situation, Sequence[tuple[Tile, ...]], Deadline], list[bool]]


@dataclass(frozen=True)
class Engine:
    """An exact solver. Every method raises for a goal, or a changed field of `Rules`, that the engine does not list."""

    title: str
    goals: tuple[GoalKind, ...]
    rules: tuple[str, ...]
    solvers: Solvers
    limits: Callable[[Rules, bool, bool], Sequence[str]] = lambda rules, opened, table_has_joker: ()
    """Lists the unsupported values among its `rules`, given whether the player has opened and the table has a joker."""
    weight_limits: Callable[[Sequence[RankedGoal], Rules, Mapping[Tile, int]], Sequence[str]] = lambda *_: ()
    """Lists the unsupported weights among these goals, for a rack of at most these tiles."""
    require: Callable[[], None] = lambda: None
    """Raises if the engine is not installed."""
    advice: str = ""
    """Text appended to the error for an unsupported request."""

    def best(self, request: SolveRequest, deadline: Deadline) -> EngineResult:
        """The best turn or, at the deadline, the best found so far."""
        return self.solvers.best(self.checked(request), deadline)

    def gains(self, request: SolveRequest, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
        """The most tiles that can be played, and how many more each useful draw would allow."""
        return self.solvers.gains(self.checked(request), draws, deadline)

    def additions(self, request: SolveRequest, deadline: Deadline) -> set[Tile]:
        """The rack tiles of which one more copy than `min_played` can be played, with or without others."""
        return self.solvers.additions(self.checked(request), deadline)

    def ranked(self, request: SolveRequest, deadline: Deadline) -> Iterator[EngineResult]:
        """The best turn for each distinct choice of rack tiles, best first."""
        return self.solvers.ranked(self.checked(request), deadline)

    def goes_out(self, position: Situation, draws: Sequence[tuple[Tile, ...]], deadline: Deadline) -> list[bool]:
        """For each list of drawn tiles, whether they and the whole rack can be played."""
        self.checked(going_out(position))
        return self.solvers.goes_out(position, draws, deadline)

    def checked(self, request: SolveRequest) -> SolveRequest:
        self.refuse(self.uncovered(request))
        return request

    def uncovered_rules(self, rules: Rules, opened: bool = True, table_has_joker: bool = False) -> tuple[str, ...]:
        return _uncovered_rules(self.rules, self.limits, rules, opened, table_has_joker)

    def uncovered(self, request: SolveRequest) -> list[str]:
        rules = request.position.rules
        is_bound = rules.joker_rule != "free" and any(has_joker(meld.tiles) for meld in request.table)
        found = [*self.uncovered_rules(rules, request.position.opened, is_bound)]
        if not all(map(self.goals.__contains__, request.goals)):  # weights never pass this quick check
            found += self.uncovered_goals(map(kind_of, request.goals))
            found = found or [*self.weight_limits(request.goals, rules, request.max_played)]
        if request.max_moved is not None and "unmoved" not in self.goals:
            found.append("max_moved")
        if is_twist(rules) and not found:
            asked = [f"the goal {goal}" for goal in request.goals if goal in ABOUT_THE_TABLE]
            asked += ["max_moved"] * (request.max_moved is not None)
            found = [f"{what} under Twist, where the table is tidied without it" for what in asked]
        return found

    def uncovered_goals(self, goals: Iterable[GoalKind]) -> list[str]:
        return [f"the goal {goal}" for goal in goals if goal not in self.goals]

    def refuse(self, uncovered: Sequence[str]) -> None:
        if uncovered:
            raise RummiError(f"{self.title} does not cover {'; '.join(uncovered)}{self.advice}")


@lru_cache(maxsize=256)
def _uncovered_rules(
    listed: tuple[str, ...], limits: Callable[..., Sequence[str]], rules: Rules, *turn: bool
) -> tuple[str, ...]:
    return (*limits(rules, *turn), *unlisted_rules(rules, listed))
