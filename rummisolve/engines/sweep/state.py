"""The small records of the sweep, each packed into one integer. Fields are listed from the lowest bit up.

A *state* is all that the search needs to know about the lower numbers. An *open* run may continue at the next one:

    4 x 9   for each colour, its open runs of length 1, of length 2, and of 3 or more
    3       jokers left
    10      points that the initial meld still needs

An *effect* is what laying one face does to the state. The four colours' effects are summed:

    4 x 9   the open runs afterwards
    4 x 3   the tiles put in groups
    4       jokers used in runs
    4       jokers used in runs, or sure to be taken by the short runs

A *choice* records how the face was laid, and is summed in the same way:

    4 x 9   real tiles laid, jokers laid in runs, and how many of the real tiles go into groups
    5       tiles laid in all
    4 x 1   whether a tile that goes into a group could lengthen a long run instead
    4 x 1   whether a tile is held back that the player would rather lay
    3       jokers in groups. These have no colour, and are added once for the whole column

A *use* is one way to lay a face: its effect and its choice as for the first colour, with the choice in the bits of the
other colours' runs. One table of uses thus serves all colours, and stays in the processor's cache.
"""

from .compiling import inlined

_RUNS = (1 << 36) - 1


@inlined
def pack_runs(color: int, ones: int, twos: int, longs: int) -> int:
    return (ones | twos << 3 | longs << 6) << 9 * color


@inlined
def open_runs(state: int, color: int) -> tuple[int, int, int]:
    runs = state >> 9 * color
    return runs & 7, runs >> 3 & 7, runs >> 6 & 7


@inlined
def pack_state(runs: int, jokers: int, needed: int) -> int:
    """Pack a state. `runs` may be a whole effect, whose other fields are masked off."""
    return runs & _RUNS | jokers << 36 | needed << 39


@inlined
def jokers_left(state: int) -> int:
    return state >> 36 & 7


@inlined
def points_needed(state: int) -> int:
    return state >> 39 & 1023


@inlined
def state_key(state: int, number: int) -> int:
    return state | number << 49


@inlined
def pack_use(runs: int, real: int, jokers: int, in_groups: int, owed: int, could_run: bool, holds_back: bool) -> int:
    choice = real | jokers << 3 | in_groups << 6 | (real + jokers) << 9 | could_run << 14 | holds_back << 18
    return runs | choice << 9 | in_groups << 36 | jokers << 48 | (jokers + owed) << 52


@inlined
def effect_of(use: int, color: int) -> int:
    return (use & 511) << 9 * color | (use & 7 << 36) << 3 * color | use >> 48 << 48


@inlined
def choice_of(use: int, color: int) -> int:
    return (use >> 9 & 511) << 9 * color | (use >> 18 & 31) << 36 | (use >> 23 & 17) << 41 + color


@inlined
def group_counts(effect: int) -> int:
    return effect >> 36 & 4095


@inlined
def jokers_used(effect: int) -> int:
    return effect >> 48 & 15


@inlined
def jokers_committed(effect: int) -> int:
    return effect >> 52


@inlined
def with_jokers(choice: int, color: int, in_runs: int, in_groups: int) -> int:
    return choice + (in_runs << 9 * color + 3) + (in_runs + in_groups << 36) + (in_groups << 49)


@inlined
def unpack_choice(choice: int, color: int) -> tuple[int, int, int]:
    use = choice >> 9 * color
    return use & 7, use >> 3 & 7, use >> 6 & 7


@inlined
def tiles_laid(choice: int) -> int:
    return choice >> 36 & 31


@inlined
def regroupings(choice: int) -> int:
    """The two fields of one bit per colour: the tiles that could leave the groups, and those that could join them."""
    return choice >> 41 & 255


@inlined
def jokers_in_groups(choice: int) -> int:
    return choice >> 49
