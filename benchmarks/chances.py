"""Whether the chances that `analyse` quotes come true, and what an analysis costs."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from multiprocessing import get_context
from statistics import fmean
from typing import NamedTuple

import rummisolve
from rummisolve import Game, View, bots
from rummisolve.dicts import Style

from .machine import timed
from .workloads import Record

ROUNDS = 520
# The tables take turns, and each has one kind of opponent.
TABLES: dict[Style, list[str]] = {
    "laying": ["greedy"],
    "holding": [*["expert", "hoarder"] * 4, "waiter", "waiter", "parity", "miser", "stonewall"],
}
_ODD = "waiter", "parity", "miser", "stonewall"  # they look like `expert` until the end, and get rows of their own
_EARLY_TURN = 3


class Setting(NamedTuple):
    players: int
    against: Style
    hold: bool = True


class Quote(NamedTuple):
    setting: Setting
    against: str
    stage: str
    chance: float
    won: bool


SETTINGS = [*(Setting(players, style) for style in TABLES for players in (2, 3, 4)), Setting(2, "laying", hold=False)]


def calibration(seed: int, share: float) -> list[Record]:
    """The mean quoted chance beside the share of rounds won: for each setting and stage, and for each fifth."""
    settings, rounds = SETTINGS[: None if share >= 0.1 else 1], max(round(ROUNDS * share), 2)
    tasks = [(setting, 100_000 * seed + number) for setting in settings for number in range(rounds)]
    with ProcessPoolExecutor(None if share >= 0.1 else 1, get_context("spawn")) as pool:
        quotes = [quote for found in pool.map(_quotes_in_a_round, *zip(*tasks, strict=True)) for quote in found]
    groups: dict[tuple[object, ...], list[Quote]] = {}
    for quote in sorted(quotes, key=lambda quote: (settings.index(quote.setting), quote.against, quote.stage)):
        players, _, hold = quote.setting
        groups.setdefault((players, quote.against, hold, quote.stage, None), []).append(quote)
    for quote in sorted(quotes, key=lambda quote: (quote.against, quote.chance)):
        low = 20 * min(int(5 * quote.chance), 4)
        groups.setdefault((None, quote.against, None, None, f"{low} to {low + 20}"), []).append(quote)
    keys = "players", "against", "hold", "stage", "fifth"
    return [dict(zip(keys, group, strict=True)) | _compared(found) for group, found in groups.items()]


def _compared(quotes: list[Quote]) -> Record:
    quoted, won = fmean(quote.chance for quote in quotes), fmean(quote.won for quote in quotes)
    error = sqrt(sum(quote.chance * (1 - quote.chance) for quote in quotes)) / len(quotes)
    return {"quotes": len(quotes), "quoted %": 100 * quoted, "won %": 100 * won, "its error": 100 * error}


def _quotes_in_a_round(setting: Setting, seed: int) -> list[Quote]:
    """Early on there is no history to judge by, so the analysis is told how the others play. Late, it is not."""
    game, tables = Game(setting.players, seed=seed, first=seed % setting.players), TABLES[setting.against]
    opponent = tables[seed % len(tables)]
    chances, dealt, turns = dict[str, float](), len(game.pool), 0
    while not game.over:
        if game.seat:
            game.take_turn(opponent)
            continue
        view, turns = game.view(), turns + 1
        stage = "early" if turns == _EARLY_TURN else "late" if _is_late(view, setting.against, dealt) else None
        if stage is None or stage in chances:
            game.take_turn(bots.master if setting.hold else bots.shark)
            continue
        against = setting.against if stage == "early" else None
        best = rummisolve.analyse(view, against=against, hold=setting.hold, time_limit=None)[0]
        if best.move.rack:  # going out is no test
            chances[stage] = best.win_chance
        if best.move.rack and stage == "late" and setting.against == "laying":
            alone = rummisolve.analyse(view.position, opponents=view.rack_sizes[1:], hold=setting.hold, time_limit=None)
            chances["late, from a Position"] = alone[0].win_chance
        game.take_turn(lambda _, move=best.move: move)
    kind = "odd holders" if opponent in _ODD else setting.against
    return [Quote(setting, kind, stage, chance, game.winner == 0) for stage, chance in chances.items()]


def _is_late(view: View, against: Style, dealt: int) -> bool:
    """Look only at the past, since choosing a turn by how the round ends would bias the quotes."""
    if against == "holding":
        return view.pool_size <= len(view.rack_sizes)
    return view.pool_size <= dealt // 2 or min(view.rack_sizes[1:]) <= 3


def cost(seed: int, share: float) -> list[Record]:
    """Time `analyse` and the bot on every turn, as multiples of the mean default `solve` of the same positions."""
    rummisolve.analyse(rummisolve.Position("r7 k1", "r3-6"))
    rows = []
    for players, against, hold in SETTINGS[: None if share >= 0.1 else 1]:
        times, bot = [], bots.master if hold else bots.shark
        for number in range(max(round(4 * share), 1)):
            game = Game(players, seed=seed * 1000 + number, first=number % players)
            while not game.over:
                if not game.seat and (share >= 0.1 or len(times) < 2):
                    view = game.view()
                    calls = partial(rummisolve.solve, view.position), partial(rummisolve.analyse, view, hold=hold)
                    times.append([timed(call)[0] for call in (*calls, partial(bot, view))])
                game.take_turn(TABLES[against][0] if game.seat else bot)
        solve, analysis, turn = map(fmean, zip(*times, strict=True))
        rows.append(
            {"players": players, "against": TABLES[against][0], "hold": hold, "solve ms": 1000 * solve}
            | {"analysis x solve": analysis / solve, "slowest x solve": max(row[1] for row in times) / solve}
            | {"bot's turn x solve": turn / solve}
        )
    return rows
