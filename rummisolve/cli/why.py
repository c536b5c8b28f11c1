"""The why command."""

import os.path
from typing import Any

import click

from ..questions import hints
from ..questions.arguments import request_of
from . import options
from .display import say, say_json, show_position, show_steps
from .inputs import load_record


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
    file = files[-1] if files else None if source["rack"] or len(words) == 1 else words[-1]
    request, deadline = request_of(record := load_record(file, **source))
    text = " ".join(word for word in words if word != file)
    reason = hints.why(text, request.position, deadline, record.letters)
    if as_json:
        say_json(reason.to_dict())
        return
    show_position(request.position, record)
    say(f"{'Yes' if reason.move else 'No'}: {reason}", "bold")
    if reason.move is not None:
        show_steps(reason.move)
