"""The provably best Rummikub move, with a referee, hints and bots.

>>> move = solve(rack="r7 r2 k1 j", table="r3 r4 r5 r6 | k7 b7 o7")
>>> len(move.played), move.optimal
(3, True)
"""

from . import bots
from .advice.batch import solve_many
from .advice.checking import check_move
from .advice.draws import Draw, useful_draws
from .advice.move import Move
from .advice.position import Position
from .advice.solving import legal_moves, solve
from .advice.steps import Step
from .advice.tables import arrange
from .core.errors import IllegalMoveError, NotationError, PositionError, RulesError, RummiError, SolverError
from .core.melds import Meld
from .core.rules import Rules
from .core.tiles import Tile
from .game.match import Match
from .game.round import Game
from .game.scoring import score_round
from .game.view import Turn, View

__all__ = [
    "Draw",
    "Game",
    "IllegalMoveError",
    "Match",
    "Meld",
    "Move",
    "NotationError",
    "Position",
    "PositionError",
    "Rules",
    "RulesError",
    "RummiError",
    "SolverError",
    "Step",
    "Tile",
    "Turn",
    "View",
    "arrange",
    "bots",
    "check_move",
    "legal_moves",
    "score_round",
    "solve",
    "solve_many",
    "useful_draws",
]
