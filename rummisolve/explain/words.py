"""A move in a few words."""

from collections.abc import Iterable

from ..core.move import Move
from ..core.tiles import spell


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last_link: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {last_link} {last}" if first else last


def headline(move: Move) -> str:
    origin = move._origin
    if move:
        amounts = f"{counted(len(move.played), 'tile')}, {counted(move.points, 'point')}"
        verb = "Play" if move.position.opened else "Open with"
        return f"{verb} {spell(move.played)} ({amounts}){'' if move.rack or not origin.rack_known else ' and go out'}."
    if origin.cut_short:
        return "No move was found before the time limit. There may be one: allow more time."
    return f"No legal move plays {spell(origin.required)}." if origin.required else "Play nothing, and draw a tile."


def effort(move: Move) -> str:
    return f"It moves {counted(moved, 'table tile') if (moved := move.moved) else 'no table tile'}."


def instructions(move: Move) -> str:
    return "\n".join([headline(move), *(f"{number}. {step}" for number, step in enumerate(move.steps, 1))])
