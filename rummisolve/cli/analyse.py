"""The analyse command."""

import sys
from collections import Counter
from typing import Any

import click

from ..core.errors import RummiError
from ..core.goals import USUAL_GOALS, provable
from ..core.tiles import spell
from ..dicts import Style
from ..engines.interface import SolveRequest
from ..game.analysing import analysed, read_terms
from ..notation.arguments import read_tiles
from ..questions.arguments import check_held
from ..questions.solving import best_move
from ..strategies.advice import guess_view
from ..strategies.choices import lines_of
from ..values.move import Move, with_steps
from . import options
from .display import say, show_move
from .question import Question, load_question


@click.command()
@options.file_argument
@options.position_options
@click.option("--opponents", metavar="SIZES", help="The other racks' sizes in order of play, such as 9,4.")
@click.option("--pool", type=int, metavar="N", help="The tiles left in the pool.")
@click.option("--move", "tables", metavar="SETS", multiple=True, help="A move of yours, as the whole table after it.")
@click.option("--lay", metavar="TILES", multiple=True, help="A move of yours, as the rack tiles that it lays.")
@options.style_options
@options.keep_and_play_options
@click.option("--max-moved", type=int, metavar="N", help="Move at most N table tiles.")
@click.option("--seed", type=int, metavar="N", default=0, help="For the sampling.")
@options.json_option
@options.time_limit_option
@options.rule_options
def analyse(
    opponents: str | None,
    pool: int | None,
    tables: tuple[str, ...],
    lay: tuple[str, ...],
    against: Style | None,
    hold: bool,
    seed: int,
    as_json: bool,
    **source: Any,
) -> None:
    """List your choices by their chance of winning the round.

    The position is given as for solve. Without --opponents, there is one opponent. --keep, --play and
    --max-moved limit the plays, and drawing is weighed against them unless you give --no-hold.
    """
    question = load_question(**source)
    request, deadline = question.request, question.deadline
    view, terms = guess_view(request.position, options.rack_sizes(opponents), pool), read_terms(seed, against, hold)
    own = [*tables, *(_laying(tiles, question) for tiles in lay)]
    analysis = analysed(view, request, own, terms, deadline, question.record.letters)
    for choice in analysis:
        with_steps(choice.move, deadline)
    if as_json:
        question.say_json(analysis.to_dict())
        return
    question.show()
    for line in lines_of(analysis, "\N{FULL BLOCK}" if sys.stdout.isatty() and sys.stdout.encoding == "utf-8" else "#"):
        say(line)
    if analysis[0].move:
        say()
        show_move(analysis[0].move, "Choice 1: ")


def _laying(text: str, question: Question) -> Move | None:
    position = question.request.position
    if not (tiles := Counter(read_tiles(text, position.rules, "--lay", question.record.letters))):
        return None
    check_held("--lay", tiles, Counter(position.rack))
    move = best_move(SolveRequest(position, provable(USUAL_GOALS, position.rules), tiles, tiles), question.deadline)
    if not move and move.optimal:
        wanted = spell(tiles.elements())
        raise RummiError(f'no legal move lays exactly {wanted}; rummisolve why "{wanted}" says what it would take')
    return move
