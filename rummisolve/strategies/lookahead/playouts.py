"""Playing a round out on counts, with every rack known."""

from typing import Any

from ...core.scores import score_of_seat, winner_of
from ...counts.encoding import CountRows
from ...engines.sweep.compiling import inlined
from ...engines.sweep.workspace import Grid, Numbers, Workspace
from .counts import MOST_TILES, NOTHING, PENALTIES, PLAYED, SPARE, TABLE, find_play, total, worth_of
from .habits import LAYER, is_counting, smallest_rival
from .state import State, note_turn
from .tactics import choose_play

OUTCOME = SCORE, WON, TURNS, WENT_OUT, EDGE = range(5)
# A playout follows rules of thumb where the player will search again. That adds so many thousandths to the log odds.
_EDGE_OF_A_PLAY, _EDGE_WHEN_PRESSED, _EDGE_WHEN_COUNTING = 60, 100, 50
FEW_TILES = 2  # on another rack: the end is then near
_DRAWN = -1
_WORK_AT_A_TIME = 1_000_000

inlined(winner_of)
inlined(score_of_seat)


@inlined
def _draw(state: State, tiles: CountRows, values: Grid, pool: Numbers) -> None:
    """Each seat draws from its own part of the pool, so that one seat's choice does not change the others' luck."""
    seat, at = state.seat, state.next_draws[state.seat]
    while pool[at] == _DRAWN:
        at = (at + 1) % len(pool)
    tiles[seat, pool[at]] += 1
    state.penalties[seat] += values[PENALTIES, pool[at]]
    pool[at], state.next_draws[seat] = _DRAWN, at


@inlined
def _take_turn(state: State, tiles: CountRows, values: Grid, pool: Numbers, may_play_on: bool) -> None:
    """Lay the row `PLAYED` or draw, and pass the turn on. With `play_on`, the rest of an opening turn is a new turn."""
    seat, laid = state.seat, total(tiles[PLAYED])
    plays_on = may_play_on and laid > 0 and state.thresholds[seat] > 0
    if laid:
        state.penalties[seat] -= worth_of(tiles[PLAYED], values[PENALTIES])
        for tile in range(tiles.shape[1]):
            tiles[seat, tile] -= tiles[PLAYED, tile]
            tiles[TABLE, tile] += tiles[PLAYED, tile]
    elif state.left and not state.is_playing_on:
        _draw(state, tiles, values, pool)
    if laid or not state.is_playing_on:
        note_turn(state, laid)
    state.is_playing_on = plays_on
    while state.sizes[seat] and not plays_on and (state.seat == seat or state.resigned[state.seat]):
        state.seat = (state.seat + 1) % state.seats


@inlined
def _score(space: Workspace, state: State, tiles: CountRows, values: Grid, player: int, outcome: Numbers) -> None:
    for seat in range(state.seats):
        threshold = state.thresholds[seat]
        if state.unopened_penalty and threshold:
            find_play(space, tiles[TABLE], tiles[NOTHING], tiles[seat], values[MOST_TILES], threshold, tiles[SPARE])
            state.penalties[seat] = state.unopened_penalty * (2 if total(tiles[SPARE]) else 1)
    seats: Any = state  # its arrays serve as sequences
    winner = winner_of(seats.penalties, seats.sizes, seats.resigned, 0)
    outcome[SCORE], outcome[WON] = score_of_seat(player, winner, seats.penalties, seats.resigned), winner == player
    outcome[WENT_OUT] = not state.sizes[winner]


@inlined
def _edge(state: State, laid: int) -> int:
    """What a search would add in this turn, in which the rule of thumb lays so many tiles."""
    fewest, stays_in = smallest_rival(state), laid < state.sizes[state.seat]
    if state.habits[state.seat] == LAYER:  # what is laid matters more, the closer another player is to going out
        return _EDGE_OF_A_PLAY // fewest if laid and stays_in else 0
    is_pressed = state.left > 0 and fewest <= FEW_TILES and stays_in
    return _EDGE_WHEN_PRESSED if is_pressed else _EDGE_WHEN_COUNTING * is_counting(state)


def play_out(
    space: Workspace, state: State, tiles: CountRows, values: Grid, pool: Numbers, player: int, outcome: Numbers
) -> bool:
    """Play on, changing the arrays. The first turn lays the row `PLAYED`. Fill in the `outcome` for `player`.

    Return whether the round is over. A long one takes several calls, so that the caller can keep its deadline.
    """
    while state.extra_draws:
        _draw(state, tiles, values, pool)
        note_turn(state, 0)
        state.extra_draws -= 1
    work_limit = space.work + _WORK_AT_A_TIME
    while space.work < work_limit:
        is_chosen = outcome[TURNS] > 0
        if is_chosen:
            choose_play(space, state, tiles, values)
        if is_chosen and state.seat == player:
            outcome[EDGE] += _edge(state, total(tiles[PLAYED]))
        outcome[TURNS] += not state.is_playing_on
        _take_turn(state, tiles, values, pool, is_chosen and state.play_on > 0)
        if not state.sizes[state.seat] or state.passes >= state.players or state.turns_left <= 0:
            _score(space, state, tiles, values, player, outcome)
            return True
    return False
