"""The check command."""

from typing import Any

import click

from ..core.errors import RummiError
from ..core.goals import HINT_GOALS
from ..core.tiles import in_order, spell
from ..core.violations import IllegalMoveError
from ..explain.english import counted
from ..notation.arguments import read_tiles
from ..questions.hints import HINT_OPTIONS, compare, illegal_data
from ..values.move import Move
from . import options
from .changed_sets import WholeTable, tables_with
from .display import say, show_illegal, show_move, show_sources
from .inputs import write_picture
from .question import Question, load_question


@click.command()
@options.file_argument
@options.position_options
@options.new_table_options
@click.option("--played", metavar="TILES", help="The rack tiles among the changed sets, where that is in doubt.")
@click.option("--ordered", is_flag=True, help="Each run must be written rising, with its jokers in their places.")
@options.goals_options(HINT_GOALS)
@options.svg_option
@options.json_option
@options.time_limit_option
@options.rule_options
def check(
    after: str | None,
    changed: str | None,
    played: str | None,
    ordered: bool,
    svg: str | None,
    as_json: bool,
    **source: Any,
) -> None:
    """Referee a turn, and compare it with the best move.

    The position before the turn is given as for solve, and the turn by --changed or --after. An illegal turn exits
    with 1.
    """
    if after is None and changed is None:
        raise click.UsageError("give the sets that --changed, or the whole table --after the turn")
    if played is not None and changed is None:
        raise click.UsageError("--played goes with --changed")
    question = load_question(**source, defaults=HINT_OPTIONS)
    guess = None if changed is None else _table_meant(changed, played, question)
    try:
        turn = guess.sets if guess else after
        comparison = compare(question.request, turn, question.deadline, question.record.letters, ordered)
    except IllegalMoveError as error:
        if as_json:
            question.say_json(illegal_data(error))
        else:
            question.show()
            if guess:
                show_sources(guess.sources)
            show_illegal(error, guess is None)
        click.get_current_context().exit(options.ANSWER_IS_NO)
    move = comparison.move
    if svg is not None:
        write_picture(svg, move.to_svg(), question.files)

    if as_json:
        question.say_json(comparison.to_dict())
        return
    best = comparison.best
    question.show()
    if guess:
        show_sources(guess.sources)
    say(f"Legal: the turn {_summary(move)}.", "bold")
    if comparison.falls_short:
        say(f"{'The best' if best.optimal else 'A better'} move {_summary(best)}.")
        say()
        show_move(best)
    else:
        say("No move is better." if best.optimal else "No better move was found within the time limit.")


def _table_meant(changed: str, played: str | None, question: Question) -> WholeTable:
    position, letters = question.request.position, question.record.letters
    tiles = None if played is None else in_order(read_tiles(played, position.rules, "played", letters))
    tables = tables_with(changed, position, question.deadline, letters, tiles)
    choices = ", or ".join(spell(table.played) or "nothing" for table in tables[:4]) + ", or others" * (len(tables) > 4)
    if tiles is not None and tables[0].played != tiles:
        raise RummiError(f"the changed sets play {choices}; not {spell(tiles) or 'nothing'}")
    if len(tables) > 1:
        raise RummiError(f"the changed sets may play {choices}; say which with --played")
    return tables[0]


def _summary(move: Move) -> str:
    if not move:
        return "plays nothing"
    amounts = counted(len(move.played), "tile"), counted(move.points, "point"), counted(len(move.broken), "set")
    return f"plays {spell(move.played)} ({', '.join(amounts)} broken)"
