"""Parse and validate the arguments that the questions share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from ..core.deadline import Deadline, start_clock
from ..core.errors import NotationError, brief
from ..core.goals import USUAL_GOALS, RankedGoal, kind_of, provable, saving_jokers
from ..core.options import SolveOptions, WrittenGoal
from ..core.rules import NotGiven, Rules, supply
from ..core.tiles import Tile, count_of
from ..core.violations import PositionError
from ..engines.interface import SolveRequest
from ..engines.registry import ENGINES
from ..notation.arguments import read_tiles
from ..notation.records import Record
from ..notation.vocabulary import OUR_LETTERS, Letters
from ..sets.own_tiles import ids_among
from ..sets.situation import Situation
from ..values.reading import situation_of

_USUAL_GOALS_OF = {name: tuple(goal for goal in USUAL_GOALS if goal in ENGINES[name].goals) for name in ENGINES}


def read_request(position: Situation, options: SolveOptions, letters: Letters = OUR_LETTERS) -> SolveRequest:
    goals: tuple[Any, ...] = _goals_of(options)
    if isinstance(options.goals, NotGiven):
        goals = provable(goals, position.rules)
    elif dict in map(type, goals):
        goals = tuple([read_goal(goal, position.rules, letters) for goal in goals])
    keep, play = options.keep, options.play
    if type(keep) is type(play) is tuple and not keep and not play:
        return SolveRequest(position, goals, {}, count_of(position.rack), options.max_moved, options.engine)
    keep, play = (list(tiles) if isinstance(tiles, Iterator) else tiles for tiles in (keep, play))
    rack, kept = Counter(position.rack), Counter(read_tiles(keep, position.rules, "keep", letters))
    required = Counter(read_tiles(play, position.rules, "play", letters))
    for name, wanted in ("keep", kept), ("play", required), ("keep and play together", kept + required):
        check_held(name, wanted, rack)
    priority = dict.fromkeys(ids_among(keep), -1) | dict.fromkeys(ids_among(play), 1)
    return SolveRequest(position, goals, required, rack - kept, options.max_moved, options.engine, priority=priority)


def read_goal(goal: WrittenGoal, rules: Rules, letters: Letters = OUR_LETTERS) -> RankedGoal:
    """Parse the tile names of a weight mapping. A name such as `r1-3` gives its weight to each of its tiles."""
    if isinstance(goal, str):
        return goal
    weights: dict[Tile, int] = {}
    for name, weight in goal.items():
        fault = f"the weight of {brief(str(name))} is for no tile of the game"
        try:
            tiles = read_tiles((name,), rules, "a weight", letters)
        except NotationError as error:
            raise NotationError(f"{fault}: {error}") from None
        if not tiles or not supply(rules).keys() >= set(tiles):
            raise NotationError(fault)
        for tile in tiles:
            if tile in weights:
                raise NotationError(f"the weight of {tile} is given twice")
            weights[tile] = weight
    return weights


def request_of(
    record: Record, defaults: SolveOptions | None = None, running: Deadline | None = None, save_jokers: bool = False
) -> tuple[SolveRequest, Deadline]:
    """Return the request that a parsed record describes, and its deadline: `running`, or else one that starts now."""
    options = replace(defaults, **record.options) if defaults else SolveOptions(**record.options)
    deadline = running or start_clock(options.time_limit)
    request = read_request(situation_of(record, deadline), options, record.letters)
    return request._replace(goals=saving_jokers(request.goals, record.rules)) if save_jokers else request, deadline


def check_engine(options: SolveOptions) -> None:
    """Raise if the engine is not installed or does not support the goals, so that no worker is started in vain."""
    engine = ENGINES[options.engine]
    engine.refuse(engine.uncovered_goals(map(kind_of, _goals_of(options))))
    engine.require()


def check_held(name: str, wanted: Counter[Tile], rack: Counter[Tile]) -> None:
    for tile, count in wanted.items():
        if count > rack[tile]:
            held = f"only {rack[tile]}" if rack[tile] else "none"
            raise PositionError(f"{name}: {count} of {tile} asked for, but the rack has {held}")


def _goals_of(options: SolveOptions) -> tuple[WrittenGoal, ...]:
    if isinstance(options.goals, NotGiven):
        return _USUAL_GOALS_OF[options.engine]
    return cast("tuple[WrittenGoal, ...]", options.goals)
