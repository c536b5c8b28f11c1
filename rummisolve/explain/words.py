"""A move in a few words."""

from ..core.tiles import spell
from .analysis import MoveAnalysis
from .english import counted


def headline(move: MoveAnalysis) -> str:
    info = move.info
    if move.played:
        amounts = f"{counted(len(move.played), 'tile')}, {counted(move.points, 'point')}"
        verb = "Play" if move.before.opened else "Open with"
        return f"{verb} {spell(move.played)} ({amounts}){'' if move.rack or not info.rack_known else ' and go out'}."
    if info.cut_short:
        return "No move was found before the time limit. There may be one: allow more time."
    return f"No legal move plays {spell(info.required)}." if info.required else "Play nothing, and draw a tile."


def outline(move: MoveAnalysis) -> str:
    """The headline and, where there is a table, the work that the move takes."""
    if not move.played or not move.before.table:
        return headline(move)
    return f"{headline(move)} It moves {counted(move.moved, 'table tile') if move.moved else 'no table tile'}."


def instructions(move: MoveAnalysis) -> str:
    return "\n".join([headline(move), *(f"{number}. {step}" for number, step in enumerate(move.steps, 1))])
