"""A position, from any input, and its file format."""

import json
from collections.abc import Mapping
from itertools import chain
from typing import Any

from ..core.errors import PositionError, brief
from ..core.inputs import TableLike, TilesLike, read_tiles
from ..core.melds import as_written
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.situation import Situation, check_supply, tiles_in
from ..core.tiles import Immutable, names, spell
from ..ilp.program import Deadline
from .arguments import DEFAULT_TIME_LIMIT
from .pictures import position_svg
from .tables import read_table

FORMAT_VERSION = 1


class Position(Immutable, Situation):
    """A validated `rack`, `table`, `opened` and `rules`. `opened=None` means opened unless the table is empty."""

    def __init__(
        self, rack: TilesLike, table: TableLike = (), opened: bool | None = None, rules: Rules = CLASSIC
    ) -> None:
        _fill(self, rack, table, opened, rules, Deadline(DEFAULT_TIME_LIMIT))

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any]) -> "Position":
        """Read `rack` and, if present, `table`, `opened` and `rules` (fields, or a preset's name)."""
        return read_position(*position_fields(mapping), Deadline(DEFAULT_TIME_LIMIT))

    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, ready for JSON."""
        return {
            "version": FORMAT_VERSION,
            "rack": names(self.rack),
            "table": [names(as_written(meld)) for meld in self.table],
            "opened": self.opened,
            "rules": self.rules.to_dict(),
        }

    def to_svg(self) -> str:
        """A picture of the table and the rack."""
        return position_svg(self)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        """The position as a text file."""
        table = " | ".join(spell(as_written(meld)) for meld in self.table)
        lines = [f"table: {table}", f"rack: {spell(self.rack)}", f"opened: {'yes' if self.opened else 'no'}"]
        return "\n".join(lines + ([f"rules: {json.dumps(changes)}"] if (changes := self.rules.to_dict()) else []))


def read_position(rack: object, table: object, opened: object, rules: object, deadline: Deadline) -> Position:
    """`Position(...)`, with loose tiles arranged on the caller's clock."""
    position = object.__new__(Position)
    _fill(position, rack, table, opened, rules, deadline)
    return position


def position_fields(mapping: object, rules: Rules = CLASSIC) -> tuple[Any, Any, Any, Rules]:
    """The rack, table, opened and rules of a mapping. `rules` apply where it has none. Other keys are skipped."""
    if not isinstance(mapping, Mapping):
        raise PositionError(f"a position must be a mapping with a rack and a table, not {brief(mapping)}")
    check_version(mapping.get("version", FORMAT_VERSION), FORMAT_VERSION, "position")
    if "rack" not in mapping:
        raise PositionError("the position has no rack")
    own = mapping.get("rules")
    if isinstance(own, str):
        rules = Rules.preset(own)
    elif isinstance(own, Rules):
        rules = own
    elif own is not None:
        rules = Rules.from_dict(own)
    return mapping["rack"], mapping.get("table", ()), mapping.get("opened"), rules


def check_version(version: object, newest: int, what: str) -> None:
    if isinstance(version, bool) or not isinstance(version, int | float) or version % 1 or version < 1:
        raise PositionError(f"the {what}'s version must be a whole number from 1 up, not {brief(version)}")
    if version > newest:
        raise PositionError(
            f"the {what} has format version {brief(version)}, which is newer than this rummisolve reads ({newest}); "
            "upgrade rummisolve"
        )


def _fill(position: Position, rack: object, table: object, opened: object, rules: object, deadline: Deadline) -> None:
    rules = checked_rules(rules)
    if opened is not None and type(opened).__name__ not in ("bool", "bool_"):  # NumPy's counts too
        raise PositionError(f"opened must be true or false, not {brief(opened)}")
    tiles, melds = read_tiles(rack, rules, "rack"), read_table(table, rules, deadline)
    check_supply(chain(tiles, tiles_in(melds)), rules)
    vars(position).update(rack=tiles, table=melds, opened=bool(melds if opened is None else opened), rules=rules)
