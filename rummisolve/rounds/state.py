"""The immutable state of one round, and the functions that take or undo a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..core.errors import whole_number
from ..core.rules import Rules
from ..core.seeding import roll
from ..core.tiles import Tile, in_order, without
from ..core.violations import IllegalMoveError, PositionError, refusal
from ..sets.melds import Meld
from ..sets.situation import Situation
from ..values.move import Move
from .scoring import Outcome, outcome_of
from .turns import Start, Turn, has_ended, resigned_in, seat_on_turn


class Drawing(NamedTuple):
    """The action of not playing. On an empty pool it is a pass."""

    from_seat: int | None = None


class Penalty(NamedTuple):
    tiles: int


class Resignation(NamedTuple):
    seat: int


@dataclass(frozen=True)
class State:
    rules: Rules
    seed: int
    first: int  # the seat that began
    start: Start
    racks: tuple[tuple[Tile, ...], ...]
    pool: tuple[Tile, ...]  # in the order of drawing
    table: tuple[Meld, ...] = ()
    history: tuple[Turn, ...] = ()
    drawn: tuple[tuple[Tile, ...], ...] = ()  # for each turn; empty if it drew nothing, or that is unknown

    @property
    def resigned(self) -> frozenset[int]:
        return resigned_in(self.history)

    @cached_property
    def seat(self) -> int:
        return seat_on_turn(self.history, self.first, len(self.racks))

    @property
    def opened(self) -> tuple[bool, ...]:
        return self.start.opened_after(self.history)

    @property
    def position(self) -> Situation:
        return Situation(self.racks[seat := self.seat], self.table, self.opened[seat], self.rules)

    @cached_property
    def over(self) -> bool:
        return has_ended([*map(len, self.racks)], self.history, self.rules)

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.racks, self.rules, self.opened, self.resigned) if self.over else None


def advance(state: State, action: Move | Drawing | Penalty | Resignation) -> State:
    """Return the state after `action`. A move must already have been accepted by the referee in this state."""
    seat, pool = state.seat, state.pool
    if isinstance(action, Move):
        if not action:
            raise refusal("nothing_played", "a play needs at least one tile from the rack; draw instead")
        turn = Turn(seat, "play", action.played, table=action.table)
        return _after(state, turn, (), {seat: action.rack}, table=action.table)
    if isinstance(action, Resignation):
        return _after(state, Turn(action.seat, "resign"), (), {})
    if isinstance(action, Drawing) and action.from_seat is not None:
        victim = _checked_victim(state, action.from_seat)
        rack = state.racks[victim]
        tile = rack[roll(state.seed, "pick", len(state.history)) % len(rack)]
        racks = {seat: (*state.racks[seat], tile), victim: without(rack, [tile])}
        return _after(state, Turn(seat, "draw", from_seat=victim), (tile,), racks)
    if not pool:
        return _after(state, Turn(seat, "pass"), (), {})
    drawn = pool[: action.tiles if isinstance(action, Penalty) else 1]
    turn = Turn(seat, "penalty", penalty=len(drawn)) if isinstance(action, Penalty) else Turn(seat, "draw")
    return _after(state, turn, drawn, {seat: state.racks[seat] + drawn}, pool=pool[len(drawn) :])


def retreat(state: State) -> State:
    """Return the state before the last turn. Raises `PositionError` if the history lacks the details to undo it."""
    turn, drawn, history = state.history[-1], state.drawn[-1], state.history[:-1]
    earlier = replace(state, history=history, drawn=state.drawn[:-1])
    unknown = f"the game before turn {len(history)} (counted from 0) is unknown"
    if turn.action in ("pass", "resign"):
        return earlier
    if turn.action == "play":
        table = next((past.table for past in reversed(history) if past.played), state.start.table)
        if table is None:
            raise PositionError(f"{unknown}: how the table lay was not recorded")
        return replace(earlier, table=table, racks=_racks(state, {turn.seat: state.racks[turn.seat] + turn.played}))
    if not drawn or any(drawn.count(tile) > state.racks[turn.seat].count(tile) for tile in drawn):
        raise PositionError(f"{unknown}: the tile drawn {'is not on the rack' if drawn else 'was not recorded'}")
    racks = {turn.seat: without(state.racks[turn.seat], drawn)}
    if turn.from_seat is None:
        return replace(earlier, racks=_racks(state, racks), pool=drawn + state.pool)
    return replace(earlier, racks=_racks(state, racks | {turn.from_seat: state.racks[turn.from_seat] + drawn}))


def checked_seat(state: State, seat: int) -> int:
    if (seat := whole_number("seat", seat, 0, len(state.racks) - 1, IllegalMoveError)) in state.resigned:
        raise refusal("wrong_seat", f"seat {seat} has resigned")
    return seat


def _checked_victim(state: State, seat: int) -> int:
    if not state.rules.draw_from_player:
        raise refusal("bad_draw", "drawing from a player needs the rule draw_from_player")
    seat = whole_number("the seat to draw from", seat, 0, len(state.racks) - 1, IllegalMoveError)
    if seat == state.seat:
        raise refusal("bad_draw", "a player cannot draw from their own rack")
    if seat in state.resigned:
        raise refusal("bad_draw", f"seat {seat} has resigned, and keeps its rack")
    if not state.pool:
        raise refusal("bad_draw", "drawing of any kind ends when the pool is empty")
    if len(state.racks[seat]) == 1:
        raise refusal("bad_draw", f"the last tile of seat {seat} cannot be taken")
    return seat


def _after(
    state: State, turn: Turn, drawn: tuple[Tile, ...], racks: Mapping[int, Sequence[Tile]], **changes: Any
) -> State:
    history = (*state.history, turn)
    return replace(state, racks=_racks(state, racks), history=history, drawn=(*state.drawn, drawn), **changes)


def _racks(state: State, changed: Mapping[int, Sequence[Tile]]) -> tuple[tuple[Tile, ...], ...]:
    return tuple([in_order(changed[seat]) if seat in changed else rack for seat, rack in enumerate(state.racks)])
