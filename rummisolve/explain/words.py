"""A move in a few words."""

from math import isfinite

from ..core.goals import kind_of
from ..core.tiles import spell
from ..referee.worth import worth_under
from .analysis import MoveAnalysis
from .english import counted, listed


def worth(move: MoveAnalysis) -> int:
    """The points that a player would name: those shed or, for an opening, what its sets are worth."""
    if move.before.opened:
        return move.points
    of = worth_under(move.before.rules)
    return sum(of(meld.tiles) for meld in move.after) - sum(of(meld.tiles) for meld in move.before.table)


def headline(move: MoveAnalysis) -> str:
    notes = move.notes
    if move.played:
        amounts = f"{counted(len(move.played), 'tile')}, {counted(worth(move), 'point')}"
        verb = "Play" if move.before.opened else "Open with"
        return f"{verb} {spell(move.played)} ({amounts}){'' if move.rack or not notes.rack_known else ' and go out'}."
    if notes.cut_short:
        return "No move was found before the time limit. There may be one: allow more time."
    if notes.no_play == "infeasible":
        return "Play nothing, and draw a tile: the program is infeasible, so no play meets its constraints."
    if notes.required:
        wishes = [f"plays {spell(notes.required)}", *[f"keeps {spell(notes.kept)}"] * bool(notes.kept)]
        wishes += [] if notes.max_moved is None else [f"moves at most {counted(notes.max_moved, 'table tile')}"]
        return f"No legal move {listed(wishes)}."
    if notes.no_play == "pass":
        return "Play nothing, and pass."
    reason = " Tiles could be played, but drawing scores more on these goals." * (notes.no_play == "declined")
    return f"Play nothing, and draw a tile.{reason}"


def outline(move: MoveAnalysis) -> str:
    """Return the headline and, if there is a table, the number of table tiles that the move moves."""
    if not move.played or not move.before.table:
        return headline(move)
    return f"{headline(move)} It moves {counted(move.moved, 'table tile') if move.moved else 'no table tile'}."


def distance_from_best(move: MoveAnalysis) -> str:
    """Say how far from optimal the move may be. Return "" unless the time limit cut the search short."""
    if not move.notes.cut_short or (info := move.info) is None or not isfinite(info.bound):
        return ""
    goals, score = move.notes.goals, info.score[0]
    goal = f"the goal {kind_of(goals[0])}" if goals else "its first goal"
    if not move.played:
        return f"Not proven best: a move may score up to {info.bound:.10g} on {goal}."
    if info.bound == score:
        return f"Not proven best: no move beats its score of {score:.10g} on {goal}, but ties are not settled."
    if goals[:1] == ("out",):
        return "Not proven best: there may be a move that goes out."
    gap = f"{info.bound:.10g}, which is {abs(info.bound - score):.10g} better"
    return f"Not proven best: it scores {score:.10g} on {goal}, and the best move at most {gap}."


def instructions(move: MoveAnalysis) -> str:
    steps = (f"{number}. {step}" for number, step in enumerate(move.steps, 1))
    return "\n".join(filter(None, [headline(move), *steps, distance_from_best(move)]))
