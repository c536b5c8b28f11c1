"""The readings of tiles among which is a joker of Twist. Where a joker could have several colours, one is chosen."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, islice

from ..core.rules import Rules, colors_of
from ..core.tiles import CHANGE, DOUBLE, JOKER, MIRROR, Tile, face, in_order, without
from .jokers import number_tiles
from .tile_sets import Faces, Kind, Slot, TileSet
from .twist_paths import SHORTEST, Arc, Node, arcs_at, backwards, laid_along

Tiles = tuple[Tile, ...]


def twist_readings(written: Tiles, rules: Rules) -> list[TileSet]:
    """Return the readings of the order written, or else of its reverse, or else of the order that is worth the most."""
    if len(written) < SHORTEST or written.count(MIRROR) > 1:
        return []
    return in_this_order(written, rules) or in_this_order(written[::-1], rules) or _in_any_order(written, rules)


def in_this_order(tiles: Tiles, rules: Rules) -> list[TileSet]:
    at = tiles.index(MIRROR) if MIRROR in tiles else None
    sides = [tiles] if at is None else [tiles[:at], tiles[:at:-1]]
    if not all(sides) or any(MIRROR in side for side in sides) or len({*map(_width, sides)}) > 1:
        return []
    found = [_laid("group", [_in_a_group(side, faces) for side in sides]) for faces in _group_faces(sides, rules)]
    found += [_laid("run", [_in_a_run(side, faces) for side in sides]) for faces in _run_faces(sides, rules)]
    for faces in () if at is None else _run_faces([side[::-1] for side in sides], rules):  # falling to the mirror
        found.append(_laid("run", [_in_a_run(side, faces[::-1]) for side in sides]))
    return found


def fault_in_twist(tiles: Tiles, rules: Rules) -> str:
    real = number_tiles(tiles)
    if MIRROR in tiles:
        return "a set has one mirror at most" if tiles.count(MIRROR) > 1 else "the mirror's sides cannot be made alike"
    if len(set(real)) == len(real) > 1 and len({tile.number for tile in real}) == 1:
        too_many = f"a double joker fills two colours, and a group has at most {rules.colors}"
        return "a colour change is never in a group" if CHANGE in tiles else too_many
    if len({tile.color for tile in real}) > 1 + tiles.count(CHANGE):
        return "a run keeps its colour up to a colour change"
    if CHANGE in tiles and in_this_order(tuple(JOKER if tile is CHANGE else tile for tile in tiles), rules):
        return "the run must go on in another colour after a colour change"
    fills = {DOUBLE: "a double joker fills two numbers", CHANGE: "a colour change fills one number"}
    return f"its numbers make no run ({', and '.join(words for joker, words in fills.items() if joker in tiles)})"


def _width(side: Tiles) -> int:
    return len(side) + side.count(DOUBLE)


def _laid(kind: Kind, sides: list[list[Slot]]) -> TileSet:
    return TileSet(kind, [*sides[0], Slot(MIRROR, ()), *backwards(sides[1])] if sides[1:] else sides[0])


def _in_a_run(side: Tiles, faces: Faces) -> list[Slot]:
    waiting = iter(faces)
    return [Slot(tile, tuple(islice(waiting, _width((tile,))))) for tile in side]


def _in_a_group(side: Tiles, faces: Faces) -> list[Slot]:
    waiting = iter(without(faces, side))
    return [Slot(tile, tuple(islice(waiting, _width((tile,)))) if tile.is_joker else (tile,)) for tile in side]


def _group_faces(sides: Sequence[Tiles], rules: Rules) -> Iterator[Faces]:
    reals, width = [number_tiles(side) for side in sides], _width(sides[0])
    shown = {tile for real in reals for tile in real}
    numbers = {tile.number for tile in shown}
    is_possible = len(shown) <= width <= rules.colors and len(numbers) <= 1
    if is_possible and all(len(set(real)) == len(real) for real in reals) and CHANGE not in sum(sides, ()):
        for number in numbers or range(1, rules.numbers + 1):
            faces = [face(color, number) for color in colors_of(rules)]
            yield tuple(sorted(faces, key=lambda tile: tile not in shown)[:width])


def _run_faces(sides: Sequence[Tiles], rules: Rules) -> Iterator[Faces]:
    """The rising faces that all the sides can show."""
    places = [[part for tile in side for part in ((JOKER, JOKER) if tile is DOUBLE else (tile,))] for side in sides]
    columns = list(zip(*places, strict=True))
    changes = [CHANGE in column for column in columns]
    stretches = [0, *accumulate(changes)]  # a colour change ends its stretch
    real = [(at, tile) for at, column in enumerate(columns) for tile in number_tiles(column)]
    if any(CHANGE in column and {*column} != {CHANGE} for column in columns):
        return
    seen = [{tile.color for at, tile in real if stretches[at] == stretch} for stretch in range(stretches[-1] + 1)]
    if colors := _colored(seen, "", rules):
        for start in range(1, rules.numbers - len(columns) + 2):
            if all(tile.number == start + at for at, tile in real):
                yield tuple(face(colors[stretches[at]], start + at) for at in range(len(columns)))


def _colored(seen: Sequence[set[str]], before: str, rules: Rules) -> list[str] | None:
    """Give each stretch the colour that is `seen` in it, if any, and another one than the stretch `before`."""
    if not seen:
        return []
    for color in colors_of(rules):
        if color != before and seen[0] <= {color} and (rest := _colored(seen[1:], color, rules)) is not None:
            return [color, *rest]
    return None


def _in_any_order(tiles: Tiles, rules: Rules) -> list[TileSet]:
    @cache
    def path_from(node: Node | None, number: int, left: Tiles) -> list[Arc] | None:
        if not left:
            return [] if node is None or node.may_end else None
        if number > rules.numbers or any(0 < tile.number < number for tile in left):
            return None
        for arc in arcs_at(number, rules, tiles.count(DOUBLE)):
            if arc.tail == node and (rest := _after(arc, left)) is not None:
                path = path_from(arc.head, arc.head.number, rest) if arc.head else None if rest else []
                if path is not None:
                    return [arc, *path]
        return None

    highest = min([tile.number for tile in number_tiles(tiles)], default=rules.numbers)
    paths = [path_from(None, start, in_order(tiles)) for start in range(max(highest - 2 * len(tiles), 1), highest + 1)]
    if not (found := [laid_along(path) for path in paths if path]):
        return []
    left, order = list(tiles), []
    for tile in max(found, key=lambda lying: lying.value).tiles:
        order.append(left.pop(left.index(tile if tile in left else JOKER)))
    return in_this_order(tuple(order), rules)


def _after(arc: Arc, left: Tiles) -> Tiles | None:
    """The tiles that are left once the arc is laid. A plain joker takes the place of a number tile that is missing."""
    rest = list(left)
    for tile in arc.tiles:
        if (taken := tile if tile in rest or tile.is_joker else JOKER) not in rest:
            return None
        rest.remove(taken)
    return tuple(rest)
