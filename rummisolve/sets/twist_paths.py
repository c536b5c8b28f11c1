"""Every set with a joker of Twist, as a path through a small network. There are far too many such sets to list.

A run goes up through its numbers, and each *arc* lays one more piece. A mirrored run lays both of its sides in step.
A group is a single arc. A place for a number tile may also hold a plain joker.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from ..core.rules import Rules, colors_of
from ..core.tiles import CHANGE, DOUBLE, MIRROR, Tile, face, in_order
from .tile_sets import Faces, Kind, Slot, TileSet, slot_of

Side: TypeAlias = tuple[Slot, ...]
SHORTEST = 3


@dataclass(frozen=True, eq=False)
class Node:
    """A run that has got as far as needing this `color` and `number`. There is one object for each, as for tiles."""

    color: str
    number: int
    pieces: int | None  # laid so far, counted up to a whole set; None if the run is mirrored
    is_plain: bool  # it has yet to get a joker of Twist
    ahead: int | None  # the side of a mirrored run on which a double joker already covers this number

    @property
    def may_end(self) -> bool:
        return self.pieces in (SHORTEST, None) and not self.is_plain and self.ahead is None


_node = cache(Node)


def run_node(color: str, number: int, pieces: int, is_plain: bool = False) -> Node:
    return _node(color, number, min(pieces, SHORTEST), is_plain, None)


def mirrored_node(color: str, number: int, ahead: int | None = None) -> Node:
    return _node(color, number, None, False, ahead)


class Arc(NamedTuple):
    tail: Node | None  # None begins a set
    head: Node | None  # None ends one
    kind: Kind
    sides: tuple[Side, ...]  # two if the set is mirrored, both rising

    @property
    def tiles(self) -> list[Tile]:
        mirror = [MIRROR] * (self.tail is None and len(self.sides) == 2)
        return [slot.tile for side in self.sides for slot in side] + mirror

    @property
    def value(self) -> int:
        return sum([shown.number for side in self.sides for slot in side for shown in slot.faces])


def laid_along(path: Sequence[Arc]) -> TileSet:
    left, *right = (
        [slot for side in sides for slot in side] for sides in zip(*(arc.sides for arc in path), strict=True)
    )
    return TileSet(path[0].kind, [*left, Slot(MIRROR, ()), *backwards(*right)] if right else left)


def backwards(side: Sequence[Slot]) -> list[Slot]:
    return [slot._replace(faces=slot.faces[::-1]) for slot in reversed(side)]


@lru_cache(maxsize=512)
def arcs_at(number: int, rules: Rules, doubles: int, only_twisted: bool = False) -> tuple[Arc, ...]:
    """The arcs whose lowest number this is, with at most so many `doubles` in a group.

    Unless `only_twisted`, a path may also be a classic run.
    """
    arcs: list[Arc] = []
    for color in colors_of(rules):
        for pieces, is_plain in product(range(SHORTEST + 1), {False, only_twisted}):
            if pieces or is_plain == only_twisted:
                arcs += _run_arcs(run_node(color, number, pieces, is_plain), pieces, rules)
        for ahead in None, 0, 1:
            arcs += _mirrored_arcs(mirrored_node(color, number, ahead), rules)
    arcs += _groups([face(color, number) for color in colors_of(rules)], doubles, rules)
    return tuple({(arc.tail, arc.head, arc.value, *in_order(arc.tiles)): arc for arc in arcs}.values())


def _pieces(color: str, number: int, rules: Rules) -> Iterator[tuple[Slot, str, int]]:
    """Each piece that can come next in a run, with the colour and number that follow it."""
    here = face(color, number)
    yield slot_of(here), color, number + 1
    if number < rules.numbers:
        yield Slot(DOUBLE, (here, face(color, number + 1))), color, number + 2
    yield from ((Slot(CHANGE, (here,)), other, number + 1) for other in colors_of(rules) if other != color)


def _run_arcs(node: Node, pieces: int, rules: Rules) -> Iterator[Arc]:
    for slot, color, number in _pieces(node.color, node.number, rules):
        head = run_node(color, number, pieces + 1, node.is_plain and not slot.tile.is_joker)
        yield Arc(node if pieces else None, head, "run", ((slot,),))


def _mirrored_arcs(node: Node, rules: Rules) -> Iterator[Arc]:
    def arc(tail: Node | None, color: str, number: int, ahead: int | None, *sides: Side) -> Arc:
        return Arc(tail, mirrored_node(color, number, ahead), "run", sides)

    for slot, color, number in _pieces(node.color, node.number, rules):
        if node.ahead is None:
            for tail in None, node:
                yield arc(tail, color, number, None, (slot,), (slot,))
                # Up to here the sides are alike, so it does not matter which of them has the double joker.
                for second, _, after in _pieces(color, number - 1, rules) if slot.tile is DOUBLE else ():
                    if second.tile is not CHANGE:
                        facing = slot_of(slot.faces[0]), second
                        yield arc(tail, color, number, 1 if after > number else None, (slot,), facing)
        elif slot.tile is not CHANGE:  # only the other side lays a piece
            sides: list[Side] = [(slot,), (slot,)]
            sides[node.ahead] = ()
            yield arc(node, color, node.number + 1, 1 - node.ahead if slot.tile is DOUBLE else None, *sides)


def _groups(faces: Sequence[Tile], most: int, rules: Rules) -> Iterator[Arc]:
    for size in range(1, len(faces) + 1):
        for shown in combinations(faces, size):
            covers = [*_covers(shown, most)]
            yield from (Arc(None, None, "group", (side,)) for side in covers[1:] if len(side) >= SHORTEST)
            for at, left in enumerate(covers if size > 1 and rules.mirror_jokers else ()):
                rights = (right for right in covers[at:] if 2 * size - len(left) - len(right) <= most)
                yield from (Arc(None, None, "group", (left, right)) for right in rights)


def _covers(faces: Faces, most_doubles: int) -> Iterator[Side]:
    """The ways to show these faces of a group, beginning with the one that has no double joker."""
    for doubles in range(most_doubles + 1):
        for hidden in combinations(faces, 2 * doubles):
            yield (*(slot_of(tile) for tile in faces if tile not in hidden), *_doubled(hidden))


def _doubled(faces: Iterable[Tile]) -> list[Slot]:
    waiting = iter(faces)
    return [Slot(DOUBLE, pair) for pair in zip(waiting, waiting, strict=True)]
