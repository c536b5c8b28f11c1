"""The provably best Rummikub move, with a referee, hints and bots.

>>> move = solve(rack="r7 r2 k1 j", table="r3 r4 r5 r6 | k7 b7 o7")
>>> len(move.played), move.optimal
(3, True)
"""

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

__all__ = [
    "Draw",
    "IllegalMoveError",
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
    "arrange",
    "check_move",
    "legal_moves",
    "solve",
    "useful_draws",
]
