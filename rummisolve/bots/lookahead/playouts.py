"""The rest of a round on counts, compiled. Row 0 is the master's seat, and the others follow in the order of play."""

from ...engines.sweep.compiling import compiled, inlined
from ...engines.sweep.kernel import IMPOSSIBLE
from ...engines.sweep.plays import best_play
from ...engines.sweep.workspace import CountRows, Counts, Grid, Numbers, Workspace

# What is supposed of each seat: the columns of `seats`.
THRESHOLD = 0  # the points that it needs to open, or 0
LAYS_AT_ONCE = 1  # else it holds its tiles while it can draw
PATIENCE = 2  # how often it will pass on an empty pool before it lays
STALLS = 3  # whether it lays a little instead of drawing, to change who meets the empty pool first
_PLAYED, _OFFERED, _NOTHING = 0, 1, 2  # rows of `scratch`


@inlined
def _penalty(rack: Counts, penalties: Numbers) -> int:
    total = 0
    for tile in range(len(rack)):
        total += rack[tile] * penalties[tile]
    return total


@inlined
def _size(rack: Counts) -> int:
    total = 0
    for tile in range(len(rack)):
        total += 1 if rack[tile] else 0
    return total


@inlined
def _lowest(racks: CountRows, penalties: Numbers) -> int:
    winner = 0
    for seat in range(1, len(racks)):
        if _penalty(racks[seat], penalties) < _penalty(racks[winner], penalties) or not _size(racks[seat]):
            winner = seat
    return winner


@inlined
def _would_stall(seat: int, left: int, players: int) -> bool:
    """The first players to lay on an empty pool feed the next, and the last may come too late."""
    place = -left % players  # among those who meet the empty pool, if all draw from now on
    if seat:
        return left <= 3 * players and place < players // 2
    return left <= players and place != players // 2


@inlined
def _small_play(
    space: Workspace, table: Counts, rack: Counts, weights: Numbers, scratch: CountRows, any_size: bool
) -> None:
    """One tile if one fits. Else, with `any_size`, the highest tiles that make a play."""
    played, offered = scratch[_PLAYED], scratch[_OFFERED]
    for tile in range(len(rack)):
        offered[tile] = 0
    for tile in range(len(rack) - 2, -1, -1):
        if rack[tile]:
            offered[tile] = 1
            loss = best_play(space, table, offered, offered, weights, 0, 1, played)
            offered[tile] = 0
            if loss == 0:
                return
    for number in range(space.numbers - 1 if any_size else -1, -1, -1):
        for tile in range(number, len(rack) - 1, space.numbers):
            offered[tile] = min(rack[tile], 1)
        best_play(space, table, scratch[_NOTHING], offered, weights, 0, IMPOSSIBLE, played)
        if _size(played):
            return


@compiled
def play_out(
    space: Workspace,
    table: Counts,
    racks: CountRows,
    pool: Numbers,
    seats: Grid,
    passes: int,
    weights: Numbers,
    penalties: Numbers,
    scratch: CountRows,
) -> int:
    """Play from seat 1 to the end, changing the arrays. Returns twice the master's score, plus 1 if it wins."""
    players, drawn, seat, played = len(racks), 0, 0, scratch[_PLAYED]
    while passes < players and _size(racks[seat]):
        seat = (seat + 1) % players
        rack, threshold, may_draw = racks[seat], seats[seat, THRESHOLD], drawn < len(pool)
        # The master waits for as long as waiting cannot lose the round.
        waits = seats[seat, PATIENCE] > 0 if seat else passes < players - 1 or _lowest(racks, penalties) == 0
        if threshold or seats[seat, LAYS_AT_ONCE] or not (may_draw or waits):
            best_play(space, table, scratch[_NOTHING], rack, weights, threshold, IMPOSSIBLE, played)
        else:
            is_stuck = best_play(space, table, rack, rack, weights, 0, 1, played) != 0
            if is_stuck and may_draw and seats[seat, STALLS] and _would_stall(seat, len(pool) - drawn, players):
                _small_play(space, table, rack, weights, scratch, seat == 0)
        if _size(played):
            for tile in range(len(rack)):
                rack[tile] -= played[tile]
                table[tile] += played[tile]
            passes = seats[seat, THRESHOLD] = 0
        elif may_draw:
            rack[pool[drawn]] += 1
            drawn += 1
        else:
            passes += 1
            seats[seat, PATIENCE] -= 1
    winner = _lowest(racks, penalties)
    if winner:
        return 2 * (_penalty(racks[winner], penalties) - _penalty(racks[0], penalties))
    score = 0
    for other in range(1, players):
        score += _penalty(racks[other], penalties) - _penalty(racks[0], penalties)
    return 2 * score + 1
