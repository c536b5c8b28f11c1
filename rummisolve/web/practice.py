"""The routes for puzzles and for a round against bots. The client keeps the game, and sends it with each turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..core.deadline import Deadline, OutOfTimeError
from ..core.errors import RummiError, whole_number
from ..core.goals import HINT_GOALS
from ..core.rules import supply
from ..core.seeding import read_seed
from ..engines.interface import with_whole_rack
from ..game.game import Game
from ..game.reviews import ReviewedTurn, by_chances, is_by_chances, reviewed
from ..notation.records import Record
from ..questions.hints import easiest_move
from ..questions.solving import best_move
from ..rounds.puzzles import find_puzzle, puzzle_data, solution
from ..rounds.scoring import MOST_PLAYERS
from ..rounds.state import State
from ..rounds.turns import Turn
from ..strategies.analysing import load_search
from ..strategies.registry import move_of_bot
from ..values.judging import judge_table
from ..values.move import Move, with_steps
from . import bodies, limits, replies
from .routes import Json, Route, in_words

_EVEN_SHARES = 8  # a turn may take this many equal shares of a review's remaining time, since most need far less


def puzzle(body: bodies.PuzzleBody, record: Record, deadline: Deadline) -> Json:
    """A position whose whole rack can be played, and the fewest table tiles that have to move."""
    position = find_puzzle(body.level, seed := read_seed(body.seed), record.rules, deadline)
    return puzzle_data(body.level, seed, solution(position, deadline))


def deal(body: bodies.DealBody, record: Record, deadline: Deadline) -> Json:
    """A new round in which seat 0 plays against `bots`, as a saved game and as the view of seat 0."""
    whole_number("the number of bots", len(body.bots), 1, MOST_PLAYERS - 1)
    if (tiles := sum(supply(record.rules).values())) > limits.MOST_TILES_IN_A_ROUND:
        raise RummiError(
            f"these rules make {tiles} tiles, and this server plays rounds of at most {limits.MOST_TILES_IN_A_ROUND}: "
            "a longer one would grow too large to be sent with each turn"
        )
    game = Game(len(body.bots) + 1, seed=body.seed, rules=record.rules)
    for bot in dict.fromkeys(map(str, body.bots)):  # fail now, not at its turn, if a bot's extra is missing
        move_of_bot(bot, game.view(), deadline)
    return _round_data(game)


def turn(body: bodies.TurnBody, record: Record, deadline: Deadline) -> Json:
    """The saved `game` after one more turn: a `bot`'s turn, the play that leads to `new_table`, or else a draw.

    With `at`, the game is first taken back to just before that turn.
    """
    if sum(action is not None for action in (body.bot, body.new_table, body.from_seat)) > 1:
        raise RummiError("give only one of bot, new_table and from_seat")
    game = Game.from_dict(body.game)
    game = game if body.at is None else game.at(body.at)
    if body.bot is not None:
        game.take_turn(lambda view: move_of_bot(str(body.bot), view, deadline))
    elif body.new_table is not None:
        game.play(Move(*judge_table(game.view().position, body.new_table, deadline, record.letters)))
    else:
        game.draw(body.from_seat)
    return _round_data(game)


def review(body: bodies.ReviewBody, record: Record, deadline: Deadline) -> Json:
    """Each turn of a saved `game`, or of one `seat` in it, with the best move, as far as the time limit allows.

    The best move is the one that plays the most tiles or, `by` chances, the one that wins most often.
    """
    game = Game.from_dict(body.game)
    turns_left = iter(range(sum(body.seat in (None, past.seat) for past in game.history), 0, -1))

    def next_deadline(shares: int) -> Deadline:
        return deadline.share(shares * deadline.remaining() / deadline.seconds / next(turns_left))

    def most_in(past: State, _: Turn) -> tuple[Move | None]:
        with suppress(OutOfTimeError):
            most = best_move(with_whole_rack(past.position, "tiles"), next_deadline(_EVEN_SHARES))
            return (with_steps(most, deadline),)
        return (None,)

    if is_by_chances(body.by, body.against, body.hold):
        deadline.loading(load_search)
        judge = by_chances(body.against, body.hold, lambda: next_deadline(1))
        return _review_data(reviewed(game, body.seat, judge), deadline)
    # First find what was missed in every turn. Then use any time left to simplify the moves, missed turns first.
    turns = list(reviewed(game, body.seat, most_in))
    for index, one in sorted(enumerate(turns), key=lambda entry: entry[1].missed is None):
        if one.best and not deadline.passed:
            easiest = easiest_move(with_whole_rack(one.best.position, *HINT_GOALS), deadline)
            if easiest.optimal:
                turns[index] = replace(one, best=easiest)
    return _review_data(turns, deadline)


def _review_data(turns: Sequence[ReviewedTurn], deadline: Deadline) -> Json:
    best = [None if one.best is None else in_words(with_steps(one.best, deadline)) for one in turns]
    return {"turns": [one.to_dict() | {"best": move} for one, move in zip(turns, best, strict=True)]}


def _round_data(game: Game) -> Json:
    return {"game": game.to_dict(), "view": game.view(0).to_dict()}


REPLIES: dict[Route, type] = {
    puzzle: replies.Puzzle,
    deal: replies.Round,
    turn: replies.Round,
    review: replies.Review,
}
