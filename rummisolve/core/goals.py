"""The goals by which moves are ranked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias, TypeVar, get_args

from .rules import NotGiven, Rules, is_twist, supply
from .tiles import JOKER, Tile

Goal: TypeAlias = Literal["tiles", "points", "intact", "unmoved", "out"]
_Weights: TypeAlias = Mapping[str, int] | Mapping[Tile, int] | Mapping[str | Tile, int]
GoalsLike: TypeAlias = str | _Weights | Iterable[Goal | _Weights]
"""Goals, the most important first: names and mappings from tiles to weights, as a sequence or as text."""
RankedGoal: TypeAlias = Goal | dict[Tile, int]
GoalKind: TypeAlias = Goal | Literal["weights"]
Ranked = TypeVar("Ranked")

GOALS: tuple[Goal, ...] = get_args(Goal)
USUAL_GOALS: tuple[Goal, ...] = ("tiles", "points", "intact")
HINT_GOALS: tuple[Goal, ...] = ("tiles", "points")  # ties then go to the fewest moved tiles
SUMS_OF_TILES: tuple[GoalKind, ...] = ("tiles", "points", "weights")  # each tile played adds its `gain_of` to these
ABOUT_THE_TABLE: tuple[GoalKind, ...] = ("intact", "unmoved")


class _GoalsNotGiven(NotGiven, tuple[Goal, ...]):
    """The default for `goals`. Each engine then uses those of the usual goals that it supports."""


GOALS_NOT_GIVEN = _GoalsNotGiven(USUAL_GOALS)


def kind_of(goal: Goal | _Weights) -> GoalKind:
    return goal if isinstance(goal, str) else "weights"


def gain_of(goal: RankedGoal, tile: Tile, rules: Rules) -> int:
    if goal == "tiles":
        return 1
    if isinstance(goal, dict):
        return goal.get(tile, 0)
    return rules.joker_penalty if tile.is_joker else tile.number


def score_of_tiles(goal: RankedGoal, played: Mapping[Tile, int], rack: Sequence[Tile], rules: Rules) -> int:
    """Return the score on a goal that depends only on the tiles played."""
    if goal == "out":
        return int(0 < len(rack) == sum(played.values()))
    return sum([gain_of(goal, tile, rules) * count for tile, count in played.items()])


def score_if_no_play(goal: RankedGoal, table: Sequence[Sequence[Tile]]) -> int:
    return len(table) if goal == "intact" else sum(map(len, table)) if goal == "unmoved" else 0


def provable(goals: Iterable[Ranked], rules: Rules) -> tuple[Ranked, ...]:
    """Drop the goals that no engine proves under these rules. Under Twist, the table is tidied in their place."""
    return tuple([goal for goal in goals if goal not in ABOUT_THE_TABLE] if is_twist(rules) else goals)


def including_tiles(goals: Sequence[RankedGoal]) -> tuple[RankedGoal, ...]:
    """Append the goal "tiles" if it is absent, so that a play beats a draw in a tie."""
    return tuple(goals) if "tiles" in goals else (*goals, "tiles")


def saving_jokers(goals: Sequence[RankedGoal], rules: Rules) -> tuple[RankedGoal, ...]:
    """Prepend goals so that a joker is played only to go out. The given goals then break ties."""
    jokers = [JOKER, *(tile for tile in supply(rules) if tile.is_joker)]
    first: tuple[RankedGoal, ...] = "out", dict.fromkeys(jokers, -1)
    return (*first, *(goal for goal in goals if goal not in first))


def goal_text(goal: RankedGoal) -> str:
    """Format the goal as a user would type it."""
    if isinstance(goal, str):
        return goal
    return "{" + ", ".join(f"{tile}: {weight}" for tile, weight in goal.items()) + "}"


def goal_data(goal: RankedGoal) -> str | dict[str, int]:
    return goal if isinstance(goal, str) else {str(tile): weight for tile, weight in goal.items()}
