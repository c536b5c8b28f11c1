"""What the other questions cost, and how well the bots play."""

import time
from collections import Counter
from itertools import islice
from typing import Any

import rummisolve
from rummisolve import Move, View, bots
from rummisolve.game.simulation import play_rounds, tally

from .workloads import Record, positions


def questions(seed: int, share: float) -> list[Record]:
    """Total times on the same positions, as multiples of a default `solve`."""
    asks: dict[str, Any] = {
        "solve": rummisolve.solve,
        "solve and its steps": lambda **position: rummisolve.solve(**position).steps,
        "useful_draws": rummisolve.useful_draws,
        "first five legal_moves": lambda **position: list(islice(rummisolve.legal_moves(**position), 5)),
    }
    rows = []
    for workload in "rounds", "large racks":
        seconds: Counter[str] = Counter()
        sample = positions(workload, seed, share / 2)
        for position in sample:
            for name, ask in asks.items():
                start = time.perf_counter()
                ask(rack=position["rack"], table=position["table"], opened=True)
                seconds[name] += time.perf_counter() - start
        rows += [
            {
                "workload": workload,
                "call": name,
                "mean ms": 1000 * total / len(sample),
                "x solve": total / seconds["solve"],
            }
            for name, total in seconds.items()
        ]
    return rows


def strength(seed: int, share: float) -> list[Record]:
    """Each bot against greedy ones."""
    rows = []
    for bot, players, full_size in ("expert", 2, 2000), ("expert", 3, 1200), ("expert", 4, 2000), ("simple", 2, 1000):
        names, rounds = [bot] + ["greedy"] * (players - 1), max(round(full_size * share), players)
        entry = tally(names, play_rounds(names, rounds, seed, workers=None))[0].to_dict()
        rows.append(
            {
                "bot": bot,
                "players": players,
                "rounds": rounds,
                "wins %": 100 * entry["win_rate"],
                "95% interval": "{:.1%} to {:.1%}".format(*entry["interval"]),
                "mean score": entry["mean_score"],
                "ms a turn": _milliseconds_a_turn(bot, players, seed, max(rounds // 40, 1)),
            }
        )
    return rows


def _milliseconds_a_turn(bot: str, players: int, seed: int, rounds: int) -> float:
    seconds = []

    def timed(view: View) -> Move:
        start = time.perf_counter()
        move = getattr(bots, bot)(view)
        seconds.append(time.perf_counter() - start)
        return move

    rummisolve.Match(players, rounds=rounds, seed=seed).play_out([timed] + [bots.greedy] * (players - 1))
    return 1000 * sum(seconds) / len(seconds)
