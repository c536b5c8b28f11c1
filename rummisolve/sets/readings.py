"""Set validation. A *reading* interprets tiles as one particular run or group: `r5 j j` can be either."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from ..core.rules import Rules, colors_of
from ..core.tiles import JOKER, MOST_TILES, SUITS, Tile, face
from .jokers import is_twisted, number_tiles, stand_in
from .tile_sets import TileSet, slot_of
from .twist_readings import fault_in_twist, in_this_order, twist_readings


def readings_of(written: tuple[Tile, ...], rules: Rules) -> tuple[TileSet, ...]:
    """Return the readings of the order written, or else of its reverse, or else of any order; highest value first."""
    if is_twisted(written):
        return tuple(sorted(twist_readings(written, rules), key=lambda reading: -reading.value))
    real = number_tiles(written)
    if len(written) < rules.min_set or len(set(real)) < len(real):
        return ()
    if len(real) == len(written):  # the usual case, with no joker to read
        first = written[0]
        if len({tile.number for tile in written}) == 1:
            return tuple(_groups(written, real, rules))
        if written == run_faces(first.color, first.number, len(written), rules):
            return (TileSet("run", map(slot_of, written)),)
    runs = list(_runs(written, real, rules))
    found = [*_groups(written, real, rules), *(run for run in runs if run.tiles == written)]
    found = found or [run for run in runs if run.tiles == written[::-1]] or runs
    return tuple(sorted(found, key=lambda reading: -reading.value) if len(found) > 1 else found)


def runs_of(tiles: tuple[Tile, ...], rules: Rules) -> list[TileSet]:
    """Every classic run that these tiles make, in whatever order."""
    return [] if is_twisted(tiles) else list(_runs(tiles, number_tiles(tiles), rules))


def is_valid(lying: TileSet, rules: Rules) -> bool:
    """Whether the faces make a set of its kind, of any length."""
    faces = lying.faces
    if is_twisted(lying.tiles):
        return any(found.value >= lying.value for found in in_this_order(lying.tiles, rules))
    if lying.is_run:
        return faces == run_faces(faces[0].color, faces[0].number, len(faces), rules)
    return len(set(faces)) == len(faces) and len({tile.number for tile in faces}) == 1


def faces_to_add(lying: TileSet, rules: Rules) -> list[Tile]:
    """Return the faces that might extend the set. The caller must check that the result is valid."""
    first, last = lying.faces[0], lying.faces[-1]
    if lying.is_run:
        return [face(last.color, last.number % rules.numbers + 1), face(first.color, first.number - 1 or rules.numbers)]
    return [face(color, first.number) for color in colors_of(rules)]


def run_faces(color: str, start: int, length: int, rules: Rules) -> tuple[Tile, ...] | None:
    """The run that begins at the number `start`, or None if the rules have no such run."""
    overhang = start + length - 1 - rules.numbers
    if start < 1 or length > rules.numbers or overhang > {"none": 0, "high": 1, "around": length - 1}[rules.wrap]:
        return None
    suit = SUITS[color][: rules.numbers]
    return suit[start - 1 : start - 1 + length] + suit[: max(overhang, 0)]


def longest_line(color: str, rules: Rules) -> tuple[Tile, ...]:
    """Return a sequence of faces in which every run of the colour is a slice of at most `numbers` faces."""
    suit = SUITS[color][: rules.numbers]
    return suit + suit[: {"none": 0, "high": 1, "around": rules.numbers - 1}[rules.wrap]]


def _groups(written: tuple[Tile, ...], real: list[Tile], rules: Rules) -> Iterator[TileSet]:
    numbers, colors = {tile.number for tile in real}, {tile.color for tile in real}
    if len(numbers) <= 1 and len(written) <= rules.colors:
        for number in numbers or range(1, rules.numbers + 1):
            gaps = tuple([face(color, number) for color in colors_of(rules) if color not in colors])
            unused = iter(gaps)
            slots = [stand_in(next(unused)) if tile is JOKER else slot_of(tile) for tile in written]
            yield TileSet("group", slots, gaps)


def _runs(written: tuple[Tile, ...], real: list[Tile], rules: Rules) -> Iterator[TileSet]:
    colors, held, length = {tile.color for tile in real}, set(real), len(written)
    if len(colors) > 1 or length > rules.numbers:
        return
    starts: Iterable[int] = range(1, rules.numbers + 1)
    if numbers := [tile.number for tile in real]:
        starts = range(max(numbers) - length + 1, min(numbers) + 1)
        if rules.wrap != "none":
            starts = sorted([(numbers[0] - 1 - back) % rules.numbers + 1 for back in range(length)])
    for color in colors or colors_of(rules):
        for start in starts:
            faces = run_faces(color, start, length, rules)
            if faces and held.issubset(faces):
                yield TileSet("run", [slot_of(tile) if tile in held else stand_in(tile) for tile in faces])


def fault_in(written: tuple[Tile, ...], rules: Rules) -> str:
    """Explain why tiles that have no reading are not a set."""
    real = number_tiles(written)
    if len(written) < rules.min_set:
        return f"a set needs at least {rules.min_set} tiles"
    if is_twisted(written):
        return fault_in_twist(written, rules)
    if twice := next((tile for tile, count in Counter(real).items() if count > 1), None):
        return f"it holds {twice} twice"
    if len({tile.color for tile in real}) <= 1:
        if len(written) > rules.numbers:
            return f"a run has at most {rules.numbers} tiles"
        numbers = {tile.number for tile in real}
        if {1, rules.numbers} <= numbers and rules.wrap != "around":
            limit = "does not go on" if rules.wrap == "none" else "ends at the 1 when it goes on"
            return f"its numbers are not consecutive (a run {limit} from {rules.numbers} to 1)"
        return "its numbers are not consecutive"
    if len({tile.number for tile in real}) == 1:
        return f"a group has at most {rules.colors} tiles"
    return "it is neither one colour nor one number"


def sets_from(tile: Tile, rules: Rules, longest: int = MOST_TILES) -> Iterator[tuple[Tile, ...]]:
    """The groups that hold the tile and the runs that begin with it."""
    if tile.is_joker:
        return
    same_number = [face(color, tile.number) for color in colors_of(rules)]
    for size in range(rules.min_set, min(rules.colors, longest) + 1):
        yield from (group for group in combinations(same_number, size) if tile in group)
    sizes = range(rules.min_set, min(rules.numbers, longest) + 1)
    yield from filter(None, (run_faces(tile.color, tile.number, size, rules) for size in sizes))
