"""The words of a text: colours, numbers, jokers, and the dashes between them."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..core.errors import NotationError, brief
from ..core.rules import Rules, colors_of, supply
from ..core.tiles import JOKER, JOKER_NOUNS, LETTERS, Tile
from .vocabulary import ABBREVIATIONS, JOKER_NAME, MEANINGS, TWIST_WORDS, Letters, plain

_DASH = re.compile(r"( ?(?:-|\.\.) ?)")
_SPACED = re.compile(r" -|- ")
_CHAIN = re.compile(r"(?<![^ ])[^ .-]++(?: ?(?:-|\.\.) ?[^ .-]++)+")
_HYPHENATED = re.compile(r"[^\W\d_]+-\d+|\d+-[^\W\d_]+")
_RANGE_OR_PAIR = re.compile(r"([^\W\d]+) \d+ ?- ?\1 \d+|\d+ ([^\W\d]+) ?- ?\d+ \2", re.IGNORECASE)
_RANGE_OR_TWO_RUNS = re.compile(r"\b([a-z])(\d{1,3}) \1(\d{1,3}) - \1(\d{1,3}) \1(\d{1,3})\b", re.IGNORECASE)

_COLOR_FIRST = re.compile(r"(?P<colors>[a-z]*)(?P<low>[0-9]+)(?:-(?P=colors)?(?P<high>[0-9]+))?")
_NUMBER_FIRST = re.compile(r"(?P<low>[0-9]+)(?:(?P<again>[a-z]*)-(?P<high>[0-9]+))?(?P<colors>[a-z]+)")
_GLUED = re.compile(r"[a-z]+[0-9]+"), re.compile(r"[0-9]+[a-z]+")


class Dialect(NamedTuple):
    """The rules and colour letters under which words are parsed."""

    rules: Rules
    letters: Letters
    strict: bool = True  # false if the rules are a placeholder, and cannot tell whether a number may be a count

    def meaning(self, word: str) -> str | None:
        return JOKER_NAME if self.twist_joker(word := plain(word)) else self.letters.get(word) or MEANINGS.get(word)

    def twist_joker(self, word: str) -> Tile | None:
        """The joker of Twist that has this name. In a game with cyan or magenta, `jc 7` and `jm 7` are two tiles."""
        if word not in TWIST_WORDS.values() or word in self.letters:
            return None
        are_letters = word[1] in self.letters or (self.strict and word[1] in self.rules.palette)
        return None if are_letters and Tile(word) not in supply(self.rules) else Tile(word)

    def is_color(self, word: str) -> bool:
        return self.meaning(word) not in (None, JOKER_NAME)


class Word(NamedTuple):
    text: str
    kind: str  # c: colours, n: numbers, t: tiles that begin with their colour, u: tiles that end in it, j: a joker
    colors: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    may_count: str = ""  # the phrase in which this number could be a count, such as "2 joker"
    joker: Tile = JOKER  # which one, if it is one


def kinds_of(words: list[Word]) -> str:
    return "".join([word.kind for word in words])


def read_words(text: str, dialect: Dialect) -> list[Word]:
    """Parse a token without spaces. It is usually one word, but `r3r4r5` and `jj` are several."""
    word = plain(text)
    if joker := dialect.twist_joker(word):
        if dialect.strict and joker not in supply(dialect.rules):
            raise NotationError(
                f"{brief(text)} is a joker of Rummikub Twist (the {JOKER_NOUNS[joker]}), and this game has none; "
                'use the preset twist, as --rules twist or Rules.preset("twist")'
            )
        return [Word(text, "j", joker=joker)]
    if dialect.meaning(word) == JOKER_NAME:
        return [Word(text, "j")]
    if len(word) <= dialect.rules.jokers and all(dialect.meaning(char) == JOKER_NAME for char in word):
        return [Word(text, "j")] * len(word)
    if word.isalpha():
        return [Word(text, "c", _colors(word, text, dialect))]
    if match := _one_word(word):
        kind = "t" if word[0].isalpha() else "u" if match["colors"] else "n"
        return [Word(text, kind, _colors(match["colors"], text, dialect), _numbers(match, text, dialect.rules))]
    for pattern in _GLUED if len(word) < 200 else ():
        if len(parts := pattern.findall(word)) > 1 and "".join(parts) == word:
            return [found for part in parts for found in read_words(part, dialect)]
    raise _not_a_tile(text)


def with_counts_marked(words: list[Word], dialect: Dialect) -> list[Word]:
    """Set `may_count` on each small number that is next to a joker or leads a tile, unless it is part of a run."""
    marked = list(words)
    for at, word in enumerate(words):
        if not word.text.isdigit() or word.numbers[0] > max(dialect.rules.jokers, dialect.rules.copies):
            continue
        near = [(place, words[place]) for place in range(max(at - 3, 0), min(at + 4, len(words))) if place != at]
        if any(other.numbers and other.numbers[-(place < at)] - place == word.numbers[0] - at for place, other in near):
            continue
        for place, other in near:
            is_spelled_joker = other.kind == "j" and (other.text.lower() != "j" or len(words) == 2)
            leads_a_tile = not at and other.colors and (other.numbers or (len(words) == 3 and words[2].kind == "n"))
            if abs(place - at) == 1 and (is_spelled_joker or leads_a_tile):
                marked[at] = word._replace(may_count=" ".join(words[index].text for index in sorted([at, place])))
    return marked


def _not_a_tile(text: str) -> NotationError:
    return NotationError(f"{brief(text)} is not a tile; write tiles like r7, red 7, r3-6, kbo7 or j")


def _one_word(word: str) -> re.Match[str] | None:
    match = _COLOR_FIRST.fullmatch(word) or _NUMBER_FIRST.fullmatch(word)
    return match if match and match.groupdict().get("again") in (None, "", match["colors"]) else None


def _colors(word: str, text: str, dialect: Dialect) -> tuple[str, ...]:
    """Parse one colour's name, or several colours' letters. The letters may include a joker, as in `kbj12`."""
    whole = dialect.meaning(word)
    if word in ABBREVIATIONS and not whole:
        raise NotationError(f"{brief(text)} could be one colour or several; spell the colour out, or write each tile")
    found = (whole,) if whole else tuple(dialect.meaning(letter) or "" for letter in word)
    colors = [color for color in found if color != JOKER_NAME]
    if found and not colors:
        raise NotationError(f"{brief(text)} is not a tile: a joker has no number; write j")
    if "" in colors or len(set(colors)) < len(colors):
        raise _not_a_tile(text)
    if missing := [color for color in colors if color not in colors_of(dialect.rules)]:
        known = ", ".join(f"{LETTERS[held]} {held}" for held in colors_of(dialect.rules))
        example = dialect.rules.palette[1:] + LETTERS[color := missing[0]]
        raise NotationError(
            f"{brief(text)}: this game has no {color} tiles; its colours are {known}. If your box has {color}, set the "
            f'rule palette to the letters of its colours, such as --palette {example} or Rules(palette="{example}")'
        )
    return found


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


def resolve_dashes(part: str, dialect: Dialect) -> str:
    """Remove all dashes but those of ranges from the text between two commas, which must be single-spaced.

    A dash can be a range (`r3-6`), a list (`6-7-8-9`), a hyphen (`red-3`) or a separator (`r9 - b9`).
    """
    if _RANGE_OR_PAIR.fullmatch(part):
        raise NotationError(f"{brief(part)} could be a range or two tiles; write it like r3-6, or with a comma")
    for found in _RANGE_OR_TWO_RUNS.finditer(part):
        first, second, third, fourth = map(int, found.groups()[1:])
        if second == first + 1 and fourth == third + 1:
            raise NotationError(f"the dash in {brief(found[0])} could be a range or a break; separate sets with |")
    return _CHAIN.sub(lambda chain: _resolve(chain[0], dialect), part)


def _resolve(chain: str, dialect: Dialect) -> str:
    parts = _DASH.split(chain)
    items, spaced = parts[::2], [bool(_SPACED.search(dash)) for dash in parts[1::2]]
    if len(items) == 1 or (len(items) == 2 and _one_word(plain("-".join(items)))):
        return "-".join(items)
    if any(spaced) and not all(spaced):
        return ", ".join(_resolve(link.strip(), dialect) for link in _SPACED.split(chain))
    if ".." in chain:
        raise _not_a_tile(chain)
    tiles = [item for item in items if dialect.meaning(item) != JOKER_NAME]
    if len(items) == len(tiles) == 2:
        if spaced[0] or _HYPHENATED.fullmatch(chain):
            return (", " if spaced[0] else "").join(items)
        if len({re.sub(r"\D", "", item) for item in items}) > 1:  # r9-b9 cannot be a range, but r3-b6 could
            raise _not_a_tile(chain)
    if any(one.isdigit() and after[0].isalpha() and not after.isalpha() for one, after in pairwise(tiles[1:])):
        raise NotationError(f"{brief(chain)} could hold ranges or single tiles; put spaces between the ranges")
    return " ".join(items)
