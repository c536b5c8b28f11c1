"""The referee's front door."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError
from ..core.errors import IllegalMoveError, PositionError, RummiError, Violation, refusal, summary
from ..core.goals import INTACT
from ..core.melds import Meld, as_written, meld_of, readings
from ..core.move import Move, Origin
from ..core.position import Position, known_position, surplus, tiles_in
from ..core.rules import UNSAID, Rules
from ..core.tiles import TableLike, Tile, TilesLike, in_order, spell
from ..engines import Question
from ..notation.values import read_table
from ..notation.vocabulary import OUR_LETTERS, Letters
from ..referee.clauses import Turn, judge, played_tiles_come_from_the_rack, table_tiles_stay
from ..referee.set_matching import Matcher
from .arguments import start_clock
from .arranging import fit_in, initial_meld_among
from .positions import as_sets, loose_tiles, read_position
from .solving import best_move

_LEFT_OUT: Any = ...


def check_move(
    rack: TilesLike | Position | None,
    table: TableLike = _LEFT_OUT,
    new_table: TableLike = _LEFT_OUT,
    *,
    opened: bool | None = None,
    rules: Rules = UNSAID,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Move:
    """The turn from `table` to `new_table` as a `Move`, or an `IllegalMoveError` with every rule that it breaks.

    A `Position` may stand for `rack` and `table`. With None for the rack, any tile of the game may have been played.
    An unchanged table is a draw, and gives a false move. The move is never `optimal`, for nothing was compared.
    """
    deadline = start_clock(time_limit)
    if isinstance(rack, Position) and new_table is _LEFT_OUT:
        table, new_table = _LEFT_OUT, table
    if new_table is _LEFT_OUT:
        raise RummiError("check_move needs the new table: give a rack and two tables, or a Position and one")
    before = () if table is _LEFT_OUT else table
    position = read_position(() if rack is None else rack, before, opened, rules, deadline, with_slots=True)
    return check_turn(position, new_table, deadline, rack_known=rack is not None)


def check_turn(
    position: Position,
    new_table: object,
    deadline: Deadline,
    letters: Letters = OUR_LETTERS,
    rack_known: bool = True,
    *,
    orders_old_sets: bool = False,
) -> Move:
    """A set that the turn wrote out of order comes back in order. With `orders_old_sets`, so does any other."""
    rules = position.rules
    written = read_table(new_table, rules, "new table", letters, with_slots=True)
    after = as_sets(written, rules)
    try:
        loose = loose_tiles(written, after, rules, "new table")
    except PositionError as error:
        raise refusal("invalid_set", str(error)) from None
    violations: list[Violation] = []
    if not rack_known:
        added = Counter(chain.from_iterable(after)) - Counter(tiles_in(position.table))
        position = known_position(in_order(added.elements()), position.table, position.opened, rules)
        violations += surplus(chain.from_iterable(after), rules, () if loose else after)

    def turn(sets: Sequence[Meld | tuple[Tile, ...]]) -> Turn:
        return Turn(position, sets, lambda played: initial_meld_among(played, rules, deadline), {}, deadline)

    with deadline.or_error("the turn could not be judged"):
        try:
            judged = turn(list(_arranged_legally(turn(after))) if loose else after)
            played = judge(judged)
        except IllegalMoveError as error:
            violations += error.violations
        if violations:
            raise IllegalMoveError(summary(violations), violations)
        left_alone = () if orders_old_sets else position.table
        table = _in_order(tuple(judged.melds.values()), left_alone, rules, turn) if played else position.table
    return Move(position, played, table, False, Origin(rack_known=rack_known))


def illegal_data(error: IllegalMoveError) -> dict[str, Any]:
    return {"legal": False, "error": str(error), "violations": [violation.to_dict() for violation in error.violations]}


def _in_order(
    table: tuple[Meld, ...], left_alone: Sequence[Meld], rules: Rules, turn: Callable[[Sequence[Meld]], Turn]
) -> tuple[Meld, ...]:
    """Give each set one order: the richest that keeps the turn legal, and of those that break the fewest sets."""

    def intact(sets: tuple[Meld, ...]) -> int:
        try:
            played = judge(judged := turn(sets))
        except IllegalMoveError:
            return -1
        return sum(match.intact for match in Matcher(judged.before, sets, played, {}, judged.deadline).matches())

    for index, meld in enumerate(table):
        if as_written(meld) != meld.tiles and meld not in left_alone:
            orders = (meld_of(reading.tiles, rules) for reading in readings(meld))
            table = max(((*table[:index], found, *table[index + 1 :]) for found in orders), key=intact)
    return table


def _arranged_legally(loose: Turn) -> tuple[Meld, ...]:
    """A new table that is given as loose tiles is legal if any arrangement of them is."""
    position, played = loose.before, judge(loose, (table_tiles_stay, played_tiles_come_from_the_rack))
    move = best_move(Question(position, (INTACT,), Counter(played), Counter(played)), loose.deadline)
    if move or not played:
        return move.table
    if not move.optimal:
        raise OutOfTimeError
    (tiles,) = loose.invalid.values()
    sets = "valid sets" if position.opened else f"valid sets with an opening of {position.rules.opening} points"
    message = f"with {spell(played)} played, the new table ({spell(tiles)}) does not form {sets}"
    leftover = fit_in(tiles, (), position.rules, loose.deadline)[1] if not surplus(tiles, position.rules) else tiles
    code = "invalid_set" if leftover else "opening_too_low"
    raise IllegalMoveError(message, [Violation(code, None, leftover or played, message)])
