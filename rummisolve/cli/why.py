"""The why command."""

import os.path
from typing import Any

import click

from ..questions import hints
from . import options
from .display import say, show_steps
from .question import load_question


@click.command()
@click.argument("words", metavar="TILES [FILE]", nargs=-1, required=True)
@options.position_options
@options.json_option
@options.time_limit_option
@options.rule_options
def why(words: tuple[str, ...], as_json: bool, **source: Any) -> None:
    """Say why some rack tiles cannot be played, and which draws would change that.

    The position is given as for solve.
    """
    files = [word for word in words if word == "-" or os.path.isfile(word)]  # noqa: PTH113 - it takes any text
    has_rack = source["rack"] or source["rack_photo"]
    file = files[-1] if files else None if has_rack or len(words) == 1 else words[-1]
    question = load_question(file, **source)
    text = " ".join(word for word in words if word != file)
    reason = hints.why(text, question.request.position, question.deadline, question.record.letters)
    if as_json:
        question.say_json(reason.to_dict())
        return
    question.show()
    say(f"{'Yes' if reason.move else 'No'}: {reason}", "bold")
    if reason.move is not None:
        show_steps(reason.move)
