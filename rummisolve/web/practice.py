"""The routes for puzzles and for a round against bots. The client keeps the game, and sends it with each turn."""

from ..bots.registry import advice_of
from ..core.deadline import Deadline
from ..core.errors import RummiError, whole_number
from ..core.goals import USUAL_GOALS
from ..core.seeding import read_seed
from ..engines.interface import with_whole_rack
from ..game.puzzles import find_puzzle, puzzle_data
from ..game.reviews import reviewed
from ..game.round import Game
from ..game.scoring import MOST_PLAYERS
from ..notation.records import Record
from ..questions.attempts import solution
from ..questions.least_work import easiest_best_move
from ..sets.situation import Situation
from ..values.judging import judge_table
from ..values.move import Move, with_steps
from . import bodies, replies
from .routes import Json, Route, in_words


def puzzle(body: bodies.PuzzleBody, record: Record, deadline: Deadline) -> Json:
    """A position whose whole rack can be laid, and the fewest table tiles that this moves."""
    position = find_puzzle(body.level, seed := read_seed(body.seed), record.rules, deadline)
    return puzzle_data(body.level, seed, solution(position, deadline))


def deal(body: bodies.DealBody, record: Record, deadline: Deadline) -> Json:
    """A new round of seat 0 against these `bots`, as a saved game and as that seat's view."""
    whole_number("the number of bots", len(body.bots), 1, MOST_PLAYERS - 1)
    game = Game(len(body.bots) + 1, seed=body.seed, rules=record.rules)
    for bot in dict.fromkeys(map(str, body.bots)):  # one that needs a missing extra is refused now, and not at its turn
        advice_of(bot, game.view(), deadline)
    return _round_data(game)


def turn(body: bodies.TurnBody, record: Record, deadline: Deadline) -> Json:
    """The saved `game` after one more turn: a `bot`'s, the play of `new_table`, or else a draw.

    With `at`, the turns after so many are first taken back.
    """
    if sum(action is not None for action in (body.bot, body.new_table, body.from_seat)) > 1:
        raise RummiError("give only one of bot, new_table and from_seat")
    game = Game.from_dict(body.game)
    game = game if body.at is None else game.at(body.at)
    if body.bot is not None:
        game.take_turn(lambda view: advice_of(str(body.bot), view, deadline).move)
    elif body.new_table is not None:
        game.play(Move(*judge_table(game.view().position, body.new_table, deadline, record.letters)))
    else:
        game.draw(body.from_seat)
    return _round_data(game)


def review(body: bodies.ReviewBody, record: Record, deadline: Deadline) -> Json:
    """Each turn of a saved `game`, or those of one `seat`, beside the best move."""

    def best_in(position: Situation) -> Move:
        deadline.remaining()
        return with_steps(easiest_best_move(with_whole_rack(position, *USUAL_GOALS), deadline)[1], deadline)

    with deadline.or_error("the game was not reviewed"):
        turns = reviewed(Game.from_dict(body.game), body.seat, best_in)
    return {"turns": [one.to_dict() | {"best": None if one.best is None else in_words(one.best)} for one in turns]}


def _round_data(game: Game) -> Json:
    return {"game": game.to_dict(), "view": game.view(0).to_dict()}


REPLIES: dict[Route, type[replies.Reply]] = {
    puzzle: replies.Puzzle,
    deal: replies.Round,
    turn: replies.Round,
    review: replies.Review,
}
