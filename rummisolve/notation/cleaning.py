"""Clean pasted text: invisible characters, punctuation, bullets, colours in brackets, and tiles written twice."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from ..core.errors import NotationError, brief
from ..core.tiles import COLORS, JOKER_NOUNS, Tile
from .vocabulary import plain
from .words import Dialect

_NAME = r"(?:[a-z]\d{1,3}|j[dcm]?(?!\w))"
_COLOR = f"(?:{'|'.join(COLORS)})"
# These use atomic groups, since possessive repeats of a group are buggy before Python 3.11.5.
_MEANING = rf" as (?:{_COLOR} \d+(?: and {_COLOR} \d+)?|the number \d+)"
_PHRASE = rf"(?:(?:{'|'.join(JOKER_NOUNS.values())})(?:{_MEANING})?|{_COLOR}(?>(?: \d+)+))"
_NAMES = re.compile(rf"{_NAME}(?>(?: {_NAME})*)")
_IN_WORDS = re.compile(rf"{_PHRASE}(?>(?:, {_PHRASE})*)")
_LISTED_SET = re.compile(rf"(?:set )?\d+ ({_NAMES.pattern}) ({_IN_WORDS.pattern})")
_SET_LABEL = re.compile(r"^(?:set|meld) ?\d+[:.)]? (?=\S)|^(?:run|group)(?: ?\d+)?: ", re.IGNORECASE)

_PICTURES = {
    "black": "\u26ab\u2b1b",
    "blue": "\U0001f535\U0001f7e6",
    "orange": "\U0001f7e0\U0001f7e7\U0001f7e1\U0001f7e8",
    "red": "\U0001f534\U0001f7e5",
    "green": "\U0001f7e2\U0001f7e9",
    "purple": "\U0001f7e3\U0001f7ea",
}
_CHARACTERS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys("\ufeff\u200b'\"`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb+&\u00a1\u00bf", " ")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u3001\u3002", ",")
    | dict.fromkeys("\r\u2028\u2029\x85", "\n")
    | {"\u2026": "...", "\ufe0f": "", "\U0001f0cf": " joker "}
    | {picture: color for color, pictures in _PICTURES.items() for picture in pictures}
)
_INVISIBLE = {"Cf": "", "Zs": " "}  # by Unicode category
STAR_IN_DOUBT = "a * that begins a line could be a bullet or a joker; write - for a bullet, and j for a joker"
_STAR = re.compile(r"^\* (?!\* \*(?: \*)*$)")
_STARS = re.compile(r"\*(?: \*){2,}")
_BULLET = re.compile(r"^(?:[->] (?=.)|[\u2022\u25e6\u2023\u2043\u25aa\u25cf\u00b7] ?|\d{1,3}[.)] (?=.)(?!\d+[.)]))")
_NUMBERED_LIST = re.compile(r"(\d{1,3})([.)]) (?!\d+[.)])(.*)")
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in {
        r"\*\*(\w[^*\n]{0,200})\*\*": r"\1",  # Markdown's bold
        r"(?<=[^\W\d_])_(?=\d)|(?<=\d)_(?=[^\W\d_]+\b(?!_))": "",
        r"(?<=\w)_(?=\w)": " ",
        r"(?<=[^\W\d]): ?(?=\d)": " ",
        rf"\b(jd|jc){_MEANING}": r"\1",
        r"\b(?:joker|j) as (?:[^\W\d]+ ?\d+)\b": "joker",
        r"(?<=\d) (?:to|through) (?=[^\W\d]*\d)": "..",
        r" (?:and|und|en|et)(?= )|\ba(?= joker\b)": " ",
        r"(?<![.!?])(?:\.{3,}+|\.(?! ?\.)|[!?]++)(?=[\s|;/)\]},]|$)|[\u2022\u00b7]": ",",
    }.items()
]
_NOTHING = ("empty", "none", "nothing", "-", "(empty)", "(none)", "leeg", "leer", "vide", "vacio", "vacia")
_NUMBERS_THEN_BRACKET = re.compile(r"(?<![\w-])(?<!\d[ ,])(?<!\d, )(\d[\d ,-]*+)\(([^\d()\n]{1,200})\)")
_COLOR_THEN_BRACKET = re.compile(r"\b([^\W\d]++) ?[(\[]([\d ,j*-]++)[)\]]")
_WITHIN_A_TILE = re.compile(r"[\s,-]")
_INNERMOST_BRACKET = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")


def visible(text: str) -> str:
    """Remove invisible characters and a terminal's colour codes, and make every space a plain one."""
    text = re.sub(r"\x1b\[[\d;]{0,40}m", "", text)
    return text.translate({ord(char): _INVISIBLE.get(unicodedata.category(char), char) for char in set(text)})


def clean_lines(text: str) -> list[str]:
    """Split the text into lines, and normalise its spaces and punctuation."""
    text = visible(unicodedata.normalize("NFC", text).replace("\r\n", "\n").translate(_CHARACTERS))
    return [" ".join(line.split()) for line in text.split("\n")]


def star_readings(value: object) -> tuple[object, ...]:
    """If lines begin with `*`, return the text with those as bullets, and as jokers. Otherwise return `(value,)`."""
    lines = clean_lines(value) if isinstance(value, str) and "\n" in value else []
    if not any(map(_STAR.match, lines[1:])):
        return (value,)
    return tuple("\n".join(_STAR.sub(mark, line) for line in lines) for mark in ("- ", "joker "))


def without_bullets(lines: list[str], jokers: int) -> list[str]:
    """Strip bullets. A leading `*` is ambiguous, and raises unless there are more of them than the game has jokers."""
    if any(map(_STARS.fullmatch, lines[1:])):
        raise NotationError("* * * could be a line across the page or jokers; write --- or j j j")
    if any(map(_STAR.match, lines[1:])):  # the first line follows a label such as `rack:`, so it has no bullet
        if sum(bool(_STAR.match(line)) for line in lines) <= jokers:
            raise NotationError(STAR_IN_DOUBT)
        lines = [_STAR.sub("", line) for line in lines]
    for found in filter(None, map(_NUMBERED_LIST.match, lines)):
        if f"{int(found[1]) + 1}{found[2]}" in re.split("[ ,]", found[3])[:-1]:
            raise NotationError(f"{brief(found[0])} has a number that could be a tile; give each item its own line")
    return [_BULLET.sub("", line) for line in lines if line]


def without_punctuation(text: str, dialect: Dialect) -> str:
    if plain(text).rstrip(".") in _NOTHING:
        return ""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if "(" in text or "[" in text:
        text = _NUMBERS_THEN_BRACKET.sub(lambda found: _colors_in_brackets(found, dialect), text)
        text = _COLOR_THEN_BRACKET.sub(lambda found: _numbers_in_brackets(found, dialect), text)
    return text


def without_tile_brackets(text: str, one_tile: Callable[[str], bool]) -> str:
    """Remove the brackets if each pair holds one tile, as in `[r3] [r4] [r5]`, since they then do not delimit sets."""
    contents = _INNERMOST_BRACKET.findall(text)
    if len(contents) < 2 or not all(map(one_tile, set(contents))):
        return text
    return _INNERMOST_BRACKET.sub(lambda found: f" {_WITHIN_A_TILE.sub('', found[1])} ", text)


def _colors_in_brackets(found: re.Match[str], dialect: Dialect) -> str:
    """Rewrite `11, 11, 11 (blue, red, black)`, `11 (blue, red, black)` or `3 4 5 (red)` without brackets."""
    colors, numbers = found[2].replace(",", " ").split(), re.findall(r"\d+", found[1])
    if not any(map(dialect.is_color, colors)) or not all(map(dialect.meaning, colors)):
        return found[0]
    if len(colors) == 1:
        return f"{found[1].replace(',', ' ')} {colors[0]},"
    if len(numbers) not in (1, len(colors)):
        raise NotationError(f"{brief(found[0])} has {len(numbers)} numbers for {len(colors)} colours")
    return " ".join(word + number * dialect.is_color(word) for word, number in zip(colors, cycle(numbers))) + ","


def _numbers_in_brackets(found: re.Match[str], dialect: Dialect) -> str:
    """Rewrite `red (3, 4, 5)` without brackets."""
    is_list = dialect.is_color(found[1]) and any(char.isdigit() for char in found[2])
    return f"{found[1]} {found[2].replace(',', ' ')}," if is_list else found[0]


def repeats_tiles(line: str, above: str) -> bool:
    """Whether the line has the form in which a set, or the rack in the line above, is repeated in words."""
    line = " ".join(line.split())
    return bool(_LISTED_SET.fullmatch(line) or (re.match(r"Rack:.", above) and _IN_WORDS.fullmatch(line)))


def without_repeats(lines: list[str], tiles_of: Callable[[str], list[Tile]], is_table: bool) -> list[str]:
    """Drop the second listing of tiles that are written twice, first by name and then in words."""
    kept: list[str] = []
    for line in lines:
        if listed := _LISTED_SET.fullmatch(line):
            check_repeat(listed[1], listed[2], tiles_of)
            kept.append(listed[1])
        elif len(kept) == 1 and _NAMES.fullmatch(kept[0]) and _IN_WORDS.fullmatch(line):
            named, spelled = Counter(tiles_of(kept[0])), Counter(tiles_of(line))
            if is_table and 2 * (named & spelled).total() < max(named.total(), spelled.total()):
                kept.append(line)  # a second set
            else:
                check_repeat(kept[0], line, tiles_of)
        else:
            kept.append(_SET_LABEL.sub("", line))
    return kept


def check_repeat(names: str, words: str, tiles_of: Callable[[str], list[Tile]]) -> None:
    if Counter(tiles_of(names)) != Counter(tiles_of(words)):
        raise NotationError(f"{brief(words)} seems to spell out {brief(names)}, but they differ; remove one of the two")
