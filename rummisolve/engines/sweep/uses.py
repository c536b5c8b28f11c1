"""The sensible uses of one face. They depend on so little that they are worked out once and looked up thereafter."""

from .compiling import compiled, inlined
from .state import jokers_left, open_runs, pack_choice, pack_effect, pack_runs
from .workspace import COLORS, LEAST, MOST, SETTING, USES_BITS, Grid


@inlined
def describe_setting(faces: Grid, face: int, numbers: int, colors: int, neighbours: int) -> None:
    """Note all that the uses of a face depend on, apart from the state. `neighbours` are its number's other colours."""
    to_come = min(numbers - 1 - (face >> 2), 3)
    counts = faces[face, LEAST] | faces[face, MOST] << 3 | faces[face + COLORS, MOST] << 6
    counts |= faces[face + 2 * COLORS, MOST] << 9
    faces[face, SETTING] = counts | to_come << 12 | min(neighbours, 2) << 14 | (face & 3 < colors) << 16 | 1 << 17


@inlined
def _unpack_setting(key: int) -> tuple[int, int, int, int, int, int, bool]:
    return key & 7, key >> 3 & 7, key >> 6 & 7, key >> 9 & 7, key >> 12 & 3, key >> 14 & 3, key >> 16 & 1 == 1


@compiled
def _list_uses(uses: Grid, row: int, setting: int, state: int, color: int, count_jokers: bool) -> None:
    """An effect and a choice for each use, the most promising last."""
    least, most, next_up, two_up, to_come, neighbours, exists = _unpack_setting(setting)
    ones, twos, longs = open_runs(state, color)
    end = 2
    for real in range(least, most + 1):
        # Unless every joker needs a place, one stands in only where the real tiles have run out.
        for jokers in range(jokers_left(state) if exists and (real == most or count_jokers) else 0, -1, -1):
            left, free = jokers_left(state) - jokers, real + jokers - ones - twos
            for in_groups in range(free if neighbours + left >= 2 else min(free, 0), -1, -1):
                # There is one best use of the tiles in runs: short runs first, then long ones, then new ones.
                lengthened = min(longs, free - in_groups)
                begun = free - in_groups - lengthened
                if real < most and lengthened < longs:  # a tile is held back that a run would take
                    continue
                unfinished, finished, is_sparing = ones, twos + lengthened, jokers > 0 and not count_jokers
                if is_sparing:
                    # A joker could as well end a run as begin it, and on a long run it is only needed as a bridge.
                    if begun and to_come != 2:
                        continue
                    unfinished, finished = ones + lengthened, twos
                owed = max(begun + unfinished - next_up, 0) + max(begun - two_up, 0)
                if (begun and to_come < 2) or (unfinished and to_come < 1) or owed > left:
                    continue
                # Long runs that nothing can lengthen are as good as closed.
                room = max(next_up + (left if to_come else 0) - begun - unfinished, 0)
                runs = pack_runs(color, begun, unfinished, min(finished, room))
                uses[row, end] = pack_effect(color, runs, in_groups, jokers, owed, is_sparing and in_groups > 0)
                uses[row, end + 1] = pack_choice(color, real, jokers, in_groups)
                end += 2
    uses[row, 1] = end


@inlined
def find_uses(uses: Grid, setting: int, state: int, color: int, count_jokers: bool) -> int:
    """The row of `uses` for a face in this state. Each colour has rows of its own, so four can be in use at once."""
    key = setting | (state >> 9 * color & 511) << 18 | jokers_left(state) << 27 | count_jokers << 30
    row = color << USES_BITS | (key * 0x2545F4914F6CDD1D) >> (64 - USES_BITS) & ((1 << USES_BITS) - 1)
    if uses[row, 0] != key:
        uses[row, 0] = key
        _list_uses(uses, row, setting, state, color, count_jokers)
    return row
