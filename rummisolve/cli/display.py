"""Lines and moves in the terminal."""

import json
import os
import re
from functools import cache
from typing import TYPE_CHECKING

from ..core.errors import printable
from ..core.tiles import Tile, in_order, spell
from ..explain.pictures import INKS
from ..explain.printing import table_text
from ..values.move import Move, outline_of

if TYPE_CHECKING:
    from rich.console import Console

_TILE_NAME = re.compile(r"\b(?:[kborgmwc](?:200|1[0-9]{2}|[1-9][0-9]?)|j)\b")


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


@cache
def _colour_console() -> "Console | None":
    if os.environ.get("NO_COLOR"):
        return None
    from rich.console import Console  # slow to import, and JSON has no need of it

    console = Console(highlight=False)
    return console if console.is_terminal and console.color_system else None
