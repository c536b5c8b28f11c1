"""Text, as people type it, into tiles."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from .errors import NotationError, brief
from .rules import Rules
from .tiles import COLORS, JOKER, LETTERS, MOST_TILES, Tile, face

LONGEST_TEXT = 64 * 1024

_COLOR_BY_LETTER = {letter: color for color, letter in LETTERS.items()} | {"y": "orange"}
_COLOR_BY_WORD = {color: color for color in COLORS} | {"yellow": "orange"} | _COLOR_BY_LETTER
_JOKER_WORDS = ("j", "joker", "*")
# Each could be a group of several colours or short for one colour.
_ABBREVIATIONS = ("bk", "or", "org", "gr", "cy", "mg")

_CLEAN = str.maketrans(
    dict.fromkeys("\ufeff\u200b'\"`\u2018\u2019\u201c\u201d+&", " ")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_SET_BREAK = re.compile(r"[|;/\n\r()\[\]{}]")
_STRONGER_THAN_LINES = re.compile(r"[|;/()\[\]{}]")
_RANGE_MARK = re.compile(r" ?(?:-|\.\.) ?")
_COLOR_FIRST = re.compile(r"(?P<colors>[a-z]*)(?P<low>[0-9]+)(?:-(?P=colors)?(?P<high>[0-9]+))?")
_NUMBER_FIRST = re.compile(r"(?P<low>[0-9]+)(?:(?P<again>[a-z]*)-(?P<high>[0-9]+))?(?P<colors>[a-z]+)")


class _Word(NamedTuple):
    """Colours, numbers, both, or (with neither) a joker."""

    text: str
    colors: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def lacks_color(self) -> bool:
        return bool(self.numbers) and not self.colors

    @property
    def lacks_number(self) -> bool:
        return bool(self.colors) and not self.numbers


def parse_tiles(text: str, rules: Rules) -> list[Tile]:
    """Every tile in the text, however it is divided."""
    return [tile for tiles in _parse_pieces(_pieces(text), rules) for tile in tiles]


def parse_sets(text: str, rules: Rules) -> list[list[Tile]]:
    """The tiles of the text, set by set. A single list may be one set or loose tiles."""
    pieces = _pieces(text)
    sets = _parse_pieces(pieces, rules)
    if len(pieces) == 1 and "," in pieces[0]:
        try:
            by_commas = _parse_pieces(pieces[0].split(","), rules)
        except NotationError:  # in "red 3, 4, 5" the parts mean nothing alone
            return sets
        if all(len(tiles) > 1 for tiles in by_commas):
            return by_commas
    elif (
        sets and not _STRONGER_THAN_LINES.search(text.strip().strip("[]")) and all(len(tiles) == 1 for tiles in sets)
    ):  # a pasted column
        return [[tile for (tile,) in sets]]
    return sets


def check_count(count: int) -> None:
    if count > MOST_TILES:
        raise NotationError(f"too many tiles: no game has more than {MOST_TILES}")


def _pieces(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise NotationError(f"the text is too long: {len(text)} characters, and the limit is 64 KB")
    return [piece for piece in _SET_BREAK.split(text.translate(_CLEAN)) if piece.replace(",", " ").strip()]


def _parse_pieces(pieces: list[str], rules: Rules) -> list[list[Tile]]:
    sets, count = [], 0
    for piece in pieces:
        tiles = []
        for tile in _tiles_of(piece, rules):
            tiles.append(tile)
            check_count(count := count + 1)
        if tiles:
            sets.append(tiles)
    return sets


def _tiles_of(piece: str, rules: Rules) -> Iterator[Tile]:
    """Pair colours with numbers. A colour that stands first carries on over the numbers after it."""
    carried: _Word | None = None
    for words in _phrases(piece, rules):
        at = 0
        while at < len(words):
            word = words[at]
            if word.lacks_number:
                colors, at = _colors_from(words, at)
                if at == len(words) or not words[at].lacks_color:
                    raise NotationError(f"the colour {brief(colors.text)} has no number")
                yield from _combine(colors, words[at])
                carried, at = colors, at + 1
            elif word.lacks_color and _color_comes_last(words, at):
                numbers = list(takewhile(lambda later: not later.colors, words[at:]))
                if carried and at and (len(numbers) > 1 or words[at - 1].lacks_color):
                    raise NotationError(f"{brief(word.text)} could take the colour before it or the one after it")
                colors, at = _colors_from(words, at + len(numbers))
                for number in numbers:
                    yield from _combine(colors, number) if number.numbers else [JOKER]
                carried = None
            elif word.lacks_color:
                if carried is None or len(carried.colors) > 1:
                    phrase = " ".join(word.text for word in words[at:])
                    raise NotationError(f"a number in {brief(phrase)} has no colour; write tiles like r7 or red 7")
                yield from _combine(carried, word)
                at += 1
            else:
                yield from _combine(word, word) if word.colors else [JOKER]
                if word.colors:
                    carried = word if word.text[0].isalpha() else None
                at += 1


def _phrases(piece: str, rules: Rules) -> Iterator[list[_Word]]:
    """The words between commas. What cannot stand alone yet, as in "3, 4, 5 red", waits for the next part."""
    waiting: list[_Word] = []
    color_first = False
    for part in piece.split(","):
        words = [_read_word(text, rules) for text in _RANGE_MARK.sub("-", " ".join(part.split())).split()]
        waiting += words
        check_count(len(waiting) // 2)
        colored = any(word.colors for word in words)
        if colored:
            last = next(word for word in reversed(words) if word.colors or word.numbers)
            color_first = last.lacks_color or (bool(last.numbers) and last.text[0].isalpha())
        if all(word.lacks_number for word in waiting) or not (colored or color_first):
            continue
        yield waiting
        waiting = []
    yield waiting


def _color_comes_last(words: list[_Word], at: int) -> bool:
    color_last = False
    for word in words[at:]:
        if word.colors and word.numbers:
            break
        if word.colors or word.numbers:
            color_last = word.lacks_number
    return color_last


def _colors_from(words: list[_Word], at: int) -> tuple[_Word, int]:
    found = list(takewhile(lambda word: word.lacks_number, words[at:]))
    colors = tuple(color for word in found for color in word.colors)
    return _Word(" ".join(word.text for word in found), colors), at + len(found)


def _combine(colors: _Word, numbers: _Word) -> list[Tile]:
    if len(colors.colors) > 1 and len(numbers.numbers) > 1:
        raise NotationError(f"{brief(numbers.text)} is a range in several colours; write each run or group by itself")
    return [face(color, number) for color in colors.colors for number in numbers.numbers]


def _read_word(text: str, rules: Rules) -> _Word:
    word = text.lower()
    if word in _JOKER_WORDS:
        return _Word(text)
    if word.isalpha():
        return _Word(text, _read_colors(word, text, rules))
    match = _COLOR_FIRST.fullmatch(word) or _NUMBER_FIRST.fullmatch(word)
    if not match or match.groupdict().get("again") not in (None, "", match["colors"]):
        raise _unknown(text)
    colors = _read_colors(match["colors"], text, rules)
    low, high = (_read_number(digits, text, rules) for digits in (match["low"], match["high"] or match["low"]))
    if low <= high:
        return _Word(text, colors, tuple(range(low, high + 1)))
    if rules.wrap == "none":
        raise NotationError(f"the range {brief(text)} runs backwards")
    return _Word(text, colors, (*range(low, rules.numbers + 1), *range(1, high + 1)))


def _read_colors(word: str, text: str, rules: Rules) -> tuple[str, ...]:
    if word in _ABBREVIATIONS:
        raise NotationError(f"{brief(text)} could be one colour or several; spell the colour out, or write each tile")
    colors = (_COLOR_BY_WORD[word],) if word in _COLOR_BY_WORD else tuple(_COLOR_BY_LETTER.get(c, "") for c in word)
    if "" in colors or len(set(colors)) < len(colors):
        raise _unknown(text)
    for color in colors:
        if COLORS.index(color) >= rules.colors:
            known = ", ".join(f"{LETTERS[color]} {color}" for color in COLORS[: rules.colors])
            raise NotationError(f"{brief(text)}: this game has no {color} tiles; its colours are {known}")
    return colors


def _read_number(digits: str, text: str, rules: Rules) -> int:
    if len(digits) > 6 or not 1 <= int(digits) <= rules.numbers:
        raise NotationError(f"{brief(text)} is out of range: the numbers run from 1 to {rules.numbers}")
    return int(digits)


def _unknown(text: str) -> NotationError:
    return NotationError(f"{brief(text)} is not a tile; write tiles like r7, red 7, r3-6, kbo7 or j")
