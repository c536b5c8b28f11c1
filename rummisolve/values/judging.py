"""Parse the table that a player proposes, and have the referee check the turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from ..core.deadline import Deadline, OutOfTimeError
from ..core.errors import flag
from ..core.goals import RankedGoal, provable
from ..core.tiles import Tile, in_order, spell
from ..core.violations import IllegalMoveError, PositionError, Violation, refusal, summary, surplus
from ..dicts import ViolationCode
from ..engines.arranging import fit_in, initial_meld_among
from ..engines.ilp.engine import ILP
from ..engines.interface import SolveRequest
from ..explain.analysis import MoveNotes
from ..matching.facing import legal_as_shown
from ..matching.set_matching import Matcher
from ..notation.vocabulary import OUR_LETTERS, Letters
from ..referee.clauses import TILE_CLAUSES, ProposedTurn, judge, runs_out_of_order
from ..referee.ids import id_violations
from ..sets.jokers import is_twisted
from ..sets.melds import Meld, as_written, layouts, lie_alike, meld_of, meld_or_none, readings, with_joker_faces
from ..sets.own_tiles import ids_among, joined, plain_table
from ..sets.situation import Situation, binds_jokers, ids_of, may_touch_table, tiles_in
from ..sets.tables import ReadTable, loose_tiles, read_sets, written_order
from ..sets.tile_sets import layout_of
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
    """Check the turn that leads to `new_table`, and return it or raise `IllegalMoveError`.

    New sets that are written out of order are put in order. With `orders_old_sets`, so are unchanged old sets.
    """
    rules = position.rules
    violations: list[Violation] = []
    (new_table, objects), known_ids = plain_table(new_table, "new table", rules, letters), ids_of(position)
    if flag("ordered", ordered):
        written = written_order(new_table, rules, "new table", letters)
        laid = ReadTable([meld_or_none(tiles, rules) or tiles for tiles in written], is_loose=False)
        violations += runs_out_of_order(written, laid.sets)
    else:
        laid = read_sets(new_table, rules, "new table", letters)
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
        if objects:
            reported = {(found.code, tile) for found in violations for tile in found.tiles}
            faults = id_violations(known_ids, objects, sum(map(len, after)), rack_known)
            violations += [found for found in faults if (found.code, *found.tiles) not in reported]
        if violations:
            raise IllegalMoveError(summary(violations), violations)
        left_alone = () if orders_old_sets else position.table
        melds = tuple(judged.melds.values()) if may_touch_table(position) else _as_they_lay(judged)
        table = _one_reading(melds, left_alone, position, turn) if played else position.table
        table = legal_as_shown(position, table, played, {}, deadline)
    notes = MoveNotes(rack_known=rack_known, priority=dict.fromkeys(ids_among(joined(objects).objects), 1))
    return JudgedMove(as_position(position), played, table, False, notes)


def _as_they_lay(opening: ProposedTurn) -> tuple[Meld, ...]:
    """Return the sets of an opening turn, with old sets read as before: `b2 j j` rewritten `j j b2` stays a group."""
    lying = {layout for old in opening.before.table for layout in layouts(old)}

    def shown(meld: Meld) -> Meld:
        if any(meld is new for new in opening.added or ()) or layout_of(meld) in lying:
            return meld
        if is_twisted(meld.tiles):
            return next(old for old in opening.before.table if lie_alike(old, meld))
        ways = (way for way in readings(meld) if way.tiles == meld.tiles and layout_of(way) in lying)
        return next((with_joker_faces(as_written(meld), way.faces, opening.rules) for way in ways), meld)

    return tuple(map(shown, opening.melds.values()))


def _one_reading(
    table: tuple[Meld, ...],
    left_alone: Sequence[Meld],
    position: Situation,
    turn: Callable[[Sequence[Meld]], ProposedTurn],
) -> tuple[Meld, ...]:
    """Choose a reading for each set that keeps the turn legal, breaks the fewest old sets and then is worth the most.

    If the joker rule binds jokers, this includes choosing whether a set such as `r5 j j` is a run or a group.
    """

    def intact(sets: tuple[Meld, ...]) -> int:
        try:
            played = judge(judged := turn(sets))
        except IllegalMoveError:
            return -1
        shown = legal_as_shown(position, sets, played, {}, judged.deadline)
        return sum(match.intact for match in Matcher(position, shown, played, {}, judged.deadline).matches())

    rules, is_bound = position.rules, binds_jokers(position)
    for index, meld in enumerate(table):
        ways: list[Meld] = []
        if as_written(meld) != meld.tiles and meld not in left_alone:
            ways = [meld_of(reading.tiles, rules) for reading in readings(meld)]
        elif is_bound and (other := next((way for way in readings(meld) if way.is_run != meld.is_run), None)):
            ways = [meld, with_joker_faces(meld.tiles, other.faces, rules)]
        table = max(((*table[:index], way, *table[index + 1 :]) for way in ways), key=intact, default=table)
    return table


def _arranged_legally(loose: ProposedTurn) -> tuple[Meld, ...]:
    """Return a legal arrangement of a new table given as loose tiles, or raise `IllegalMoveError` if there is none."""
    position, played = loose.before, judge(loose, TILE_CLAUSES)
    if not played:
        return position.table
    goals: tuple[RankedGoal, ...] = provable(["intact"], position.rules) or ("tiles",)
    found = ILP.best(SolveRequest(position, goals, Counter(played), Counter(played)), loose.deadline)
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
