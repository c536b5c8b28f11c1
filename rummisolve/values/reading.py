"""Read a position from the caller's arguments, and check it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, product

from ..core.deadline import Deadline
from ..core.errors import NotationError, flag
from ..core.rules import NotGiven, Rules, checked_rules
from ..core.tiles import Tile
from ..core.violations import PositionError, Violation, summary, surplus
from ..engines.arranging import arranged
from ..notation.arguments import read_tiles
from ..notation.cleaning import STAR_IN_DOUBT, star_readings
from ..notation.records import Record, warn_of
from ..notation.vocabulary import OUR_LETTERS
from ..sets.melds import Meld, is_in_supply, why_invalid
from ..sets.own_tiles import OwnTiles, distinct_ids, joined, plain_rack, plain_table
from ..sets.situation import Situation, TileIds
from ..sets.tables import ReadTable, loose_tiles, plain_sets, read_sets

_WORD = re.compile(r"[^\W\d]{3}")


def read_position(
    rack: object,
    table: object,
    opened: object,
    rules: object,
    deadline: Deadline,
    *,
    may_have_options: bool = False,
) -> Situation:
    """Parse and validate a position. `rack` may also be a whole position, or the text of a position file.

    Options such as `keep` in that text raise an error, unless `may_have_options` is set, in which case they are
    ignored.
    """
    if isinstance(rack, str) and _is_position_text(rack):
        rack = situation_of(_record_of(str(rack), opened, checked_rules(rules), may_have_options), deadline)
    if isinstance(rack, Situation):
        return _by_itself(rack, table, opened, rules)
    return _checked(Record(rack, table, opened, checked_rules(rules), OUR_LETTERS, {}), deadline)


def situation_of(record: Record, deadline: Deadline) -> Situation:
    if isinstance(record.rack, Situation) or _is_position_text(record.rack):
        raise PositionError("the rack holds a whole position, where only its tiles belong")
    return _checked(record, deadline)


def with_stars_settled(record: Record, deadline: Deadline) -> Record:
    """Read a `*` at the start of a line as a bullet or a joker, whichever is valid. If neither is, as a bullet."""
    readings = list(product(star_readings(record.rack), star_readings(record.table)))
    if len(readings) == 1:
        return record
    records, valid = [record._replace(rack=rack, table=table) for rack, table in readings], []
    for reading in records:
        with suppress(NotationError, PositionError):
            _checked(reading, deadline)
            valid.append(reading)
    if len(valid) > 1:
        raise NotationError(STAR_IN_DOUBT)
    return (valid or records)[0]


def _checked(record: Record, deadline: Deadline) -> Situation:
    if isinstance(record.rack, str) or isinstance(record.table, str):
        record = with_stars_settled(record, deadline)
    rules, opened = record.rules, None if record.opened is None else flag("opened", record.opened, PositionError)
    rack, on_rack = plain_rack(record.rack, rules, record.letters)
    tiles = read_tiles(rack, rules, "rack", record.letters)
    on_table: list[OwnTiles] = []
    melds = plain_sets(record.table, rules, record.letters)
    if melds is None or not is_in_supply(tiles, melds, rules):
        slots, on_table = plain_table(record.table, "table", rules, record.letters)
        melds = _valid_table(read_sets(slots, rules, "table", record.letters), tiles, rules, deadline)
    position = Situation(tiles, melds, bool(melds if opened is None else opened), rules)
    if on_rack or on_table:
        ids = distinct_ids(on_rack + on_table)
        if len(ids) == len(tiles) + sum(map(len, melds)) and None not in ids:
            owners = [*zip(ids, joined(on_rack + on_table).tiles, strict=True)]
            vars(position)["_ids"] = TileIds(dict(owners[: len(tiles)]), dict(owners[len(tiles) :]))
    return position


def _valid_table(table: ReadTable, rack: Sequence[Tile], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    sets = arranged(loose, rules, deadline) if (loose := loose_tiles(table, rules, "table")) else table.sets
    melds = tuple([meld for meld in sets if type(meld) is Meld])
    if (faults := _invalid_sets(sets, rules)) or not is_in_supply(rack, melds, rules):
        faults += surplus(chain(rack, *sets), rules, () if loose else sets)
        raise PositionError(summary(faults), violations=faults)
    return melds


def _record_of(text: str, opened: object, rules: Rules, may_have_options: bool) -> Record:
    from ..notation.position_text import read_position_text

    record = read_position_text(text, "the text", rules, None if opened is None else {"opened": opened})
    warn_of(record if may_have_options else record.only_with(()), stacklevel=4)
    return record


def _is_position_text(rack: object) -> bool:
    if not isinstance(rack, str) or not _WORD.search(rack):  # avoids importing the file parser
        return False
    from ..notation.position_text import is_position_text

    return is_position_text(rack)


def _invalid_sets(sets: Sequence[Meld | tuple[Tile, ...]], rules: Rules) -> list[Violation]:
    return [
        Violation("invalid_set", index, tiles, f"set {index + 1}: {why_invalid(tiles, rules)}")
        for index, tiles in enumerate(sets)
        if isinstance(tiles, tuple) and tiles
    ]


def _by_itself(position: Situation, table: object, opened: object, rules: object) -> Situation:
    if type(table) is not tuple or table:
        raise PositionError("a position has its own table, so no other can be given beside it")
    if opened is not None and flag("opened", opened, PositionError) != position.opened:
        raise PositionError(f"opened={opened} contradicts the position")
    if not isinstance(rules, NotGiven) and checked_rules(rules) != position.rules:
        raise PositionError("the position has its own rules, which differ from those given beside it")
    return position
