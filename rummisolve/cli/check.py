"""The check command."""

from typing import Any

import click

from ..core.tiles import spell
from ..core.violations import IllegalMoveError
from ..explain.english import counted
from ..questions.hints import compare, illegal_data
from ..values.move import Move
from . import options
from .display import say, show_move
from .inputs import write_picture
from .question import load_question


@click.command()
@options.file_argument
@options.position_options
@click.option("--after", "--new-table", metavar="SETS", required=True, help="The table at the end of the turn.")
@click.option("--ordered", is_flag=True, help="Each run must be written rising, with its jokers in their places.")
@options.goals_options()
@options.svg_option
@options.json_option
@options.time_limit_option
@options.rule_options
def check(after: str, ordered: bool, svg: str | None, as_json: bool, **source: Any) -> None:
    """Referee a turn, and compare it with the best move.

    The position before the turn is given as for solve. An illegal turn exits with 1.
    """
    question = load_question(**source)
    try:
        comparison = compare(question.request, after, question.deadline, question.record.letters, ordered)
    except IllegalMoveError as error:
        if as_json:
            question.say_json(illegal_data(error))
        else:
            question.show()
            for message in dict.fromkeys(violation.message for violation in error.violations):
                say(f"Illegal: {message}.", "bold")
        click.get_current_context().exit(options.ANSWER_IS_NO)
    move = comparison.move
    if svg is not None:
        write_picture(svg, move.to_svg(), question.files)

    if as_json:
        question.say_json(comparison.to_dict())
        return
    best = comparison.best
    question.show()
    say(f"Legal: the turn {_summary(move)}.", "bold")
    if comparison.falls_short:
        say(f"{'The best' if best.optimal else 'A better'} move {_summary(best)}.")
        say()
        show_move(best)
    else:
        say("No move is better." if best.optimal else "No better move was found within the time limit.")


def _summary(move: Move) -> str:
    if not move:
        return "plays nothing"
    amounts = counted(len(move.played), "tile"), counted(move.points, "point"), counted(len(move.broken), "set")
    return f"plays {spell(move.played)} ({', '.join(amounts)} broken)"
