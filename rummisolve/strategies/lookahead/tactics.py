"""The play that carries out each intent. Each function writes it to the row `PLAYED`, or zeros for no play."""

from ...counts.encoding import CountRows
from ...engines.sweep.compiling import inlined
from ...engines.sweep.workspace import Grid, Workspace
from .counts import (
    AFTER,
    FEWEST_TILES,
    FOUND,
    HIGHEST_FIRST,
    MOST_POINTS,
    MOST_TILES,
    NOTHING,
    OFFERED,
    PENALTIES,
    PLAYED,
    TABLE,
    can_lay,
    copy,
    find_play,
    total,
    worth_of,
)  # fmt: skip
from .habits import CAREFUL, GET_AHEAD, HOLD, LAY, OPEN, SHED_HIGH, SHED_MORE, UNLOAD, intent_of, smallest_rival
from .state import State

# Get below this share of the penalty that the smallest other rack is likely to have, with and without a pool.
_EARLY_MARGIN, _MARGIN = 0.85, 0.95


@inlined
def _best_of(space: Workspace, state: State, tiles: CountRows, values: Grid, offered: int, goal: int) -> None:
    threshold = state.thresholds[state.seat]
    find_play(space, tiles[TABLE], tiles[NOTHING], tiles[offered], values[goal], threshold, tiles[PLAYED])


@inlined
def _stall(space: Workspace, state: State, tiles: CountRows, values: Grid, any_size: bool) -> None:
    """Lay the highest tile that fits alone. If none does and `any_size`, lay a few high tiles."""
    rack, offered = tiles[state.seat], tiles[OFFERED]
    copy(tiles[NOTHING], offered)
    for tile in values[HIGHEST_FIRST, :-1]:
        offered[tile] = min(rack[tile], 1)
        if offered[tile] and can_lay(space, tiles, values, tiles[TABLE], offered, 0):
            copy(offered, tiles[PLAYED])
            return
        offered[tile] = 0
    for tile in values[HIGHEST_FIRST, :-1]:
        if any_size and rack[tile] and not total(tiles[PLAYED]):
            offered[tile] = 1
            _best_of(space, state, tiles, values, OFFERED, MOST_TILES)


@inlined
def _shed(space: Workspace, state: State, tiles: CountRows, values: Grid, lowest: int) -> None:
    """Lay the most points with the numbers from `lowest` up. Jokers are laid only if that is 0 or less."""
    for tile in range(tiles.shape[1]):
        number = values[PENALTIES, tile] if tile < tiles.shape[1] - 1 else 0
        tiles[OFFERED, tile] = tiles[state.seat, tile] if number >= lowest else 0
    _best_of(space, state, tiles, values, OFFERED, MOST_POINTS)


@inlined
def _get_ahead(space: Workspace, state: State, tiles: CountRows, values: Grid) -> None:
    """Shed just enough high tiles to win if nobody else lays any. Before the pool is empty, only the very highest."""
    points = count = 0
    for seat in range(state.seats):
        if seat != state.seat:
            points, count = points + state.penalties[seat], count + state.sizes[seat]
    # The racks at the end of the pool, in tiles of the mean worth.
    theirs, draws = smallest_rival(state) + state.left / state.players, max(state.left - 1, 0) // state.players
    excess = state.penalties[state.seat] - points / count * (
        (_EARLY_MARGIN if state.left else _MARGIN) * theirs - draws
    )
    lowest, floor = state.numbers, state.numbers * 10 // 13 if state.left else 0
    while worth_of(tiles[PLAYED], values[PENALTIES]) < excess and lowest >= floor:
        _shed(space, state, tiles, values, lowest)
        lowest = max(lowest - max(state.numbers // 13, 1), min(lowest - 1, 0))


@inlined
def safe_play(space: Workspace, state: State, tiles: CountRows, values: Grid, enough: int) -> None:
    """With two players and no pool, shed `enough` points, or what can be shed, so that the other cannot go out.

    Tiles are offered in the order `HIGHEST_FIRST`, in batches that shrink when one would let the other out.
    """
    seat, order, offered, after = state.seat, values[HIGHEST_FIRST], tiles[OFFERED], tiles[AFTER]
    copy(tiles[NOTHING], offered)
    at, step = 0, 8
    while at < len(order) and worth_of(tiles[PLAYED], values[PENALTIES]) < enough:
        batch, before = order[at : at + step], total(offered)
        for tile in batch:
            offered[tile] = tiles[seat, tile]
        if total(offered) > before:
            find_play(
                space, tiles[TABLE], tiles[NOTHING], offered, values[MOST_POINTS], state.thresholds[seat], tiles[FOUND]
            )
            for tile in range(len(after)):
                after[tile] = tiles[TABLE, tile] + tiles[FOUND, tile]
            if can_lay(space, tiles, values, after, tiles[1 - seat], state.thresholds[1 - seat]):
                for tile in batch:
                    offered[tile] = 0
                at, step = at + (step == 1), max(step // 2, 1)
                continue
            copy(tiles[FOUND], tiles[PLAYED])
        at, step = at + step, min(2 * step, 16)


@inlined
def choose_play(space: Workspace, state: State, tiles: CountRows, values: Grid) -> None:
    """Choose the play of the seat on turn."""
    seat, habit = state.seat, state.habits[state.seat]
    intent = intent_of(state, habit)
    copy(tiles[NOTHING], tiles[PLAYED])
    if intent in (LAY, UNLOAD):
        _best_of(space, state, tiles, values, seat, MOST_TILES)
    elif can_lay(space, tiles, values, tiles[TABLE], tiles[seat], state.thresholds[seat]):
        copy(tiles[seat], tiles[PLAYED])
    elif intent == OPEN:
        _best_of(space, state, tiles, values, seat, FEWEST_TILES)
    elif intent in (SHED_HIGH, SHED_MORE):
        _shed(space, state, tiles, values, max(state.numbers * (11 if intent == SHED_HIGH else 6) // 13, 1))
    elif intent == GET_AHEAD and state.seats == 2:
        safe_play(space, state, tiles, values, state.penalties[seat] - state.penalties[1 - seat] + 1)
    elif intent != HOLD:
        if intent == GET_AHEAD:
            _get_ahead(space, state, tiles, values)
        if state.left and not total(tiles[PLAYED]):
            _stall(space, state, tiles, values, habit == CAREFUL)
