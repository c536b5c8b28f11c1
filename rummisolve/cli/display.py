"""Print text, positions and moves to the terminal."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from ..core.errors import printable
from ..core.tiles import Tile, in_order, spell
from ..core.violations import IllegalMoveError
from ..explain.english import set_numbers
from ..explain.pictures import INKS
from ..explain.printing import position_lines, table_text
from ..sets.situation import Situation
from ..values.move import Move, outline_of

if TYPE_CHECKING:
    from rich.console import Console

_TILE_NAME = re.compile(r"\b(?:[kborgmwc](?:200|1[0-9]{2}|[1-9][0-9]?)|j[dcm]?)\b")


def say(line: str = "", style: str = "") -> None:
    """Print a line. On a colour terminal, the tiles in it look like tiles."""
    line = printable(line)
    if (console := _colour_console()) is None:
        print(line)
        return
    from rich.text import Text

    text = Text(line, style)
    for name in _TILE_NAME.finditer(line):
        text.stylize(f"bold {INKS.get(Tile(name[0]).color, '#6a1b9a')} on #fffaf0", *name.span())
    console.print(text, soft_wrap=True)


def say_json(value: object) -> None:
    print(json.dumps(value))


def show_position(position: Situation, said_opened: bool = True) -> None:
    for line in position_lines(position, said_opened):
        say(line, "bold" if line.startswith(("Table:", "Rack:")) else "")
    say()


def show_sources(sources: Sequence[int]) -> None:
    """Say which old sets the changed sets were assumed to take tiles from."""
    say(f"Your sets take tiles from {set_numbers(sources) if sources else 'no other set'}.")


def show_illegal(error: IllegalMoveError, is_whole_table: bool) -> None:
    for message in dict.fromkeys(violation.message for violation in error.violations):
        say(f"Illegal: {message}.", "bold")
    if is_whole_table and sum(violation.code == "tile_removed" for violation in error.violations) > 2:
        say("To give only the sets that changed, use --changed.")


def show_move(move: Move, title: str = "", with_table: bool = True) -> None:
    say(title + outline_of(move), "bold")
    show_steps(move, with_table)


def show_steps(move: Move, with_table: bool = True) -> None:
    for number, step in enumerate(move.steps, 1):
        say(f"  {number}. {step}")
    if move and with_table:
        say()
        say(f"Table after: {table_text(move.table)}")
        say(f"Rack after: {spell(in_order(move.rack)) or 'empty'}")


@contextmanager
def progress(noun: str, total: int | None, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """Yield a function to call for each finished item. It draws a bar on standard error if that is a terminal."""
    if not wanted or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), noun, TimeElapsedColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task(noun, total=total)
        yield lambda: bar.advance(task)


@cache
def _colour_console() -> "Console | None":
    if os.environ.get("NO_COLOR"):
        return None
    from rich.console import Console  # slow to import, and not needed for JSON

    console = Console(highlight=False)
    return console if console.is_terminal and console.color_system else None
