"""Parsing text, as people type it, into tiles. docs/notation.md has the grammar."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from ..core.errors import NotationError, brief
from ..core.rules import Rules
from ..core.tiles import COLORS, HIGHEST_NUMBER, JOKER, MOST_TILES, Tile, face
from .cleaning import clean_lines, without_bullets, without_punctuation, without_repeats, without_tile_brackets
from .vocabulary import JOKER_NAME, Letters, with_twist_names
from .words import Dialect, Word, kinds_of, read_words, resolve_dashes, with_counts_marked

LONGEST_TEXT = 64 * 1024

_SET_BREAK = re.compile(r"[|;/\n()\[\]{}]")
_STRONGER_THAN_LINES = re.compile(r"[|;/()\[\]{}]")
# Over each `Word.kind`: colours and a number; numbers and their colours, if a colour also comes last; or one word.
_PHRASE = re.compile(r"c+n?|n[nj]*+c++(?=(?:[cnj]*c)?j*+(?:[tu]|$))|.")
_WIDEST_RULES = Rules(HIGHEST_NUMBER, len(COLORS), copies=1, jokers=20, wrap="around")


def any_tiles(text: str, letters: Letters) -> list[Tile]:
    """Parse the text under the most permissive rules, for when the position's own are not known."""
    return parse_tiles(text, Dialect(_WIDEST_RULES, letters, strict=False))


def parse_tiles(text: str, dialect: Dialect) -> list[Tile]:
    """Every tile in the text, however it is divided."""
    return [*chain(*_parse_pieces(_pieces(_bare(text, dialect), dialect), dialect))]


def parse_sets(text: str, dialect: Dialect) -> list[list[Tile]]:
    """The tiles of the text, set by set. A single list may be one set or loose tiles."""
    text = _bare(text, dialect, is_table=True)
    pieces = _pieces(text, dialect)
    if "," in text and (len(pieces) == 1 or not _STRONGER_THAN_LINES.search(text)):
        # A line break may fall between two sets or within one, so try both.
        for joined in ",".join(pieces), " ".join(pieces):
            with suppress(NotationError):  # in "red 3, 4, 5" the parts mean nothing alone
                sets = _parse_pieces(joined.split(","), dialect)
                fewest = 2 if len(pieces) == 1 else max(dialect.rules.min_set, 2)
                if len(sets) > 1 and all(len(tiles) >= fewest for tiles in sets):
                    return sets
    sets = _parse_pieces(pieces, dialect)
    if sets and all(len(tiles) == 1 for tiles in sets) and not _STRONGER_THAN_LINES.search(text.strip("[] \n")):
        return [[tile for (tile,) in sets]]  # a pasted column
    return sets


def check_count(count: int) -> None:
    if count > MOST_TILES:
        raise NotationError(f"too many tiles: no game has more than {MOST_TILES}")


def _bare(text: str, dialect: Dialect, is_table: bool = False) -> str:
    """Strip bullets, labels, punctuation and repeated listings from the text."""
    if len(text) > LONGEST_TEXT:
        raise NotationError(f"the text is too long: {len(text)} characters, and the limit is 64 KB")

    def tiles_of(line: str) -> list[Tile]:
        return [*chain(*_parse_pieces(_pieces(without_punctuation(with_twist_names(line), dialect), dialect), dialect))]

    def is_one_tile(content: str) -> bool:
        with suppress(NotationError):
            return len(tiles_of(content)) == 1
        return False

    lines = clean_lines(text)
    check_count(sum(map(bool, lines)) // 2)
    lines = without_bullets(lines, dialect.rules.jokers)
    text = without_punctuation(with_twist_names("\n".join(without_repeats(lines, tiles_of, is_table))), dialect)
    return without_tile_brackets(text, is_one_tile)


def _pieces(text: str, dialect: Dialect) -> list[str]:
    return [
        ",".join(resolve_dashes(" ".join(part.split()), dialect) for part in piece.split(","))
        for piece in _SET_BREAK.split(text)
        if piece.replace(",", " ").strip()
    ]


def _parse_pieces(pieces: list[str], dialect: Dialect) -> list[list[Tile]]:
    sets, count = [], 0
    for piece in pieces:
        tiles = list(islice(_tiles_of(piece, dialect), MOST_TILES + 1))
        check_count(count := count + len(tiles))
        if tiles:
            sets.append(tiles)
    return sets


def _tiles_of(piece: str, dialect: Dialect) -> Iterator[Tile]:
    """Pair colours with numbers. A leading colour is carried over to all the numbers after it."""
    carried: tuple[str, ...] = ()
    for words in _clauses(piece, dialect):
        for found in _PHRASE.finditer(kinds := kinds_of(words)):
            at, phrase = found.start(), words[found.start() : found.end()]
            colors = tuple(color for word in phrase for color in word.colors)
            numbers = [word for word in phrase if word.kind != "c"]
            if not numbers:
                raise NotationError(f"the colour {_quoted(phrase)} has no number")
            if kinds[at] == "n" and not colors and len(carried) != 1:
                raise NotationError(f"a number in {_quoted(words[at:])} has no colour; write tiles like r7 or red 7")
            if kinds[at] == "n" and colors and carried and at and (len(numbers) > 1 or kinds[at - 1] == "n"):
                raise NotationError(f"{_quoted(phrase[:1])} could take the colour before it or the one after it")
            for word in numbers[:-1] if colors else numbers:  # those with no colour next to them
                if count := word.may_count:
                    raise NotationError(f"the number in {brief(count)} could be a count or a tile; write each tile")
            for word in numbers:
                yield from _combine(colors or carried, word) if word.numbers else [word.joker]
            if colors:
                carried = colors if kinds[at] in "ct" else ()


def _clauses(piece: str, dialect: Dialect) -> Iterator[list[Word]]:
    """Split the words at commas. An incomplete part, as in "3, 4, 5 red", is joined to the next."""
    waiting: list[Word] = []
    color_first = False
    for part in piece.split(","):
        words = [word for text in part.split() for word in read_words(text, dialect)]
        waiting += with_counts_marked(words, dialect) if dialect.strict else words
        check_count(len(waiting) // 2)
        if colored := any(word.colors for word in words):
            color_first = kinds_of(words).rstrip("j")[-1] in "nt"
        if (colored or color_first) and kinds_of(waiting).strip("c"):
            yield waiting
            waiting = []
    yield waiting


def _quoted(words: list[Word]) -> str:
    return brief(" ".join(word.text for word in words))


def _combine(colors: tuple[str, ...], word: Word) -> list[Tile]:
    if len(colors) > 1 and len(word.numbers) > 1:
        raise NotationError(f"{brief(word.text)} is a range in several colours; write each run or group by itself")
    return [JOKER if color == JOKER_NAME else face(color, number) for color in colors for number in word.numbers]
