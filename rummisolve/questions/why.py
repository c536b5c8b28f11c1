"""Why some rack tiles cannot be played."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError
from ..core.errors import PositionError
from ..core.goals import GOALS_FOR_PEOPLE, TILES
from ..core.move import Move
from ..core.position import Position, known_position, may_touch_table, tiles_in, unseen_tiles
from ..core.rules import UNSAID, Rules
from ..core.tiles import TableLike, Tile, TilesLike, in_order, names
from ..engines import Question, ilp
from ..explain import reasons
from ..notation.values import read_tiles
from ..referee.sets import worth_under
from .arguments import check_held, start_clock
from .positions import read_position
from .solving import best_move, easiest_best_move


@dataclass(frozen=True)
class Reason:
    """Whether some rack tiles can be played, and if not, what stands in the way. `str(reason)` says it in words."""

    code: str
    """One of playable, opening, no_set, strands and joker_rule."""
    move: Move | None = None
    """If they are playable, the best move that plays them."""
    shortfall: int = 0
    """The points that are missing from the initial meld."""
    stranded: tuple[Tile, ...] = ()
    """The fewest table tiles that playing them would leave without a set."""
    needs: tuple[Tile, ...] = ()
    """Every unseen tile that would make them playable."""
    _text: str = field(default="", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "move": None if self.move is None else self.move.to_dict(),
            "shortfall": self.shortfall,
            "stranded": names(self.stranded),
            "needs": names(self.needs),
            "text": self._text,
        }

    def __str__(self) -> str:
        return self._text


def why_not(
    tiles: TilesLike,
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = UNSAID,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Reason:
    """Why these rack tiles cannot be played together, with or without others. The time limit raises `SolverError`."""
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    return reason_for(read_tiles(tiles, position.rules, "tiles"), position, deadline, with_tie_break=False)


def reason_for(tiles: tuple[Tile, ...], position: Position, deadline: Deadline, with_tie_break: bool = True) -> Reason:
    least, rack = Counter(tiles), Counter(position.rack)
    if not tiles:
        raise PositionError("name at least one rack tile to ask about")
    check_held("tiles", least, rack)
    question = Question(position, GOALS_FOR_PEOPLE, least, rack)
    with deadline.or_error("the reason was not found"):
        if move := easiest_best_move(question, deadline)[1] if with_tie_break else best_move(question, deadline):
            return Reason("playable", move, _text=reasons.playable(tiles, move))
        if not move.optimal:
            raise OutOfTimeError
        reason = _obstacle(tiles, position, deadline)
        needs = in_order(ilp.gains(question, unseen_tiles(position), deadline)[1])
    return replace(reason, needs=needs, _text=f"{reason} {reasons.hopes(tiles, needs)}")


def opening_worth(position: Position, least: Mapping[Tile, int], deadline: Deadline) -> int:
    """The most that sets from the rack alone are worth, if they hold these tiles; 0 if there are none."""
    return sum(worth_under(position.rules)(meld.tiles) for meld in ilp.richest_opening(position, least, deadline))


def _obstacle(tiles: tuple[Tile, ...], position: Position, deadline: Deadline) -> Reason:
    least, rules = Counter(tiles), position.rules
    shortfall, about_opening = 0, ""
    if not position.opened:
        with_them = 0 if rules.play_on else opening_worth(position, least, deadline)
        points = with_them or opening_worth(position, {}, deadline)
        shortfall = max(rules.opening - points, 0)
        if with_them:
            return Reason("opening", shortfall=shortfall, _text=reasons.opening_with(tiles, points, rules))
        about_opening = reasons.best_opening(points, rules) if shortfall else ""

    def because(code: str, words: str, stranded: tuple[Tile, ...] = ()) -> Reason:
        return Reason(code, None, shortfall, stranded, _text=f"{words} {about_opening}".strip())

    sets = ilp.fewest_stranded(position, least, deadline)
    if sets is None:
        return because("no_set", reasons.no_set(tiles, position))
    if not may_touch_table(position):
        return because("opening", reasons.needs_the_table(tiles))
    if stranded := in_order((Counter(tiles_in(position.table)) + least - Counter(tiles_in(sets))).elements()):
        return because("strands", reasons.strands(tiles, position, sets, stranded), stranded)
    if position.opened or _playable_with_free_jokers(position, least, deadline):
        return because("joker_rule", reasons.joker_rule(tiles, rules))
    return because("opening", reasons.not_with_an_opening(tiles))


def _playable_with_free_jokers(position: Position, least: Counter[Tile], deadline: Deadline) -> bool:
    free = known_position(position.rack, position.table, position.opened, replace(position.rules, joker_rule="free"))
    answer = ilp.best(Question(free, (TILES,), least, Counter(position.rack)), deadline)
    if not answer.proven:
        raise OutOfTimeError
    return answer.sets is not None
