"""The bots by name."""

import importlib
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.deadline import Deadline
from ..core.errors import RummiError, brief
from ..game.round import Bot, View
from ..sets.situation import Situation
from ..values.move import with_steps
from .advice import Advice, Adviser, guess_view
from .basic import STYLES, beginner, casual, club, greedy, simple
from .holding import advise_expert, expert
from .lookahead import advise_master, master


class Entry(NamedTuple):
    play: Bot
    advise: Adviser
    watches_others: bool = False  # whether the sizes of the pool and the other racks matter to it


BOTS = {
    bot.__name__: Entry(bot, partial(STYLES[bot.__name__].advise, bot.__name__))
    for bot in (simple, beginner, casual, club, greedy)
} | {"expert": Entry(expert, advise_expert, True), "master": Entry(master, advise_master, True)}


def _built_in(name: str) -> Entry:
    if name not in BOTS:
        raise RummiError(f"there is no bot {brief(name)}; choose from {', '.join(BOTS)}")
    return BOTS[name]


def advice_of(name: str, view: View, deadline: Deadline) -> Advice:
    """Unlike the bot's own play, it keeps the deadline, and moves no more tiles than a person would want to follow."""
    with deadline.or_error("the bot did not decide"):
        return _built_in(name).advise(view, deadline)


def ask_bot(
    name: str, position: Situation, opponents: Sequence[int] | None, pool: int | None, deadline: Deadline
) -> Advice:
    if not _built_in(name).watches_others and (opponents is not None or pool is not None):
        raise RummiError(f"the bot {name} takes no notice of opponents or pool")
    move, reason = advice_of(name, view := guess_view(position, opponents, pool), deadline)
    if not move and not view.pool_size:
        move = replace(move, _notes=move._notes._replace(no_play="pass"))
    return Advice(with_steps(move, deadline), reason)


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
