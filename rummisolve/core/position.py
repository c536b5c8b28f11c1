"""What a player faces at the start of a turn."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from .deadline import DEFAULT_TIME_LIMIT, Deadline
from .errors import PositionError, Violation, summary
from .melds import Meld
from .rules import UNSAID, Rules, supply
from .tiles import JOKER, Immutable, TableLike, Tile, TilesLike, mention


@dataclass(frozen=True, init=False)
class _Fields:
    rack: tuple[Tile, ...]
    table: tuple[Meld, ...]
    opened: bool
    rules: Rules


class Position(Immutable, _Fields):
    """A validated `rack`, `table`, `opened` and `rules`. `opened=None` means opened unless the table is empty.

    `Position(text)` also reads a whole position file, such as what `str(position)` prints.
    """

    def __init__(
        self, rack: TilesLike, table: TableLike = (), opened: bool | None = None, rules: Rules = UNSAID
    ) -> None:
        from ..questions.positions import read_position

        deadline = Deadline(DEFAULT_TIME_LIMIT)
        vars(self).update(vars(read_position(rack, table, opened, rules, deadline, may_have_options=True)))

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any]) -> "Position":
        """Read `rack` and, if present, `table`, `opened` and `rules` (fields, or a preset's name)."""
        from ..questions.positions import position_of_mapping

        return position_of_mapping(mapping)

    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, ready for JSON."""
        from ..notation.printing import position_data

        return position_data(self)

    def to_svg(self) -> str:
        """A picture of the table and the rack."""
        from ..explain.pictures import position_svg

        return position_svg(self)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        """The position as a text file."""
        from ..notation.printing import position_text

        return position_text(self)


def known_position(rack: tuple[Tile, ...], table: tuple[Meld, ...], opened: bool, rules: Rules) -> Position:
    """A position of parts that are already read and checked."""
    position = object.__new__(Position)
    vars(position).update(rack=rack, table=table, opened=opened, rules=rules)
    return position


def may_touch_table(position: Position) -> bool:
    return position.opened or position.rules.play_on


def tiles_in(melds: Iterable[Meld]) -> Iterable[Tile]:
    return chain.from_iterable([meld.tiles for meld in melds])


def unseen_tiles(position: Position) -> Counter[Tile]:
    return Counter(supply(position.rules)) - Counter([*position.rack, *tiles_in(position.table)])


def check_supply(tiles: Iterable[Tile], rules: Rules) -> None:
    if violations := surplus(tiles, rules):
        raise PositionError(summary(violations), violations=violations)


def surplus(tiles: Iterable[Tile], rules: Rules, sets: Sequence[Sequence[Tile]] = ()) -> list[Violation]:
    """For each tile of which there are more copies than the game has, a violation in each of `sets` that holds it."""
    limits = supply(rules)
    counts, violations = Counter(tiles), []
    if max(counts.values(), default=0) <= rules.copies and counts.get(JOKER, 0) <= rules.jokers:
        return []
    for tile, count in counts.items():
        if count > limits.get(tile, 0):
            holders = [index for index, held in enumerate(sets) if tile in held]
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            allowed = f"only {limits[tile]}" if tile in limits else "none"
            where = f" (see {', '.join(f'set {index + 1}' for index in holders[:8])})" if holders else ""
            message = f"{mention(tile)} appears {times}, but the game has {allowed}{where}"
            violations += [Violation("too_many_copies", index, (tile,), message) for index in holders or [None]]  # type: ignore[list-item]
    return violations
