"""How far each function overruns its `time_limit`, on the largest tile sets."""

import gc
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import rummisolve as rs
from rummisolve import Position, Rules
from rummisolve.cli.changed_sets import tables_with
from rummisolve.core.deadline import Deadline
from rummisolve.core.rules import colors_of, supply
from rummisolve.core.tiles import JOKER, face
from rummisolve.notation.vocabulary import OUR_LETTERS
from rummisolve.sets.readings import run_faces
from rummisolve.web import routes

from .workloads import Record

LIMITS = 0.02, 0.15, 0.5, 2.0  # seconds
Ask = Callable[[float], object]


def crowded(rules: Rules, sets: int, rack: int, seed: int, longest: int = 6) -> Position:
    """Random sets, with most of the jokers among them, and a random rack."""
    rng, box, table = random.Random(seed), Counter(supply(rules)), []
    colors = colors_of(rules)
    while len(table) < sets:
        size, number = rng.randint(rules.min_set, max(longest, rules.min_set)), rng.randint(1, rules.numbers)
        group = [face(color, number) for color in rng.sample(colors, min(size, len(colors)))]
        tiles = list(run_faces(rng.choice(colors), number, size, rules) or ()) if rng.random() < 0.6 else group
        if tiles and box[JOKER] > 2 and rng.random() < 30 / sets:
            tiles[rng.randrange(len(tiles))] = JOKER
        if len(tiles) >= rules.min_set and Counter(tiles) <= box:
            box -= Counter(tiles)
            table.append(tiles)
    return Position(rng.sample(sorted(box.elements()), rack), table, True, rules)


def hard_positions(seed: int) -> dict[str, Position]:
    wide = Rules(numbers=50, colors=8, copies=3, jokers=20)
    long = Rules(numbers=200, colors=8, copies=1, jokers=20)
    deep = Rules(numbers=13, colors=7, copies=20, jokers=20)
    return {
        "runs of 200": Position("r100 b66 k50", "r1-200|b1-200|k1-200|o1-200", rules=Rules(numbers=200)),
        "100 sets, replace": crowded(replace(wide, joker_rule="replace"), 100, 200, seed),
        "100 sets, locked": crowded(replace(wide, joker_rule="locked"), 100, 200, seed),
        "opening with play_on": replace_opened(crowded(replace(wide, play_on=True, opening=1000), 100, 200, seed)),
        "20 copies": crowded(deep, 300, 300, seed),
        "pairs that wrap": crowded(replace(long, min_set=2, wrap="around"), 200, 400, seed),
        "sets of six": crowded(replace(long, min_set=6, joker_rule="replace"), 80, 600, seed, longest=12),
        "jokers alone": Position("r1-40 b7 o7", "j j j | j j j j j | k1-60", rules=replace(long, joker_rule="replace")),
        "jokers in like groups": Position(
            [f"{letter}5" for letter in "kborgmw"] * 3 + ["r6", "r7", "k3", "k4", "b4", "b6"] * 3,
            [[f"{'kborgmw'[at % 7]}5", f"{'kborgmw'[(at + 1 + at // 7) % 7]}5", "j"] for at in range(20)],
            rules=replace(deep, joker_rule="replace"),
        ),
        "the sweep's largest": crowded(Rules(numbers=165, copies=3, jokers=4), 250, 400, seed),
    }


def replace_opened(position: Position) -> Position:
    return Position(position.rack, position.table, False, position.rules)


def over_the_api(route: routes.Route, data: Record) -> Ask:
    body = route.__annotations__["body"](**data)
    return lambda limit: route(body, body.record(), Deadline(limit))


def try_to_prove(move: rs.Move, limit: float) -> None:
    with suppress(rs.RummiError):  # the move may not be the best
        rs.prove(move, goals="tiles", time_limit=limit)


def asks(position: Position) -> Iterator[tuple[str, Ask]]:
    loose = [tile for meld in position.table for tile in meld]
    best, data = rs.solve(position, goals="tiles", time_limit=3), position.to_dict()
    after = [list(meld) for meld in best.table]
    yield "solve", lambda limit: rs.solve(position, time_limit=limit)
    yield "solve", lambda limit: rs.solve(position, goals="tiles", time_limit=limit)
    yield "solve, moved tiles", lambda limit: rs.solve(position, goals="tiles,unmoved", time_limit=limit)
    yield "solve, moved tiles", lambda limit: rs.solve(position, max_moved=5, time_limit=limit)
    with suppress(rs.RummiError):  # skipped if the sweep does not support the rules
        rs.solve(position, engine="sweep", time_limit=0.01)
        yield "solve, the sweep", lambda limit: rs.solve(position, engine="sweep", time_limit=limit)
        yield "useful_draws", lambda limit: rs.useful_draws(position, engine="sweep", time_limit=limit)
    yield "solve_many", lambda limit: list(rs.solve_many([position], workers=1, time_limit=limit))
    yield "legal_moves", lambda limit: next(rs.legal_moves(position, time_limit=limit), None)
    yield "useful_draws", lambda limit: rs.useful_draws(position, time_limit=limit)
    yield "odds", lambda limit: rs.odds(position, within=3, time_limit=limit)
    yield "puzzle", lambda limit: rs.puzzle("expert", seed=1, rules=position.rules, time_limit=limit)
    yield "why_not", lambda limit: rs.why_not(position.rack[:40], position, time_limit=limit)
    yield "arrange", lambda limit: rs.arrange([*loose, *position.rack], rules=position.rules, time_limit=limit)
    yield "check_move", lambda limit: rs.check_move(position, after, time_limit=limit)
    yield (
        "check_move",
        lambda limit: rs.check_move(position, [tiles[::-2] + tiles[-2::-2] for tiles in after], time_limit=limit),
    )
    yield "check_move", lambda limit: rs.check_move(position, [*loose, *best.played], time_limit=limit)
    yield "prove", partial(try_to_prove, best)
    changed = [meld for meld in best.table if meld not in position.table]
    yield "check --changed", lambda limit: tables_with(changed, position, Deadline(limit), OUR_LETTERS)
    with suppress(rs.SolverError):
        model = rs.Model(position)
        yield "Model.solve", lambda limit: model.solve(time_limit=limit)
    game = rs.Game.from_position(position, [1], seed=1)
    game.draw()
    yield "review", lambda limit: rs.review(game, time_limit=limit)
    yield "a hint, with its steps", over_the_api(routes.hint, data)
    yield "why, with its steps", over_the_api(routes.why, data | {"tiles": data["rack"][:1]})
    yield "a check against the best", over_the_api(routes.check, data | {"new_table": after})
    yield "analyse", lambda limit: rs.analyse(position, time_limit=limit)
    yield "analyse", lambda limit: rs.analyse(position, hold=False, time_limit=limit)
    for bot in "club", "expert", "master":
        yield "a bot's advice", over_the_api(routes.advice, data | {"bot": bot})


def overruns(seed: int, share: float) -> list[Record]:
    rs.Game(seed=1).play_out([rs.bots.master, rs.bots.greedy])  # loading an engine is outside the limit
    rs.useful_draws("r8", "r3-6", engine="sweep")
    worst: dict[str, Record] = {}
    for name, position in list(hard_positions(seed).items())[: None if share >= 0.1 else 1]:
        for function, ask in asks(position):
            for limit in LIMITS[: None if share >= 0.1 else 1]:
                gc.collect()
                gc.freeze()  # so that a full collection of this process's objects is not timed
                start = time.perf_counter()
                with suppress(rs.SolverError, rs.PositionError, rs.IllegalMoveError):
                    ask(limit)
                overrun = time.perf_counter() - start - limit
                if function not in worst or overrun > worst[function]["worst overrun s"]:
                    worst[function] = {"function": function, "worst overrun s": overrun, "on": name, "limit s": limit}
                if overrun < -limit / 2:
                    break  # it finished early, so longer limits add nothing
    return list(worst.values())
