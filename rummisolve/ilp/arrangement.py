"""The pieces of a solution become a table that a player recognises."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.choices import connected
from ..core.melds import Meld, as_written, showing
from ..core.readings import run_faces
from ..core.rules import Rules
from ..core.tiles import Tile
from .layer import Piece


def as_melds(pieces: Iterable[Piece], rules: Rules) -> tuple[Meld, ...]:
    return tuple([showing(tuple(piece.tiles), tuple(piece.faces), rules) for piece in pieces])


def new_table(old: Sequence[Meld], pieces: list[Piece], rules: Rules) -> tuple[tuple[Meld, ...], dict[int, int]]:
    """The table, with old sets in their old order, and the new index of each old set that stayed together."""
    placed = {piece.origin: piece for piece in pieces if piece.origin is not None}
    fresh = [piece for piece in pieces if piece.origin is None]
    restored, fresh = _undo_idle_shuffles(old, placed, fresh)
    fresh = _join_runs(list(placed.values()), fresh, rules)

    table: list[Meld] = []
    homes: dict[int, int] = {}
    heirs = _heirs(
        {index: meld for index, meld in enumerate(old) if index not in placed and index not in restored}, fresh
    )
    for index, meld in enumerate(old):
        if index in heirs:
            table += as_melds([heirs[index]], rules)
        elif index in placed or index in restored:
            homes[index] = len(table)
            untouched = index in restored or (tuple(placed[index].tiles) == meld.tiles == as_written(meld))
            table += [meld] if untouched else as_melds([placed[index]], rules)
    table += as_melds([piece for piece in fresh if all(piece is not heir for heir in heirs.values())], rules)
    return tuple(table), homes


def _undo_idle_shuffles(
    old: Sequence[Meld], placed: dict[int, Piece], fresh: list[Piece]
) -> tuple[list[int], list[Piece]]:
    """Where old sets only traded tiles among themselves, put them back. Returns those sets, and the other pieces."""
    broken = [index for index in range(len(old)) if index not in placed]
    if not broken:
        return [], fresh
    contents: list[Sequence[Tile]] = [*(old[index].tiles for index in broken), *(piece.tiles for piece in fresh)]
    restored, kept = [], []
    for tangle in connected(contents):
        sets = [broken[item] for item in tangle if item < len(broken)]
        pieces = [fresh[item - len(broken)] for item in tangle if item >= len(broken)]
        before = [tile for index in sets for tile in old[index].tiles]
        after = [tile for piece in pieces for tile in piece.tiles]
        if len(before) == len(after) and Counter(before) == Counter(after):
            restored += sets
        else:
            kept += pieces
    return restored, kept


def _join_runs(holders: list[Piece], fresh: list[Piece], rules: Rules) -> list[Piece]:
    """Join each fresh run to a run that it continues, a fresh one first. Returns the fresh pieces that remain."""
    remaining = list(fresh)
    for piece in fresh:
        if piece.faces[0].color != piece.faces[1].color:
            continue
        for other in remaining + holders:
            if other is not piece and other.faces[0].color == other.faces[1].color == piece.faces[0].color:
                if _continues(other, piece, rules):
                    other.faces, other.tiles = other.faces + piece.faces, other.tiles + piece.tiles
                elif _continues(piece, other, rules):
                    other.faces, other.tiles = piece.faces + other.faces, piece.tiles + other.tiles
                else:
                    continue
                remaining = [kept for kept in remaining if kept is not piece]
                break
    return remaining


def _continues(left: Piece, right: Piece, rules: Rules) -> bool:
    first = left.faces[0]
    if left.faces[-1].number % rules.numbers + 1 != right.faces[0].number:
        return False
    return run_faces(first.color, first.number, len(left.faces) + len(right.faces), rules) is not None


def _heirs(broken: dict[int, Meld], fresh: list[Piece]) -> dict[int, Piece]:
    """For each broken set, the fresh piece that takes its place: one that is mostly made of it."""
    heirs: dict[int, Piece] = {}
    free = list(fresh)
    for index, meld in broken.items():
        shared = [len(set(meld.tiles).intersection(piece.tiles)) for piece in free]
        if shared and max(shared) > 1:
            heirs[index] = free.pop(shared.index(max(shared)))
    return heirs
