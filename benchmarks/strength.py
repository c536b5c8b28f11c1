"""How well the bots play."""

from collections.abc import Sequence

import rummisolve
from rummisolve import bots
from rummisolve.game.game import Bot
from rummisolve.strategies import opponents

from .workloads import Record

ROUNDS = 400
OPPONENTS = {"greedy": bots.greedy, "expert": bots.expert} | opponents.OPPONENTS
_LADDER = (bots.casual, bots.beginner), (bots.club, bots.casual), (bots.greedy, bots.club), (bots.casual, bots.casual)


def master(seed: int, share: float) -> list[Record]:
    chosen = list(OPPONENTS.values())[: None if share >= 0.1 else 2]
    return [_pairing([bots.master, *[bot] * others], seed, share) for others in (1, 3) for bot in chosen]


def shark(seed: int, share: float) -> list[Record]:
    """Its lead is small, so it plays three times as many rounds."""
    return [_pairing([bots.shark, bots.greedy], seed, 3 * share)]


def levels(seed: int, share: float) -> list[Record]:
    """Play each level against the one below."""
    return [_pairing(pair, seed, share) for pair in _LADDER]


def _pairing(seats: Sequence[Bot], seed: int, share: float) -> Record:
    rounds = max(round(ROUNDS * share), 2 * len(seats))
    standings = rummisolve.tournament(seats, rounds=rounds, seed=seed, workers=None if share >= 0.1 else 1)
    entry = standings.summary[0]
    return {
        "bot": seats[0].__name__,
        "against": seats[1].__name__,
        "players": len(seats),
        "rounds": rounds,
        "wins %": 100 * entry["win_rate"],
        "95% interval": "{:.1%} to {:.1%}".format(*entry["interval"]),
        "mean score": entry["mean_score"],
        "its interval": "{:+.0f} to {:+.0f}".format(*entry["score_interval"]),
        "blocked %": 100 * sum(row["blocked"] for row in standings.rows) / len(standings.rows),
    }
