"""Positions and moves as SVG."""

from collections.abc import Sequence
from enum import Enum
from html import escape
from typing import NamedTuple

from ..core.tiles import CHANGE, DOUBLE, JOKER, JOKER_NOUNS, MIRROR, Tile, in_order, spell
from ..sets.situation import Situation
from ..sets.tile_sets import Faces, slots_in
from .analysis import MoveAnalysis
from .words import headline

INKS = {
    "black": "#1b1b1b",
    "blue": "#0b5cc4",
    "orange": "#c96a00",
    "red": "#cf1830",
    "green": "#0b7a45",
    "magenta": "#b0239c",
    "white": "#767676",
    "cyan": "#04808f",
}
_WIDTH, _MARGIN = 760, 20
_TILE_WIDTH, _TILE_HEIGHT, _PITCH, _SET_GAP, _ROW_HEIGHT = 36, 50, 39, 18, 84
_TEXT = "#22302a"
_EMBLEMS = {
    JOKER: '<circle cx="18" cy="20" r="10"/><path d="M14.5 16.5v1.5M21.5 16.5v1.5M13 22.5q5 5.5 10 0"/>',
    DOUBLE: '<circle cx="11" cy="20" r="6"/><circle cx="25" cy="20" r="6"/><path d="M8 21q3 3.5 6 0M22 21q3 3.5 6 0"/>',
    CHANGE: f'<circle cx="18" cy="20" r="10"/><path d="M18 10a10 10 0 0 1 0 20z" fill="{_TEXT}"/>',
    MIRROR: '<path d="M18 9v22M14 14l-8 6 8 6zM22 14l8 6-8 6z"/>',
}


class _Mark(Enum):
    """A tile's highlight. Each has its own outline and symbol, so that it does not depend on colour vision."""

    NONE = 'fill="#fffaf0" stroke="#a99f88"', ""
    PLAYED = 'fill="#fff0a8" stroke="#111" stroke-width="3"', "+"
    MOVED = 'fill="#fffaf0" stroke="#111" stroke-width="2" stroke-dasharray="5 3"', "\u2192"


class _Spot(NamedTuple):
    tile: Tile
    faces: Faces
    mark: _Mark = _Mark.NONE


def position_svg(position: Situation) -> str:
    sheet = _Sheet()
    sheet.section("Table", [(f"set {index + 1}", _spots(meld)) for index, meld in enumerate(position.table)])
    sheet.section("Rack" if position.opened else "Rack (not yet opened)", _rack(position.rack, ()))
    return sheet.finish("A Rummikub position")


def move_svg(move: MoveAnalysis) -> str:
    before, after, steps = move.before, move.after, move.steps
    leaving: dict[int, list[Tile]] = {}
    built = []
    for number, step in enumerate(steps, 1):
        moved = {origin: tiles for origin, tiles in step.from_table.items() if origin != step._base}
        for origin, tiles in moved.items():
            leaving.setdefault(origin, []).extend(tiles)
        spots = _spots(step.result, step.from_rack, [tile for tiles in moved.values() for tile in tiles])
        built.append((step.result, f"step {number}", spots))

    new_sets = []
    for meld in after:
        found = next((entry for entry in reversed(built) if entry[0] == meld), None)
        if found:
            built.remove(found)
        new_sets.append(found[1:] if found else ("", _spots(meld)))

    sheet = _Sheet()
    old_sets = [
        (f"set {index + 1}", _spots(meld, (), leaving.get(index, ()))) for index, meld in enumerate(before.table)
    ]
    sheet.section("Table before" if steps else "Table", old_sets)
    sheet.section("Rack", _rack(before.rack, [tile for step in steps for tile in step.from_rack]))
    if steps:
        sheet.section("Table after", new_sets)
        sheet.legend(f"{len(move.rack)} left on the rack" if move.notes.rack_known else "")
    else:
        sheet.heading(headline(move).removesuffix("."))
    return sheet.finish("A Rummikub move")


def _rack(rack: Sequence[Tile], played: Sequence[Tile]) -> list[tuple[str, list[_Spot]]]:
    tiles = in_order(rack)
    return [("", _spots(tiles, played))] if tiles else []


def _spots(tiles: Sequence[Tile], played: Sequence[Tile] = (), moved: Sequence[Tile] = ()) -> list[_Spot]:
    waiting = {_Mark.PLAYED: list(played), _Mark.MOVED: list(moved)}
    spots = []
    for tile, faces, _ in slots_in(tiles):
        mark = next((mark for mark, marked in waiting.items() if tile in marked), _Mark.NONE)
        if mark is not _Mark.NONE:
            waiting[mark].remove(tile)
        spots.append(_Spot(tile, faces, mark))
    return spots


class _Sheet:
    """An SVG canvas that is filled from the top down."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = 8

    def heading(self, title: str) -> None:
        self.parts.append(_text(_MARGIN, self.y + 22, title, 16, 'font-weight="bold"'))
        self.y += 30

    def section(self, title: str, sets: Sequence[tuple[str, list[_Spot]]]) -> None:
        self.heading(title if sets else f"{title}: empty")
        if not sets:
            return
        x, right = _MARGIN, _WIDTH - _MARGIN
        label_room = 20 if any(label for label, _ in sets) else 8
        row_height = _ROW_HEIGHT - 20 + label_room
        for label, spots in sets:
            if x > _MARGIN and x + len(spots) * _PITCH > right:
                x, self.y = _MARGIN, self.y + row_height
            if label:
                self.parts.append(_text(x + 1, self.y + 10, label, 11))
            for spot in spots:
                if x + _PITCH > right:
                    x, self.y = _MARGIN, self.y + row_height
                self.parts.append(_tile(x, self.y + label_room, spot))
                x += _PITCH
            x += _SET_GAP
        self.y += row_height

    def legend(self, note: str) -> None:
        for x, mark, meaning in (_MARGIN, _Mark.PLAYED, "from the rack"), (_MARGIN + 150, _Mark.MOVED, "moved"):
            self.parts.append(f'<g transform="translate({x} {self.y + 8})">{_frame(20, 24, mark)}</g>')
            self.parts.append(_text(x + 34, self.y + 25, meaning, 13))
        self.parts.append(_text(_WIDTH - _MARGIN, self.y + 25, note, 13, 'text-anchor="end"'))
        self.y += 36

    def finish(self, title: str) -> str:
        height = self.y + 10
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
            f'viewBox="0 0 {_WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" role="img">\n'
            f'<title>{title}</title>\n<rect width="{_WIDTH}" height="{height}" rx="10" fill="#e3ece5"/>\n'
            + "\n".join(self.parts)
            + "\n</svg>\n"
        )


def _tile(x: int, y: int, spot: _Spot) -> str:
    middle, centred = _TILE_WIDTH // 2, 'text-anchor="middle"'
    if spot.tile.is_joker:
        top = f'<g fill="none" stroke="{_TEXT}" stroke-width="1.6" stroke-linecap="round">{_EMBLEMS[spot.tile]}</g>'
        shown = str(spot.faces[0].number) if spot.tile is CHANGE and spot.faces else spell(spot.faces)
        caption, ink = f"= {shown}" if shown else JOKER_NOUNS[spot.tile].replace("colour ", "").split()[0], _TEXT
    else:
        caption, ink = spot.tile.color, INKS[spot.tile.color]
        size = 22 if spot.tile.number < 100 else 16
        top = _text(middle, 28, str(spot.tile.number), size, f'{centred} font-weight="bold"', ink)
    bottom = _text(middle, 43, caption, 9 if len(caption) < 7 else 8 if len(caption) < 8 else 7, centred, ink)
    frame = _frame(_TILE_WIDTH, _TILE_HEIGHT, spot.mark)
    return f'<g transform="translate({x} {y})"><title>{spot.tile}</title>{frame}{top}{bottom}</g>'


def _frame(width: int, height: int, mark: _Mark) -> str:
    style, symbol = mark.value
    frame = f'<rect width="{width}" height="{height}" rx="5" {style}/>'
    if not symbol:
        return frame
    badge = _text(width - 7, 4, symbol, 11, 'text-anchor="middle" font-weight="bold"', "#fff")
    return f'{frame}<circle cx="{width - 7}" r="7" fill="#111"/>{badge}'


def _text(x: int, y: int, words: str, size: int, style: str = "", ink: str = _TEXT) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}" {style}>{escape(words)}</text>'
