"""The provably best Rummikub move, with a referee, hints and bots.

>>> move = solve(rack="r7 r2 k1 j", table="r3 r4 r5 r6 | k7 b7 o7")
>>> len(move.played), move.optimal
(3, True)
"""

from typing import TYPE_CHECKING

__version__ = "0.6.0"

# Each name is imported on first use, so that `solve` does not load the games or the bots.
# Type checkers and bundlers such as PyInstaller find them in the first branch. A test keeps the two alike.
if TYPE_CHECKING:
    from . import arrays as arrays
    from . import bots as bots
    from . import dicts as dicts
    from . import env as env
    from . import photo as photo
    from . import testing as testing
    from .arena.standings import Standings as Standings
    from .arena.tournaments import tournament as tournament
    from .core.errors import NotationError as NotationError
    from .core.errors import RulesError as RulesError
    from .core.errors import RummiError as RummiError
    from .core.errors import SolverError as SolverError
    from .core.goals import Goal as Goal
    from .core.goals import GoalsLike as GoalsLike
    from .core.options import EngineName as EngineName
    from .core.rules import Rules as Rules
    from .core.tiles import TableLike as TableLike
    from .core.tiles import Tile as Tile
    from .core.tiles import TilesLike as TilesLike
    from .core.violations import IllegalMoveError as IllegalMoveError
    from .core.violations import PositionError as PositionError
    from .core.violations import Violation as Violation
    from .dicts import Action as Action
    from .dicts import ReasonCode as ReasonCode
    from .dicts import ViolationCode as ViolationCode
    from .explain.analysis import SolveInfo as SolveInfo
    from .explain.planning import Step as Step
    from .explain.provenance import Transfer as Transfer
    from .game.analysing import analyse as analyse
    from .game.game import Bot as Bot
    from .game.game import Game as Game
    from .game.game import View as View
    from .game.match import Match as Match
    from .game.reviews import ReviewedTurn as ReviewedTurn
    from .game.reviews import review as review
    from .proofs.proving import Proof as Proof
    from .proofs.proving import prove as prove
    from .proofs.verifier import verify as verify
    from .questions.batch import solve_many as solve_many
    from .questions.checking import check_move as check_move
    from .questions.draws import Draw as Draw
    from .questions.draws import useful_draws as useful_draws
    from .questions.model import Model as Model
    from .questions.odds import Odds as Odds
    from .questions.odds import odds as odds
    from .questions.solving import arrange as arrange
    from .questions.solving import legal_moves as legal_moves
    from .questions.solving import solve as solve
    from .questions.why import Reason as Reason
    from .questions.why import why_not as why_not
    from .rounds.puzzles import PuzzleLevel as PuzzleLevel
    from .rounds.puzzles import puzzle as puzzle
    from .rounds.scoring import score_round as score_round
    from .rounds.turns import Turn as Turn
    from .sets.melds import Meld as Meld
    from .strategies.choices import Analysis as Analysis
    from .strategies.choices import Choice as Choice
    from .values.move import Move as Move
    from .values.position import Position as Position
else:
    import lazy_loader

    _NEED_EXTRAS = "arrays", "env", "photo", "testing"
    _HOMES = {
        "arena.standings": ["Standings"],
        "arena.tournaments": ["tournament"],
        "core.errors": ["NotationError", "RulesError", "RummiError", "SolverError"],
        "core.goals": ["Goal", "GoalsLike"],
        "core.options": ["EngineName"],
        "core.rules": ["Rules"],
        "core.tiles": ["TableLike", "Tile", "TilesLike"],
        "core.violations": ["IllegalMoveError", "PositionError", "Violation"],
        "dicts": ["Action", "ReasonCode", "ViolationCode"],
        "explain.analysis": ["SolveInfo"],
        "explain.planning": ["Step"],
        "explain.provenance": ["Transfer"],
        "game.analysing": ["analyse"],
        "game.game": ["Bot", "Game", "View"],
        "game.match": ["Match"],
        "game.reviews": ["ReviewedTurn", "review"],
        "proofs.proving": ["Proof", "prove"],
        "proofs.verifier": ["verify"],
        "questions.batch": ["solve_many"],
        "questions.checking": ["check_move"],
        "questions.draws": ["Draw", "useful_draws"],
        "questions.model": ["Model"],
        "questions.odds": ["Odds", "odds"],
        "questions.solving": ["arrange", "legal_moves", "solve"],
        "questions.why": ["Reason", "why_not"],
        "rounds.puzzles": ["PuzzleLevel", "puzzle"],
        "rounds.scoring": ["score_round"],
        "rounds.turns": ["Turn"],
        "sets.melds": ["Meld"],
        "strategies.choices": ["Analysis", "Choice"],
        "values.move": ["Move"],
        "values.position": ["Position"],
    }
    __getattr__, _, __all__ = lazy_loader.attach(__name__, ["bots", "dicts", *_NEED_EXTRAS], _HOMES)
    __all__ = [name for name in __all__ if name not in _NEED_EXTRAS]  # so that `import *` works without them

    def __dir__() -> list[str]:
        return sorted({*__all__, *globals()})
