"""What every player can see of a round, as a record for compiled code."""

from collections.abc import Iterator
from typing import Protocol, cast

import numpy as np

from ...engines.sweep.compiling import IS_INTERPRETED, compiled, declare_record, inlined
from ...engines.sweep.workspace import Numbers, record_for
from ...rounds.scoring import MOST_PLAYERS
from ...rounds.turns import LONGEST_ROUND_WITH_STEALING, Turn, passes_in_a_row
from ...rounds.views import SeatView

_NO_LIMIT = 1 << 40
_MANY_TILES = 9  # to lay in one turn


class State(Protocol):
    seats: int
    players: int  # the seats that have not resigned
    seat: int  # on turn
    left: int  # tiles in the pool
    passes: int  # in a row
    turns_left: int
    last_laid: int  # the number of tiles laid in the last turn
    is_playing_on: int  # whether the seat has just opened, and `play_on` lets it lay more
    extra_draws: int  # tiles that the seat on turn takes beside its draw, as a penalty
    # The rules.
    numbers: int
    rack_size: int
    play_on: int
    unopened_penalty: int
    # For each seat.
    sizes: Numbers
    thresholds: Numbers  # the points that it needs to open, or 0
    resigned: Numbers  # also true of the seats that the round does not have
    has_passed: Numbers
    has_stalled: Numbers  # whether it has laid one tile from a large rack, instead of drawing
    has_unloaded: Numbers  # whether it has laid many tiles at once since the pool ran out
    # For each seat, what a playout supposes or keeps count of.
    habits: Numbers
    penalties: Numbers
    next_draws: Numbers  # an index into the pool

    def __getitem__(self, name: str) -> Numbers: ...
    def __setitem__(self, name: str, value: int) -> None: ...


_RECORD = record_for(State, {name: (MOST_PLAYERS,) for name, kind in State.__annotations__.items() if kind is Numbers})
declare_record(State, _RECORD)


def copy_of(state: State, for_python: bool = IS_INTERPRETED) -> State:
    """Python needs a `np.record` to read fields as attributes, but compiled code takes a plain record faster."""
    return cast(State, np.frombuffer(bytearray(cast(bytes, state)), (np.record, _RECORD) if for_python else _RECORD)[0])


@inlined
def note_turn(state: State, laid: int) -> None:
    """Record that the seat on turn laid so many tiles. If it laid none, it drew one or passed."""
    seat = state.seat
    state.has_stalled[seat] |= laid == 1 and state.left > 0 and state.sizes[seat] > state.rack_size
    state.has_unloaded[seat] |= laid >= _MANY_TILES and not state.left
    state.turns_left -= 1
    state.last_laid = laid
    if laid:
        state.sizes[seat] -= laid
        state.passes = state.thresholds[seat] = 0
    elif state.left:
        state.sizes[seat] += 1
        state.left -= 1
    else:
        state.passes += 1
        state.has_passed[seat] = True


@compiled
def _replay_turn(state: State, laid: int) -> int:
    note_turn(state, laid)
    return 0


def replay(view: SeatView) -> Iterator[tuple[State, Turn | None]]:
    """Yield the state before each turn of the history, and then the present state. All are one record, updated."""
    state = _at_the_start(view)
    for turn in view.history:
        state["seat"] = turn.seat
        yield state, turn
        if turn.action == "resign":
            state["resigned"][turn.seat] = True
            state["players"] = int(state["players"]) - 1
            continue
        _replay_turn(state, len(turn.played))
        if turn.from_seat is not None:  # `note_turn` took the tile from the pool
            state["sizes"][turn.from_seat] -= 1
            state["left"] = int(state["left"]) + 1
        elif turn.penalty:
            state["sizes"][turn.seat] += turn.penalty - 1
            state["left"] = int(state["left"]) - turn.penalty + 1
    state["seat"], state["passes"] = view.seat, passes_in_a_row(view.history)
    if view.rules.draw_from_player:
        state["turns_left"] = LONGEST_ROUND_WITH_STEALING - len(view.history)
    yield state, None


def _at_the_start(view: SeatView) -> State:
    rules, sizes, left, opened = view.rules, list(view.rack_sizes), view.pool_size, list(view.opened)
    for turn in view.history:
        drawn = turn.penalty or int(turn.action == "draw")
        sizes[turn.seat] += len(turn.played) - drawn
        if turn.from_seat is None:
            left += drawn
        else:
            sizes[turn.from_seat] += 1
        if turn.played:
            opened[turn.seat] = view._start is not None and view._start.opened[turn.seat]
    state = copy_of(cast(State, np.zeros(1, _RECORD)[0]))
    state["seats"] = state["players"] = len(sizes)
    state["left"], state["turns_left"] = left, _NO_LIMIT
    for name in "numbers", "rack_size", "play_on", "unopened_penalty":
        state[name] = getattr(rules, name)
    state["sizes"][: len(sizes)], state["resigned"][len(sizes) :] = sizes, True
    state["thresholds"][: len(sizes)] = [0 if has_opened else max(rules.opening, 1) for has_opened in opened]
    return state
