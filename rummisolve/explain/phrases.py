"""The words for a step."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ..core.tiles import CHANGE, JOKER, JOKER_NOUNS, JOKERS, MIRROR, Tile, names, spell, without
from ..sets.jokers import count_jokers, has_joker, is_twisted, number_tiles
from ..sets.melds import Meld, readings
from ..sets.situation import Situation
from ..sets.tile_sets import Slot, joker_faces, open_faces
from .english import listed
from .provenance import RACK, Release, Sources


class Narrator:
    """A describer of successive steps, which tracks what is left of each old set."""

    def __init__(self, before: Situation, built: Sequence[tuple[Meld, Sources]], indices: Sequence[int]) -> None:
        self.table, self.rules, self.names = before.table, before.rules, [f"set {index + 1}" for index in indices]
        self.lying = [meld.tiles for meld in before.table]
        # For each old set, the number of its jokers that have yet to change face. `released` has the sets already
        # freed.
        self.leaving = [0] * len(before.table)
        self.released: set[int] = set()
        self.told: set[Release] = set()
        for result, sources in built:
            for origin, tiles in sources.items() if has_joker(result.tiles) else ():
                if origin != RACK:
                    self.leaving[origin] += self._jokers_leaving(origin, tiles, result)

    def takes_unreleased_joker(self, origin: int, tiles: Sequence[Tile], result: Meld) -> bool:
        return _only_jokers(tiles) and origin not in self.released and bool(self._jokers_leaving(origin, tiles, result))

    def tell(
        self, taken: Mapping[int, Sequence[Tile]], base: int | None, result: Meld, untold: Mapping[Release, bool]
    ) -> str:
        """Describe the next step, beginning with the `untold` releases, and update the old sets accordingly."""
        from_table = {origin: tiles for origin, tiles in taken.items() if origin != RACK}
        sentences = [self._releasing(release, untold[release]) for release in untold if release not in self.told]
        self.told.update(untold)
        sentences += self._building(base, from_table, taken.get(RACK, ()), result)
        if has_joker(result.tiles):
            leaving = {origin: self._jokers_leaving(origin, tiles, result) for origin, tiles in from_table.items()}
            sentences += _meaning(result, sum([leaving[origin] for origin in leaving.keys() - self.released]))
            for origin, count in leaving.items():
                self.leaving[origin] -= count
        for origin, tiles in from_table.items():
            self.lying[origin] = without(self.lying[origin], tiles)
        return " ".join(sentences + self._aftermath(from_table) if any(self.leaving) else sentences)

    def _releasing(self, release: Release, is_late: bool) -> str:
        joker = f"{_a_joker_of(self.table[release.origin].tiles)} of {self.names[release.origin]}"
        if is_late:
            return f"First play {release.tile} to release {joker}; a later step gives it its place."
        return f"The {release.tile} from your rack releases {joker}."

    def _building(
        self, base: int | None, from_table: Mapping[int, Sequence[Tile]], from_rack: Sequence[Tile], result: Meld
    ) -> list[str]:
        rack = f"{_named(from_rack, ())} from your rack" if from_rack else ""
        borrowed = {origin: tiles for origin, tiles in from_table.items() if origin != base}
        if base is not None and not borrowed:
            lying, staying = self.lying[base], from_table[base]
            if len(from_rack) == 1 and len(result.tiles) == len(lying) and _only_jokers(out := without(lying, staying)):
                return [f"Replace {_named(out, lying)} in {self._set(base)} with {rack}, to make {result}."]
            if from_rack:
                return [f"Add {rack} to {self._base(base, staying)}, to make {result}."]
            return [f"Lay out {self._base(base, staying)} as {result}."]
        if not borrowed:
            return [f"Lay {result} from your rack."]
        if base is None and not from_rack and len(borrowed) == 1:
            ((origin, tiles),) = borrowed.items()
            if spell(tiles) in spell(self.lying[origin]) and len(tiles) < len(self.lying[origin]):
                return [f"Split {result} off from {self._set(origin)}."]
        take = f"Take {listed([*map(self._portion, borrowed, borrowed.values())])}."
        them = "it" if sum(map(len, borrowed.values())) == 1 else "them"
        if base is not None:
            onto = self._base(base, from_table[base])
            return [take, f"Add {them}{f', with {rack},' if rack else ''} to {onto}, to make {result}."]
        return [take, f"Lay {them}{f' with {rack},' if rack else ''} {'to make' if rack else 'as'} {result}."]

    def _base(self, origin: int, staying: Sequence[Tile]) -> str:
        """Describe the tiles that stay in place while a step builds on them."""
        if len(staying) == len(self.lying[origin]) == 1:
            return f"the {JOKER_NOUNS.get(staying[0], staying[0])} that is left of {self.names[origin]}"
        if len(staying) == len(self.lying[origin]):
            return self._set(origin)
        return f"{_named(staying, self.lying[origin])} in {self._set(origin)}"

    def _portion(self, origin: int, tiles: Sequence[Tile]) -> str:
        if len(tiles) < len(self.lying[origin]):
            return f"{_named(tiles, self.lying[origin])} from {self._set(origin)}"
        if len(tiles) == len(self.table[origin].tiles):
            return f"all of {self._set(origin)}"
        if origin in self.released and _only_jokers(tiles):
            return f"the {'joker' if len(tiles) == 1 else 'jokers'} released from {self.names[origin]}"
        return f"{_named(tiles, tiles)} left over from {self.names[origin]}"

    def _set(self, origin: int) -> str:
        whole = len(self.lying[origin]) == len(self.table[origin].tiles)
        return f"{'' if whole else 'the rest of '}{self.names[origin]} ({spell(self.lying[origin])})"

    def _aftermath(self, touched: Iterable[int]) -> list[str]:
        """Return a sentence if the step leaves nothing of an old set but jokers, which releases them."""
        freed = [at for at in touched if self.leaving[at] and at not in self.released and _only_jokers(self.lying[at])]
        self.released.update(freed)
        jokers = [f"{_jokers(self.leaving[at], 'the joker')} of {self.names[at]}" for at in freed]
        return [f"That releases {listed(jokers)}."] if freed else []

    def _jokers_leaving(self, origin: int, tiles: Sequence[Tile], result: Meld) -> int:
        """Count the jokers among these tiles that have a different face in `result` than in their old set."""
        if not has_joker(tiles) or is_twisted(self.table[origin].tiles + result.tiles):  # those are never bound
            return 0
        old_faces = {gap for reading in readings(self.table[origin]) for gap in open_faces(reading)}
        kept = [face for face in joker_faces(result) if face in old_faces]
        return max(count_jokers(tiles) - len(kept), 0)


def _a_joker_of(tiles: Sequence[Tile], joker: Tile = JOKER) -> str:
    return f"{'the' if tiles.count(joker) == 1 else 'a'} {JOKER_NOUNS[joker]}"


def _named(tiles: Sequence[Tile], among: Sequence[Tile]) -> str:
    """Name some tiles. A single joker is "the joker" if it is the only one of its kind `among` those where it lies."""
    if not has_joker(tiles):
        return spell(tiles)
    jokers = [_jokers(tiles.count(joker), _a_joker_of(among, joker), joker) for joker in JOKER_NOUNS]
    return listed(filter(None, [spell(number_tiles(tiles)), *jokers]))


def _jokers(count: int, one_joker: str, joker: Tile = JOKER) -> str:
    return {0: "", 1: one_joker}.get(count, f"{count} {JOKER_NOUNS[joker]}s")


def _only_jokers(tiles: Sequence[Tile]) -> bool:
    return bool(tiles) and JOKERS.issuperset(tiles)


def _meaning(result: Meld, released: int) -> list[str]:
    if is_twisted(result.tiles):
        return [_meanings_of(joker, result) for joker in dict.fromkeys(result.tiles) if joker.is_joker]
    faces = names(joker_faces(result))
    if len(faces) == 1:
        return [f"The joker {'is released, and now ' if released else ''}stands for {faces[0]}."]
    news = [f"That releases {_jokers(released, 'a joker')}."] if released else []
    return [*news, f"The jokers stand for {listed(faces)}."] if faces else []


def _meanings_of(joker: Tile, result: Meld) -> str:
    if joker is MIRROR:
        return "The mirror joker stands for no tile."
    meanings = [meaning_of(slot) for slot in result.slots if slot.tile is joker]
    if len(meanings) == 1:
        return f"The {JOKER_NOUNS[joker]} stands for {meanings[0]}."
    return f"One {JOKER_NOUNS[joker]} stands for {', and the next for '.join(meanings)}."


def meaning_of(slot: Slot, name: Callable[[Tile], str] = str) -> str:
    """What a joker stands for. A colour change has a number, but no one colour."""
    return f"the number {slot.faces[0].number}" if slot.tile is CHANGE else " and ".join(map(name, slot.faces))
