"""The public names."""

from . import bots
from .arena.tournaments import tournament
from .core.errors import IllegalMoveError, NotationError, PositionError, RulesError, RummiError, SolverError, Violation
from .core.melds import Meld
from .core.move import Move
from .core.position import Position
from .core.rules import Rules
from .core.step import Step
from .core.tiles import Tile
from .game.match import Match
from .game.reviews import review
from .game.round import Game
from .game.scoring import score_round
from .game.state import Turn
from .game.view import View
from .questions.arranging import arrange
from .questions.batch import solve_many
from .questions.checking import check_move
from .questions.draws import Draw, useful_draws
from .questions.solving import legal_moves, solve
from .questions.why import Reason, why_not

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
    "Reason",
    "Rules",
    "RulesError",
    "RummiError",
    "SolverError",
    "Step",
    "Tile",
    "Turn",
    "View",
    "Violation",
    "arrange",
    "bots",
    "check_move",
    "legal_moves",
    "review",
    "score_round",
    "solve",
    "solve_many",
    "tournament",
    "useful_draws",
    "why_not",
]
