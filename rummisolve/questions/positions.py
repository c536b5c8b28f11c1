"""A position from any input: its tiles become sets, and loose ones are arranged."""

import re
import warnings
from collections.abc import Sequence
from itertools import chain

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.errors import PositionError, Violation, flag, summary
from ..core.melds import Meld, meld_finder, why_invalid
from ..core.position import Position, known_position, surplus, tiles_in
from ..core.rules import CLASSIC, UNSAID, Rules, checked_rules
from ..core.tiles import JOKER, Tile
from ..notation.position_data import Record, read_record, report_of
from ..notation.values import WrittenTable, read_table, read_tiles
from ..notation.vocabulary import OUR_LETTERS, Letters
from .arranging import arranged

_WORD = re.compile(r"[^\W\d]{3}")


def read_position(
    rack: object,
    table: object,
    opened: object,
    rules: object,
    deadline: Deadline,
    letters: Letters = OUR_LETTERS,
    *,
    with_slots: bool = False,
    may_have_options: bool = False,
) -> Position:
    """In the place of the rack may stand a whole `Position`, or the text of one.

    Options such as `keep` in that text are refused, unless no question is asked: then they are passed over.
    """
    if isinstance(rack, str) and _is_position_text(rack):
        rack = position_of(_record_of(rack, opened, checked_rules(rules), may_have_options), deadline)
    if isinstance(rack, Position):
        return _by_itself(rack, table, opened, rules)
    rules = checked_rules(rules)
    opened = None if opened is None else flag("opened", opened, PositionError)
    tiles = read_tiles(rack, rules, "rack", letters)
    written = read_table(table, rules, "table", letters, with_slots=with_slots)
    sets = as_sets(written, rules)
    if loose := loose_tiles(written, sets, rules, "table"):
        sets = list(arranged(loose, rules, deadline))
    melds = tuple([meld for meld in sets if type(meld) is Meld])
    faults = [] if len(melds) == len(sets) else _invalid_sets(sets, rules, with_slots)
    faults += surplus(chain(tiles, *sets) if faults else chain(tiles, tiles_in(melds)), rules, () if loose else sets)
    if faults:
        raise PositionError(summary(faults), violations=faults)
    return known_position(tiles, melds, bool(melds if opened is None else opened), rules)


def position_of(record: Record, deadline: Deadline) -> Position:
    if isinstance(record.rack, Position) or (isinstance(record.rack, str) and _is_position_text(record.rack)):
        raise PositionError("the rack holds a whole position, where only its tiles belong")
    return read_position(record.rack, record.table, record.opened, record.rules, deadline, record.letters)


def position_of_mapping(mapping: object) -> Position:
    return position_of(read_record(mapping, CLASSIC), Deadline(DEFAULT_TIME_LIMIT))


def as_sets(written: WrittenTable, rules: Rules) -> list[Meld | tuple[Tile, ...]]:
    """A `Meld` for each list of tiles that makes one."""
    find = meld_finder(rules)
    return [meld if type(tiles) is tuple and (meld := find(tiles)) is not None else tiles for tiles in written.sets]


def loose_tiles(written: WrittenTable, sets: Sequence[Sequence[Tile]], rules: Rules, what: str) -> tuple[Tile, ...]:
    """The table's tiles, if it is one list that is no set."""
    if not written.may_be_loose or type(sets[0]) is Meld:
        return ()
    if JOKER in sets[0] and rules.joker_rule != "free":
        raise PositionError(
            f"joker_rule {rules.joker_rule!r} needs the {what} as sets, since loose tiles do not say what a joker "
            "stands for; separate the sets with |"
        )
    return tuple(sets[0])


def _record_of(text: str, opened: object, rules: Rules, may_have_options: bool) -> Record:
    from ..notation.position_text import read_position_text

    record = read_position_text(text, "the text", rules, None if opened is None else {"opened": opened})
    options = record.options if may_have_options else record.only_with(()).options
    if passed_over := [*record.passed_over, *(f"the option {key!r}" for key in options)]:
        warnings.warn(f"rummisolve {report_of(passed_over)}", stacklevel=4)
    return record


def _is_position_text(text: str) -> bool:
    if not _WORD.search(text):  # then the reader of files need not even be loaded
        return False
    from ..notation.position_text import is_position_text

    return is_position_text(text)


def _invalid_sets(sets: Sequence[Meld | tuple[Tile, ...]], rules: Rules, with_slots: bool) -> list[Violation]:
    return [
        Violation("invalid_set", index, tiles, f"set {index + 1}: {why_invalid(tiles, rules)}")
        for index, tiles in enumerate(sets)
        if isinstance(tiles, tuple) and (tiles or not with_slots)
    ]


def _by_itself(position: Position, table: object, opened: object, rules: object) -> Position:
    if type(table) is not tuple or table:
        raise PositionError("a position has its own table, so no other can be given beside it")
    if opened is not None and flag("opened", opened, PositionError) != position.opened:
        raise PositionError(f"opened={opened} contradicts the position")
    if rules is not UNSAID and checked_rules(rules) != position.rules:
        raise PositionError("the position has its own rules, which differ from those given beside it")
    return position
