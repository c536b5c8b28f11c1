"""The variables that count moved tiles, by pairing each old set with at most one new set, its *successor*."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from ...core.deadline import Deadline
from ...core.tiles import JOKER, Tile
from ...sets.tile_sets import Faces
from .shapes import ContainedSet, Shapes
from .stock import OldSet, Stock, TileBalance


class PlainShape(NamedTuple):
    """A shape that needs no variables for its places, since the tiles that stay in it are known in advance."""

    faces: Faces
    takes: tuple[Tile, ...]  # the faces, with the old set's joker in its place if that stays
    staying: int
    is_intact: bool  # true only if a goal or rule watches the old set
    is_unchanged: bool = False


# One variable in place of all the shapes in which only the old set's joker stays. It is a relaxation, since nothing
# checks that the joker has such a set.
STRAY_JOKER = PlainShape((), (), 1, False)


class Successor(NamedTuple):
    name: str
    own: tuple[Tile, ...]  # the old set's tiles; empty if this is only an extra home for a locked set
    plain_shapes: dict[int, PlainShape]  # at most one variable of `plain_shapes` and `shapes` is 1
    shapes: dict[int, Faces]
    real: dict[Tile, int]  # face -> whether a real tile fills that place
    joker: dict[Tile, int]  # face -> whether a joker fills that place
    staying_jokers: int | None
    contained_sets: dict[int, tuple[ContainedSet, list[int]]]  # each with the variables of the shapes that fit it


def add_successors(stock: Stock, table: TileBalance, old_sets: list[OldSet], deadline: Deadline) -> list[Successor]:
    shapes = Shapes(stock, table, old_sets)
    counts_moved = stock.request.counts_moved  # otherwise a successor serves only to keep its old set together
    if counts_moved and not shapes.may_contain:
        return [_unwatched_successor(old, shapes, table) for old in old_sets]
    fitting = [shapes.successors_of(old, 0) if counts_moved else shapes.homes_of(old) for old in old_sets]
    options = [{shape: shapes.contained_in(shape) for shape in found} for found in fitting]
    others = [one for at, held in enumerate(options) for found in held.values() for one in found if one.origin != at]
    # A set inside another's successor may need a real tile that would stay elsewhere, leaving a joker in its place.
    contested = {tile for one in others for tile in one.tiles} if stock.jokers else set()
    successors = []
    for origin, (old, held) in enumerate(zip(old_sets, options, strict=True)):
        deadline.remaining()
        own, plain, placed = old.meld.tiles, {}, {}
        may_be_plain, at_stake = _may_be_plain(old, stock), contested.intersection(own)
        for shape, contained_sets in deadline.pacing(held.items()):
            holds_another = others and any(one.origin != origin for one in contained_sets)
            if may_be_plain and not holds_another and at_stake.isdisjoint(shape):
                for way in _plain_shapes(shape, own, contained_sets, table):
                    plain[table.add(way.takes, 1)] = way
            else:
                placed[shape] = contained_sets
        successors.append(_add_successor(table, deadline, str(old), own, plain, placed))
    # A locked set has to stay together somewhere, even if its successor is a different new set.
    for old in old_sets if counts_moved else ():
        if old.joker_rule == "locked" and old.meld.tiles.count(JOKER) > 1:
            successors.append(_add_successor(table, deadline, f"{old}_apart", (), {}, shapes.homes_of(old)))
    return successors


def _unwatched_successor(old: OldSet, shapes: Shapes, table: TileBalance) -> Successor:
    """The successor of an old set in a turn in which no set has to stay together."""
    own, stock = old.meld.tiles, shapes.stock
    stock.deadline.remaining()
    if not _may_be_plain(old, stock):
        return _add_successor(table, stock.deadline, str(old), own, {}, dict.fromkeys(shapes.successors_of(old, 0), ()))
    found = stock.deadline.pacing(shapes.successors_of(old, fewest_real=stock.lets_jokers_stray).items())
    if JOKER in own:
        ways = [way for shape, _ in found for way in _plain_shapes(shape, own, (), table)]
        ways += [STRAY_JOKER] * stock.lets_jokers_stray
    else:
        ways = [PlainShape(shape, shape, real, False, real == len(own) == len(shape)) for shape, real in found]
    columns = table.program.add_columns(len(ways), 1)
    table.takes.update(zip(columns, [way.takes for way in ways], strict=True))
    return Successor(str(old), own, dict(zip(columns, ways, strict=True)), {}, {}, {}, None, {})


def _may_be_plain(old: OldSet, stock: Stock) -> bool:
    return not stock.is_editable and old.joker_rule == "free" and old.meld.tiles.count(JOKER) <= 1


def _plain_shapes(
    shape: Faces, own: Faces, as_intact: Sequence[ContainedSet], table: TileBalance
) -> Iterator[PlainShape]:
    """Yield the shape's plain forms. An old tile stays if the shape has its face, since a joker there could swap."""
    added = [*filterfalse(set(own).__contains__, shape)]
    real = len(shape) - len(added)
    if JOKER not in own:
        yield PlainShape(shape, shape, real, bool(as_intact), real == len(own) == len(shape))
        return
    in_place = [found.faces[found.tiles.index(JOKER)] for found in as_intact]
    lacking = [face for face in added if face not in table.faces]
    if real and not lacking:
        yield PlainShape(shape, shape, real, False)
    # A lacking face needs a joker anyway, so the joker tries another place only if that leaves the set intact.
    for face in added:
        if (face in table.stand_ins or face in lacking) and (face in in_place or face in lacking[:1] or not lacking):
            takes = tuple([JOKER if other is face else other for other in shape])
            yield PlainShape(shape, takes, real + 1, face in in_place, real + 1 == len(own) == len(shape))


def _add_successor(
    table: TileBalance,
    deadline: Deadline,
    name: str,
    own: Faces,
    plain_shapes: dict[int, PlainShape],
    shapes: Mapping[Faces, Sequence[ContainedSet]],
) -> Successor:
    if not shapes:
        return Successor(name, own, plain_shapes, {}, {}, {}, None, {})
    deadline.remaining()
    program = table.program
    columns = {table.add(shape, 1): shape for shape in shapes}
    hosts: dict[ContainedSet, list[int]] = {}
    for column, shape in deadline.pacing(columns.items()):
        for contained in shapes[shape]:
            hosts.setdefault(contained, []).append(column)
    places = [place for contained in hosts for place in zip(contained.faces, contained.tiles, strict=True)]
    real = [tile for tile in (*own, *(tile for _, tile in places)) if tile is not JOKER]
    joker = [place for place, tile in places if tile is JOKER]
    if JOKER in own:
        faces = dict.fromkeys(tile for shape in deadline.pacing(shapes) for tile in shape)
        joker += [tile for tile in faces if tile in table.stand_ins or tile not in table.faces]
    return Successor(
        name,
        own,
        plain_shapes,
        columns,
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(real)},
        {tile: program.add_column(0, 1) for tile in dict.fromkeys(joker)},
        program.add_column() if JOKER in own else None,
        {program.add_column(0, 1): entry for entry in hosts.items()},
    )
