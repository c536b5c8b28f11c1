"""Check that the two engines get equal scores on the same positions. The referee checks both answers."""

from collections.abc import Iterator
from itertools import count, islice

import rummisolve
from rummisolve import Game, Move, Position, Rules, View, arrays
from rummisolve.parallel.ordered_map import map_in_order

from .workloads import Record

SIZES = {
    "simulated rounds": 270_000,
    "holding players": 60_000,
    "xp rounds": 90_000,
    "wrapping rounds": 80_000,
    "openings": 500_000,
}
_GOALS = ("tiles", "points"), ("tiles",), ("points", "tiles")
_CHUNK = 1000


def agreement(seed: int, share: float) -> list[Record]:
    rows = []
    for kind, full_size in SIZES.items():
        size = max(round(full_size * share * (1 if share >= 0.1 else 0.05)), 20)
        jobs = [(kind, seed * 10**9 + start * 1000, min(_CHUNK, size - start)) for start in range(0, size, _CHUNK)]
        results = list(map_in_order(_compare, jobs, workers=None if len(jobs) > 1 else 1, executor=None, chunk_size=1))
        totals = {
            key: sum(result[key] for result in results) for key in ("positions", "plays", "handed over", "differ")
        }
        rows.append({"kind": kind, **totals, "largest rack": max(result["largest rack"] for result in results)})
    return rows


def _compare(job: tuple[str, int, int]) -> Record:
    kind, seed, size = job
    row = dict.fromkeys(("positions", "plays", "handed over", "differ", "largest rack"), 0)
    for number, position in enumerate(islice(_positions(kind, seed), size)):
        goals = _GOALS[number % len(_GOALS)]
        moves = [rummisolve.solve(position, goals=goals, engine=engine, time_limit=None) for engine in ("sweep", "ilp")]
        if len({(len(move.played), move.points * ("points" in goals)) for move in moves}) > 1:
            print(f"The engines differ for {goals} on {position.to_dict()}")
            row["differ"] += 1
        row["positions"] += 1
        row["plays"] += bool(moves[0])
        row["handed over"] += moves[0].info.stage != "sweep"
        row["largest rack"] = max(row["largest rack"], len(position.rack))
    return row


def _positions(kind: str, seed: int) -> Iterator[Position]:
    for number in count(seed):
        if kind == "openings":
            rules = Rules(opening=(30, 30, 21, 50)[number % 4])
            racks = arrays.deal(100, 14 + number % 5, seed=number)
            yield from (Position(arrays.decode(rack), rules=rules) for rack in racks)
            continue
        holds, is_xp = kind == "holding players", kind == "xp rounds"
        players = 2 if holds else 2 + number % (5 if is_xp else 3)
        wrap = ("high", "around")[number % 2] if kind == "wrapping rounds" else "none"
        game = Game(players, seed=number, rules=Rules.preset("xp" if is_xp else "classic", wrap=wrap))
        while not game.over:
            if not holds or len(game.racks[game.seat]) >= 30:
                yield game.view().position
            game.take_turn(_holder if holds else _greedy)


def _greedy(view: View) -> Move:
    return rummisolve.solve(view.position, engine="sweep")


def _holder(view: View) -> Move | None:
    return None if view.opened[view.seat] and view.pool_size else _greedy(view)
