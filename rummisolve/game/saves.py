"""The saved game. Version 2 adds a `start`, and for each turn the `table` after it and the tile `drawn`."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..core.errors import RummiError, brief, flag, printable, whole_number
from ..core.rules import Rules, supply
from ..core.supply import check_supply
from ..core.tiles import Tile, in_order, names, spell
from ..core.violations import PositionError
from ..notation.arguments import items_of, read_tiles
from ..notation.files import read_limited, write_text
from ..notation.json_io import check_version, parse_json
from ..sets.melds import Meld
from ..sets.situation import tiles_in
from ..sets.stored import stored_set, table_data
from .scoring import FEWEST_PLAYERS, MOST_PLAYERS
from .seeding import SEED_RANGE
from .state import Start, State, Turn

FORMAT, FORMAT_VERSION = "rummisolve-game", 2
LARGEST_SAVE = 64  # megabytes
_MOST_TURNS = 20_000  # each of 2,000 tiles drawn and played, with five passes between plays


def write_save(path: str | os.PathLike[str], data: Mapping[str, Any]) -> None:
    write_text(path, json.dumps(data) + "\n")


def read_save(path: str | os.PathLike[str], kind: str) -> Any:
    what = f"the saved {kind} {printable(path)}"
    with Path(path).open("rb") as stream:
        return parse_json(read_limited(stream, what, LARGEST_SAVE), what)


@contextmanager
def opening(data: object, format_name: str, newest: int, kind: str) -> Iterator[None]:
    """Check what a save says that it is. Any fault found within the block means that it is damaged."""
    if not isinstance(data, Mapping) or data.get("format") != format_name:
        raise PositionError(f'this is not a saved {kind}: it lacks "format": "{format_name}"')
    check_version(data.get("version"), newest, f"saved {kind}")
    try:
        yield
    except RummiError as error:
        raise PositionError(f"the saved {kind} is damaged: {error}") from None


def field_of(data: object, name: str, kind: type = object) -> Any:
    if not isinstance(data, Mapping) or name not in data:
        raise PositionError(f"{name} is missing")
    if not isinstance(data[name], kind):
        raise PositionError(f"{name} must be a {kind.__name__}, not {brief(data[name])}")
    return data[name]


def turn_data(turn: Turn) -> dict[str, Any]:
    return vars(turn) | {"played": names(turn.played), "table": None if turn.table is None else table_data(turn.table)}


def state_data(state: State) -> dict[str, Any]:
    table, opened, sizes = state.start
    start = {"table": table_data(table), "opened": list(opened), "rack_sizes": list(sizes)}
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "rules": state.rules.to_dict(),
        "seed": state.seed,
        "first": state.first,
        "racks": [names(rack) for rack in state.racks],
        "pool": names(state.pool),
        "table": table_data(state.table),
        "history": [turn_data(turn) | {"drawn": tile and str(tile)} for turn, tile in zip(state.history, state.drawn)],
        "start": None if state.start == Start.dealt(len(state.racks), state.rules) else start,
    }


def read_state(data: Any) -> State:
    with opening(data, FORMAT, FORMAT_VERSION, "game"):
        state = _fields(data)
        _check_tiles(state)
        _check_turns(state)
        _check_tables(state)
    # Even version 1 holds the table after the last play: it is the one that lies there now.
    last = max((number for number, turn in enumerate(state.history) if turn.played), default=None)
    history = (
        replace(turn, table=state.table) if number == last else turn for number, turn in enumerate(state.history)
    )
    return replace(state, history=tuple(history))


def _fields(data: Mapping[str, Any]) -> State:
    rules, entries = Rules.from_dict(field_of(data, "rules")), field_of(data, "history", list)
    players = whole_number("the number of racks", len(field_of(data, "racks", list)), FEWEST_PLAYERS, MOST_PLAYERS)
    whole_number("the number of turns", len(entries), 0, _MOST_TURNS)

    def turn(entry: Any) -> Turn:
        from_seat = field_of(entry, "from_seat")
        return Turn(
            whole_number("a turn's seat", field_of(entry, "seat"), 0, players - 1),
            field_of(entry, "action", str),
            read_tiles(field_of(entry, "played", list), rules, "a turn's tiles"),
            None if from_seat is None else whole_number("from_seat", from_seat, 0, players - 1),
            None if entry.get("table") is None else _table(entry, rules),
        )

    return State(
        rules,
        whole_number("seed", field_of(data, "seed"), *SEED_RANGE),
        whole_number("first", field_of(data, "first"), 0, players - 1),
        Start.dealt(players, rules) if data.get("start") is None else _start(data["start"], players, rules),
        tuple(read_tiles(rack, rules, "a rack") for rack in data["racks"]),
        read_tiles(field_of(data, "pool", list), rules, "pool"),
        _table(data, rules),
        tuple(map(turn, entries)),
        tuple(None if entry.get("drawn") is None else Tile(entry["drawn"]) for entry in entries),
    )


def _table(data: object, rules: Rules) -> tuple[Meld, ...]:
    return tuple(stored_set(tiles, rules) for tiles in items_of(field_of(data, "table", list), "table"))


def _start(data: object, players: int, rules: Rules) -> Start:
    opened, sizes = field_of(data, "opened", list), field_of(data, "rack_sizes", list)
    if not len(opened) == len(sizes) == players:
        raise PositionError("its start does not describe each seat once")
    flags = tuple(flag("opened", value) for value in opened)
    fewest = int(sizes.count(0) > 1)  # a round that is taken from arrays may be won already
    return Start(_table(data, rules), flags, tuple(whole_number("a rack's size", size, fewest) for size in sizes))


def _check_tiles(state: State) -> None:
    """Every tile of the game is in exactly one place."""
    tiles = [*chain.from_iterable(state.racks), *state.pool, *tiles_in(state.table)]
    check_supply(tiles, state.rules)
    if missing := Counter(supply(state.rules)) - Counter(tiles):
        raise PositionError(f"tiles are missing: {spell(in_order(missing.elements())[:20])}")


def _check_turns(state: State) -> None:
    """The turns, one after another, lead from the start to racks of these sizes."""
    sizes = list(state.start.rack_sizes)
    for number, (turn, drawn) in enumerate(zip(state.history, state.drawn)):
        may_steal = turn.action == "draw" and state.rules.draw_from_player and turn.from_seat != turn.seat
        if (
            turn.seat != (state.first + number) % len(sizes)
            or turn.action not in (("play",) if turn.played else ("draw", "pass"))
            or (turn.from_seat is not None and not may_steal)
            or (drawn is not None and (turn.action != "draw" or drawn not in supply(state.rules)))
            or 0 in sizes
        ):
            raise PositionError(f"turn {number + 1} of the history is impossible")
        sizes[turn.seat] += (turn.action == "draw") - len(turn.played)
        if turn.from_seat is not None:
            sizes[turn.from_seat] -= 1
    if sizes != [len(rack) for rack in state.racks]:
        raise PositionError("the sizes of the racks do not follow from the history")


def _check_tables(state: State) -> None:
    lying = Counter(tiles_in(state.start.table))
    for number, turn in enumerate(state.history, 1):
        lying.update(turn.played)
        if turn.table is not None and (not turn.played or Counter(tiles_in(turn.table)) != lying):
            raise PositionError(f"the table after turn {number} does not hold the tiles that were played until then")
    if lying != Counter(tiles_in(state.table)):
        raise PositionError("the table does not hold the tiles that the history played")
