"""Positions and moves in the terminal."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ..advice.move import Move, headline
from ..advice.pictures import INKS
from ..advice.position import Position
from ..core.melds import Meld
from ..core.tiles import JOKER, Tile, in_order, spell

if TYPE_CHECKING:
    from rich.console import Console

_TILE_NAME = re.compile(r"\b(?:[kborgmwc](?:200|1[0-9]{2}|[1-9][0-9]?)|j)\b")


def say(line: str = "", style: str = "") -> None:
    """Print a line. On a colour terminal, the tiles in it look like tiles."""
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


def show_position(position: Position, said_opened: bool) -> None:
    """The position as it was understood, with colours spelled out, since other tools use other letters."""
    if changes := position.rules.to_dict():
        say("Rules: " + ", ".join(f"{name} {str(value).lower()}" for name, value in changes.items()))
    say("Table:" if position.table else "Table: empty", "bold")
    show_sets(position.table, "set ")
    say(f"Rack: {spell(in_order(position.rack)) or 'empty'}", "bold")
    if position.rack:
        say(f"  {in_words(in_order(position.rack))}", "dim")
    if position.opened:
        why = "" if said_opened else " (assumed, as the table is not empty; if not, add --not-opened)"
        say(f"Opened: yes{why}")
    else:
        why = "" if said_opened else " (assumed, as the table is empty; if you have, add --opened)"
        say(f"Opened: no, the initial meld needs {position.rules.opening} points{why}")
    say()


def show_sets(melds: Sequence[Meld], prefix: str = "") -> None:
    width = min(max((len(str(meld)) for meld in melds), default=0), 32)
    for number, meld in enumerate(melds, 1):
        say(f"  {prefix}{number:<{len(str(len(melds)))}}  {meld!s:{width}}  {in_words(meld.tiles, meld.faces)}")


def show_move(move: Move, title: str = "", with_table: bool = True) -> None:
    say(title + headline(move), "bold")
    for number, step in enumerate(move.steps, 1):
        say(f"  {number}. {step}")
    if move and with_table:
        say()
        say("Table after: " + " | ".join(map(str, move.table)))
        say(f"Rack after: {spell(in_order(move.rack)) or 'empty'}")


def in_words(tiles: Iterable[Tile], faces: Iterable[Tile] | None = None) -> str:
    """Such as "red 3 4 5" or "black 7, blue 7, joker as red 7"."""
    phrases: list[str] = []
    color = ""
    for tile, face in zip(tiles, faces or tiles):
        if tile is JOKER:
            phrases.append("joker" if face is JOKER else f"joker as {face.color} {face.number}")
        elif tile.color == color:
            phrases[-1] += f" {tile.number}"
        else:
            phrases.append(f"{tile.color} {tile.number}")
        color = tile.color
    return ", ".join(phrases)


@cache
def _colour_console() -> "Console | None":
    if os.environ.get("NO_COLOR"):
        return None
    from rich.console import Console  # slow to import, and JSON has no need of it

    console = Console(highlight=False)
    return console if console.is_terminal and console.color_system else None
