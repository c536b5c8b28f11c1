"""`TileSet`, a run or group on the table, and `Slot`, one of its tiles with the face that the tile counts as.

While a new table is being built, a slot may have a *holder*: the index of an old set that has to stay together, and to
which the slot's tile belongs.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, overload

from ..core.tiles import JOKERS, Tile, in_order

Kind: TypeAlias = Literal["run", "group"]
Faces: TypeAlias = tuple[Tile, ...]  # a face is a colour and a number: what a tile counts as


class Slot(NamedTuple):
    tile: Tile
    faces: Faces  # one, but two for a double joker and none for a mirror. A colour change has the colour before it
    holder: int | None = None


class TileSet(Sequence[Tile]):
    """A run or a group, as a sequence of its tiles. Unlike a `Meld`, it has not been checked against any rules."""

    __slots__ = ("_open_faces", "faces", "kind", "slots", "tiles")

    def __init__(self, kind: Kind, slots: Iterable[Slot], open_faces: Faces | None = None) -> None:
        self.kind, self.slots, self._open_faces = kind, tuple(slots), open_faces
        self.tiles = self.faces = tuple([slot.tile for slot in self.slots])
        if not JOKERS.isdisjoint(self.tiles):
            self.faces = tuple([face for slot in self.slots for face in slot.faces])

    @property
    def is_run(self) -> bool:
        """True for a run, false for a group."""
        return self.kind == "run"

    @property
    def value(self) -> int:
        """The sum of its faces."""
        return sum([face.number for face in self.faces])

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __contains__(self, tile: object) -> bool:
        return tile in self.tiles

    @overload
    def __getitem__(self, index: int) -> Tile: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Tile, ...]: ...
    def __getitem__(self, index: int | slice) -> Tile | tuple[Tile, ...]:
        return self.tiles[index]


@cache
def slot_of(tile: Tile) -> Slot:
    """The slot of a number tile."""
    return Slot(tile, (tile,))


def slots_in(tiles: Iterable[Tile]) -> Sequence[Slot]:
    """Return the slots of a set. Tiles that are not in a set, such as a rack's, get slots without faces."""
    return tiles.slots if isinstance(tiles, TileSet) else [Slot(tile, ()) for tile in tiles]


def joker_faces(lying: TileSet) -> Faces:
    """The faces that the jokers stand for."""
    return tuple([face for slot in lying.slots if slot.tile.is_joker for face in slot.faces])


def open_faces(lying: TileSet) -> Faces:
    """The faces that the jokers may stand for. In a reading of a group, that is every missing colour."""
    return joker_faces(lying) if lying._open_faces is None else lying._open_faces


def layout_of(lying: TileSet) -> Hashable:
    """A key that is equal for sets that look the same. Order matters in a run, but not in a group."""
    return lying.kind, lying.tiles if lying.kind == "run" else in_order(lying.tiles)


def kind_of_faces(faces: Faces) -> Kind:
    """The kind of a valid set that an engine knows only by its faces."""
    return "group" if faces[0].number == faces[1].number else "run"
