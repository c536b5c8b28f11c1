"""What it costs to leave the usual path: hints on untidy tables, Twist, house rules on arrays, and a move as JSON."""

import math
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from rummisolve import Position, Rules, arrays, solve
from rummisolve.core.deadline import DEFAULT_TIME_LIMIT, Deadline
from rummisolve.core.goals import HINT_GOALS, GoalsLike
from rummisolve.engines.interface import with_whole_rack
from rummisolve.questions.hints import hint

from .machine import on_one_core, timed
from .workloads import WORKLOADS, Record, Workload, positions, recorded, sample_of

_SAVING = "out", {"j": -1}, "tiles", "points"
_UNSWEPT = {
    "min_set=4": Workload(200, lambda p: p["opened"], Rules(min_set=4, opening=20)),
    "colors=5": Workload(200, lambda p: p["opened"], Rules(colors=5)),
    "play_on, not opened": Workload(200, lambda p: not p["opened"] and p["table"], Rules(play_on=True)),
}


def hints(seed: int, share: float) -> list[Record]:
    """Time a hint with its steps, relative to the mean default solve of the same positions."""
    rows = []
    for workload, times in ("beginners", 6), ("rounds", 1), ("large racks", 1):
        solves, spent, unproven = [], [], 0
        with on_one_core():
            solve("r7", "r3-6")
            for found in positions(workload, seed, share * times):
                solves.append(timed(partial(solve, found["rack"], found["table"]))[0])
                start = time.perf_counter()
                request = with_whole_rack(Position(found["rack"], found["table"]), *HINT_GOALS)
                unproven += "unmoved" not in hint(request, Deadline(DEFAULT_TIME_LIMIT)).request.goals
                spent.append(time.perf_counter() - start)
        unit, row = statistics.mean(solves), {"workload": workload, "positions": len(spent), "unproven": unproven}
        mean = statistics.mean(spent)
        rows.append(row | {"mean ms": 1000 * mean, "x solve": mean / unit, "slowest x solve": max(spent) / unit})
    return rows


def twist(seed: int, share: float) -> list[Record]:
    """Time the default solve under Twist, relative to the mean default solve of the recorded classic games."""
    rules, rows = Rules.preset("twist"), []
    classic = [partial(solve, Position.from_dict(found)) for found in recorded("games")[:: math.ceil(1 / share)]]
    samples = {
        "recorded Twist games": recorded("twist")[:: math.ceil(1 / share)],
        "rounds, opened": sample_of(Workload(200, lambda found: found["opened"], rules), seed, share),
        "large racks": sample_of(Workload(40, lambda found: len(found["rack"]) >= 25, rules, "expert"), seed, share),
    }
    for name, sample in samples.items():
        calls = [partial(solve, Position.from_dict(found)) for found in sample]
        with on_one_core():
            for call in calls[::10] + classic[:10]:
                call()
            unit = statistics.mean(timed(call)[0] for call in classic)
            spent, moves = zip(*map(timed, calls), strict=True)
        row = {"workload": name, "positions": len(spent), "unproven": sum(not move.optimal for move in moves)}
        mean = statistics.mean(spent)
        rows.append(row | {"mean ms": 1000 * mean, "x classic": mean / unit, "slowest x classic": max(spent) / unit})
    return rows


def _best_plays(sample: list[Record], rules: Rules, goals: GoalsLike = ("tiles", "points")) -> Callable[[], object]:
    racks, tables = (np.array([arrays.encode(found[key], rules) for found in sample]) for key in ("rack", "table"))
    opened = [found["opened"] for found in sample]
    return partial(arrays.best_plays, racks, tables, opened, rules=rules, goals=goals, threads=1)


def house_rules(seed: int, share: float) -> list[Record]:
    """Time `best_plays` under other rules and goals, relative to the classic ones. Each rule has its own rounds."""
    rows, rng, classic = [], random.Random(seed), Rules()
    weights = {str(tile): rng.randint(-10, 10) for tile in arrays.decode(np.ones(53, int))}
    for workload in "rounds", "beginners", "large racks":
        sample = positions(workload, seed, share / 2)
        calls = {
            "classic": _best_plays(sample, classic),
            "saved jokers": _best_plays(sample, classic, _SAVING),
            "weights of -10 to 10": _best_plays(sample, classic, [weights, "tiles", "points"]),
        }
        for wrap in "high", "around":
            rules = replace(classic, wrap=wrap)
            own = sample_of(WORKLOADS[workload]._replace(rules=rules), seed, share / 2)
            calls[f"wrap={wrap}"] = _best_plays(own, rules)
        with on_one_core():
            turns = [{name: timed(call)[0] for name, call in calls.items()} for _ in range(6)][1:]
        totals = {name: sum(turn[name] for turn in turns) for name in calls}
        for name, total in totals.items():
            each = 1e6 * total / len(turns) / len(sample)
            rows.append({"workload": workload, "under": name, "us a row": each, "x classic": total / totals["classic"]})
    return rows


def unswept_rows(seed: int, share: float) -> list[Record]:
    """Time the rows that `best_plays` leaves to the integer program, relative to a default solve."""
    rows = []
    for name, workload in _UNSWEPT.items():
        sample, rules = sample_of(workload, seed, share), workload.rules
        with on_one_core():
            _best_plays(sample[:1], rules)()
            in_rows = timed(_best_plays(sample, rules))[0]
            calls = (partial(solve, p["rack"], p["table"], opened=p["opened"], rules=rules) for p in sample)
            in_solves = sum(timed(call)[0] for call in calls)
        rows.append({"rules": name, "rows": len(sample), "x solve": in_rows / in_solves})
    return rows


def as_json(seed: int, share: float) -> list[Record]:
    """Time a solve by the sweep with its `to_dict()`, relative to one without."""
    rows = []
    for workload in "rounds", "recorded games", "beginners", "large racks":
        solving = writing = 0.0
        sample = positions(workload, seed, share)
        with on_one_core():
            solve("r7", "r3-6", engine="sweep").to_dict()
            for found in sample:
                start = time.perf_counter()
                move = solve(found["rack"], found["table"], engine="sweep")
                solving += time.perf_counter() - start
                writing += timed(move.to_dict)[0]
        times = {"solve us": 1e6 * solving / len(sample), "to_dict us": 1e6 * writing / len(sample)}
        rows.append({"workload": workload, **times, "x solve": (solving + writing) / solving})
    return rows
