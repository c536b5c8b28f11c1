"""A move in a few words."""

from math import isfinite

from ..core.goals import kind_of
from ..core.tiles import spell
from .analysis import MoveAnalysis
from .english import counted


def headline(move: MoveAnalysis) -> str:
    notes = move.notes
    if move.played:
        amounts = f"{counted(len(move.played), 'tile')}, {counted(move.points, 'point')}"
        verb = "Play" if move.before.opened else "Open with"
        return f"{verb} {spell(move.played)} ({amounts}){'' if move.rack or not notes.rack_known else ' and go out'}."
    if notes.cut_short:
        return "No move was found before the time limit. There may be one: allow more time."
    return f"No legal move plays {spell(notes.required)}." if notes.required else "Play nothing, and draw a tile."


def outline(move: MoveAnalysis) -> str:
    """The headline and, where there is a table, the work that the move takes."""
    if not move.played or not move.before.table:
        return headline(move)
    return f"{headline(move)} It moves {counted(move.moved, 'table tile') if move.moved else 'no table tile'}."


def distance_from_best(move: MoveAnalysis) -> str:
    """Empty, unless the time limit cut the search short."""
    if not move.notes.cut_short or (info := move.info) is None or not isfinite(info.bound):
        return ""
    goals, score = move.notes.goals, info.score[0]
    goal = f"the goal {kind_of(goals[0])}" if goals else "its first goal"
    if info.bound == score:
        return f"Not proven best: no move beats its score of {score:.10g} on {goal}, but ties are not settled."
    gap = abs(info.bound - score)
    return f"Not proven best: it scores {score:.10g} on {goal}, and the best move is at most {gap:.10g} better."


def instructions(move: MoveAnalysis) -> str:
    steps = (f"{number}. {step}" for number, step in enumerate(move.steps, 1))
    return "\n".join(filter(None, [headline(move), *steps, distance_from_best(move)]))
