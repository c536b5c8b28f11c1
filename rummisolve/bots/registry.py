"""The bots by name."""

import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.errors import RummiError, brief
from ..core.position import Position
from ..explain.story import explained
from ..game.view import Bot
from .advice import Advice, Adviser, guess_view
from .basic import advise_greedy, advise_simple, greedy, simple
from .holding import advise_expert, expert
from .lookahead import advise_master, master
from .people import BEGINNER_SEES, CASUAL_SEES, CLUB_SEES, adviser_who_sees, beginner, casual, club


class Entry(NamedTuple):
    play: Bot
    advise: Adviser
    watches_others: bool = False  # whether the sizes of the pool and the other racks matter to it


BOTS = {
    entry.play.__name__: entry
    for entry in (
        Entry(simple, advise_simple),
        Entry(beginner, adviser_who_sees(BEGINNER_SEES)),
        Entry(casual, adviser_who_sees(CASUAL_SEES)),
        Entry(club, adviser_who_sees(CLUB_SEES)),
        Entry(greedy, advise_greedy),
        Entry(expert, advise_expert, watches_others=True),
        Entry(master, advise_master, watches_others=True),
    )
}


def ask_bot(
    name: str, position: Position, opponents: Sequence[int] | None, pool: int | None, deadline: Deadline
) -> Advice:
    if name not in BOTS:
        raise RummiError(f"there is no bot {brief(name)}; choose from {', '.join(BOTS)}")
    with deadline.or_error("the bot did not decide"):
        advice = BOTS[name].advise(guess_view(position, opponents, pool), deadline)
    return advice._replace(move=explained(advice.move, deadline))


def load_bot(name: str) -> Bot:
    """A built-in bot, or `module:function`. The module may be in the current directory."""
    if name in BOTS:
        return BOTS[name].play
    module, _, function = name.partition(":")
    if not module or not function:
        raise RummiError(f"there is no bot {brief(name)}; choose {', '.join(BOTS)}, or module:function")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        bot: Bot = getattr(importlib.import_module(module), function)
    except (Exception, SystemExit) as error:
        raise RummiError(f"the bot {name} cannot be loaded: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise RummiError(f"the bot {name} is not callable")
    return bot
