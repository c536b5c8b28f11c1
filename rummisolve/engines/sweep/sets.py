"""The sweep's choices, as sets."""

from itertools import product

from ...core.rules import Rules, colors_of
from ...core.tiles import JOKER, face
from ..laid_sets import LaidSet, Place
from .state import unpack_choice
from .workspace import CHOSEN, COLORS, Workspace

_unpack = getattr(unpack_choice, "py_func", unpack_choice)  # quicker than a call into compiled code


def laid_sets(space: Workspace, rules: Rules) -> list[LaidSet]:
    """The sets of the last arrangement that the sweep found."""
    colors = colors_of(rules)
    runs: list[LaidSet] = []
    in_groups: dict[int, list[LaidSet]] = {}
    reaching: dict[int, list[LaidSet]] = {}  # a face -> the runs that end just before it
    choices = space.steps[: rules.numbers, CHOSEN].tolist()
    for number, color in product([number for number, choice in enumerate(choices) if choice], range(len(colors))):
        real, jokers, grouped = _unpack(choices[number], color)
        if not real + jokers:
            continue
        tile, at = face(colors[color], number + 1), COLORS * number + color
        places = [Place(tile, tile)] * real + [Place(tile, JOKER)] * jokers
        if grouped:
            in_groups.setdefault(tile.number, []).append(places[:grouped])
        shortest_first = sorted(reaching.get(at, ()), key=len)
        begun: list[LaidSet] = [[] for _ in places[grouped + len(shortest_first) :]]
        runs += begun
        reaching[at + COLORS] = going_on = (shortest_first + begun)[: len(places) - grouped]
        for run, place in zip(going_on, places[grouped:]):
            run.append(place)
    for by_color in in_groups.values():
        # Dealt round like cards, no group gets a colour twice.
        places, count = [place for found in by_color for place in found], max(map(len, by_color))
        runs += [places[start::count] for start in range(count)]
    return runs
