"""The sweep as an `Engine`, and what it supports. Numba and the compiled code are loaded on first use."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from ...core.goals import RankedGoal, gain_of, including_tiles
from ...core.loading import needs_extra
from ...core.rules import Rules
from ...core.tiles import Tile
from ..interface import Engine, Solvers

_HEAVIEST_RACK = 1 << 46  # the kernel keeps a loss in 47 bits

_MOST_COLORS, MOST_PLACES = 4, 7  # what the packed state has bits for
_FEWEST_TO_WRAP = 5  # numbers; with fewer, a run that is too long for the circle cannot be split in two


def combined_weights(
    goals: Sequence[RankedGoal], rules: Rules, most: Mapping[Tile, int]
) -> tuple[dict[Tile, int], int]:
    """Combine ranked goals into one weight per tile and a bonus for going out, for a rack of at most these tiles.

    The goal "tiles" is appended if absent, so that a play beats a draw in a tie. With every weight above 0, playing the
    whole rack is best whenever it is legal, so the bonus is then 0.
    """
    weights, unit, bonus = dict.fromkeys(most, 0), 1, 0
    for goal in reversed(including_tiles(goals)):
        if goal == "out":
            bonus, unit = unit, 2 * unit
        else:
            gains = {tile: gain_of(goal, tile, rules) for tile in most}
            weights = {tile: weight + unit * gains[tile] for tile, weight in weights.items()}
            unit *= 1 + sum([abs(gain) * most[tile] for tile, gain in gains.items()])
    return weights, bonus if min(weights.values(), default=0) < 0 else 0


def weight_limits(goals: Sequence[RankedGoal], rules: Rules, most: Mapping[Tile, int]) -> list[str]:
    weights, bonus = combined_weights(goals, rules, most)
    is_too_heavy = bonus + sum([abs(weight) * most[tile] for tile, weight in weights.items()]) >= _HEAVIEST_RACK
    return ["weights this large beside so many other goals"] if is_too_heavy else []


def _limits(rules: Rules, opened: bool, table_has_joker: bool) -> list[str]:
    faults = {
        f"colors={rules.colors} (it takes up to {_MOST_COLORS})": rules.colors > _MOST_COLORS,
        f"copies + jokers over {MOST_PLACES}": rules.copies + rules.jokers > MOST_PLACES,
        f"min_set={rules.min_set}": rules.min_set != 3,
        f"wrap with under {_FEWEST_TO_WRAP} numbers": rules.wrap != "none" and rules.numbers < _FEWEST_TO_WRAP,
        "play_on before the initial meld": rules.play_on and not opened,
        f"joker_rule={rules.joker_rule!r} with a joker on the table": rules.joker_rule != "free" and table_has_joker,
    }
    return [fault for fault, applies in faults.items() if applies]


def _require() -> None:
    with needs_extra("fast", "the sweep"):
        import numba  # noqa: F401


@cache
def _compiled(name: str) -> ModuleType:
    """Import a module of the sweep, which compiles it. Each question thus compiles only what it needs."""
    with needs_extra("fast", "the sweep"):
        return import_module(f".{name}", __package__)


def _on_first_use(module: str, function: str) -> Callable[..., Any]:
    load = partial(_compiled, module)
    return lambda *arguments: getattr(arguments[-1].loading(load), function)(*arguments)  # the last is the deadline


SWEEP = Engine(
    "the sweep",
    goals=("tiles", "points", "out", "weights"),
    rules=(
        *("numbers", "colors", "palette", "copies", "jokers", "min_set", "wrap", "opening", "play_on", "joker_rule"),
        *("joker_penalty", "unopened_penalty", "rack_size", "draw_from_player"),
    ),
    solvers=Solvers(
        best=_on_first_use("moves", "best"),
        gains=_on_first_use("questions", "gains"),
        additions=_on_first_use("questions", "additions"),
        ranked=_on_first_use("ranking", "ranked"),
        goes_out=_on_first_use("going_out", "goes_out"),
    ),
    limits=_limits,
    weight_limits=weight_limits,
    require=_require,
    advice='. Use the engine "ilp"',
)
