"""The *uses* of a face: the ways to lay it that are worth trying. They depend on few inputs, so they are cached."""

from .compiling import inlined, linked
from .state import jokers_left, open_runs, pack_runs, pack_use
from .workspace import COLORS, INDEX_BITS, USES_BITS, Workspace

_ROOM_FOR_A_NUMBER = 1024  # four faces have fewer uses than that
_KEY_SHIFT, _SIZE_BITS = 26, 10  # an index entry packs the number of uses, their start, and their key
# The flags of a setting: no joker may stand for the face; laying it is no gain; a joker may begin a run on it,
# since the run could not end with that joker instead; and the runs that have wrapped end on it.
_NO_JOKERS, _UNWANTED, _NEAR_THE_END, _ENDS_WRAPPED_RUNS, _IS_SETTING = (1 << bit for bit in range(16, 21))
_NO_GROUPS = 3  # in place of the number of other colours


@inlined
def describe_setting(space: Workspace, face: int, neighbours: int) -> None:
    """Pack the face's *setting*: all that its uses depend on, except the state. `neighbours` counts other colours."""
    most, column, is_margin = space.most, face >> 2, not space.value[face >> 2]
    counts = space.least[face] | most[face] << 3 | most[face + COLORS] << 6 | most[face + 2 * COLORS] << 9
    to_come = space.columns - 1 - column
    place = min(to_come, 2) | (_NO_GROUPS if is_margin | (space.colors < 3) else min(neighbours, 2)) << 2
    flags = _NO_JOKERS * (is_margin | (face & 3 >= space.colors)) | _UNWANTED * (is_margin | (space.weight[face] < 0))
    flags |= _NEAR_THE_END * (to_come <= 2 + space.margin)
    flags |= _ENDS_WRAPPED_RUNS * ((column == space.margin) & (column > 0) & (not space.is_circle))
    space.setting[face] = counts | place << 12 | flags | _IS_SETTING


@inlined
def make_room(space: Workspace) -> None:
    """Clear the cache of uses if those of one more number might not fit."""
    if space.uses_end + _ROOM_FOR_A_NUMBER > 1 << USES_BITS:
        for slot in range(1 << INDEX_BITS):
            space.uses_index[slot] = space.uses_end = 0


@linked
def _list_uses(space: Workspace, key: int) -> int:
    """Append the uses for this key to `uses`, the most promising last, and return their index entry."""
    least, most, next_up, two_up = key & 7, key >> 3 & 7, key >> 6 & 7, key >> 9 & 7
    to_come, neighbours, is_wanted = key >> 12 & 3, key >> 14 & 3, not key & _UNWANTED
    (ones, twos, longs), at_hand, places_all_jokers = open_runs(key >> 21, 0), key >> 30 & 7, key >> 33
    start = end = space.uses_end
    for step in range(0 if ones and key & _ENDS_WRAPPED_RUNS else most - least + 1):
        real = least + step if is_wanted else most - step
        holds_back = is_wanted and real < most
        # Unless all jokers have to be placed, a joker stands in only when the real tiles have run out.
        for jokers in range(0 if key & _NO_JOKERS or (holds_back and not places_all_jokers) else at_hand, -1, -1):
            left, free = at_hand - jokers, real + jokers - ones - twos
            # With a joker in a run and a real tile in a group, the two could trade places.
            may_group = not jokers and neighbours != _NO_GROUPS and neighbours + left >= 2
            for in_groups in range(free if may_group else min(free, 0), -1, -1):
                # There is one best use of the tiles in runs: short runs first, then long ones, then new ones.
                lengthened = min(longs, free - in_groups)
                begun = free - in_groups - lengthened
                if holds_back and lengthened < longs:  # a long run could take that tile
                    continue
                unfinished, finished = ones, lengthened + (0 if key & _ENDS_WRAPPED_RUNS else twos)
                if jokers and not places_all_jokers:
                    # A joker can end a run instead of starting it, and a long run needs one only to bridge a gap.
                    if begun and not key & _NEAR_THE_END:
                        continue
                    unfinished, finished = ones + lengthened, finished - lengthened
                owed = max(begun + unfinished - next_up, 0) + max(begun - two_up, 0)
                if (begun and to_come < 2) or (unfinished and to_come < 1) or owed > left:
                    continue
                # A long run that no tile can extend is treated as closed.
                room = max(next_up + (left if to_come else 0) - begun - unfinished, 0)
                runs = pack_runs(0, begun, unfinished, min(finished, room))
                could_run = in_groups > 0 and lengthened < longs
                space.uses[end] = pack_use(runs, real, jokers, in_groups, owed, could_run, holds_back)
                end += 1
    space.uses_end = end
    return key << _KEY_SHIFT | start << _SIZE_BITS | end - start


@inlined
def find_uses(space: Workspace, face: int, state: int, places_all_jokers: bool) -> tuple[int, int]:
    """Return the start and end, within `uses`, of the uses of a face in this state."""
    key = (
        space.setting[face] | (state >> 9 * (face & 3) & 511) << 21 | jokers_left(state) << 30 | places_all_jokers << 33
    )
    slot = (key * 0x2545F4914F6CDD1D) >> (64 - INDEX_BITS) & ((1 << INDEX_BITS) - 1)
    if space.uses_index[slot] >> _KEY_SHIFT != key:
        space.uses_index[slot] = _list_uses(space, key)
    start = space.uses_index[slot] >> _SIZE_BITS & ((1 << USES_BITS) - 1)
    return start, start + (space.uses_index[slot] & ((1 << _SIZE_BITS) - 1))
