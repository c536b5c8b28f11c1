"""Many rounds between bots, with every deal played from every seat."""

import importlib
import random
import sys
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

from ..advice.workers import map_in_order
from ..core.errors import RummiError, brief
from ..core.rules import CLASSIC, Rules, whole_number
from .basic_bots import greedy, simple
from .chance import roll
from .expert_bot import expert
from .round import Game
from .view import Bot

BUILT_IN: dict[str, Bot] = {"simple": simple, "greedy": greedy, "expert": expert}
_Z_95 = 1.959964


class RoundResult(NamedTuple):
    """A finished round. Bots are numbered as they were given, not by seat."""

    winner: int
    scores: tuple[int, ...]
    positions: list[dict[str, Any]]  # the position before each turn, if asked for


@dataclass
class Tally:
    """One bot's results so far."""

    name: str
    rounds: int = 0
    wins: int = 0
    score: int = 0

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "wins": self.wins,
            "score": self.score,
            "win_rate": self.wins / self.rounds,
            "interval": list(wilson_interval(self.wins, self.rounds)),
            "mean_score": self.score / self.rounds,
        }


def play_rounds(
    bots: Sequence[str],
    rounds: int,
    seed: int,
    rules: Rules = CLASSIC,
    *,
    record: bool = False,
    workers: int | None = 1,
    executor: Executor | None = None,
) -> Generator[RoundResult, None, None]:
    """The rounds, in order. Bots go by name, so that each worker can load them for itself."""
    for name in bots:
        load_bot(name)
    Game(len(bots), seed=seed, rules=rules)  # refuses bad arguments before any worker starts
    work = partial(_play_round, bots=tuple(bots), seed=seed, rules=rules, record=record)
    numbers = range(whole_number("rounds", rounds, 1))
    return map_in_order(work, numbers, workers=workers, executor=executor, chunk_size=4)


def tally(bots: Sequence[str], results: Iterable[RoundResult]) -> list[Tally]:
    tallies = [Tally(name) for name in bots]
    for result in results:
        tallies[result.winner].wins += 1
        for entry, score in zip(tallies, result.scores):
            entry.rounds += 1
            entry.score += score
    return tallies


def load_bot(name: str) -> Bot:
    """A built-in bot, or `module:function`. The module may be in the current directory."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    module, _, function = name.partition(":")
    if not module or not function:
        raise RummiError(f"there is no bot {brief(name)}; choose {', '.join(BUILT_IN)}, or module:function")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        bot: Bot = getattr(importlib.import_module(module), function)
    except (Exception, SystemExit) as error:
        raise RummiError(f"the bot {name} cannot be loaded: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise RummiError(f"the bot {name} is not callable")
    return bot


def wilson_interval(wins: int, rounds: int) -> tuple[float, float]:
    """The 95% interval for a win rate. Unlike the normal one, it holds near 0% and 100%."""
    middle = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (rounds - wins) / rounds + _Z_95**2 / 4)
    return max((middle - margin) / (rounds + _Z_95**2), 0.0), min((middle + margin) / (rounds + _Z_95**2), 1.0)


def _play_round(number: int, bots: tuple[str, ...], seed: int, rules: Rules, record: bool) -> RoundResult:
    deal, shift = divmod(number, len(bots))
    seated = [(seat + shift) % len(bots) for seat in range(len(bots))]
    players = [load_bot(bots[index]) for index in seated]
    game = Game(len(bots), seed=roll(seed, "simulation", deal), rules=rules)
    positions = []
    random.seed(roll(seed, "bots", number))  # a user's bot that rolls dice then does not depend on its worker
    while (scores := game.scores) is None:
        if record:
            positions.append(game.view().position.to_dict())
        try:
            game.take_turn(players[game.seat])
        except (Exception, SystemExit) as error:
            name = bots[seated[game.seat]]
            raise RummiError(f"the bot {name} failed in round {number + 1}: {type(error).__name__}: {error}") from error
    by_bot = tuple(scores[seated.index(index)] for index in range(len(bots)))
    return RoundResult(seated[game.winner or 0], by_bot, positions)
