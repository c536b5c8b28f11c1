"""A dynamic programme over counts, compiled by Numba, which is loaded on first use."""

from collections.abc import Collection
from functools import cache
from types import ModuleType

from ...core.deadline import Deadline
from ...core.errors import RummiError
from ...core.goals import Goal
from ...core.loading import needs_extra
from ...core.rules import Rules
from ...core.tiles import JOKER, Tile
from .. import Answer, Question

_MOST_COLORS, _MOST_PLACES = 4, 7  # what the packed state has bits for


def best(question: Question, deadline: Deadline) -> Answer:
    answer: Answer = _ready_for(question, deadline).best(question, deadline)
    return answer


def gains(question: Question, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    found: tuple[int, dict[Tile, int]] = _ready_for(question, deadline).gains(question, draws, deadline)
    return found


def additions(question: Question, deadline: Deadline) -> set[Tile]:
    found: set[Tile] = _ready_for(question, deadline).additions(question, deadline)
    return found


def check_goals(goals: tuple[Goal, ...]) -> None:
    _refuse(_uncovered_goals(goals))
    with needs_extra("fast", "the sweep"):
        import numba  # noqa: F401


def uncovered_rules(rules: Rules, opened: bool = True, table_has_joker: bool = False) -> list[str]:
    """The settings that the sweep does not cover, of those that matter to such a turn."""
    faults = {
        f"colors={rules.colors} (it takes up to {_MOST_COLORS})": rules.colors > _MOST_COLORS,
        f"copies + jokers over {_MOST_PLACES}": rules.copies + rules.jokers > _MOST_PLACES,
        f"min_set={rules.min_set}": rules.min_set != 3,
        f"wrap={rules.wrap!r}": rules.wrap != "none",
        "play_on before the initial meld": rules.play_on and not opened,
        f"joker_rule={rules.joker_rule!r} with a joker on the table": rules.joker_rule != "free" and table_has_joker,
    }
    return [fault for fault, applies in faults.items() if applies]


def uncovered(question: Question) -> list[str]:
    position = question.position
    has_joker = position.rules.joker_rule != "free" and any(JOKER in meld.tiles for meld in question.table)
    limit = [] if question.max_moved is None else ["max_moved"]
    return uncovered_rules(position.rules, position.opened, has_joker) + _uncovered_goals(question.goals) + limit


def _uncovered_goals(goals: tuple[Goal, ...]) -> list[str]:
    return [f"the goal {goal.name}" for goal in goals if goal.gain is None]


def _refuse(faults: list[str]) -> None:
    if faults:
        raise RummiError(f'the sweep does not cover {"; ".join(faults)}. The engine "ilp" covers every rule and goal')


def _ready_for(question: Question, deadline: Deadline) -> ModuleType:
    _refuse(uncovered(question))
    return deadline.loading(_engine)


@cache
def _engine() -> ModuleType:
    with needs_extra("fast", "the sweep"):
        from . import engine

    return engine
