"""Splitting a position file into lines and their labels, with comments and Markdown removed."""

import re
from contextlib import suppress
from typing import NamedTuple

from ..core.errors import NotationError
from .keys import key_named, key_of_label
from .text import any_tiles
from .vocabulary import MEANINGS, OUR_LETTERS, plain, words_in

_SET_WORDS = ("set", "meld", "run", "group", "row", "sequence")
_OTHER_PLAYERS = frozenset(words_in("opponent opponents opp other others their his her rival enemy"))
DECORATION = re.compile(r"```.*|~~~.*|//.*|<!--.*-->|sep=.|\x1a")
_DIVIDER = re.compile(r"[-=_*]{3,}|[-=_](?: [-=_]){2,}|\|[-:| ]+")
_LEAD = r"(?P<lead>(?:\d{1,3}[.)] )?[\W_]{0,8}?)"
_LABEL = re.compile(
    _LEAD + r"(?P<name>[^\W\d_][\w '\u2019()/.-]{0,60}?)(?P<close>[*_`\"'\]]{0,3}) ?"
    r"(?P<mark>\? ?:|[:\uff1a=?\t,;|]| [-\u2013\u2014] )(?P<rest>.*)"
)
_NAME_ALONE = re.compile(_LEAD + r"(?P<name>[^\W\d_][\w '\u2019()/-]{0,60}?)[\W_]{0,8}")
_NUMBERED_SET = re.compile(rf"(?i)^(?:({'|'.join(_SET_WORDS)}) ?#(\d+)[:.)]?|#(\d+)[:.)]?(?= [a-z]\d))")
_TILE_LIKE = re.compile(r"\b(?:([^\W\d]+)[ _-]?\d{1,3}|\d{1,3}[ _-]?([^\W\d]+)|(j|joker))\b")


class Line(NamedTuple):
    number: int
    indent: int
    text: str
    name: str = ""  # the label
    rest: str = ""  # the text after the label
    hashes: int = 0  # the level of a Markdown heading
    is_comment: bool = False  # a commented-out label, which ends the tiles above it as a heading does

    @property
    def key(self) -> str | None:
        return key_of_label(self.name)

    @property
    def is_label(self) -> bool:
        return bool(self.hashes or self.key or self.rest or self.text.endswith(":"))

    @property
    def is_divider(self) -> bool:
        """Whether the line is a horizontal rule, such as `---`."""
        return bool(_DIVIDER.fullmatch(self.text))

    @property
    def names_a_color(self) -> bool:
        return plain(self.name) in MEANINGS

    @property
    def names_another_player(self) -> bool:
        return not _OTHER_PLAYERS.isdisjoint(words_in(self.text))

    @property
    def names_a_place(self) -> bool:
        """Whether the line mentions a rack, the table or another player."""
        return self.names_another_player or any(key_named(word) in ("rack", "table") for word in words_in(self.text))

    @property
    def names_sets(self) -> bool:
        """Whether the label is one such as `Set 2`, `Runs` or `Red runs`."""
        words = [word for word in words_in(self.name) if not word.isdigit() and word not in MEANINGS]
        return len(words) == 1 and words[0].removesuffix("s") in _SET_WORDS


def split_lines(texts: list[str]) -> list[Line]:
    lines = []
    for number, raw in enumerate(texts, 1):
        text = _NUMBERED_SET.sub(r"set \2\3:", raw.strip())
        indent, hashes = len(raw) - len(raw.lstrip()), len(text) - len(text.lstrip("#"))
        if text.startswith("//") and _is_label_commented_out(line := Line(number, indent, text, "", "", 1, True)):
            lines.append(line)
        text = text[hashes:].partition("#")[0].strip()
        head, slashes, tail = text.partition(" //")
        text = head.rstrip() if slashes and not are_tiles(tail) else text
        if text and not DECORATION.fullmatch(text):
            lines.append(Line(number, indent, text, *_label(text), hashes))
    is_markdown = any(line.hashes and line.key in ("rack", "table") and not line.rest for line in lines)
    is_markdown = is_markdown and not {"rack", "table"} <= {line.key for line in lines if not line.hashes}
    return [line for line in lines if not line.hashes or line.is_comment or _is_heading(line, is_markdown)]


def mentions_tiles(text: str) -> bool:
    colors = {plain("".join(words)) for words in _TILE_LIKE.findall(text[:2000])} - {"my", "by", "or", "go", "pm"}
    return any(word in MEANINGS or (len({*word}) == len(word) and {*word} <= MEANINGS.keys()) for word in colors)


def _label(text: str) -> tuple[str, str]:
    """Split a line into its label and the rest. Any name is a label before a colon; a known key needs no colon."""
    found = _LABEL.fullmatch(text)
    name = found["name"].strip() if found else ""
    holds_tiles = len(name.split()) > 1 and mentions_tiles(name)
    if found and (key_of_label(name) or (found["mark"][-1] in ":\uff1a=?" and not holds_tiles)):
        # Emphasis that opens before the label closes after the colon, or at the end of the line.
        rest, emphasis = found["rest"].strip(), "" if found["close"] else re.split(r"[^*_`]", found["lead"])[-1][::-1]
        return name, (rest.removeprefix(emphasis) if rest.startswith(emphasis) else rest.removesuffix(emphasis)).strip()
    if (found := _NAME_ALONE.fullmatch(text)) and not mentions_tiles(text):
        return found["name"].strip(), ""
    first, _, rest = text.partition(" ")
    return (first, rest) if key_named(first) in ("rack", "table") and mentions_tiles(rest) else ("", "")


def _is_label_commented_out(line: Line) -> bool:
    is_a_player = line.names_another_player and len(words_in(line.text)) <= 2
    return is_a_player or line.text.endswith(":") or line.text.lstrip("/ ").startswith("#")


def are_tiles(text: str) -> bool:
    with suppress(NotationError):
        return bool(any_tiles(text, OUR_LETTERS))
    return False


def _is_heading(line: Line, is_markdown: bool) -> bool:
    """Whether a # line is a heading. Outside Markdown, a single # begins a comment unless the text is title-like."""
    if line.hashes > 1:
        return any(map(str.isalpha, line.text))
    if line.indent or (line.key and line.rest) or (mentions_tiles(line.text) and not line.names_a_place):
        return False
    is_title = len(line.text.split()) <= 3 and (line.text[0].isupper() or line.names_a_place) and not line.names_a_color
    return is_markdown or is_title or line.text.endswith(":") or line.key in ("rack", "table")
