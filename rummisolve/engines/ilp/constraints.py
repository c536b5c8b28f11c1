"""The constraints of the program. Each rule is one function that yields them, and `CONSTRAINTS` lists them all.

A constraint is (terms, lower bound, upper bound, label). An int in a label stands for the name of that variable.
"""

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import inf
from typing import Literal

from ...core.tiles import JOKER, Tile
from ...sets.tile_sets import joker_faces
from ..solver.program import Row, Terms
from .objectives import intact_as_plain_shapes, unmoved_tiles, worth
from .stock import TileBalance
from .successors import Successor
from .variables import Variables

Rows = Iterator[Row]


def a_tile_is_played(v: Variables) -> Rows:
    yield dict.fromkeys(v.played.values(), 1), 1, inf, ("some_tile",)


def going_out_plays_the_whole_rack(v: Variables) -> Rows:
    if v.out is not None:
        for tile, count in v.stock.playable.items():
            yield {v.played[tile]: 1, v.out: -count}, 0, inf, ("out_needs", tile)


def the_sets_hold_the_table_and_the_tiles_played(v: Variables) -> Rows:
    sums = _laid_less_played(v.table, v)
    on_table = [v.on_table.get(tile, 0) for tile in sums]
    return zip(sums.values(), on_table, on_table, zip(repeat("balance"), sums, strict=False), strict=True)


def counted_groups_are_valid(v: Variables) -> Rows:
    """Require that g groups have at most g tiles of each colour, and at least `min_set` * g tiles in all."""
    for balance in dict.fromkeys([v.table, v.opening or v.table]) if v.table.group_places else ():
        for groups, places in balance.group_places.items():
            yield dict.fromkeys(places, 1) | {groups: -v.rules.min_set}, 0, inf, ("group_size", groups)
            for place in places:
                yield {place: 1, groups: -1}, -inf, 0, ("group_place", place)


def a_twist_set_is_a_whole_path(v: Variables) -> Rows:
    for balance in dict.fromkeys([v.table, v.opening or v.table]) if v.stock.is_twisted else ():
        yield from balance.flow.rows(part := () if balance is v.table else ["opening"])
        yield from balance.flow.counts(part)


def an_old_set_has_one_remnant(v: Variables) -> Rows:
    for index, remnants in enumerate(v.remnants):
        if len(remnants) > 1:
            yield dict.fromkeys(remnants, 1), 0, 1, ("one_remnant", f"set{index + 1}")


def the_initial_meld_is_worth_enough(v: Variables) -> Rows:
    if v.opening:
        yield worth(v.opening), max(v.rules.opening, 1), inf, ("initial_meld",)


def with_play_on_the_initial_meld_is_among_the_tiles_played(v: Variables) -> Rows:
    if v.opening and v.opening is not v.table:
        for tile, terms in _laid_less_played(v.opening, v).items():
            yield terms, -inf, 0, ("opening_balance", tile)


def only_a_kept_set_is_extended(v: Variables) -> Rows:
    for kept, extensions in v.deadline.pacing(v.extensions.items()):
        yield dict.fromkeys(extensions, 1) | {kept: -1}, -inf, 0, ("grow_needs", kept)


def an_old_set_stays_together_once(v: Variables) -> Rows:
    for old in v.old_sets:
        contained = _as_contained(v, old.indices) if v.successors else []
        if contained or len(old.kept) > 1:  # otherwise a variable's bound or `one_successor` implies it
            v.deadline.remaining()
            plain = intact_as_plain_shapes(v.successors[old.indices[0]]) if v.successors else ()
            yield dict.fromkeys([*old.kept, *contained, *plain], 1), 0, len(old.indices), ("once", old)


def a_table_joker_has_one_meaning(v: Variables) -> Rows:
    for old in v.old_sets if v.meanings else ():
        if old.joker_rule == "replace":
            columns = [column for column, (owner, _) in v.meanings.items() if owner is old]
            yield dict.fromkeys(columns, 1), len(old.indices), len(old.indices), ("one_meaning", old)


def a_jokers_face_is_kept_or_comes_from_the_rack(v: Variables) -> Rows:
    if v.rules.joker_rule == "free":
        return
    claims: dict[Tile, Terms] = {}
    for column, (_, faces) in v.deadline.pacing((v.meanings | v.released).items()):
        for face in faces:
            claims.setdefault(face, {})[column] = 1
    for column, (_, way) in v.deadline.pacing(v.loosened.items()):
        for face in joker_faces(way):
            claims.setdefault(face, {})[column] = 1
    for old in v.old_sets if v.meanings else ():  # a kept set's jokers keep their faces, but are not stand-ins
        for column, way in old.kept.items():
            for face in joker_faces(way):
                claims[face][column] = -1
    for face, terms in claims.items():
        yield terms | {v.table.stand_ins[face]: -1} | _less_played(v, face), -inf, 0, ("joker_face", face)


def a_locked_set_stays_together_or_is_released(v: Variables) -> Rows:
    for old in v.old_sets if v.rules.joker_rule == "locked" else ():
        if old.joker_rule == "locked":
            otherwise = [column for column, (owner, _) in (*v.loosened.items(), *v.released.items()) if owner is old]
            fates = dict.fromkeys([*old.kept, *_as_contained(v, old.indices), *otherwise], 1)
            yield fates, len(old.indices), len(old.indices), ("locked", old)


def a_rack_tile_replaces_one_locked_joker(v: Variables) -> Rows:
    if v.rules.joker_rule != "locked":
        return
    replacing = {column: faces for column, (_, faces) in v.released.items()}
    replacing |= {
        column: contained.replaced
        for successor in v.successors
        for column, (contained, _) in successor.contained_sets.items()
    }
    claims: dict[Tile, Terms] = {}
    for column, faces in v.deadline.pacing(replacing.items()):
        for face in faces:
            claims.setdefault(face, {})[column] = 1
    for face, terms in claims.items():
        yield terms | _less_played(v, face), -inf, 0, ("replacing", face)


def an_old_set_has_one_successor(v: Variables) -> Rows:
    for successor in v.successors:
        if successor.shapes or len(successor.plain_shapes) > 1:
            yield (
                dict.fromkeys([*successor.plain_shapes, *successor.shapes], 1),
                0,
                1,
                ("one_successor", successor.name),
            )


def a_place_in_a_successor_holds_one_tile(v: Variables) -> Rows:
    for successor in _with_places(v):
        v.deadline.remaining()
        places: dict[Tile, Terms] = {}
        for face, column in (*successor.real.items(), *successor.joker.items()):
            places.setdefault(face, {})[column] = 1
        for column, shape in v.deadline.pacing(successor.shapes.items()):
            for face in shape:
                if face in places:
                    places[face][column] = -1
        yield from ((terms, -inf, 0, ("place", successor.name, face)) for face, terms in places.items())


def successors_have_the_real_tiles_that_they_count(v: Variables) -> Rows:
    for face, terms in _by_face(v, "real"):
        if len(terms) > (on_table := v.on_table.get(face, 0)):
            yield terms | _less_played(v, face), -inf, on_table, ("real_tiles", face)


def successors_have_the_jokers_that_they_count(v: Variables) -> Rows:
    for face, terms in _by_face(v, "joker"):
        if face in v.table.faces:  # any other place holds a joker anyway
            yield (
                terms | ({v.table.stand_ins[face]: -1} if face in v.table.stand_ins else {}),
                -inf,
                0,
                ("jokers_as", face),
            )


def a_joker_stays_if_the_successor_has_one(v: Variables) -> Rows:
    for successor in v.successors:
        if successor.staying_jokers is not None:
            staying, own = {successor.staying_jokers: 1}, successor.own.count(JOKER)
            yield staying | dict.fromkeys(successor.joker.values(), -1), -inf, 0, ("jokers_now", successor.name)
            yield staying | dict.fromkeys(successor.shapes, -own), -inf, 0, ("jokers_before", successor.name)


def a_contained_set_lies_within_its_successor(v: Variables) -> Rows:
    for successor in _with_places(v):
        v.deadline.remaining()
        places: dict[int, Terms] = {}
        for column, (contained, shapes) in successor.contained_sets.items():
            yield {column: 1} | dict.fromkeys(shapes, -1), -inf, 0, ("room_for", column)
            for face, tile in zip(contained.faces, contained.tiles, strict=True):
                place = (successor.joker if tile is JOKER else successor.real)[face]
                places.setdefault(place, {place: -1})[column] = 1
        yield from ((terms, -inf, 0, ("one_set_at", place)) for place, terms in places.items())


def few_enough_tiles_are_moved(v: Variables) -> Rows:
    if v.successors and v.request.max_moved is not None:
        yield unmoved_tiles(v), sum(v.on_table.values()) - v.request.max_moved, inf, ("max_moved",)


# Each function yields nothing in a turn to which its rule does not apply.
CONSTRAINTS = (
    a_tile_is_played,
    going_out_plays_the_whole_rack,
    the_sets_hold_the_table_and_the_tiles_played,
    only_a_kept_set_is_extended,
    an_old_set_stays_together_once,
    counted_groups_are_valid,
    a_twist_set_is_a_whole_path,
    an_old_set_has_one_remnant,
    the_initial_meld_is_worth_enough,
    with_play_on_the_initial_meld_is_among_the_tiles_played,
    a_table_joker_has_one_meaning,
    a_jokers_face_is_kept_or_comes_from_the_rack,
    a_locked_set_stays_together_or_is_released,
    a_rack_tile_replaces_one_locked_joker,
    an_old_set_has_one_successor,
    a_place_in_a_successor_holds_one_tile,
    successors_have_the_real_tiles_that_they_count,
    successors_have_the_jokers_that_they_count,
    a_joker_stays_if_the_successor_has_one,
    a_contained_set_lies_within_its_successor,
    few_enough_tiles_are_moved,
)


def _laid_less_played(balance: TileBalance, v: Variables) -> dict[Tile, Terms]:
    """Return the left side of the balance equation for each face, and for the joker.

    For a face: the places that call for it, minus the jokers that stand in for it, minus the tiles played.
    For the joker: the stand-ins and the places that only a joker can fill, minus the jokers played.
    """
    sums: dict[Tile, Terms] = {face: {} for face in balance.faces}
    jokers: Terms = dict.fromkeys(balance.stand_ins.values(), 1)
    for face, column in balance.stand_ins.items():
        sums[face][column] = -1
    for column, tiles in v.deadline.pacing(balance.takes.items()):
        for tile in tiles:
            if tile in sums:
                sums[tile][column] = 1
            else:
                jokers[column] = jokers.get(column, 0) + 1
    for column, (_, takes) in balance.flow.legs.items():
        for tile, count in takes.items():
            terms = sums.get(tile, jokers)
            terms[column] = terms.get(column, 0) + count
    sums[JOKER] = jokers
    for tile, column in v.played.items():
        sums[tile][column] = -1
    return sums


def _less_played(v: Variables, tile: Tile) -> Terms:
    return {v.played[tile]: -1} if tile in v.played else {}


def _with_places(v: Variables) -> list[Successor]:
    return [successor for successor in v.successors if successor.shapes]


def _as_contained(v: Variables, indices: list[int]) -> list[int]:
    return [
        column
        for successor in v.successors
        for column, (contained, _) in successor.contained_sets.items()
        if contained.origin in indices
    ]


def _by_face(v: Variables, kind: Literal["real", "joker"]) -> Iterable[tuple[Tile, Terms]]:
    found: dict[Tile, Terms] = {}
    for successor in v.successors:
        for face, column in getattr(successor, kind).items():
            found.setdefault(face, {})[column] = 1
    return found.items()
