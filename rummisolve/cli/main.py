"""The `rummisolve` command, with its error handling and exit statuses."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from .. import __version__
from ..core.errors import RummiError, SolverError, printable
from .analyse import analyse
from .arrange import arrange
from .batch import batch
from .check import check
from .draws import draws
from .model import model
from .odds import odds
from .options import BAD_INPUT, FAILED, INTERRUPTED, PIPE_CLOSED
from .photo import photo
from .puzzle import puzzle
from .review import review
from .serve import serve
from .simulate import simulate
from .solve import solve
from .verify import verify
from .why import why


class _Commands(click.Group):
    def main(self, *arguments: Any, **settings: Any) -> Any:
        # On Windows click would expand the joker * as a glob.
        settings["windows_expand_args"] = False
        return super().main(*arguments, **settings)

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with _ending_cleanly():
            return super().make_context(*arguments, **settings)

    def invoke(self, context: click.Context) -> Any:
        with _ending_cleanly():
            return super().invoke(context)


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Turn each expected failure into one line on standard error and an exit status."""
    try:
        if sys.stdout is None:
            raise RummiError("standard output is closed")
        try:
            yield
        finally:
            _flush()
        return
    except BrokenPipeError:
        raise click.exceptions.Exit(PIPE_CLOSED) from None
    except click.UsageError as error:
        if all(map(str.isprintable, error.format_message().split("\n"))):
            raise
        raise click.UsageError(printable(error.format_message()), error.ctx) from None
    except KeyboardInterrupt:
        message, status = "Interrupted.", INTERRUPTED
    except RummiError as error:
        message, status = f"Error: {error}", BAD_INPUT
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        message, status = f"Error: {place}{error.strerror or error}", BAD_INPUT
    except SolverError as error:
        message, status = f"Error: {error}", FAILED
    click.echo(printable(message), err=True)
    raise click.exceptions.Exit(status)


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):  # else Python complains again when it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@click.group(
    cls=_Commands,
    commands=[
        solve,
        analyse,
        serve,
        photo,
        why,
        draws,
        odds,
        arrange,
        check,
        verify,
        puzzle,
        model,
        batch,
        simulate,
        review,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
def main() -> None:
    """The provably best Rummikub move.

    \b
    Tiles are written r7 (red 7), k1 (black), b2 (blue), o3 (orange) and j (joker).
    A | separates sets:
      rummisolve solve --table "r3 r4 r5 r6 | k7 b7 o7" --rack "r7 r2 k1 j"
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
