"""One solver in a process of its own: `python -m benchmarks.contender NAME`.

It reads lists of positions as JSON lines, and answers each with the times and results. It imports only the solver
that it runs, so that memory and start-up are that solver's own; the peer and OR-Tools also bring clashing copies of
HiGHS.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from .machine import peak_megabytes, pin_to_one_core

Record = dict[str, Any]
Solver = Callable[[Record], tuple[int, str]]  # tiles played, and the stage that settled it

GOALS = {
    "tiles": ("tiles",),
    "tiles+points": ("tiles", "points"),
    "default": ("tiles", "points", "intact"),
}


def ours(variant: str, fields: Record) -> Solver:
    import rummisolve

    rules, goals = rummisolve.Rules(**fields), GOALS[variant]

    def solve(position: Record) -> tuple[int, str]:
        move = rummisolve.solve(
            position["rack"], position["table"], opened=position["opened"], rules=rules, goals=goals
        )
        return len(move.played), move._stage.name.lower() if move.optimal else "time_limit"

    return solve


def peer(variant: str, fields: Record) -> Solver:
    from rummikub_solver import MILPSolver, RuleSet, SolverMode

    numbers, colors = fields.get("numbers", 13), fields.get("colors", 4)
    ruleset = RuleSet(
        numbers=numbers,
        colours=colors,
        repeats=fields.get("copies", 2),
        jokers=fields.get("jokers", 2),
        solver_backend=MILPSolver[variant.upper()],
    )
    names = [f"{letter}{number}" for letter in "kborgmwc"[:colors] for number in range(1, numbers + 1)]
    tile_named = dict(zip([*names, "j"], ruleset.tiles))

    def solve(position: Record) -> tuple[int, str]:
        state = ruleset.new_game()
        state.initial = not position["opened"]
        state.add_rack(*(tile_named[name] for name in position["rack"]))
        state.add_table(*(tile_named[name] for tiles in position["table"] for name in tiles))
        solution = ruleset.solve(state, SolverMode.INITIAL if state.initial else SolverMode.TILE_COUNT)
        return len(solution.tiles) if solution else 0, ""

    return solve


def plain(_variant: str, _fields: Record) -> Solver:
    from .plain_cp_sat import most_tiles

    return lambda position: (most_tiles(position), "")


def main(name: str) -> None:
    pin_to_one_core()
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # some solvers print
    family, _, variant = name.partition(" ")
    solve = None
    for line in sys.stdin:
        results = []
        for position in json.loads(line):
            solve = solve or {"rummisolve": ours, "peer": peer, "CP-SAT": plain}[family](variant, position["rules"])
            start = time.perf_counter()
            answer = solve(position)
            results.append(((time.perf_counter() - start) * 1000, *answer))
        print(json.dumps({"results": results, "megabytes": peak_megabytes()}), file=replies, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
