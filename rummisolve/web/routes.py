"""The routes, as functions from a request body to JSON. Each docstring is the route's description in the schema."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from itertools import islice
from typing import Any, TypeAlias

from ..core.deadline import Deadline
from ..core.errors import flag, whole_number
from ..core.rules import PRESETS, RULE_FIELDS, Rules
from ..core.tiles import LETTERS, names
from ..core.violations import IllegalMoveError
from ..game.analysing import analysed, read_terms
from ..notation.arguments import read_tiles
from ..notation.records import Record
from ..questions import hints
from ..questions.arguments import request_of
from ..questions.draws import prospects
from ..questions.solving import best_move, ranked_moves
from ..rounds.puzzles import LEVELS
from ..rounds.scoring import score_as_told
from ..sets.readings import sets_from
from ..sets.tables import table_data
from ..strategies.advice import guess_view
from ..strategies.registry import BOTS, ask_bot
from ..values.judging import judge_table
from ..values.move import Move, outline_of, with_steps, worth_of
from . import bodies, replies
from .drafts import Draft, sets_in_stock
from .limits import MOST_MOVES
from .typed import read_typed

Json: TypeAlias = Mapping[str, Any]
Route: TypeAlias = Callable[[Any, Record, Deadline], Json]


def solve(body: bodies.SolveBody, record: Record, deadline: Deadline) -> Json:
    """The best move, as `solve` finds it."""
    return with_steps(best_move(*request_of(record, running=deadline)), deadline).to_dict()


def hint(body: bodies.SolveBody, record: Record, deadline: Deadline) -> Json:
    """The best move for a person, with a summary in words. Of equally good moves, one that moves the fewest tiles."""
    found = hints.hint(*request_of(record, hints.HINT_OPTIONS, deadline))
    return found.to_dict() | _words(found.move, found.remark)


def legal_moves(body: bodies.LegalMovesBody, record: Record, deadline: Deadline) -> Json:
    """The best `count` choices of rack tiles, best first."""
    count = whole_number("count", body.count, 1, MOST_MOVES)
    moves = islice(ranked_moves(*request_of(record, running=deadline)), count)
    return {"moves": [in_words(with_steps(move, deadline)) for move in moves]}


def check(body: bodies.CheckBody, record: Record, deadline: Deadline) -> Json:
    """Referee the turn that ends in `new_table`, and compare it with the best. With a null rack, only referee it."""
    record = record if body.rack is not None else record.only_with(["time_limit"])
    request, _ = request_of(record, hints.HINT_OPTIONS, deadline)
    turn = body.new_table, deadline, record.letters
    try:
        if body.rack is None:
            move = Move(*judge_table(request.position, *turn, rack_known=False, ordered=body.ordered))
            return {"legal": True, "move": in_words(with_steps(move, deadline))}
        found = hints.compare(request, *turn, body.ordered)
    except IllegalMoveError as error:
        return hints.illegal_data(error)
    return found.to_dict() | {"move": in_words(found.move), "best": in_words(found.best)}


def arrange(body: bodies.ArrangeBody, record: Record, deadline: Deadline) -> Json:
    """Fit `tiles` into the table, if there is one, moving the fewest of its tiles. Invalid sets are taken apart.

    With `keep_faults`, invalid sets are left as they are, surplus copies are placed like any other tile, and only plain
    tile names are accepted.
    """
    if flag("keep_faults", body.keep_faults):
        draft = Draft.of_names(record._replace(rack=body.tiles))
        sets, leftover = draft.around_faults(draft.rack, deadline)
        return {"table": list(map(names, sets)), "leftover": names(leftover)}
    tiles = read_tiles(body.tiles, record.rules, "tiles", record.letters)
    melds, leftover = Draft.read(record).with_tiles(tiles, deadline)
    return {"table": table_data(melds), "leftover": names(leftover)}


def draws(body: bodies.DrawsBody, record: Record, deadline: Deadline) -> Json:
    """The draws that would let the player lay more."""
    return prospects(*request_of(record, running=deadline)).to_dict()


def why(body: bodies.WhyBody, record: Record, deadline: Deadline) -> Json:
    """Why the rack's `tiles` cannot be played."""
    reason = hints.why(body.tiles, request_of(record, running=deadline)[0].position, deadline, record.letters)
    return reason.to_dict() | {"move": None if reason.move is None else in_words(reason.move)}


def advice(body: bodies.AdviceBody, record: Record, deadline: Deadline) -> Json:
    """What a `bot` would do, and why. It may advise drawing when a play exists."""
    position = request_of(record, running=deadline)[0].position
    move, reason = ask_bot(str(body.bot), position, body.opponents, body.pool, deadline)
    return {**in_words(move), "reason": reason}


def analyse(body: bodies.AnalyseBody, record: Record, deadline: Deadline) -> Json:
    """The player's choices with their chances of winning, best first. `moves` are new tables of the player's own."""
    request, terms = request_of(record, running=deadline)[0], read_terms(body.seed, body.against, body.hold)
    view = guess_view(request.position, body.opponents, body.pool)
    found = analysed(view, request, body.moves, terms, deadline, record.letters)
    data, words = found.to_dict(), [_words(with_steps(choice.move, deadline)) for choice in found]
    rows = zip(data["choices"], words, strict=True)
    return {**data, "choices": [{**row, "move": {**row["move"], **more}} for row, more in rows]}


def score(body: bodies.ScoreBody, record: Record, deadline: Deadline) -> Json:
    """The scores of a round, from the final `racks`, each given as its tiles or as its points.

    `opened` has a flag for each rack, for the rule `unopened_penalty`.
    """
    return score_as_told(body.racks, record.rules, body.opened, record.letters, deadline)._asdict()


def read(body: bodies.ReadBody, record: Record, deadline: Deadline) -> Json:
    """Read `text` in any notation, `as` a rack, a table or a position file. Its sets need not be valid.

    With `skip_unreadable`, up to ten lines or sets that cannot be read are left out and listed as `unread`.
    """
    return read_typed(body.text, body.kind, record, deadline, flag("skip_unreadable", body.skip_unreadable))


def inspect(body: bodies.PositionBody, record: Record, deadline: Deadline) -> Json:
    """What is wrong with a position that is still being entered, and the copies left of each tile. Plain names only."""
    return Draft.of_names(record).describe()


def sets(body: bodies.SetsBody, record: Record, deadline: Deadline) -> Json:
    """The groups that hold a `tile`, and the runs that begin with it.

    If the tiles that are `used` are given, only sets that the other tiles can make are listed, including sets with one
    joker.
    """
    tiles = read_tiles(body.tile, record.rules, "tile", record.letters)
    whole_number("the number of tiles", len(tiles), 1, 1)
    if body.used is None:
        return {"sets": list(map(names, sets_from(tiles[0], record.rules)))}
    used = read_tiles(body.used, record.rules, "used", record.letters)
    return {"sets": list(map(names, sets_in_stock(tiles[0], used, record.rules)))}


def rules() -> Json:
    """The fields of the rules, the presets, colours, bots and puzzle levels, and whether photos can be read."""
    return {
        "fields": [{"name": name, **rule._asdict()} for name, rule in RULE_FIELDS.items()],
        "presets": {name: Rules.preset(name).to_dict() for name in PRESETS},
        "colors": {letter: color for color, letter in LETTERS.items()},
        "bots": list(BOTS),
        "puzzle_levels": list(LEVELS),
        "reads_photos": all(map(find_spec, ("onnxruntime", "PIL"))),
    }


def in_words(move: Move) -> Json:
    return move.to_dict() | _words(move)


def _words(move: Move, remark: str = "") -> dict[str, Any]:
    opening = {} if move.position.opened or not move else {"worth": worth_of(move)}
    return {"summary": f"{outline_of(move)} {remark}".strip()} | opening


REPLIES: dict[Route, type] = {
    solve: replies.Move,
    hint: replies.Hint,
    legal_moves: replies.Moves,
    check: replies.Check,
    arrange: replies.Arrangement,
    draws: replies.Draws,
    why: replies.Reason,
    advice: replies.Advice,
    analyse: replies.Analysis,
    score: replies.Scores,
    read: replies.Reading,
    inspect: replies.Inspection,
    sets: replies.Sets,
}
