"""The commands that advise a player: solve and draws."""

from itertools import islice
from typing import Any

import click
from click.core import ParameterSource

from .. import legal_moves, useful_draws
from .. import solve as best_move
from ..advice.draws import unseen_tiles
from ..advice.move import Move
from ..advice.phrases import counted
from ..advice.position import Position
from ..core.errors import RummiError
from ..game.basic_bots import BOT_GOALS
from ..game.expert_bot import Outlook, advise
from . import options
from .display import in_words, say, say_json, show_move, show_position
from .files import load_position, write_picture


@click.command()
@options.position_options
@options.goals_option
@click.option("--keep", metavar="TILES", multiple=True, help="Rack tiles to hold back.")
@click.option("--play", metavar="TILES", multiple=True, help="Rack tiles that must be played.")
@click.option("--top", type=click.IntRange(1, 1_000_000), metavar="N", help="Show the best N choices of tiles.")
@click.option("--bot", type=click.Choice([*BOT_GOALS, "expert"]), help="Ask a bot what to do, and why.")
@click.option("--opponents", metavar="SIZES", help="For the expert: the other racks' sizes, such as 9,4.")
@options.svg_option
@options.json_option
@options.time_limit_option
@options.rule_options
def solve(
    goals: str,
    keep: tuple[str, ...],
    play: tuple[str, ...],
    top: int | None,
    bot: str | None,
    opponents: str | None,
    svg: str | None,
    as_json: bool,
    time_limit: float,
    **source: Any,
) -> None:
    """Find the best move.

    The position comes from --rack and --table, or from FILE (- for standard input): JSON, or text with
    "table:" and "rack:" lines.
    """
    _refuse_idle_options(bot, opponents)
    position, said_opened = load_position(**source)
    reason = None
    if bot == "expert":
        move, reason = advise(position, Outlook.guess(position, _rack_sizes(opponents)), time_limit)
        moves = [move]
    else:
        # A bot is indifferent to what it breaks, but a person who follows its advice is not.
        ranked = tuple(dict.fromkeys([*BOT_GOALS[bot], "intact"])) if bot else goals
        asked: dict[str, Any] = vars(position) | {"goals": ranked, "keep": keep, "play": play}
        moves = list(islice(legal_moves(**asked, time_limit=time_limit), top)) if top else []
        move = moves[0] if moves else best_move(**asked, time_limit=time_limit)
        if bot:
            reason = f"The {bot} bot maximises {', then '.join(BOT_GOALS[bot])}."
    if svg is not None:
        write_picture(svg, move.to_svg(), source["file"])

    if as_json:
        say_json([move.to_dict() for move in moves] if top else move.to_dict() | ({"reason": reason} if bot else {}))
        return
    show_position(position, said_opened)
    if top and moves:
        _show_choices(moves, top)
    elif play and not move and move.optimal:
        say(f"No legal move plays {' '.join(play)}.", "bold")
    else:
        show_move(move)
        say()
        say(f"Why: {reason}" if reason else _assurance(move, goals, restricted=bool(keep or play)))


@click.command()
@options.position_options
@options.json_option
@options.time_limit_option
@options.rule_options
def draws(as_json: bool, time_limit: float, **source: Any) -> None:
    """List the draws that would let you lay more.

    It supposes that the table stays as it is. The position is given as for solve.
    """
    position, said_opened = load_position(**source)
    found = useful_draws(**vars(position), time_limit=time_limit)
    now = len(best_move(**vars(position), goals="tiles", time_limit=None).played)
    useful, unseen = sum(draw.unseen for draw in found), unseen_tiles(position).total()
    chance = useful / (unseen or 1)
    if as_json:
        rows = [vars(draw) | {"tile": str(draw.tile), "then": _outcome(position, now, draw.gain)} for draw in found]
        say_json({"playable": now, "unseen": unseen, "chance": chance, "draws": rows})
        return
    show_position(position, said_opened)
    say(f"You can lay {counted(now, 'tile') if now else 'nothing'} now.", "bold")
    if not found:
        say("No draw would let you lay more.")
        return
    say(f"{useful} of the {unseen} unseen tiles would let you lay more: a chance of {chance:.0%}.")
    say(f"  {'tile':17}{'unseen':>7}{'chance':>8}{'gain':>6}")
    for draw in found:
        name = f"{draw.tile!s:5}{in_words([draw.tile])}"
        outcome = _outcome(position, now, draw.gain) or ""
        say(f"  {name:17}{draw.unseen:7}{draw.chance:8.1%}{draw.gain:+6}  {outcome}".rstrip())


def _refuse_idle_options(bot: str | None, opponents: str | None) -> None:
    context = click.get_current_context()
    for name in "goals", "keep", "play", "top":
        if bot and context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise RummiError(f"--bot chooses the move by itself, so it cannot be combined with --{name}")
    if opponents is not None and bot != "expert":
        raise RummiError("--opponents only has a meaning with --bot expert")


def _rack_sizes(text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        raise RummiError(f"--opponents takes the sizes of the other racks, such as 9,4; not {text!r}") from None


def _show_choices(moves: list[Move], wanted: int) -> None:
    for number, move in enumerate(moves, 1):
        show_move(move, f"Choice {number}: ", with_table=False)
        say()
    say("These are all the legal choices of tiles." if len(moves) < wanted else "No other choice of tiles is better.")


def _assurance(move: Move, goals: str, restricted: bool) -> str:
    if not move.optimal:
        return "Not proven best: the time limit was reached. A longer --time-limit may find a better move."
    given = ", given the tiles to keep and to play," if restricted else ""
    return f"Proven best{given} for the goals: {', '.join(goals.replace(',', ' ').split())}."


def _outcome(position: Position, now: int, gain: int) -> str | None:
    if now + gain > len(position.rack):
        return "go out"
    return None if position.opened or now else "open"
