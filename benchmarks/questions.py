"""What the other questions cost, as multiples of a default `solve` of the same positions."""

import itertools
import random
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import islice

import numpy as np

import rummisolve
from rummisolve import env, legal_moves, solve, useful_draws, why_not

from .machine import on_one_core
from .workloads import Record, positions, recorded

Ask = Callable[[list[str], list[list[str]]], object]

_ASKS: dict[str, Ask] = {
    "solve": solve,
    "solve and its steps": lambda rack, table: solve(rack, table).steps,
    "first five legal_moves": lambda rack, table: list(islice(legal_moves(rack, table), 5)),
    "useful_draws": useful_draws,
    "useful_draws, sweep": lambda rack, table: useful_draws(rack, table, engine="sweep"),
    "why_not, a random tile": lambda rack, table: why_not(random.Random(len(table)).choice(rack), rack, table),
}
_SAVING = "out", {"j": -1}, "tiles", "points", "intact"
_WEIGHED: dict[str, Ask] = {
    "solve": solve,
    "weights of 1 to 10": lambda rack, table: solve(rack, table, goals=[_weights(rack, 1, 10)]),
    "weights of -10 to 10": lambda rack, table: solve(rack, table, goals=[_weights(rack, -10, 10)]),
    "weights of -1000 to 1000, then the default": lambda rack, table: solve(
        rack, table, goals=[_weights(rack, -1000, 1000), *_SAVING[2:]]
    ),
    "saving jokers": lambda rack, table: solve(rack, table, goals=_SAVING),
    "Model, built and solved": lambda rack, table: rummisolve.Model(rack, table).solve(),
}
_UNMOVED: dict[str, Ask] = {
    "solve": solve,
    "tiles, points, unmoved": lambda rack, table: solve(rack, table, goals="tiles,points,unmoved"),
}


def questions(seed: int, share: float) -> list[Record]:
    rearrangements = recorded("moved")
    return [
        *_compare("rounds", positions("rounds", seed, share / 2), _ASKS),
        *_compare("large racks", positions("large racks", seed, share / 2), _ASKS),
        *_compare("rearrangements", rearrangements * 5 if share >= 1 else rearrangements[:3], _UNMOVED),
    ]


@dataclass
class _Piece:
    id: int
    color: Enum
    number: int


_Color = Enum("_Color", "BLACK BLUE ORANGE RED JOKER")


def own_tiles(seed: int, share: float) -> list[Record]:
    """Time a `solve` on dataclasses with ids and an `Enum` for the colour, alone and with its `apply`."""
    rows = []
    for workload in "rounds", "recorded games", "large racks":
        sample, ids, seconds = positions(workload, seed, share), itertools.count(), Counter[str]()
        for number, position in enumerate(sample[:5] + sample, -len(sample[:5])):  # the first few warm up
            names = position["rack"], position["table"]
            rack, *table = ([_piece(next(ids), name) for name in part] for part in (names[0], *names[1]))
            calls = {
                "names": partial(solve, *names),
                "objects": partial(solve, rack, table),
                "objects and apply": partial(_solve_and_apply, rack, table),
            }
            for call in random.Random(number).sample([*calls], len(calls)):  # a later call finds warmer caches
                start = time.perf_counter()
                calls[call]()
                seconds[call] += (time.perf_counter() - start) * (number >= 0)
        ratios = {f"{call}, x names": seconds[call] / seconds["names"] for call in ("objects", "objects and apply")}
        rows.append({"workload": workload, "names ms": 1000 * seconds["names"] / len(sample), **ratios})
    return rows


def _piece(id: int, name: str) -> _Piece:
    tile = rummisolve.Tile(name)
    return _Piece(id, _Color[tile.color.upper() or "JOKER"], tile.number)


def _solve_and_apply(rack: list[_Piece], table: list[list[_Piece]]) -> object:
    return solve(rack, table).apply(rack, table)


def weights(seed: int, share: float) -> list[Record]:
    samples = {name: positions(name, seed, share / 2) for name in ("rounds", "recorded games", "large racks")}
    return [row for name, sample in samples.items() for row in _compare(name, sample, _WEIGHED)]


def _weights(rack: list[str], low: int, high: int) -> dict[str, int]:
    rng = random.Random(" ".join(rack))
    return {name: rng.randint(low, high) for name in rack}


def _compare(workload: str, sample: list[Record], asks: Mapping[str, Ask]) -> list[Record]:
    seconds: Counter[str] = Counter()
    for ask in asks.values():
        ask(["r7"], [["r4", "r5", "r6"]])
    for position in sample:
        for name, ask in asks.items():
            start = time.perf_counter()
            ask(position["rack"], position["table"])
            seconds[name] += time.perf_counter() - start
    return [
        {"workload": workload, "call": name, "mean ms": 1000 * total / len(sample), "x solve": total / seconds["solve"]}
        for name, total in seconds.items()
    ]


def environment(seed: int, share: float) -> list[Record]:
    """Time a random step with its next observation, relative to a solve of the position before the step."""
    rows, rng = [], np.random.default_rng(seed)
    for players in 2, 4:
        table, steps, stepping, solving = env.env(players), 0, 0.0, 0.0
        for number in range(-1, max(round(20 * share), 1)):
            if not number:  # the first round warms up
                steps, stepping, solving = 0, 0.0, 0.0
            table.reset(seed=seed * 1000 + number)
            mask = table.observe(table.agent_selection)["action_mask"]
            while not table.game.over:
                position, action = table.game.view().position, rng.choice(np.flatnonzero(mask))
                start = time.perf_counter()
                table.step(action)
                mask, stepped = table.observe(table.agent_selection)["action_mask"], time.perf_counter()
                rummisolve.solve(position)
                steps, stepping, solving = (
                    steps + 1,
                    stepping + stepped - start,
                    solving + time.perf_counter() - stepped,
                )
        rows.append(
            {"players": players, "steps": steps, "mean ms": 1000 * stepping / steps, "x solve": stepping / solving}
        )
    return rows


def listing(seed: int, share: float) -> list[Record]:
    """Time the first 5, 20 and 100 `legal_moves` on both engines, for racks of 33 to 37 tiles."""
    sample, rows = positions("racks of 35", seed, share), []
    for count in 5, 20, 100:
        asks = {
            "solve": partial(_first_moves, count, engine="sweep"),
            "same goals": partial(_first_moves, count, goals="tiles,points"),
            "default goals": partial(_first_moves, count),
        }
        with on_one_core():
            sweep, *others = _compare("", sample, asks)
        speed_ups = {f"x ilp, {row['call']}": row["x solve"] for row in others}
        rows.append({"moves": count, "sweep ms": sweep["mean ms"], **speed_ups})
    return rows


def _first_moves(count: int, rack: list[str], table: list[list[str]], **options: str) -> object:
    return list(islice(legal_moves(rack, table, **options), count))
