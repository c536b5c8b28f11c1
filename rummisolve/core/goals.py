"""What a move can be best at."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from .errors import RummiError, brief
from .melds import Meld
from .move import Move
from .rules import Rules
from .tiles import Tile


@dataclass(frozen=True, eq=False)
class Goal:
    name: str
    score: Callable[[Move], int]  # the higher the better
    gain: Callable[[Tile, Rules], int] | None = None  # where the score is a sum over the tiles played
    of_drawing: Callable[[Sequence[Meld]], int] = lambda table: 0  # the score for leaving this table alone


def _tile_count(table: Sequence[Meld]) -> int:
    return sum(map(len, table))


TILES = Goal("tiles", lambda move: len(move.played), lambda tile, rules: 1)
POINTS = Goal("points", lambda move: move.points, lambda tile, rules: tile.number or rules.joker_penalty)
INTACT = Goal("intact", lambda move: len(move.position.table) - len(move.broken), of_drawing=len)
UNMOVED = Goal("unmoved", lambda move: _tile_count(move.position.table) - move.moved, of_drawing=_tile_count)

GOALS = {goal.name: goal for goal in (TILES, POINTS, INTACT, UNMOVED)}
# An object of its own, so that an engine can tell it from the same goals asked for by name.
DEFAULT_GOALS = (TILES.name, POINTS.name, INTACT.name)
GOALS_FOR_PEOPLE = (TILES, POINTS, INTACT)  # and then, as far as time allows, the fewest tiles moved
_UNRANKED = set, frozenset, Mapping


def score(move: Move, goals: Iterable[Goal]) -> tuple[int, ...]:
    return tuple(goal.score(move) for goal in goals)


def read_goals(goals: str | Iterable[str]) -> tuple[Goal, ...]:
    if isinstance(goals, str):
        goals = goals.replace(",", " ").split()
    if not isinstance(goals, (tuple, list)) and (not isinstance(goals, Iterable) or isinstance(goals, _UNRANKED)):
        raise RummiError(
            f"goals are ranked, not weighed: give a sequence, in order, of {', '.join(GOALS)}; not {brief(goals)}"
        )
    ranked: list[Goal] = []
    for name in islice(goals, len(GOALS) + 1):
        if not isinstance(name, str) or name.lower() not in GOALS:
            raise RummiError(f"{brief(name)} is not a goal; the goals are {', '.join(GOALS)}")
        if GOALS[name.lower()] in ranked:
            raise RummiError(f"the goal {name} is given twice")
        ranked.append(GOALS[name.lower()])
    if not ranked:
        raise RummiError(f"goals must name at least one of {', '.join(GOALS)}")
    return tuple(ranked)
