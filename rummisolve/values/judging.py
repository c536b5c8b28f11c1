"""A table as a player left it, through the referee."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from ..core.deadline import Deadline, OutOfTimeError
from ..core.errors import flag
from ..core.rules import Rules
from ..core.supply import surplus
from ..core.tiles import Tile, in_order, spell
from ..core.violations import IllegalMoveError, PositionError, Violation, ViolationCode, refusal, summary
from ..engines.arranging import fit_in, initial_meld_among
from ..engines.ilp.engine import ILP
from ..engines.interface import SolveRequest
from ..explain.analysis import MoveNotes
from ..matching.set_matching import Matcher
from ..notation.vocabulary import OUR_LETTERS, Letters
from ..referee.clauses import ProposedTurn, judge, played_tiles_come_from_the_rack, table_tiles_stay
from ..referee.order import runs_out_of_order
from ..sets.laying_out import LaidTable, lay_out, loose_tiles, written_order
from ..sets.melds import Meld, as_written, meld_of, meld_or_none, readings
from ..sets.situation import Situation, may_touch_table, tiles_in
from .position import Position, as_position


class JudgedMove(NamedTuple):
    """The fields of a `Move`."""

    position: Position
    played: tuple[Tile, ...]
    table: tuple[Meld, ...]
    optimal: bool
    notes: MoveNotes


def judge_table(
    position: Situation,
    new_table: object,
    deadline: Deadline,
    letters: Letters = OUR_LETTERS,
    rack_known: bool = True,
    *,
    orders_old_sets: bool = False,
    ordered: bool = False,
) -> JudgedMove:
    """A set that the turn wrote out of order comes back in order. With `orders_old_sets`, so does any other."""
    rules = position.rules
    violations: list[Violation] = []
    if flag("ordered", ordered):
        written = written_order(new_table, rules, "new table", letters)
        laid = LaidTable([meld_or_none(tiles, rules) or tiles for tiles in written], is_loose=False)
        violations += runs_out_of_order(written, laid.sets)
    else:
        laid = lay_out(new_table, rules, "new table", letters, with_slots=True)
    after = laid.sets
    try:
        loose = loose_tiles(laid, rules, "new table")
    except PositionError as error:
        raise refusal("invalid_set", str(error)) from None
    if not rack_known:
        added = Counter(chain.from_iterable(after)) - Counter(tiles_in(position.table))
        position = Situation(in_order(added.elements()), position.table, position.opened, rules)
        violations += surplus(chain.from_iterable(after), rules, () if loose else after)

    def turn(sets: Sequence[Meld | tuple[Tile, ...]]) -> ProposedTurn:
        return ProposedTurn(position, sets, lambda played: initial_meld_among(played, rules, deadline), {}, deadline)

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
    return JudgedMove(as_position(position), played, table, False, MoveNotes(rack_known=rack_known))


def _in_order(
    table: tuple[Meld, ...], left_alone: Sequence[Meld], rules: Rules, turn: Callable[[Sequence[Meld]], ProposedTurn]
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


def _arranged_legally(loose: ProposedTurn) -> tuple[Meld, ...]:
    """A new table that is given as loose tiles is legal if any arrangement of them is."""
    position, played = loose.before, judge(loose, (table_tiles_stay, played_tiles_come_from_the_rack))
    if not played:
        return position.table
    found = ILP.best(SolveRequest(position, ("intact",), Counter(played), Counter(played)), loose.deadline)
    if found.sets is not None:
        return found.sets if may_touch_table(position) else position.table + found.sets
    if not found.proven:
        raise OutOfTimeError
    (tiles,) = loose.invalid.values()
    sets = "valid sets" if position.opened else f"valid sets with an opening of {position.rules.opening} points"
    message = f"with {spell(played)} played, the new table ({spell(tiles)}) does not form {sets}"
    leftover = fit_in(tiles, (), position.rules, loose.deadline)[1] if not surplus(tiles, position.rules) else tiles
    code: ViolationCode = "invalid_set" if leftover else "opening_too_low"
    raise IllegalMoveError(message, [Violation(code, None, leftover or played, message)])
