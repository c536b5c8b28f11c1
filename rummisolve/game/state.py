"""Everything about a round in progress, and the one transition from a state to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from ..core.errors import whole_number
from ..core.rules import Rules
from ..core.tiles import Tile, in_order, without
from ..core.violations import IllegalMoveError, PositionError, refusal
from ..sets.melds import Meld
from ..sets.situation import Situation
from ..values.move import Move
from .seeding import roll

LONGEST_ROUND_WITH_STEALING = 1000
Action: TypeAlias = Literal["play", "draw", "pass"]


@dataclass(frozen=True)
class Turn:
    """This is a past turn of `seat`, as everybody saw it. Its `action` is to play, to draw or to pass.

    A play has the tiles `played` and the `table` after it, unless an old file did not record that. A draw from
    another player's rack has `from_seat`.
    """

    seat: int
    action: Action
    played: tuple[Tile, ...] = ()
    from_seat: int | None = None
    table: tuple[Meld, ...] | None = field(default=None, compare=False, repr=False)


class Start(NamedTuple):
    """What everybody knew before the first turn."""

    table: tuple[Meld, ...]
    opened: tuple[bool, ...]
    rack_sizes: tuple[int, ...]

    @classmethod
    def dealt(cls, players: int, rules: Rules) -> "Start":
        return cls((), (False,) * players, (rules.rack_size,) * players)


class Drawing(NamedTuple):
    """The action of not playing. On an empty pool it is a pass."""

    from_seat: int | None = None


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
    drawn: tuple[Tile | None, ...] = ()  # for each turn; None if it drew nothing, or that is unknown

    @property
    def seat(self) -> int:
        return (self.first + len(self.history)) % len(self.racks)

    @property
    def opened(self) -> tuple[bool, ...]:
        have_played = {turn.seat for turn in self.history if turn.played}
        return tuple([before or seat in have_played for seat, before in enumerate(self.start.opened)])

    @property
    def position(self) -> Situation:
        return Situation(self.racks[self.seat], self.table, self.opened[self.seat], self.rules)

    @property
    def over(self) -> bool:
        return has_ended_with([*map(len, self.racks)], self.history, self.rules)


def has_ended_with(rack_sizes: Sequence[int], history: Sequence[Turn], rules: Rules) -> bool:
    too_long = rules.draw_from_player and len(history) >= LONGEST_ROUND_WITH_STEALING
    return 0 in rack_sizes or passes_in_a_row(history) >= len(rack_sizes) or too_long


def passes_in_a_row(history: Sequence[Turn]) -> int:
    return next((count for count, turn in enumerate(reversed(history)) if turn.action != "pass"), len(history))


def advance(state: State, action: Move | Drawing) -> State:
    """The state after the player on turn has acted. A move must be one that the referee accepted in this state."""
    seat, pool = state.seat, state.pool
    if isinstance(action, Move):
        if not action:
            raise refusal("nothing_played", "a play needs at least one tile from the rack; draw instead")
        turn = Turn(seat, "play", action.played, table=action.table)
        return _after(state, turn, None, {seat: action.rack}, table=action.table)
    if action.from_seat is not None:
        victim = _checked_victim(state, action.from_seat)
        rack = state.racks[victim]
        tile = rack[roll(state.seed, "pick", len(state.history)) % len(rack)]
        racks = {seat: (*state.racks[seat], tile), victim: without(rack, [tile])}
        return _after(state, Turn(seat, "draw", from_seat=victim), tile, racks)
    if not pool:
        return _after(state, Turn(seat, "pass"), None, {})
    return _after(state, Turn(seat, "draw"), pool[0], {seat: (*state.racks[seat], pool[0])}, pool=pool[1:])


def retreat(state: State) -> State:
    """The state before the last turn, or a `PositionError` if the history does not hold it."""
    turn, tile, history = state.history[-1], state.drawn[-1], state.history[:-1]
    earlier = replace(state, history=history, drawn=state.drawn[:-1])
    unknown = f"the game before turn {len(history)} (counted from 0) is unknown"
    if turn.action == "pass":
        return earlier
    if turn.action == "play":
        table = next((past.table for past in reversed(history) if past.played), state.start.table)
        if table is None:
            raise PositionError(f"{unknown}: how the table lay was not recorded")
        return replace(earlier, table=table, racks=_racks(state, {turn.seat: state.racks[turn.seat] + turn.played}))
    if tile is None or tile not in state.racks[turn.seat]:
        raise PositionError(f"{unknown}: the tile drawn {'was not recorded' if tile is None else 'is not on the rack'}")
    racks = {turn.seat: without(state.racks[turn.seat], [tile])}
    if turn.from_seat is None:
        return replace(earlier, racks=_racks(state, racks), pool=(tile, *state.pool))
    return replace(earlier, racks=_racks(state, racks | {turn.from_seat: (*state.racks[turn.from_seat], tile)}))


def _checked_victim(state: State, seat: int) -> int:
    if not state.rules.draw_from_player:
        raise refusal("bad_draw", "drawing from a player needs the rule draw_from_player")
    seat = whole_number("the seat to draw from", seat, 0, len(state.racks) - 1, IllegalMoveError)
    if seat == state.seat:
        raise refusal("bad_draw", "a player cannot draw from their own rack")
    if not state.pool:
        raise refusal("bad_draw", "drawing of any kind ends when the pool is empty")
    if len(state.racks[seat]) == 1:
        raise refusal("bad_draw", f"the last tile of seat {seat} cannot be taken")
    return seat


def _after(state: State, turn: Turn, drawn: Tile | None, racks: Mapping[int, Sequence[Tile]], **changes: Any) -> State:
    history = (*state.history, turn)
    return replace(state, racks=_racks(state, racks), history=history, drawn=(*state.drawn, drawn), **changes)


def _racks(state: State, changed: Mapping[int, Sequence[Tile]]) -> tuple[tuple[Tile, ...], ...]:
    return tuple([in_order(changed[seat]) if seat in changed else rack for seat, rack in enumerate(state.racks)])
