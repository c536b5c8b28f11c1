"""The model command."""

from typing import Any

import click

from ..core.options import SolveOptions
from ..questions.model import format_of, model_for, report_on
from ..values.move import distance_of
from . import options
from .display import say, show_move
from .inputs import refuse_overwriting
from .question import is_worse_than_drawing, load_question


@click.command()
@options.file_argument
@options.position_options
@options.goals_options(["tiles"])
@options.keep_and_play_options
@click.option("--solver", default="sat", show_default=True, metavar="NAME", help="Or scip, highs or cbc.")
@click.option("--output", "-o", metavar="FILE", help="Write the program to an .lp or .mps file.")
@options.json_option
@options.time_limit_option
@options.rule_options
def model(solver: str, output: str | None, as_json: bool, **source: Any) -> None:
    """Print a turn's integer program, its relaxation and its optimum.

    The position is given as for solve. The program plays at least one tile, so a turn with no play is infeasible.
    """
    if output is not None:
        format_of(output)
    question = load_question(**source, defaults=SolveOptions("tiles"))
    if output is not None:
        refuse_overwriting("--output", output, question.files)
    request, deadline = question.request, question.deadline
    built = model_for(request, deadline)
    if output is not None:
        built.write(output)
    relaxation, optimum, move = report_on(built, solver, deadline)
    if as_json:
        sizes = {"variables": built.program.num_variables, "constraints": built.program.num_constraints}
        question.say_json(sizes | {"relaxation": relaxation, "optimum": optimum, "move": move.to_dict()})
        return
    question.show()
    for line in str(built).splitlines():
        say(line)
    say()
    say(f"Relaxation: {'infeasible' if relaxation is None else f'{relaxation:.12g}'}", "bold")
    say(f"Optimum: {optimum if optimum is not None else 'infeasible' if move.optimal else 'not proven'}", "bold")
    say()
    show_move(move)
    if distance := distance_of(move):
        say(distance)
    elif move and is_worse_than_drawing(move, request):
        say("Under these goals drawing is better still, but the program has to play a tile.")
