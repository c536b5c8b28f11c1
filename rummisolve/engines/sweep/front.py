"""What the sweep covers. Numba and the compiled code are loaded on first use."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from ...core.loading import needs_extra
from ...core.rules import Rules
from ..interface import Engine
from .weighing import weight_limits

_MOST_COLORS, _MOST_PLACES = 4, 7  # what the packed state has bits for


def _limits(rules: Rules, opened: bool, table_has_joker: bool) -> list[str]:
    faults = {
        f"colors={rules.colors} (it takes up to {_MOST_COLORS})": rules.colors > _MOST_COLORS,
        f"copies + jokers over {_MOST_PLACES}": rules.copies + rules.jokers > _MOST_PLACES,
        f"min_set={rules.min_set}": rules.min_set != 3,
        f"wrap={rules.wrap!r}": rules.wrap != "none",
        "play_on before the initial meld": rules.play_on and not opened,
        f"joker_rule={rules.joker_rule!r} with a joker on the table": rules.joker_rule != "free" and table_has_joker,
    }
    return [fault for fault, applies in faults.items() if applies]


def _require() -> None:
    with needs_extra("fast", "the sweep"):
        import numba  # noqa: F401


@cache
def _compiled(name: str) -> ModuleType:
    """Each question compiles only what it needs."""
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
    best=_on_first_use("moves", "best"),
    gains=_on_first_use("questions", "gains"),
    additions=_on_first_use("questions", "additions"),
    ranked=_on_first_use("ranking", "ranked"),
    goes_out=_on_first_use("going_out", "goes_out"),
    limits=_limits,
    weight_limits=weight_limits,
    require=_require,
    advice='. The engine "ilp" covers every rule and goal',
)
