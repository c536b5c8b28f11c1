"""The batch command: positions in, JSON Lines out."""

import json
import sys
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..core.errors import RummiError, SolverError
from ..core.goals import USUAL_GOALS
from ..core.json_io import parse_json
from ..core.options import SolveOptions
from ..explain.english import counted
from ..notation.records import own_keys, read_record
from ..notation.vocabulary import read_letters
from ..parallel.ordered_map import map_in_order
from ..questions.arguments import check_engine, request_of
from ..questions.batch import CHUNK_SIZE
from ..questions.solving import best_move
from ..values.move import with_steps
from . import options
from .batch_files import Entry, read_entries
from .cluster import cluster
from .display import progress
from .inputs import describe, given, note_passed_over, open_input


@click.command()
@click.argument("file")
@options.worker_options
@options.search_options(USUAL_GOALS)
@options.letters_option
@click.option("--json", is_flag=True, expose_value=False, help="Print JSON Lines, as it does anyway.")
@options.time_limit_option
@options.rule_options
def batch(
    file: str,
    workers: int | None,
    scheduler: str | None,
    rule_flags: options.RuleFlags,
    save_jokers: bool,
    **flags: Any,
) -> None:
    """Solve a file of positions: JSON Lines, or a JSON array.

    FILE may be - for standard input. Prints one line for each position, in order, with the position's other keys, such
    as id. An invalid position gives {"error": ..., "line": ...}, the rest are still solved, and the exit status is 1.
    """
    work = partial(
        _answer, rule_flags=rule_flags, save_jokers=save_jokers, overrides=_checked(given(**flags), rule_flags)
    )
    failures = 0
    with open_input(file) as stream, cluster(scheduler) as executor:
        # Results printed to the terminal show the progress already, and would garble a bar.
        with_bar = sys.stderr.isatty() and not sys.stdout.isatty()
        total = _count_positions(file) if with_bar else None
        entries = read_entries(stream, describe(file), partial(note_passed_over, file))
        answers = map_in_order(work, entries, workers=workers, executor=executor, chunk_size=CHUNK_SIZE)
        with closing(answers), progress("positions", total, with_bar) as advance:
            for text, failed in answers:
                sys.stdout.write(text + "\n")
                sys.stdout.flush()
                failures += failed
                advance()
    if failures:
        click.echo(f"{counted(failures, 'line')} could not be solved.", err=True)
        click.get_current_context().exit(options.ANSWER_IS_NO)


def _checked(flags: dict[str, Any], rule_flags: options.RuleFlags) -> dict[str, Any]:
    """Validate the flags up front, so that a bad flag gives one error and not one for each line."""
    check_engine(SolveOptions(**{key: value for key, value in flags.items() if key != "letters"}))
    read_letters(flags.get("letters"))
    rule_flags.over()
    return flags


def _count_positions(path: str) -> int | None:
    if path == "-" or not Path(path).is_file():
        return None
    with open_input(path) as stream, suppress(RummiError):  # the real pass reports any error
        return sum(1 for _ in read_entries(stream, path, lambda titles: None))
    return None


def _answer(
    entry: Entry, rule_flags: options.RuleFlags, save_jokers: bool, overrides: dict[str, Any]
) -> tuple[str, bool]:
    """Return the line to print, and whether it is an error. Parsing and formatting here spares the parent process."""
    data = None
    result: Mapping[str, object]
    try:
        record = read_record(data := parse_json(entry.decoded(), "the line"), overrides=overrides)
        request, deadline = request_of(record._replace(rules=rule_flags.over(record.rules)), save_jokers=save_jokers)
        result = with_steps(best_move(request, deadline), deadline).to_dict()
    except (RummiError, SolverError) as error:
        result = {"error": f"line {entry.line}: {error}", "line": entry.line}
    extras = json.loads(json.dumps(own_keys(data)), parse_constant=lambda _: None)  # JSON has no NaN or Infinity
    clashing = {key: extras.pop(key) for key in list(extras) if key in result or key in ("error", "input")}
    return json.dumps({**extras, **result} | ({"input": clashing} if clashing else {})), "error" in result
