"""The batch command: JSON Lines in, JSON Lines out."""

import codecs
import json
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from .. import solve
from ..advice.arguments import read_goals, start_clock
from ..advice.batch import CHUNK_SIZE
from ..advice.phrases import counted
from ..advice.position import position_fields
from ..advice.workers import map_in_order
from ..core.documents import decode, parse_json
from ..core.errors import NotationError, RummiError, SolverError
from . import options
from .files import LARGEST_POSITION, describe, open_input
from .running import cluster, progress

SOME_LINES_FAILED = 1


@click.command()
@click.argument("file")
@options.worker_options
@options.goals_option
@click.option("--json", is_flag=True, expose_value=False, help="Print JSON Lines, as it does anyway.")
@options.time_limit_option
@options.rule_options
def batch(
    file: str, workers: int | None, scheduler: str | None, goals: str, time_limit: float, rule_flags: options.RuleFlags
) -> None:
    """Solve a file of positions, one JSON object a line.

    FILE may be - for standard input. It prints one line for each position, in order. A bad line gives
    {"error": ..., "line": ...}, the rest go on, and the exit status is 1.
    """
    start_clock(time_limit)
    rule_flags.over()
    work = partial(_answer, rule_flags=rule_flags, goals=read_goals(goals), time_limit=time_limit)
    failures = 0
    with open_input(file) as stream, cluster(scheduler, workers) as (executor, workers):
        # Results that scroll down the terminal show the progress themselves, and would tear a bar.
        with_bar = sys.stderr.isatty() and not sys.stdout.isatty()
        total = _count_positions(file) if with_bar else None
        answers = map_in_order(work, _lines(stream, file), workers=workers, executor=executor, chunk_size=CHUNK_SIZE)
        with closing(answers), progress("positions", total, with_bar) as advance:
            for text, failed in answers:
                sys.stdout.write(text + "\n")
                sys.stdout.flush()
                failures += failed
                advance()
    if failures:
        click.echo(f"{counted(failures, 'line')} could not be solved.", err=True)
        click.get_current_context().exit(SOME_LINES_FAILED)


def _lines(stream: BinaryIO, path: str) -> Iterator[tuple[int, bytes | None]]:
    """Each line that is not blank, with its number. None stands for one too long to hold in memory."""
    for number, line in enumerate(iter(partial(stream.readline, LARGEST_POSITION), b""), 1):
        if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise NotationError(f"{describe(path)} is UTF-16, and JSON Lines must be UTF-8")
        if len(line) == LARGEST_POSITION and not line.endswith(b"\n"):
            while (rest := stream.readline(LARGEST_POSITION)) and not rest.endswith(b"\n"):
                pass
            yield number, None
        elif line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line


def _count_positions(path: str) -> int | None:
    if path == "-" or not Path(path).is_file():
        return None
    with open_input(path) as stream:
        return sum(1 for _ in _lines(stream, path))


def _answer(
    numbered: tuple[int, bytes | None], rule_flags: options.RuleFlags, goals: tuple[str, ...], time_limit: float
) -> tuple[str, bool]:
    """The line to print, and whether it is an error. Workers parse and format too, so the parent only copies."""
    number, line = numbered
    try:
        if line is None:
            raise NotationError("the line is too long for a position")
        rack, table, opened, rules = position_fields(parse_json(decode(line, "the line"), "the line"))
        move = solve(rack, table, opened=opened, rules=rule_flags.over(rules), goals=goals, time_limit=time_limit)
        return json.dumps(move.to_dict()), False
    except (RummiError, SolverError) as error:
        return json.dumps({"error": f"line {number}: {error}", "line": number}), True
