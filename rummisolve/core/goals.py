"""What a move can be best at."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Literal, TypeAlias, get_args

from .errors import RummiError, brief
from .rules import NotGiven, Rules
from .tiles import Tile

Goal: TypeAlias = Literal["tiles", "points", "intact", "unmoved"]
GOALS: tuple[Goal, ...] = get_args(Goal)
SUMS_OF_TILES: tuple[Goal, ...] = ("tiles", "points")  # each tile played adds its `gain_of` to these
USUAL_GOALS: tuple[Goal, ...] = ("tiles", "points", "intact")


class _GoalsNotGiven(NotGiven, tuple[Goal, ...]):
    """Each engine then takes as many of the usual goals as it covers."""


GOALS_NOT_GIVEN = _GoalsNotGiven(USUAL_GOALS)


def gain_of(goal: Goal, tile: Tile, rules: Rules) -> int:
    return 1 if goal == "tiles" else tile.number or rules.joker_penalty


def score_if_no_play(goal: Goal, table: Sequence[Sequence[Tile]]) -> int:
    return len(table) if goal == "intact" else sum(map(len, table)) if goal == "unmoved" else 0


def read_goals(goals: object) -> tuple[Goal, ...]:
    if isinstance(goals, str):
        goals = goals.replace(",", " ").split()
    if not isinstance(goals, (tuple, list)) and (
        not isinstance(goals, Iterable) or isinstance(goals, set | frozenset | Mapping)
    ):
        raise RummiError(f"goals are ranked, so they must be a sequence of {', '.join(GOALS)}; not {brief(goals)}")
    ranked: list[Goal] = []
    for name in islice(goals, len(GOALS) + 1):
        if not isinstance(name, str) or name.lower() not in GOALS:
            raise RummiError(f"{brief(name)} is not a goal; the goals are {', '.join(GOALS)}")
        if name.lower() in ranked:
            raise RummiError(f"the goal {name} is given twice")
        ranked.append(GOALS[GOALS.index(name.lower())])
    if not ranked:
        raise RummiError(f"goals must name at least one of {', '.join(GOALS)}")
    return tuple(ranked)
