"""The commands that put a table right: arrange and check."""

from typing import Any

import click

from .. import arrange as arrange_tiles
from .. import solve
from ..advice.arguments import read_goals
from ..advice.checking import check_turn
from ..advice.move import Move
from ..advice.phrases import counted
from ..core.errors import IllegalMoveError, PositionError
from ..core.inputs import read_tiles
from ..core.tiles import names, spell, without
from . import options
from .display import in_words, say, say_json, show_move, show_position, show_sets
from .files import load_position, read_text, write_picture

ANSWER_IS_NO = 1


@click.command()
@click.argument("tiles", nargs=-1, required=True)
@options.json_option
@options.time_limit_option
@options.rule_options
def arrange(tiles: tuple[str, ...], as_json: bool, time_limit: float, rule_flags: options.RuleFlags) -> None:
    """Put loose tiles back into sets.

    TILES may be - for standard input. If they do not all fit, it names the fewest that do not, and exits with 1.
    """
    rules = rule_flags.over()
    loose = read_tiles(read_text("-") if tiles == ("-",) else " ".join(tiles), rules, "tiles")
    try:
        melds, leftover = arrange_tiles(loose, rules=rules, time_limit=time_limit), loose[:0]
    except PositionError as error:
        if not (leftover := error.leftover):
            raise
        melds = arrange_tiles(without(loose, leftover), rules=rules, time_limit=time_limit)
    if as_json:
        say_json({"table": [names(meld) for meld in melds], "leftover": names(leftover)})
    else:
        if leftover:
            say(f"At best, {counted(len(leftover), 'tile')} would be left over: {spell(leftover)}", "bold")
            say(f"  {in_words(leftover)}", "dim")
        if melds or not leftover:
            say(f"{'The others' if leftover else 'The tiles'} make {counted(len(melds), 'set')}:", "bold")
            show_sets(melds)
    if leftover:
        click.get_current_context().exit(ANSWER_IS_NO)


@click.command()
@options.position_options
@click.option("--after", "--new-table", metavar="SETS", required=True, help="The table at the end of the turn.")
@options.goals_option
@options.svg_option
@options.json_option
@options.time_limit_option
@options.rule_options
def check(after: str, goals: str, svg: str | None, as_json: bool, time_limit: float, **source: Any) -> None:
    """Referee a turn, and compare it with the best move.

    The position before the turn is given as for solve. An illegal turn exits with 1.
    """
    position, said_opened = load_position(**source)
    ranked = read_goals(goals)
    try:
        move = check_turn(position, after)
    except IllegalMoveError as error:
        if as_json:
            say_json({"legal": False, "error": str(error)})
        else:
            show_position(position, said_opened)
            say(f"Illegal: {error}.", "bold")
        click.get_current_context().exit(ANSWER_IS_NO)
    best = solve(**vars(position), goals=ranked, time_limit=time_limit)
    falls_short = _score(move, ranked) < _score(best, ranked)
    if svg is not None:
        write_picture(svg, move.to_svg(), source["file"])

    if as_json:
        is_best = not falls_short and best.optimal
        say_json({"legal": True, "is_best": is_best, "move": move.to_dict(), "best": best.to_dict()})
        return
    show_position(position, said_opened)
    say(f"Legal: the turn {_summary(move)}.", "bold")
    if falls_short:
        say(f"{'The best' if best.optimal else 'A better'} move {_summary(best)}.")
        say()
        show_move(best)
    else:
        say("No move is better." if best.optimal else "No better move was found within the time limit.")


def _score(move: Move, goals: tuple[str, ...]) -> list[int]:
    return [{"tiles": len(move.played), "points": move.points, "intact": -len(move.broken)}[goal] for goal in goals]


def _summary(move: Move) -> str:
    if not move:
        return "plays nothing"
    amounts = counted(len(move.played), "tile"), counted(move.points, "point"), counted(len(move.broken), "set")
    return f"plays {spell(move.played)} ({', '.join(amounts)} broken)"
