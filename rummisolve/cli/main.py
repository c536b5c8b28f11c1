"""The `rummisolve` command, and how it ends."""

import contextlib
import io
import os
import sys
from typing import Any

import click

from ..core.errors import RummiError, SolverError
from .batch import batch
from .hints import draws, solve
from .simulate import simulate
from .tables import arrange, check

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Commands(click.Group):
    """Turns each expected failure into one line on standard error and an exit status."""

    def invoke(self, context: click.Context) -> Any:
        try:
            super().invoke(context)
            sys.stdout.flush()
            return
        except BrokenPipeError:
            with contextlib.suppress(OSError):  # else Python complains again when it flushes at exit
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            context.exit(PIPE_CLOSED)
        except KeyboardInterrupt:
            message, status = "Interrupted.", INTERRUPTED
        except RummiError as error:
            message, status = f"Error: {error}", BAD_INPUT
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            message, status = f"Error: {place}{error.strerror or error}", BAD_INPUT
        except SolverError as error:
            message, status = f"Error: {error}", FAILED
        click.echo(message, err=True)
        context.exit(status)


@click.group(
    cls=_Commands,
    commands=[solve, draws, arrange, check, batch, simulate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="rummisolve")
def main() -> None:
    """The provably best Rummikub move.

    \b
    Tiles are written r7 (red 7), k1 (black), b2 (blue), o3 (orange) and j (joker).
    A | separates sets:
      rummisolve solve --table "r3 r4 r5 r6 | k7 b7 o7" --rack "r7 r2 k1 j"
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
