"""The rules by exhaustive search, on plain tile names. It imports nothing from the package."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, permutations, product
from typing import Any, NamedTuple, TypeAlias

Rules: TypeAlias = Any  # only its fields are read
Names: TypeAlias = tuple[str, ...]
Table: TypeAlias = tuple[Names, ...]
Laid: TypeAlias = tuple[str, Names, Names]  # a set's kind, its tiles in order, and the face that each counts as
Places: TypeAlias = frozenset[tuple[int, int]]
TWIST = frozenset(["jd", "jc", "jm"])


class Case(NamedTuple):
    rack: Names
    table: Table
    opened: bool
    rules: Rules


def number(name: str) -> int:
    return int(name[1:])


@lru_cache(maxsize=256)
def face_lists(rules: Rules, longest: int = 200) -> list[tuple[str, Names]]:
    """Every run and every group, of up to `longest` tiles."""
    top, letters, found = rules.numbers, rules.palette, []
    line = list(range(1, top + 1))
    line += {"none": [], "high": [1], "around": line[:-1]}[rules.wrap]
    for letter, start, size in product(letters, range(top), range(rules.min_set, min(top, longest) + 1)):
        if start + size <= len(line):
            found.append(("run", tuple(f"{letter}{n}" for n in line[start : start + size])))
    for n, size in product(range(1, top + 1), range(rules.min_set, min(rules.colors, longest) + 1)):
        found += [("group", tuple(f"{letter}{n}" for letter in chosen)) for chosen in combinations(letters, size)]
    return found


@lru_cache(maxsize=1 << 16)
def ways_to_read(written: Names, rules: Rules) -> list[Laid]:
    """The laid sets that a written set may be."""
    if not TWIST.isdisjoint(written):
        whole = [laid for laid in twist_sets(tuple(sorted(written)), rules) if len(laid[1]) == len(written)]
        orders = ([laid for laid in whole if laid[1] == order] for order in (written, written[::-1]))
        return next(filter(None, orders), whole)
    real, in_order, any_order = [name for name in written if name != "j"], list[Laid](), list[Laid]()
    for kind, faces in face_lists(rules):
        if len(faces) == len(written) and len(set(real)) == len(real) and set(real) <= set(faces):
            tiles = tuple(name if name in real else "j" for name in faces)
            (in_order if kind == "group" or tiles == written else any_order).append((kind, tiles, faces))
    return in_order or [found for found in any_order if found[1] == written[::-1]] or any_order


def all_sets(stock: Counter[str], rules: Rules) -> list[Names]:
    """Every written set that the stock has the tiles for."""
    found = set()
    for kind, faces in face_lists(rules):
        for tiles in product(*([name, "j"] if stock[name] else ["j"] for name in faces)):
            if tiles.count("j") <= stock["j"]:
                found.add(tiles if kind == "run" else tuple(sorted(tiles, key=lambda name: (name == "j", name))))
    richest = sorted(twist_sets(tuple(sorted(stock.elements())), rules), key=lambda laid: sum(map(number, laid[2])))
    return sorted(found | {*{tuple(sorted(tiles)): tiles for _, tiles, _ in richest}.values()})


@lru_cache(maxsize=4096)
def twist_sets(stock: Names, rules: Rules) -> list[Laid]:
    """Every set with a joker of Twist that the stock has the tiles for. A colour change has a face such as "*5"."""
    alike: dict[tuple[str, Names], set[Names]] = {}
    for kind, tiles, faces in _sides(stock, rules) if TWIST & set(stock) else ():
        alike.setdefault((kind, faces), set()).add(tiles)
    found = []
    for (kind, faces), sides in alike.items():
        found += [(kind, tiles, faces) for tiles in sides if len(tiles) >= 3 and TWIST & set(tiles)]
        for left, right in product(sides if "jm" in stock else (), repeat=2):
            if _without(stock, left + right) is not None:
                found += [(kind, (*left[::way], "jm", *right[::-way]), faces * 2) for way in (1, -1)]
    return found


def _sides(stock: Names, rules: Rules) -> Iterator[Laid]:
    """Every stretch of a run and every part of a group, of any length."""

    def runs(tiles: Names, faces: Names, letter: str, n: int) -> Iterator[Laid]:
        ways = [(name, [f"{letter}{n}"], letter) for name in (f"{letter}{n}", "j")]
        ways += [("jd", [f"{letter}{n}", f"{letter}{n + 1}"], letter)]
        ways += [("jc", [f"*{n}"], other) for other in rules.palette if other != letter]
        for name, shown, after in ways:
            if tiles.count(name) < stock.count(name) and number(shown[-1]) <= rules.numbers:
                yield "run", (*tiles, name), (*faces, *shown)
                yield from runs((*tiles, name), (*faces, *shown), after, n + len(shown))

    for n in range(1, rules.numbers + 1):
        for letter in rules.palette:
            yield from runs((), (), letter, n)
        every = [f"{letter}{n}" for letter in rules.palette]
        usable = [name for name in stock if name in ("j", "jd")] + [name for name in every if name in stock]
        for tiles in {tiles for size in range(1, len(every) + 1) for tiles in permutations(usable, size)}:
            shown = combinations(every, len(tiles) + tiles.count("jd"))
            yield from (("group", tiles, faces) for faces in shown if set(tiles) <= {*faces, "j", "jd"})


def partitions(stock: Counter[str], sets: Sequence[Names]) -> set[Table]:
    """Every way to put all of the stock into sets."""

    @cache
    def of(tiles: Names) -> set[Table]:
        if not tiles:
            return {()}
        first = next((name for name in tiles if name != "j"), "j")
        rests = ((found, _without(tiles, found)) for found in sets if first in found)
        return {tuple(sorted((found, *others))) for found, rest in rests if rest is not None for others in of(rest)}

    return of(tuple(sorted(stock.elements())))


def _without(tiles: Names, taken: Names) -> Names | None:
    rest = list(tiles)
    for name in taken:
        if name not in rest:
            return None
        rest.remove(name)
    return tuple(rest)


def selections(tiles: Names) -> list[Counter[str]]:
    counts = Counter(tiles)
    return [
        Counter(dict(zip(counts, taken, strict=True))) + Counter()
        for taken in product(*(range(n + 1) for n in counts.values()))
    ]


def final_tables(rack: Names, table: Table, rules: Rules) -> list[Table]:
    """Every table of valid sets with the old tiles and at least one from the rack, legal or not."""
    old = Counter(name for tiles in table for name in tiles)
    # Of the orders of a set of Twist, `all_sets` has only one, but an initial meld must leave the old ones as they are.
    sets = [*{*all_sets(old + Counter(rack), rules), *(tiles for tiles in table if TWIST & set(tiles))}]
    return [final for played in selections(rack) if played for final in sorted(partitions(old + played, sets))]


def worth(written: Names, rules: Rules) -> int:
    return max(sum(map(number, faces)) for _, _, faces in ways_to_read(written, rules))


@lru_cache(maxsize=1 << 16)
def holds_opening(played: Names, rules: Rules) -> bool:
    sets = all_sets(Counter(played), rules)
    return any(
        sum(worth(tiles, rules) for tiles in opening) >= rules.opening
        for part in selections(played)
        if part
        for opening in partitions(part, sets)
    )


def verdict(rack: Names, table: Table, final: Table, opened: bool, rules: Rules) -> int | None:
    """The most old sets that can be called intact, or None if the turn is illegal. Twist's jokers make it 0."""
    old, new = (Counter(name for tiles in sets for name in tiles) for sets in (table, final))
    played = new - old
    if old - new or not played or played - Counter(rack) or not all(ways_to_read(tiles, rules) for tiles in final):
        return None
    if not opened and not rules.play_on:
        return len(table) if _opens_alone(table, final, rules) else None
    if not opened and not holds_opening(tuple(sorted(played.elements())), rules):
        return None
    if TWIST & set(new):
        return 0
    best = None
    for after in product(*(ways_to_read(tiles, rules) for tiles in final)):
        if rules.joker_rule == "free" or _jokers_accounted_for(table, after, played, rules):
            best = _most(best, _most_intact(table, after, played, rules))
        if best == len(table):
            break
    return best


def best_by_choice(rack: Names, table: Table, opened: bool, rules: Rules) -> dict[Names, int]:
    """For each choice of rack tiles that can be played, the most old sets that stay intact."""
    found: dict[Names, int | None] = {}
    for final in final_tables(rack, table, rules):
        if found.get(played := played_for(table, final)) != len(table):
            found[played] = _most(found.get(played), verdict(rack, table, final, opened, rules))
    return {played: intact for played, intact in found.items() if intact is not None}


def moved(table: Table, final: Table) -> int:
    """The table tiles that leave their set, under the best of all pairings."""

    def staying(old: Table, new: Table) -> int:
        if not old:
            return 0
        paired = (
            (Counter(old[0]) & Counter(tiles)).total() + staying(old[1:], new[:at] + new[at + 1 :])
            for at, tiles in enumerate(new)
            if set(tiles) & set(old[0])
        )
        return max([staying(old[1:], new), *paired])

    return sum(map(len, table)) - staying(tuple(table), tuple(final))


def legal_finals(rack: Names, table: Table, opened: bool, rules: Rules) -> Iterator[tuple[Table, int]]:
    """The new table and the number of intact sets, of every legal turn."""
    for final in final_tables(rack, table, rules):
        if (intact := verdict(rack, table, final, opened, rules)) is not None:
            yield final, intact


def legal_turns(rack: Names, table: Table, opened: bool, rules: Rules) -> set[tuple[Names, int, int]]:
    """The tiles played, the sets left intact and the tiles moved, of every legal turn."""
    finals = legal_finals(rack, table, opened, rules)
    return {(played_for(table, final), intact, moved(table, final)) for final, intact in finals}


def played_for(table: Table, final: Table) -> Names:
    return tuple(sorted((Counter(chain(*final)) - Counter(chain(*table))).elements()))


def score(
    case: Case, played: Names, intact: int, moved: int, goals: Sequence[str | Mapping[str, int]]
) -> tuple[int, ...]:
    points = sum(case.rules.joker_penalty if name[0] == "j" else number(name) for name in played)
    out = 0 < len(played) == len(case.rack)
    named = {"tiles": len(played), "points": points, "intact": intact, "unmoved": -moved, "out": int(out)}
    return tuple(named[goal] if isinstance(goal, str) else sum(goal.get(n, 0) for n in played) for goal in goals)


def _most(*values: int | None) -> int | None:
    return max((value for value in values if value is not None), default=None)


def _opens_alone(table: Table, final: Table, rules: Rules) -> bool:
    def shapes(written: Names) -> set[tuple[str, Names]]:
        return {
            (kind, tiles if kind == "run" else tuple(sorted(tiles))) for kind, tiles, _ in ways_to_read(written, rules)
        }

    for kept in permutations(range(len(final)), len(table)):
        if all(shapes(tiles) & shapes(final[index]) for tiles, index in zip(table, kept, strict=True)):
            added = [tiles for index, tiles in enumerate(final) if index not in kept]
            if sum(worth(tiles, rules) for tiles in added) >= rules.opening:
                return True
    return False


@lru_cache(maxsize=4096)
def _joker_meanings(sets: Table, rules: Rules) -> list[Counter[str]]:
    """Every multiset of faces that the jokers of these sets may stand for."""
    each = [
        {
            tuple(face for tile, face in zip(tiles, faces, strict=True) if tile == "j")
            for _, tiles, faces in ways_to_read(s, rules)
        }
        for s in sets
    ]
    return [Counter(face for faces in choice for face in faces) for choice in product(*each)]


def _jokers_accounted_for(table: Table, after: Sequence[Laid], played: Counter[str], rules: Rules) -> bool:
    shown = Counter(face for _, tiles, faces in after for tile, face in zip(tiles, faces, strict=True) if tile == "j")
    return any(before <= shown + played for before in _joker_meanings(tuple(table), rules))


def _most_intact(
    table: Table, after: Sequence[Laid], played: Counter[str], rules: Rules, taken: Places = frozenset()
) -> int | None:
    if not table:
        return 0
    written, rest, best = table[0], table[1:], None
    locked = rules.joker_rule == "locked" and "j" in written
    if not locked:
        best = _most_intact(rest, after, played, rules, taken)
    for kind, tiles, faces in ways_to_read(written, rules):
        needed = Counter(face for tile, face in zip(tiles, faces, strict=True) if tile == "j")
        if locked and needed <= played:
            best = _most(best, _most_intact(rest, after, played - needed, rules, taken))
        for home, (new_kind, new_tiles, new_faces) in enumerate(after):
            if new_kind != kind or not set(faces) <= set(new_faces):
                continue
            spots = [new_faces.index(face) for face in faces]
            places = {(home, spot) for spot in spots}
            if places & taken or (kind == "run" and spots != list(range(spots[0], spots[0] + len(spots)))):
                continue
            changes = [
                (tile, new_tiles[spot]) for tile, spot in zip(tiles, spots, strict=True) if tile != new_tiles[spot]
            ]
            replaced = Counter(now for _, now in changes)
            if changes and not (locked and "j" not in replaced and replaced <= played):
                continue
            others = _most_intact(rest, after, played - replaced, rules, taken | places)
            best = _most(best, None if others is None else others + (not changes))
    return best
