"""One word of text: colours, numbers, both, or a joker."""

import re
from typing import NamedTuple

from ..core.errors import NotationError, brief
from ..core.rules import Rules, colors_of
from ..core.tiles import LETTERS
from .vocabulary import ABBREVIATIONS, JOKER_NAME, MEANINGS, Letters, plain

_COLOR_FIRST = re.compile(r"(?P<colors>[a-z]*)(?P<low>[0-9]+)(?:-(?P=colors)?(?P<high>[0-9]+))?")
_NUMBER_FIRST = re.compile(r"(?P<low>[0-9]+)(?:(?P<again>[a-z]*)-(?P<high>[0-9]+))?(?P<colors>[a-z]+)")
_GLUED = re.compile(r"[a-z]+[0-9]+"), re.compile(r"[0-9]+[a-z]+")


class Dialect(NamedTuple):
    """What decides the meaning of a word."""

    rules: Rules
    letters: Letters
    strict: bool = True  # else the rules are a stand-in, and say nothing about what a number could count

    def meaning(self, word: str) -> str | None:
        return self.letters.get(word) or MEANINGS.get(word)


class Word(NamedTuple):
    """Colours, numbers, both, or (with neither) a joker."""

    text: str
    colors: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    may_count: str = ""  # the phrase in which this number could say how many, such as "2 joker"

    @property
    def lacks_color(self) -> bool:
        return bool(self.numbers) and not self.colors

    @property
    def lacks_number(self) -> bool:
        return bool(self.colors) and not self.numbers


def read_words(text: str, dialect: Dialect) -> list[Word]:
    """What stands between two spaces: mostly one word, but several in `r3r4r5` or `jj`."""
    word = plain(text)
    if dialect.meaning(word) == JOKER_NAME:
        return [Word(text)]
    if len(word) <= dialect.rules.jokers and all(dialect.meaning(char) == JOKER_NAME for char in word):
        return [Word(text)] * len(word)
    if word.isalpha():
        return [Word(text, _colors(word, text, dialect))]
    if match := _one_word(word):
        return [Word(text, _colors(match["colors"], text, dialect), _numbers(match, text, dialect.rules))]
    for pattern in _GLUED if len(word) < 200 else ():
        if len(parts := pattern.findall(word)) > 1 and "".join(parts) == word:
            return [found for part in parts for found in read_words(part, dialect)]
    raise unknown(text)


def with_counts_marked(words: list[Word], dialect: Dialect) -> list[Word]:
    """Mark each small number of a phrase that stands next to a joker, or leads a tile, and is no step of a run."""
    marked = list(words)
    for at, word in enumerate(words):
        if not word.text.isdigit() or word.numbers[0] > max(dialect.rules.jokers, dialect.rules.copies):
            continue
        near = [(place, words[place]) for place in range(max(at - 3, 0), min(at + 4, len(words))) if place != at]
        if any(other.numbers and other.numbers[-(place < at)] - place == word.numbers[0] - at for place, other in near):
            continue
        for place, other in near:
            is_joker = not other.colors and not other.numbers
            is_spelled_joker = is_joker and (other.text.lower() != "j" or len(words) == 2)
            leads_a_tile = not at and other.colors and (other.numbers or (len(words) == 3 and words[2].lacks_color))
            if abs(place - at) == 1 and (is_spelled_joker or leads_a_tile):
                marked[at] = word._replace(may_count=" ".join(words[index].text for index in sorted([at, place])))
    return marked


def is_range(text: str) -> bool:
    return bool(_one_word(plain(text)))


def unknown(text: str) -> NotationError:
    return NotationError(f"{brief(text)} is not a tile; write tiles like r7, red 7, r3-6, kbo7 or j")


def _one_word(word: str) -> re.Match[str] | None:
    match = _COLOR_FIRST.fullmatch(word) or _NUMBER_FIRST.fullmatch(word)
    return match if match and match.groupdict().get("again") in (None, "", match["colors"]) else None


def _colors(word: str, text: str, dialect: Dialect) -> tuple[str, ...]:
    """One colour by its name, or several by their letters. Among those a joker may stand, as in `kbj12`."""
    whole = dialect.meaning(word)
    if word in ABBREVIATIONS and not whole:
        raise NotationError(f"{brief(text)} could be one colour or several; spell the colour out, or write each tile")
    found = (whole,) if whole else tuple(dialect.meaning(letter) or "" for letter in word)
    colors = [color for color in found if color != JOKER_NAME]
    if found and not colors:
        raise NotationError(f"{brief(text)} is not a tile: a joker has no number; write j")
    if "" in colors or len(set(colors)) < len(colors):
        raise unknown(text)
    for color in colors:
        if color not in colors_of(dialect.rules):
            raise NotationError(f"{brief(text)}: {_missing_color(color, dialect.rules)}")
    return found


def _missing_color(color: str, rules: Rules) -> str:
    known = ", ".join(f"{LETTERS[held]} {held}" for held in colors_of(rules))
    example = rules.palette[1:] + LETTERS[color]
    return (
        f"this game has no {color} tiles; its colours are {known}. If your box has {color}, set the rule palette to "
        f'the letters of its colours, such as --palette {example} or Rules(palette="{example}")'
    )


def _numbers(match: re.Match[str], text: str, rules: Rules) -> tuple[int, ...]:
    ends = match["low"], match["high"] or match["low"]
    if any(len(digits) > 6 or not 1 <= int(digits) <= rules.numbers for digits in ends):
        raise NotationError(f"{brief(text)} is out of range: the numbers run from 1 to {rules.numbers}")
    low, high = map(int, ends)
    if low <= high:
        return tuple(range(low, high + 1))
    if rules.wrap == "none":
        raise NotationError(f"the range {brief(text)} runs backwards")
    return (*range(low, rules.numbers + 1), *range(1, high + 1))
