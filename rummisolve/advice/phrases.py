"""The words for a step."""

from collections.abc import Iterable, Mapping, Sequence

from ..core.melds import Meld, readings
from ..core.situation import Situation
from ..core.tiles import JOKER, Tile, spell, without
from .sources import RACK, Sources


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


class Narrator:
    """Tells the steps one after another, and so knows how the old sets lie at each."""

    def __init__(self, before: Situation, built: Sequence[tuple[Meld, Sources]], staying: Mapping[int, Meld]) -> None:
        self.table, self.rules, self.staying = before.table, before.rules, staying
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
        sentences = [*self._building(base, borrowed, taken.get(RACK, ()), result), *_meaning(result)]
        for origin, tiles in from_table.items():
            self.leaving[origin] -= self._jokers_leaving(origin, tiles, result)
            self.lying[origin] = self.left_after(origin, tiles)
            sentences += self._aftermath(origin, tiles)
        return " ".join(sentences)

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
            if from_rack:
                return [f"Add {rack} to {self._set(base)}, to make {result}."]
            return [f"Lay out {self._set(base)} as {result}."]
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

    def _aftermath(self, origin: int, tiles: Sequence[Tile]) -> list[str]:
        """Say so when a step releases a joker, or leaves an old set in its final state with a new meaning."""
        lying = self.lying[origin]
        if self.leaving[origin] and origin not in self.released and lying and set(lying) == {JOKER}:
            self.released.add(origin)
            return [f"That releases {_named([JOKER] * self.leaving[origin], 'the joker')} of set {origin + 1}."]
        return []

    def _jokers_leaving(self, origin: int, tiles: Sequence[Tile], result: Meld) -> int:
        """How many of these jokers stand in `result` for something that they did not stand for before."""
        if JOKER not in tiles:
            return 0
        old_faces = {gap for reading in readings(self.table[origin]) for gap in reading.gaps}
        kept = [face for tile, face in zip(result, result.faces) if tile is JOKER and face in old_faces]
        return max(tiles.count(JOKER) - len(kept), 0)


def _named(tiles: Sequence[Tile], one_joker: str) -> str:
    jokers = tiles.count(JOKER)
    words = [str(tile) for tile in tiles if tile is not JOKER]
    if len(words) > 2 and not jokers:
        return " ".join(words)
    return listed(words + ([one_joker if jokers == 1 else f"{jokers} jokers"] if jokers else []))


def _meaning(result: Meld) -> list[str]:
    faces = [str(face) for tile, face in zip(result, result.faces) if tile is JOKER]
    if not faces:
        return []
    return [f"The joker stands for {faces[0]}." if len(faces) == 1 else f"The jokers stand for {listed(faces)}."]
