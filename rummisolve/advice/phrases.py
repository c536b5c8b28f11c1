"""The words for a step."""

from collections.abc import Iterable, Mapping, Sequence

from ..core.melds import Meld, readings
from ..core.situation import Situation
from ..core.tiles import JOKER, Tile, spell, without
from .sources import RACK, Sources


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


class Narrator:
    """Tells the steps one after another, and so knows how the old sets lie at each."""

    def __init__(self, before: Situation, built: Sequence[tuple[Meld, Sources]]) -> None:
        self.table, self.rules = before.table, before.rules
        self.lying = [meld.tiles for meld in before.table]
        # For each old set, its jokers that come to stand for something else, and whether a step has freed them.
        self.leaving = [0] * len(before.table)
        self.released: set[int] = set()
        for result, sources in built:
            for origin, tiles in sources.items():
                if origin != RACK:
                    self.leaving[origin] += self._jokers_leaving(origin, tiles, result)

    def takes_unreleased_joker(self, origin: int, tiles: Sequence[Tile], result: Meld) -> bool:
        alone = all(tile is JOKER for tile in tiles)
        return alone and origin not in self.released and bool(self._jokers_leaving(origin, tiles, result))

    def left_after(self, origin: int, tiles: Sequence[Tile]) -> tuple[Tile, ...]:
        return without(self.lying[origin], tiles)

    def tell(self, taken: Mapping[int, Sequence[Tile]], result: Meld) -> str:
        """The words for the next step, which is then taken as done."""
        from_table = {origin: tiles for origin, tiles in taken.items() if origin != RACK}
        base = self._base(from_table)
        borrowed = {origin: tiles for origin, tiles in from_table.items() if origin != base}
        released_now = sum(
            self._jokers_leaving(origin, tiles, result)
            for origin, tiles in from_table.items()
            if origin not in self.released
        )
        sentences = [*self._building(base, borrowed, taken.get(RACK, ()), result), *_meaning(result, released_now)]
        for origin, tiles in from_table.items():
            self.leaving[origin] -= self._jokers_leaving(origin, tiles, result)
            self.lying[origin] = self.left_after(origin, tiles)
        return " ".join(sentences + self._aftermath(from_table))

    def _base(self, from_table: Mapping[int, Sequence[Tile]]) -> int | None:
        """The old set that the step builds on where it lies: the longest that it takes whole, or all but a joker of."""
        whole = [origin for origin, tiles in from_table.items() if len(tiles) == len(self.lying[origin]) > 1]
        but_jokers = [
            origin
            for origin, tiles in from_table.items()
            if len(tiles) > 1 and set(self.left_after(origin, tiles)) == {JOKER}
        ]
        return max(whole + but_jokers, key=lambda origin: len(from_table[origin]), default=None)

    def _building(
        self, base: int | None, borrowed: Mapping[int, Sequence[Tile]], from_rack: Sequence[Tile], result: Meld
    ) -> list[str]:
        rack = f"{_named(from_rack, 'a joker')} from your rack" if from_rack else ""
        if not borrowed:
            if base is None:
                return [f"Lay {result} from your rack."]
            if len(from_rack) == 1 and len(result) == len(self.lying[base]) and self.lying[base].count(JOKER) == 1:
                return [f"Replace the joker in {self._set(base)} with {rack}, to make {result}."]
            if from_rack:
                return [f"Add {rack} to {self._set(base)}, to make {result}."]
            return [f"Lay out {self._set(base)} as {result}."]
        if base is None and not from_rack and len(borrowed) == 1:
            ((origin, tiles),) = borrowed.items()
            if spell(tiles) in spell(self.lying[origin]) and len(tiles) < len(self.lying[origin]):
                return [f"Split {result} off from {self._set(origin)}."]
        take = f"Take {listed(self._portion(origin, tiles) for origin, tiles in borrowed.items())}."
        them = "it" if sum(map(len, borrowed.values())) == 1 else "them"
        if base is not None:
            return [take, f"Add {them}{f', with {rack},' if rack else ''} to {self._set(base)}, to make {result}."]
        return [take, f"Lay {them}{f' with {rack},' if rack else ''} {'to make' if rack else 'as'} {result}."]

    def _portion(self, origin: int, tiles: Sequence[Tile]) -> str:
        if len(tiles) < len(self.lying[origin]):
            one_joker = "the joker" if self.lying[origin].count(JOKER) == 1 else "a joker"
            return f"{_named(tiles, one_joker)} from {self._set(origin)}"
        if len(tiles) == len(self.table[origin]):
            return f"all of {self._set(origin)}"
        if origin in self.released and set(tiles) == {JOKER}:
            return f"the {'joker' if len(tiles) == 1 else 'jokers'} released from set {origin + 1}"
        return f"{_named(tiles, 'the joker')} left over from set {origin + 1}"

    def _set(self, origin: int) -> str:
        whole = len(self.lying[origin]) == len(self.table[origin])
        return f"{'set' if whole else 'the rest of set'} {origin + 1} ({spell(self.lying[origin])})"

    def _aftermath(self, touched: Iterable[int]) -> list[str]:
        """Say so when a step leaves nothing of an old set but jokers."""
        freed = [
            at for at in touched if self.leaving[at] and at not in self.released and set(self.lying[at]) == {JOKER}
        ]
        self.released.update(freed)
        jokers = [f"{_named([JOKER] * self.leaving[at], 'the joker')} of set {at + 1}" for at in freed]
        return [f"That releases {listed(jokers)}."] if freed else []

    def _jokers_leaving(self, origin: int, tiles: Sequence[Tile], result: Meld) -> int:
        """How many of these jokers stand in `result` for something that they did not stand for before."""
        if JOKER not in tiles:
            return 0
        old_faces = {gap for reading in readings(self.table[origin]) for gap in reading.gaps}
        kept = [face for tile, face in zip(result, result.faces) if tile is JOKER and face in old_faces]
        return max(tiles.count(JOKER) - len(kept), 0)


def _named(tiles: Sequence[Tile], one_joker: str) -> str:
    jokers = tiles.count(JOKER)
    parts = spell(tile for tile in tiles if tile is not JOKER), {0: "", 1: one_joker}.get(jokers, f"{jokers} jokers")
    return " and ".join(filter(None, parts))


def _meaning(result: Meld, released: int) -> list[str]:
    faces = [str(face) for tile, face in zip(result, result.faces) if tile is JOKER]
    if len(faces) == 1:
        return [f"The joker {'is released, and now ' if released else ''}stands for {faces[0]}."]
    news = [f"That releases {_named([JOKER] * released, 'a joker')}."] if released else []
    return [*news, f"The jokers stand for {listed(faces)}."] if faces else []
