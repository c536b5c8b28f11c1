"""The bots by name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..core.deadline import Deadline
from ..core.errors import RummiError, brief
from ..core.loading import function_named
from ..rounds.views import SeatView
from ..sets.situation import Situation
from ..values.move import Move, no_move, with_steps
from .advice import Advice, guess_view
from .analysing import Advisor
from .basic import STYLES
from .holding import advise_expert, made_easy, play_expert
from .opponents import OPPONENTS


class Strategy(NamedTuple):
    play: Callable[[SeatView], Move]
    advise: Callable[[SeatView, Deadline], Advice]
    watches_others: bool = False  # whether it uses the sizes of the pool and the other racks
    decide: Callable[[SeatView, Deadline], Move] | None = None  # its move by a deadline, if that is quicker than advice


_MASTER, _SHARK = Advisor(hold=True), Advisor(hold=False)
BOTS = {name: Strategy(style.play, partial(style.advise, name)) for name, style in STYLES.items()} | {
    "shark": Strategy(_SHARK.play, _SHARK.advise, True, _SHARK.play),
    "expert": Strategy(play_expert, advise_expert, True),
    "master": Strategy(_MASTER.play, _MASTER.advise, True, _MASTER.play),
}


def _built_in(name: str) -> Strategy:
    if name not in BOTS:
        raise RummiError(f"there is no bot {brief(name)}; choose from {', '.join(BOTS)}")
    return BOTS[name]


def move_of_bot(name: str, view: SeatView, deadline: Deadline) -> Move:
    """Return a bot's move. Unlike its play, this respects the deadline and is made easier to follow."""
    bot = _built_in(name)
    with deadline.or_error("the bot did not decide"):
        return made_easy(bot.decide(view, deadline), deadline) if bot.decide else bot.advise(view, deadline).move


def ask_bot(
    name: str, position: Situation, opponents: Sequence[int] | None, pool: int | None, deadline: Deadline
) -> Advice:
    if not _built_in(name).watches_others and (opponents is not None or pool is not None):
        raise RummiError(f"the bot {name} takes no notice of opponents or pool")
    with deadline.or_error("the bot did not decide"):
        move, reason = BOTS[name].advise(view := guess_view(position, opponents, pool), deadline)
    is_cut_short = move.info is not None and not move.optimal
    if not move and not view.pool_size and not is_cut_short:
        move = no_move(position, is_pass=True, optimal=move.optimal)
    return Advice(with_steps(move, deadline), reason)


def bot_named(name: str) -> Callable[[SeatView], Any]:
    """Return the built-in bot of that name, or import `module:function`, also from the current directory."""
    if name in BOTS:
        return BOTS[name].play
    if name in OPPONENTS:
        return OPPONENTS[name]
    module, _, function = name.partition(":")
    if not module or not function:
        raise RummiError(f"there is no bot {brief(name)}; choose {', '.join([*BOTS, *OPPONENTS])}, or module:function")
    return function_named(name, "bot")
