"""A set of a solution, place by place, and the ways in which two such sets can exchange tiles."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..core.melds import meld_or_none
from ..core.rules import Rules, colors_of
from ..core.tiles import JOKER, Tile, face


class Place(NamedTuple):
    face: Tile
    tile: Tile  # the face itself, or a joker
    holder: int | None = None  # the old set that it belongs to, if that has to stay together


LaidSet = list[Place]


def tiles_of(places: LaidSet) -> tuple[Tile, ...]:
    return tuple([place.tile for place in places])


def is_run(places: LaidSet) -> bool:
    return places[0].face.color == places[1].face.color


def is_valid(places: LaidSet, rules: Rules) -> bool:
    faces = tuple([place.face for place in places])
    return (meld := meld_or_none(faces, rules)) is not None and meld.tiles == faces


def regroupings(taker: LaidSet, giver: LaidSet, wanted: Collection[Tile], rules: Rules) -> Iterator[list[LaidSet]]:
    """Other valid sets of the same tiles, in which `giver` parts with something wanted. `taker` may be empty."""
    for parts in _exchanges(taker, giver, wanted, rules):
        sets = [places for places in parts if places]
        if all(len(places) >= rules.min_set and is_valid(places, rules) for places in sets):
            holders = [holder for places in sets for holder in {place.holder for place in places} - {None}]
            if len(holders) == len(set(holders)):
                yield sets


def _exchanges(taker: LaidSet, giver: LaidSet, wanted: Collection[Tile], rules: Rules) -> Iterator[list[LaidSet]]:
    size = len(giver)
    for cut in range(rules.min_set, size - rules.min_set + 1):
        yield [taker, giver[:cut], giver[cut:]]
    if not taker:
        return
    faces = [place.face for place in taker]
    one_line = is_run(taker) and is_run(giver) and faces[0].color == giver[0].face.color
    for at, place in enumerate(giver):
        if one_line:
            yield [taker + giver[: at + 1], giver[at + 1 :]]
            yield [giver[:at], giver[at:] + taker]
        if place.face in faces:
            twin = faces.index(place.face)
            if one_line:  # the runs trade their ends
                yield [taker[:twin] + giver[at:], giver[:at] + taker[twin:]]
                yield [taker[: twin + 1] + giver[at + 1 :], giver[: at + 1] + taker[twin + 1 :]]
            if place.tile is not taker[twin].tile:  # a joker and the tile that it stands for trade places
                yield [[*taker[:twin], place, *taker[twin + 1 :]], [*giver[:at], taker[twin], *giver[at + 1 :]]]
        if place.tile in wanted and size > rules.min_set:
            rest = giver[:at] + giver[at + 1 :]
            is_free = place.tile is JOKER and rules.joker_rule == "free"
            for single in [place._replace(face=found) for found in _open_faces(taker, rules)] if is_free else [place]:
                yield [[*taker, single], rest]
                yield [[single, *taker], rest]


def _open_faces(places: LaidSet, rules: Rules) -> list[Tile]:
    """What might be added to a set."""
    first, last = places[0].face, places[-1].face
    if is_run(places):
        return [
            face(first.color, last.number % rules.numbers + 1),
            face(first.color, first.number - 1 or rules.numbers),
        ]
    return [face(color, first.number) for color in colors_of(rules)]
