"""The options of `solve`, as one value."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from typing import Literal, TypeAlias, cast, get_args

from .deadline import DEFAULT_TIME_LIMIT, seconds_of
from .errors import RummiError, brief, whole_number
from .goals import GOALS, GOALS_NOT_GIVEN, Goal, GoalsLike
from .rules import NotGiven
from .tiles import MOST_TILES, Tile, TilesLike

WrittenGoal: TypeAlias = Goal | dict[str | Tile, int]
_MOST_GOALS, _HEAVIEST, _LONGEST_TEXT = 16, 1000, 30_000
_MARKS = str.maketrans("\u2212;", "-,")
_NAMES = frozenset(GOALS)
_CHOICES = f"{', '.join(GOALS)}, or weights such as {{j: -1}}"
_PAIR = rf"(?:(?!(?i:{'|'.join(GOALS)})\b)[^\W\d]+ )?" + r"[^\s,{}:=]+\s*[:=]\s*[^\s,{}:=]+"
_ITEM = re.compile(rf"\{{[^{{}}]*\}}|{_PAIR}(?:[\s,]+{_PAIR})*|[^\s,]+")

EngineName: TypeAlias = Literal["ilp", "sweep"]
ENGINE_NAMES: tuple[EngineName, ...] = get_args(EngineName)


def read_goals(goals: object) -> tuple[WrittenGoal, ...]:
    if type(goals) is tuple and {*map(type, goals)} == {str} and len(_NAMES.intersection(goals)) == len(goals):
        return goals
    if isinstance(goals, str):
        goals = _in_text(goals)
    elif isinstance(goals, Mapping):
        goals = [goals] if goals else []
    if not isinstance(goals, Iterable) or isinstance(goals, set | frozenset):
        raise RummiError(f"goals are ranked, so they must be a sequence of {_CHOICES}; not {brief(goals)}")
    ranked: list[WrittenGoal] = []
    for goal in islice(goals, _MOST_GOALS + 1):
        if isinstance(goal, Mapping):
            ranked.append(_weights(goal.items()))
        elif not isinstance(goal, str) or goal.lower() not in GOALS:
            raise RummiError(f"{brief(goal)} is not a goal; the goals are {_CHOICES}")
        elif goal.lower() in ranked:
            raise RummiError(f"the goal {goal} is given twice")
        else:
            ranked.append(GOALS[GOALS.index(goal.lower())])
    if not 0 < len(ranked) <= _MOST_GOALS:
        raise RummiError(f"goals must name at least one, and at most {_MOST_GOALS}, of {_CHOICES}")
    return tuple(ranked)


def _weights(pairs: Iterable[tuple[object, object]]) -> dict[str | Tile, int]:
    weights: dict[str | Tile, int] = {}
    for name, weight in islice(pairs, MOST_TILES):
        if not isinstance(name, str | Tile):
            raise RummiError(f"weights are for tiles, such as 'r7'; not for {brief(name)}")
        if str(name).lower() in GOALS:
            raise RummiError(f"goals are ranked by their order in a sequence; weights are for tiles, not {name!r}")
        if name in weights:
            raise RummiError(f"the weight of {brief(name)} is given twice")
        if isinstance(weight, str | float) and re.fullmatch(r"[-+]?\d{1,9}(\.0*)?", str(weight)):
            weight = int(float(weight))
        weights[name] = whole_number(f"the weight of {brief(str(name))}", weight, -_HEAVIEST, _HEAVIEST)
    return weights


def _in_text(text: str) -> Iterator[object]:
    """Parse text such as `out, {j: -1}, tiles`. JSON's quotes and brackets are ignored, and braces are optional."""
    if len(text) > _LONGEST_TEXT or re.search(r"[^\s,]{200}", text):
        raise RummiError(f"the goals are too long: {brief(text)}")
    for item in _ITEM.findall(re.sub(r"""[][()"'\u2018\u2019\u201c\u201d]""", " ", text).translate(_MARKS)):
        if not re.fullmatch(rf"\{{.*\}}|{_PAIR}.*", item, re.DOTALL):
            yield item
            continue
        *parts, rest = re.split(r"[:=]\s*([^\s,]+)", item.strip("{}"))
        if rest.strip(", \t\n"):
            raise RummiError(f"{brief(rest.strip(', '))} has no weight; write weights like {{r1: 5, j: -3}}")
        yield _weights(zip((name.strip(", \t\n") for name in parts[::2]), parts[1::2], strict=True))


@dataclass(slots=True)
class SolveOptions:
    """Options that are validated on creation, except for their tiles, which need the position's rules to be parsed."""

    goals: GoalsLike = GOALS_NOT_GIVEN
    keep: TilesLike = ()
    play: TilesLike = ()
    time_limit: float | None = DEFAULT_TIME_LIMIT
    max_moved: int | None = None
    engine: EngineName = "ilp"

    def __post_init__(self) -> None:
        seconds_of(self.time_limit)
        if not isinstance(self.engine, str) or self.engine.lower() not in ENGINE_NAMES:
            raise RummiError(f"engine must be one of {', '.join(ENGINE_NAMES)}, not {brief(self.engine)}")
        self.engine = cast(EngineName, self.engine.lower())
        self.goals = self.goals if isinstance(self.goals, NotGiven) else read_goals(self.goals)
        self.max_moved = None if self.max_moved is None else whole_number("max_moved", self.max_moved, 0)


OPTION_KEYS = tuple(option.name for option in fields(SolveOptions))
