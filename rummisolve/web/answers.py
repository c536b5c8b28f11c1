"""Each route as a function from a request's JSON to the answer's. Its docstring is its description in the schema."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any, TypeAlias

from ..bots.registry import BOTS, ask_bot
from ..core.deadline import Deadline
from ..core.errors import IllegalMoveError, NotationError, PositionError, RummiError, brief, flag, whole_number
from ..core.move import Move
from ..core.rules import PRESETS, RULE_FIELDS, Rules, supply
from ..core.tiles import LETTERS, Tile, names
from ..engines import Engine, Question
from ..explain.story import explained
from ..explain.words import effort, headline
from ..game.scoring import score_round, winning_seat
from ..notation.keys import OPTION_KEYS
from ..notation.position_data import Record, read_record
from ..notation.position_text import is_position_text, read_position_text
from ..notation.printing import table_data
from ..notation.values import items_of, read_table, read_tiles
from ..questions import hints
from ..questions.arguments import start_clock
from ..questions.checking import check_turn, illegal_data
from ..questions.drafts import Draft, sets_from
from ..questions.draws import prospects
from ..questions.positions import as_sets
from ..questions.solving import best_move, question_of, ranked_moves
from ..questions.why import reason_for
from .limits import MOST_MOVES, MOST_SECONDS

Json: TypeAlias = Mapping[str, Any]
_WITHOUT_ENGINE = [key for key in OPTION_KEYS if key != "engine"]
_ROUTES_OWN_KEYS = ("new_table", "tiles", "tile", "racks", "text")


def solve(body: Json, deadline: Deadline) -> Json:
    """The best move, as `solve` finds it."""
    question, engine = _question(body, deadline, OPTION_KEYS)
    return explained(best_move(question, deadline, engine), deadline).to_dict()


def hint(body: Json, deadline: Deadline) -> Json:
    """The best move for a person: of equals, one that moves the fewest tiles, with a summary in words."""
    question, engine = _question(body, deadline, OPTION_KEYS)
    found = hints.hint(question, deadline, engine)
    return found.to_dict() | {"summary": _summary(found.move, found.remark)}


def legal_moves(body: Json, deadline: Deadline) -> Json:
    """The best `count` choices of rack tiles, best first."""
    count = whole_number("count", body.get("count", 5), 1, MOST_MOVES)
    question, _ = _question(body, deadline, _WITHOUT_ENGINE)
    return {"moves": [_in_words(explained(move, deadline)) for move in islice(ranked_moves(question, deadline), count)]}


def check(body: Json, deadline: Deadline) -> Json:
    """Referee the turn that ends in `new_table`, and compare it with the best. With a null rack, only referee it."""
    rack_known = body.get("rack", ()) is not None
    record = _record(body if rack_known else {**body, "rack": ()}, ["goals"] * rack_known)
    question, _, engine = question_of(record, {}, deadline)
    try:
        move = check_turn(question.position, _needed(body, "new_table"), deadline, record.letters, rack_known)
    except IllegalMoveError as error:
        return illegal_data(error)
    if not rack_known:
        return {"legal": True, "move": _in_words(explained(move, deadline))}
    comparison = hints.compare(move, question, deadline, engine)
    return comparison.to_dict() | {"move": _in_words(move), "best": _in_words(comparison.best)}


def arrange(body: Json, deadline: Deadline) -> Json:
    """Fit `tiles` into the table, if there is one, moving the fewest of its tiles. Invalid sets are taken apart."""
    record = _record({"rack": (), **body})
    written = read_table(record.table, record.rules, "table", record.letters, with_slots=True)
    tiles = read_tiles(_needed(body, "tiles"), record.rules, "tiles", record.letters)
    melds, leftover = Draft((), list(map(tuple, written.sets)), record.rules).with_tiles(tiles, deadline)
    return {"table": table_data(melds), "leftover": names(leftover)}


def draws(body: Json, deadline: Deadline) -> Json:
    """The draws that would let the player lay more."""
    question, engine = _question(body, deadline, ["engine"])
    return prospects(question.position, deadline, engine).to_dict()


def why(body: Json, deadline: Deadline) -> Json:
    """Why the rack's `tiles` cannot be played."""
    question, _, _ = question_of(record := _record(body), {}, deadline)
    tiles = read_tiles(_needed(body, "tiles"), record.rules, "tiles", record.letters)
    reason = reason_for(tiles, question.position, deadline)
    move = None if reason.move is None else _in_words(explained(reason.move, deadline))
    return reason.to_dict() | {"move": move}


def advice(body: Json, deadline: Deadline) -> Json:
    """What a `bot` would do, and why. It may advise drawing when a play exists."""
    question, _ = _question(body, deadline)
    bot, opponents, pool = str(body.get("bot", "master")), body.get("opponents"), body.get("pool")
    if bot in BOTS and not BOTS[bot].watches_others and (opponents is not None or pool is not None):
        raise RummiError(f"the bot {bot} takes no notice of opponents or pool")
    if opponents is not None and not isinstance(opponents, list):
        raise RummiError(f"opponents must be a list of the other racks' sizes, not {brief(opponents)}")
    move, reason = ask_bot(bot, question.position, opponents, pool, deadline)
    return {**_in_words(move), "reason": reason}


def score(body: Json, deadline: Deadline) -> Json:
    """The scores of a round, from the `racks` that are left."""
    record, given = _record({"rack": (), **body}), _needed(body, "racks")
    racks = [read_tiles(rack, record.rules, "a rack", record.letters) for rack in items_of(given, "racks")]
    scores = score_round(given if isinstance(given, str) else racks, record.rules)
    return {"scores": scores, "winner": winning_seat(racks, record.rules)}


def read(body: Json, deadline: Deadline) -> Json:
    """Read `text` in any notation, `as` a rack, a table or a position file. Its sets need not be valid."""
    text, kind, record = _needed(body, "text"), body.get("as", "position"), _record({"rack": (), **body})
    if not isinstance(text, str) or kind not in ("rack", "table", "position"):
        raise NotationError("text must be text, and as must be rack, table or position")
    if kind == "position" or is_position_text(text):
        letters = {"letters": record.letters} if record.letters else None
        kind, record = "position", read_position_text(text, "the text", overrides=letters)
    else:
        record = record._replace(rack=text) if kind == "rack" else record._replace(table=text)
    rules, rack = record.rules, read_tiles(record.rack, record.rules, "rack", record.letters)
    written = read_table(record.table, rules, "table", record.letters, with_slots=True)
    table = [list(tiles) for tiles in written.sets if tiles]
    if written.may_be_loose and isinstance(as_sets(written, rules)[0], tuple):
        melds, leftover = Draft((), [tuple(table[0])], rules).with_tiles((), deadline)
        if rules.joker_rule == "free" or not any(tile.is_joker for tile in table[0]):
            table = [list(tiles) for tiles in (*melds, leftover) if tiles]
    opened = bool(table) if record.opened is None else flag("opened", record.opened, PositionError)
    position = {"rack": names(rack), "table": list(map(names, table)), "opened": opened, "rules": rules.to_dict()}
    return position | {"as": kind, "ignored": [*record.options, *record.passed_over]}


def inspect(body: Json, deadline: Deadline) -> Json:
    """What is wrong with a position that is still being entered, and the copies left of each tile. Plain names only."""
    record = _record(body)
    table = [_plain_tiles(tiles) for tiles in items_of(record.table, "table")]
    return Draft(_plain_tiles(record.rack), table, record.rules).describe()


def sets(body: Json, deadline: Deadline) -> Json:
    """The groups that hold a `tile`, and the runs that begin with it."""
    record = _record({"rack": (), **body})
    tiles = read_tiles(_needed(body, "tile"), record.rules, "tile", record.letters)
    whole_number("the number of tiles", len(tiles), 1, 1)
    return {"sets": list(map(names, sets_from(tiles[0], record.rules)))}


def rules() -> Json:
    """Every field of the rules, the presets, the colours and the bots."""
    return {
        "fields": [{"name": name, **rule._asdict()} for name, rule in RULE_FIELDS.items()],
        "presets": {name: Rules.preset(name).to_dict() for name in PRESETS},
        "colors": {letter: color for color, letter in LETTERS.items()},
        "bots": list(BOTS),
    }


def size_of(body: Json) -> tuple[float, int]:
    """The request's time limit, and the number of tiles in its game."""
    record = read_record(_position_in(body), overrides={"rack": ()})
    seconds = start_clock(record.options.get("time_limit", MOST_SECONDS)).seconds
    if seconds > MOST_SECONDS or body.get("time_limit", 0) is None:
        raise RummiError(f"time_limit can be at most {MOST_SECONDS:g} seconds on this server")
    return seconds, sum(supply(record.rules).values())


def _position_in(body: Json) -> Json:
    return {key: value for key, value in body.items() if key not in _ROUTES_OWN_KEYS}


def _record(body: Json, options: Collection[str] = ()) -> Record:
    return read_record(_position_in(body)).only_with(["time_limit", *options])


def _question(body: Json, deadline: Deadline, options: Collection[str] = ()) -> tuple[Question, Engine]:
    question, _, engine = question_of(_record(body, options), {}, deadline)
    return question, engine


def _needed(body: Json, key: str) -> Any:
    if body.get(key) is None:
        raise NotationError(f"the request has no {key}")
    return body[key]


def _plain_tiles(value: object) -> tuple[Tile, ...]:
    return tuple(map(Tile, items_of(value.split() if isinstance(value, str) else value, "a list of tiles")))


def _in_words(move: Move) -> Json:
    return move.to_dict() | {"summary": _summary(move)}


def _summary(move: Move, remark: str = "") -> str:
    return " ".join(filter(None, [headline(move), effort(move) if move and move.position.table else "", remark]))
