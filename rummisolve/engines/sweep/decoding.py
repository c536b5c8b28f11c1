"""From the kernel's choices and places to sets."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from ...core.rules import Rules, colors_of
from ...core.tiles import SUITS
from ...sets.jokers import stand_in
from ...sets.tile_sets import Slot, TileSet, kind_of_faces, slot_of
from .groups import count_groups
from .state import jokers_in_groups, unpack_choice
from .workspace import COLORS, MARGIN, Workspace

Run = list[Slot]


@lru_cache(maxsize=64)
def _slots(rules: Rules, cut: int) -> dict[int, Slot]:
    """Map each of the kernel's face indices to its slot, and the index's complement to a joker for that face."""
    margin = 0 if rules.wrap == "none" else MARGIN
    faces = {
        COLORS * column + at: SUITS[color][(column - margin + cut) % rules.numbers]
        for at, color in enumerate(colors_of(rules))
        for column in range(rules.numbers + 2 * margin)
    }
    return {at: slot_of(tile) for at, tile in faces.items()} | {~at: stand_in(tile) for at, tile in faces.items()}


def _slots_in(space: Workspace, rules: Rules) -> dict[int, Slot]:
    return _slots(rules, int(space["cut"]) if rules.wrap == "around" else 0)


def successors_in(answer: list[int], space: Workspace, rules: Rules) -> dict[int, TileSet | None]:
    """Map each old set that changes to its successor, if it has one."""
    slot_for, start, found = _slots_in(space, rules).__getitem__, 0, {}
    while start < len(answer):
        slots = [*map(slot_for, answer[start + 2 : start + 2 + answer[start + 1]])]
        found[answer[start]] = TileSet(kind_of_faces(slots[0].faces + slots[1].faces), slots) if slots else None
        start += 2 + len(slots)
    return found


@lru_cache(maxsize=4096)
def _laid(choice: int, colors: int) -> tuple[list[tuple[int, int, int]], list[list[int]]]:
    """Unpack a choice into (colour, real tiles, jokers) for its runs, and its groups as places in the first column."""
    counts = [unpack_choice(choice, color) for color in range(colors)]
    in_runs = [(color, real - grouped, jokers) for color, (real, jokers, grouped) in enumerate(counts)]
    groups, spare, places = count_groups(choice, colors), jokers_in_groups(choice), []
    for color, (_, _, grouped) in enumerate(counts):
        places += [color] * grouped + [~color] * (jokers := min(spare, groups - grouped))
        spare -= jokers
    # Dealing the tiles in rotation gives no group a colour twice.
    return [part for part in in_runs if any(part[1:])], [places[start::groups] for start in range(groups)]


def new_sets(space: Workspace, rules: Rules) -> list[TileSet]:
    """The sets of the last arrangement that the sweep found."""
    slot_for, wraps = _slots_in(space, rules), rules.wrap != "none"
    runs: list[tuple[int, Run]] = []  # each with its first face
    groups: list[TileSet] = []
    reaching: dict[int, list[Run]] = {}  # a face -> the runs that end just before it
    for column, choice in enumerate(space["chosen"][: rules.numbers + 2 * MARGIN * wraps].tolist()):
        if not choice:
            continue
        (in_runs, in_groups), first = _laid(choice, rules.colors), COLORS * column
        for places in in_groups:
            groups.append(TileSet("group", [slot_for[at - first if at < 0 else at + first] for at in places]))
        for color, real, jokers in in_runs:
            going_on = reaching.get(at := first + color, [])
            if len(going_on) > 1:
                going_on = sorted(going_on, key=len)[: real + jokers]
            while len(going_on) < real + jokers:
                going_on.append([])
                runs.append((at, going_on[-1]))
            for place, run in enumerate(going_on):
                run.append(slot_for[at if place < real else ~at])
            has_ended = column == MARGIN and rules.wrap == "high"  # nothing follows 12 13 1
            reaching[at + COLORS] = [run for run in going_on if len(run) == 1] if has_ended else going_on
    whole = _across_the_cut(runs, rules.numbers) if wraps else [run for _, run in runs]
    return [TileSet("run", slots) for slots in whole] + groups


def _across_the_cut(runs: list[tuple[int, Run]], numbers: int) -> Iterator[Run]:
    """Drop the margins from the runs, and join each run that leaves at the end to one that enters at the start."""
    entering: list[tuple[int, int, Run]] = []
    leaving: list[tuple[int, int, Run]] = []
    for face, run in runs:
        column, color = divmod(face, COLORS)
        enters, leaves = column < MARGIN, column + len(run) > MARGIN + numbers
        run = run[max(MARGIN - column, 0) : MARGIN + numbers - column]
        if enters:
            head, run = (run[:3], run[3:]) if leaves else (run, [])
            entering.append((color, -len(head), head))
        if leaves:
            leaving.append((color, len(run), run))
        elif run:
            yield run
    for side in leaving, entering:
        side.sort(key=itemgetter(0, 1))  # the shortest end goes with the longest beginning
    for (*_, end), (*_, beginning) in zip(leaving, entering, strict=True):
        run = end + beginning
        while len(run) > numbers:
            yield run[:3]
            run = run[3:]
        yield run
