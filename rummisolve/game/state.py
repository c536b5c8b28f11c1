"""Everything about a round in progress, and its file format."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from ..advice.position import check_version
from ..core.errors import PositionError, RummiError, brief
from ..core.inputs import read_tiles
from ..core.melds import Meld, as_written, read_melds
from ..core.rules import Rules, supply, whole_number
from ..core.situation import check_supply, tiles_in
from ..core.tiles import Tile, in_order, names, spell
from .scoring import FEWEST_PLAYERS, MOST_PLAYERS
from .view import Turn

FORMAT, FORMAT_VERSION = "rummisolve-game", 1
SEED_RANGE = -(2**63), 2**64
LONGEST_ROUND_WITH_STEALING = 1000


@dataclass(frozen=True)
class State:
    rules: Rules
    seed: int
    first: int  # the seat that began
    racks: tuple[tuple[Tile, ...], ...]
    pool: tuple[Tile, ...]  # in the order of drawing
    table: tuple[Meld, ...] = ()
    history: tuple[Turn, ...] = ()

    @property
    def seat(self) -> int:
        return (self.first + len(self.history)) % len(self.racks)

    @property
    def opened(self) -> tuple[bool, ...]:
        have_played = {turn.seat for turn in self.history if turn.played}
        return tuple(seat in have_played for seat in range(len(self.racks)))

    @property
    def over(self) -> bool:
        players = len(self.racks)
        all_passed = [turn.action for turn in self.history[-players:]] == ["pass"] * players
        too_long = self.rules.draw_from_player and len(self.history) >= LONGEST_ROUND_WITH_STEALING
        return () in self.racks or all_passed or too_long


def write_state(state: State) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "rules": asdict(state.rules),
        "seed": state.seed,
        "first": state.first,
        "racks": [names(rack) for rack in state.racks],
        "pool": names(state.pool),
        "table": [names(as_written(meld)) for meld in state.table],
        "history": [vars(turn) | {"played": names(turn.played)} for turn in state.history],
    }


def read_state(data: object) -> State:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise PositionError(f'this is not a saved game: it lacks "format": "{FORMAT}"')
    check_version(data.get("version"), FORMAT_VERSION, "saved game")
    try:
        state = _fields(data)
        _check_tiles(state)
        _check_history(state)
    except RummiError as error:
        raise PositionError(f"the saved game is damaged: {error}") from None
    return state


def _field(data: object, name: str, kind: type = object) -> Any:
    if not isinstance(data, Mapping) or name not in data:
        raise PositionError(f"{name} is missing")
    if not isinstance(data[name], kind):
        raise PositionError(f"{name} must be a {kind.__name__}, not {brief(data[name])}")
    return data[name]


def _fields(data: Mapping[str, Any]) -> State:
    rules = Rules.from_dict(_field(data, "rules"))
    racks = tuple(read_tiles(rack, rules, "a rack") for rack in _field(data, "racks", list))
    last_seat = whole_number("the number of racks", len(racks), FEWEST_PLAYERS, MOST_PLAYERS) - 1

    def turn(entry: object) -> Turn:
        from_seat = _field(entry, "from_seat")
        return Turn(
            whole_number("a turn's seat", _field(entry, "seat"), 0, last_seat),
            _field(entry, "action", str),
            read_tiles(_field(entry, "played", list), rules, "a turn's tiles"),
            None if from_seat is None else whole_number("from_seat", from_seat, 0, last_seat),
        )

    return State(
        rules,
        whole_number("seed", _field(data, "seed"), *SEED_RANGE),
        whole_number("first", _field(data, "first"), 0, last_seat),
        racks,
        read_tiles(_field(data, "pool", list), rules, "pool"),
        read_melds(_field(data, "table", list), rules),
        tuple(map(turn, _field(data, "history", list))),
    )


def _check_tiles(state: State) -> None:
    """Every tile of the game is in exactly one place."""
    tiles = [*chain.from_iterable(state.racks), *state.pool, *tiles_in(state.table)]
    check_supply(tiles, state.rules)
    if missing := Counter(supply(state.rules)) - Counter(tiles):
        raise PositionError(f"tiles are missing: {spell(in_order(missing.elements())[:20])}")


def _check_history(state: State) -> None:
    """The turns, one after another, lead from the deal to these racks and this table."""
    players = len(state.racks)
    sizes = [state.rules.rack_size] * players
    for number, turn in enumerate(state.history):
        may_steal = turn.action == "draw" and state.rules.draw_from_player and turn.from_seat != turn.seat
        if (
            turn.seat != (state.first + number) % players
            or turn.action not in (("play",) if turn.played else ("draw", "pass"))
            or (turn.from_seat is not None and not may_steal)
            or 0 in sizes
        ):
            raise PositionError(f"turn {number + 1} of the history is impossible")
        sizes[turn.seat] += (turn.action == "draw") - len(turn.played)
        if turn.from_seat is not None:
            sizes[turn.from_seat] -= 1
    if sizes != [len(rack) for rack in state.racks]:
        raise PositionError("the sizes of the racks do not follow from the history")
    if Counter(tile for turn in state.history for tile in turn.played) != Counter(tiles_in(state.table)):
        raise PositionError("the table does not hold the tiles that the history played")
