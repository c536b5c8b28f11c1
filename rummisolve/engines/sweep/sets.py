"""The sweep's choices, as sets."""

from functools import lru_cache

from ...core.rules import Rules, colors_of
from ...core.tiles import JOKER, SUITS
from ..laid_sets import LaidSet, Place
from .state import unpack_choice
from .workspace import CHOSEN, COLORS, Workspace

_unpack = getattr(unpack_choice, "py_func", unpack_choice)  # it needs no compiling


@lru_cache(maxsize=4096)
def _faces_laid(choice: int) -> list[tuple[int, ...]]:
    """Each colour that one number's choice lays, with its real tiles, its jokers, and how many go into groups."""
    return [(color, *counts) for color in range(COLORS) if any(counts := _unpack(choice, color))]


def laid_sets(space: Workspace, rules: Rules) -> list[LaidSet]:
    """The sets of the last arrangement that the sweep found."""
    suits = [SUITS[color] for color in colors_of(rules)]
    runs: list[LaidSet] = []
    in_groups: dict[int, list[LaidSet]] = {}
    reaching: dict[int, list[LaidSet]] = {}  # a face -> the runs that end just before it
    for number, choice in enumerate(space.steps[: rules.numbers, CHOSEN].tolist()):
        for color, real, jokers, grouped in _faces_laid(choice):
            tile, at = suits[color][number], COLORS * number + color
            places = [Place(tile, tile)] * real + ([Place(tile, JOKER)] * jokers if jokers else [])
            if grouped:
                in_groups.setdefault(number, []).append(places[:grouped])
            if in_runs := places[grouped:]:
                reaching[at + COLORS] = going_on = reaching.get(at, [])
                going_on.sort(key=len)
                del going_on[len(in_runs) :]
                while len(going_on) < len(in_runs):
                    going_on.append([])
                    runs.append(going_on[-1])
                for run, place in zip(going_on, in_runs):
                    run.append(place)
    for by_color in in_groups.values():
        # Dealt round like cards, no group gets a colour twice.
        places, count = [place for found in by_color for place in found], max(map(len, by_color))
        runs += [places[start::count] for start in range(count)]
    return runs
