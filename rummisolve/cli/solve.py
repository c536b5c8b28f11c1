"""The solve command: the best move, the next-best ones, or a bot's advice."""

import json
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from ..core.errors import RummiError, SolverError
from ..core.files import write_text
from ..core.goals import ABOUT_THE_TABLE, HINT_GOALS, goal_text, kind_of
from ..engines.interface import SolveRequest
from ..explain.english import counted
from ..notation.records import Record
from ..proofs.proving import check_goals, proof_of
from ..questions.hints import HINT_OPTIONS, Hint, easiest_choices, hint
from ..strategies.registry import BOTS, ask_bot
from . import options
from .display import say, show_move
from .inputs import refuse_overwriting, write_picture
from .question import Question, is_worse_than_drawing, load_question


@click.command()
@options.file_argument
@options.position_options
@options.search_options(HINT_GOALS)
@options.keep_and_play_options
@click.option("--top", type=click.IntRange(1, 1_000_000), metavar="N", help="Show the best N choices of tiles.")
@click.option("--bot", type=click.Choice(list(BOTS)), help="Ask a bot, which may advise drawing when a play exists.")
@click.option("--opponents", metavar="SIZES", help="For a bot: the other racks' sizes in order of play, such as 9,4.")
@click.option("--pool", type=int, metavar="N", help="For a bot: the tiles left in the pool.")
@click.option("--proof", metavar="FILE", help="Write a proof that no move is better, for rummisolve verify.")
@options.svg_option
@options.json_option
@options.time_limit_option
@options.rule_options
def solve(
    top: int | None,
    bot: str | None,
    opponents: str | None,
    pool: int | None,
    proof: str | None,
    svg: str | None,
    as_json: bool,
    save_jokers: bool,
    **source: Any,
) -> None:
    """Find the best move. Ties go to the move that moves the fewest table tiles.

    The position comes from --rack and --table, from photos of them, or from FILE (- for standard input): JSON, or
    text with "table:" and "rack:" lines.
    """
    question = load_question(**source, defaults=HINT_OPTIONS, save_jokers=save_jokers)
    _refuse_idle_options(question.record, bot, opponents, pool, top=top, save_jokers=save_jokers, proof=proof)
    request, deadline = question.request, question.deadline
    to_prove = None if proof is None else _to_prove(question, proof, svg)
    choices = easiest_choices(request, deadline, top) if top else []
    data: Any = [choice.to_dict() for choice in choices]
    if bot:
        move, reason = ask_bot(bot, request.position, options.rack_sizes(opponents), pool, deadline)
        data, remarks = move.to_dict() | {"reason": reason}, [f"Why: {reason}"]
    elif choices:
        move, is_all = choices[0], len(choices) != top
        remarks = ["These are all the legal choices of tiles." if is_all else "No other choice of tiles is better."]
        remarks += ["Under these goals, drawing is better still."] * is_worse_than_drawing(move, request)
    else:
        found = hint(request, deadline)
        move, data = found.move, data if top else found.to_dict()
        remarks = [*filter(None, [found.remark]), _assurance(found)]
    if svg is not None:
        write_picture(svg, move.to_svg(), question.files)
    if as_json:
        question.say_json(data)
    else:
        question.show()
        for number, shown in enumerate(choices or [move], 1):
            show_move(shown, f"Choice {number}: " if choices else "", with_table=not choices)
            say()
        for remark in remarks:
            say(remark)
    if proof is not None and to_prove:  # last, so that the move is not lost if it cannot be proven
        try:
            text = json.dumps(proof_of(move, to_prove, deadline).to_dict())
        except RummiError as error:  # the input is not at fault
            raise SolverError(str(error)) from None
        write_text(proof, text + "\n")
        if not as_json:
            say(f"Wrote {proof}, a proof for the goals: {', '.join(map(goal_text, to_prove.goals))}.")


def _to_prove(question: Question, path: str, svg: str | None) -> SolveRequest:
    """Return the request with only its first goals, as far as they depend on the tiles played."""
    request = question.request
    refuse_overwriting("--proof", path, question.files)
    if svg is not None and Path(svg).resolve() == Path(path).resolve():
        raise RummiError("--proof and --svg name the same file")
    if request.min_played or request.kept or request.max_moved is not None:
        raise RummiError("a proof is about all moves, so --proof cannot be combined with keep, play or max-moved")
    goals = tuple(takewhile(lambda goal: kind_of(goal) not in ABOUT_THE_TABLE, request.goals))
    check_goals(goals or request.goals)
    return request._replace(goals=goals)


def _refuse_idle_options(
    record: Record, bot: str | None, opponents: str | None, pool: int | None, **flags: object
) -> None:
    for name in [*(record.options.keys() - {"time_limit"}), *filter(flags.get, flags)] if bot else ():
        raise RummiError(f"--bot chooses the move by itself, so it cannot be combined with --{name.replace('_', '-')}")
    watchers = [name for name, entry in BOTS.items() if entry.watches_others]
    if bot not in watchers and (opponents is not None or pool is not None):
        flag = "--pool" if opponents is None else "--opponents"
        raise RummiError(f"{flag} only has a meaning with {' or '.join(f'--bot {name}' for name in watchers)}")


def _assurance(found: Hint) -> str:
    if not found.move.optimal:
        return "The time limit was reached. A longer --time-limit may find a better move."
    if found.request.min_played and not found.move:
        limit = "" if found.request.max_moved is None else ", or how many tiles have to move"
        return f"To hear what stands in the way{limit}, ask: rummisolve why"
    request = found.request
    given = ["the tiles to keep and to play"] if request.min_played or request.kept else []
    given += [] if request.max_moved is None else [f"at most {counted(request.max_moved, 'moved tile')}"]
    condition = f", given {' and '.join(given)}," if given else ""
    return f"Proven best{condition} for the goals: {', '.join(map(goal_text, request.goals))}."
