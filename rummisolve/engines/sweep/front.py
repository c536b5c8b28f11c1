"""What the sweep covers. Numba and the compiled code are loaded on first use."""

from functools import cache
from types import ModuleType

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
def _compiled() -> ModuleType:
    with needs_extra("fast", "the sweep"):
        from . import engine

    return engine


SWEEP = Engine(
    "the sweep",
    goals=("tiles", "points", "out", "weights"),
    rules=(
        *("numbers", "colors", "palette", "copies", "jokers", "min_set", "wrap", "opening", "play_on", "joker_rule"),
        *("joker_penalty", "rack_size", "draw_from_player"),
    ),
    best=lambda request, deadline: deadline.loading(_compiled).best(request, deadline),
    gains=lambda request, draws, deadline: deadline.loading(_compiled).gains(request, draws, deadline),
    additions=lambda request, deadline: deadline.loading(_compiled).additions(request, deadline),
    limits=_limits,
    weight_limits=weight_limits,
    require=_require,
    advice='. The engine "ilp" covers every rule and goal',
)
