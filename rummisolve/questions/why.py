"""Why some rack tiles cannot be played."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError, start_clock
from ..core.goals import USUAL_GOALS, provable
from ..core.rules import NOT_GIVEN, Rules
from ..core.tiles import TableLike, Tile, TilesLike, in_order, names
from ..core.violations import PositionError
from ..dicts import ReasonCode, ReasonDict
from ..engines.ilp.engine import ILP
from ..engines.ilp.obstacles import fewest_stranded, richest_opening
from ..engines.interface import SolveRequest
from ..explain import reasons
from ..notation.arguments import read_tiles
from ..referee.worth import worth_under
from ..sets.situation import Situation, may_touch_table, tiles_in, unseen_tiles
from ..values.move import Move, headline_of
from ..values.position import Position
from ..values.reading import read_position
from .arguments import check_held
from .solving import best_move


@dataclass(frozen=True)
class Reason:
    """The result of `why_not`. `code` says whether the tiles can be played or what prevents it; `str()` explains.

    If they can be played, `move` is the best move that plays them. Otherwise `shortfall` is the points missing from the
    initial meld, `stranded` holds the fewest table tiles that would be left without a set, and `needs` holds each
    unseen tile that would make them playable.
    """

    code: ReasonCode
    move: Move | None = None
    shortfall: int = 0
    stranded: tuple[Tile, ...] = ()
    needs: tuple[Tile, ...] = ()
    _text: str = field(default="", compare=False, repr=False)

    def to_dict(self) -> ReasonDict:
        """Return the reason as plain data, ready for JSON."""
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
    rules: Rules = NOT_GIVEN,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Reason:
    """Explain why the rack `tiles` cannot all be played in one turn, with or without other tiles.

    `rack`, `table`, `opened` and `rules` are as for `solve`. Raises `SolverError` if `time_limit` is reached.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    return reason_for(
        read_tiles(tiles, position.rules, "tiles"), position, deadline, partial(best_move, deadline=deadline)
    )


def reason_for(
    tiles: tuple[Tile, ...], position: Situation, deadline: Deadline, find_move: Callable[[SolveRequest], Move]
) -> Reason:
    min_played, rack = Counter(tiles), Counter(position.rack)
    if not tiles:
        raise PositionError("name at least one rack tile to ask about")
    check_held("tiles", min_played, rack)
    request = SolveRequest(position, provable(USUAL_GOALS, position.rules), min_played, rack)
    with deadline.or_error("the reason was not found"):
        if move := find_move(request):
            return Reason("playable", move, _text=reasons.playable(tiles, headline_of(move)))
        if not move.optimal:
            raise OutOfTimeError
        reason = _obstacle(tiles, position, deadline)
        needs = in_order(ILP.gains(request, unseen_tiles(position), deadline)[1])
    return replace(reason, needs=needs, _text=f"{reason} {reasons.hopes(tiles, needs)}")


def opening_worth(position: Situation, min_played: Mapping[Tile, int], deadline: Deadline) -> int:
    """Return the highest value of sets from the rack alone that include `min_played`, or 0 if there are none."""
    return sum(worth_under(position.rules)(meld.tiles) for meld in richest_opening(position, min_played, deadline))


def _obstacle(tiles: tuple[Tile, ...], position: Situation, deadline: Deadline) -> Reason:
    min_played, rules = Counter(tiles), position.rules
    shortfall, about_opening = 0, ""
    if not position.opened:
        with_them = 0 if rules.play_on else opening_worth(position, min_played, deadline)
        points = with_them or opening_worth(position, {}, deadline)
        shortfall = max(rules.opening - points, 0)
        if with_them:
            return Reason("opening", shortfall=shortfall, _text=reasons.opening_with(tiles, points, rules))
        about_opening = reasons.best_opening(points, rules) if shortfall else ""

    def because(code: ReasonCode, words: str, stranded: tuple[Tile, ...] = ()) -> Reason:
        return Reason(code, None, shortfall, stranded, _text=f"{words} {about_opening}".strip())

    sets = fewest_stranded(position, min_played, deadline)
    if sets is None:
        return because("no_set", reasons.no_set(tiles, position))
    if not may_touch_table(position):
        return because("opening", reasons.needs_the_table(tiles))
    if stranded := in_order((Counter(tiles_in(position.table)) + min_played - Counter(tiles_in(sets))).elements()):
        return because("strands", reasons.strands(tiles, position, sets, stranded), stranded)
    if position.opened or _playable_with_free_jokers(position, min_played, deadline):
        return because("joker_rule", reasons.joker_rule(tiles, rules))
    return because("opening", reasons.not_with_an_opening(tiles))


def _playable_with_free_jokers(position: Situation, min_played: Counter[Tile], deadline: Deadline) -> bool:
    free = Situation(position.rack, position.table, position.opened, replace(position.rules, joker_rule="free"))
    result = ILP.best(SolveRequest(free, ("tiles",), min_played, Counter(position.rack)), deadline)
    if not result.proven:
        raise OutOfTimeError
    return result.sets is not None
