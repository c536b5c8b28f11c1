"""The review command."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import click

from ..core.deadline import DEFAULT_TIME_LIMIT
from ..core.files import read_limited
from ..core.json_io import parse_json
from ..core.tiles import spell
from ..dicts import Measure
from ..explain.english import counted, percent
from ..game import match, reviews
from ..game.game import Game
from ..rounds.saves import LARGEST_SAVE
from . import options
from .display import say, say_json
from .inputs import describe, open_input

_HEADINGS = {"win": "Missed wins:", "opening": "Missed openings:", "chance": "Mistakes:"}
_DONE = {"draw": "drew", "pass": "passed", "penalty": "took a penalty", "resign": "resigned"}


@click.command()
@click.argument("file")
@click.option("--seat", type=int, metavar="N", help="Only this player's turns. Seats count from 0.")
@click.option("--missed", is_flag=True, help="Only the turns in which something was missed, or that is unknown.")
@click.option("--by", type=click.Choice(get_args(Measure)), default="tiles", show_default=True, help="What is best.")
@options.style_options
@options.json_option
@click.option("--time-limit", type=float, metavar="SECONDS", default=DEFAULT_TIME_LIMIT, help="For each turn.")
def review(file: str, seat: int | None, missed: bool, as_json: bool, **settings: Any) -> None:
    """Compare each turn of a saved game or match with the most that could have been played.

    With --by chances, say how much of the chance of winning each turn gave away.
    """
    with open_input(file) as stream:
        data = parse_json(read_limited(stream, describe(file), LARGEST_SAVE), describe(file))
    is_match = isinstance(data, Mapping) and data.get("format") == match.FORMAT
    games = match.Match.from_dict(data).games if is_match else [Game.from_dict(data)]
    rounds = [reviews.review(game, seat=seat, **settings) for game in games]
    chosen = [[turn for turn in turns if turn.missed or not missed] for turns in rounds]
    if as_json:
        say_json([{"round": number, **turn.to_dict()} for number, turns in enumerate(chosen) for turn in turns])
        return
    whose = "" if seat is None else f" of seat {seat}"
    for number, (turns, shown) in enumerate(zip(rounds, chosen, strict=True), 1):
        say(f"{f'Round {number}: ' if is_match else ''}{counted(len(turns), 'turn')}{whose}, counted from 0.", "bold")
        _show(
            shown,
            "Turns with more to play:" if missed and settings["by"] == "tiles" else "Other turns:",
            settings["by"],
        )
        if missed and not shown:
            say("Nothing was missed.")


def _show(turns: Sequence[reviews.ReviewedTurn], last_heading: str, by: Measure) -> None:
    shown = None
    for turn in turns:
        if (heading := _HEADINGS.get(turn.missed or "", last_heading)) != shown:
            say(shown := heading, "bold")
        done = f"played {spell(turn.played)}" if turn.played else _DONE[turn.action]
        if turn.missed == "unknown":
            possible = f"the {'most' if by == 'tiles' else 'chance'} is unknown"
        elif turn.win_chance is not None:
            possible = f"the chance of winning was then {percent(turn.win_chance, 0)}{_loss_in(turn)}"
        elif turn.best and turn.missed:
            possible = f"could have played {spell(turn.best.played)} ({counted(len(turn.best.played), 'tile')})"
        elif turn.best is None:
            possible = "no move was due"
        else:
            possible = "that was the most" if turn.played else "nothing could be played"
        say(f"  turn {turn.turn}, seat {turn.seat} {done}; {possible}")


def _loss_in(turn: reviews.ReviewedTurn) -> str:
    if not turn.missed or turn.best is None or turn.cost is None:
        return ""
    better = f"playing {spell(turn.best.played)}" if turn.best else "holding"
    return f", {counted(round(100 * turn.cost), 'percentage point')} less than by {better}"
