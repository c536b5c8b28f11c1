"""A position file, as JSON or as labelled lines. Each line is understood, passed over and reported, or refused."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..core.errors import NotationError, brief
from ..core.rules import CLASSIC, PRESETS, RULE_FIELDS, Rules
from .cleaning import without_colour_codes
from .json_io import parse_json
from .keys import FLAG_KEYS, TILE_KEYS, is_about_others, is_users_own, key_in_doubt, key_named, key_spoken_of
from .lines import Line, is_decoration, mentions_tiles, split_lines
from .position_data import Record, own_keys, read_record
from .text import any_tiles
from .vocabulary import ANSWERS, MEANINGS, OUR_LETTERS, Letters, plain, read_letters, words_in

_MOST_LINES = 20_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))
_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[{\[]|$))")
_JSON_KEY = re.compile(r'\{\s*"[^"\n]{1,60}"\s*:')
_ANSWER = re.compile(r"(\w+)(?:, the initial meld needs \d+ points)?(?: \(assumed.*\))?\.?")
# How each of the command line's reports begins, after the position that it is about.
_OUR_REPORT = re.compile(
    r"(?:Choice \d+: )?(?:Play|Open with) [a-z\d ]+ \(\d+ tiles?, \d+ points?\)|Play nothing, "
    r"|(?:Legal|Illegal|Yes|No): |You can lay \w+ (?:tiles? )?now|No legal move plays |No move was found "
)


def is_position_text(text: str) -> bool:
    """Whether text that stands where tiles belong is a whole position."""
    return bool(_JSON_KEY.search(text)) or any(line.key for line in split_lines(_plain_lines(text, "the text")))


def read_position_text(
    text: str, what: str, rules: Rules = CLASSIC, overrides: Mapping[str, Any] | None = None
) -> Record:
    """`rules` apply where the text has none, and `overrides` take the place of its keys."""
    texts = _plain_lines(text, what)
    if not any(map(str.strip, texts)):
        raise NotationError(f"{what} is empty")
    lines = list(split_lines(texts))
    start = next((line for line in lines if _begins_json(line) or line.key in ("rack", "table", "rules")), None)
    if start and _begins_json(start):
        mapping, passed_over = _json_object(texts, lines, start.number, what)
    else:
        reader = _Reader(lines, what, (overrides or {}).get("letters"))
        mapping, passed_over = reader.read(), reader.passed_over
    passed_over += [f"the key {brief(name)}" for name in own_keys(mapping)]
    return read_record(mapping, rules, overrides)._replace(passed_over=tuple(passed_over))


def passing_over(line: Line, what: str, above: Sequence[Line] = (), letters: Letters = OUR_LETTERS) -> str:
    """How to report a line that is no part of the position. It is refused if it could bear on the answer.

    `above` are the lines just before it that were passed over.
    """
    place = f"{what}, line {line.number}"
    name, value = (line.name, line.rest) if line.rest or not above or above[-1].rest else (above[-1].name, line.text)
    if value and (meant := key_in_doubt(name, value, ("rack", "table"), letters)):
        raise NotationError(f"{place}: {brief(name)} is not a key; did you mean {meant!r}?")
    if not (line.rest and is_users_own(line.name)):
        under = " and ".join(brief(earlier.text) for earlier in above[-3:])
        place += f": {brief(line.text)}" + (f", under {under}," if above and not line.rest else "")
        if mentions_tiles(line.text) or _are_tiles(line.rest or line.text, letters):
            raise NotationError(f"{place} has tiles, but they belong to neither table: nor rack:")
        if not line.hashes and (meant := key_spoken_of(line.text)):
            raise NotationError(f"{place} seems to give a setting; write it as '{meant}: ...', or put # before it")
    return f"line {line.number} ({brief(line.text)})"


def _plain_lines(text: str, what: str) -> list[str]:
    texts = without_colour_codes(text).translate(_INVISIBLE).splitlines()
    if sum(map(bool, texts)) > _MOST_LINES:
        raise NotationError(f"{what} is too long for a position: the limit is {_MOST_LINES} lines")
    return texts


def _begins_json(line: Line) -> bool:
    return not line.hashes and bool(_JSON_START.match(line.text))


def _json_object(texts: list[str], lines: list[Line], first: int, what: str) -> tuple[Mapping[str, Any], list[str]]:
    """The object, and the lines around it. From the last closing bracket on, they are no longer JSON."""
    last = max((line.number for line in lines if re.search(r"[\]}]|\*/", texts[line.number - 1])), default=len(texts))
    last = last if last >= first and texts[last - 1].count('"') % 2 == 0 else len(texts)
    inside = [
        text if number >= first and not is_decoration(text) else "" for number, text in enumerate(texts[:last], 1)
    ]
    data = parse_json("\n".join(inside), what)
    if isinstance(data, list) and data and all(isinstance(item, Mapping) for item in data):
        # The choices that `solve --top` prints are all about one position.
        data = data[0] if all(item.get("position", item) == data[0].get("position", data[0]) for item in data) else data
    if not isinstance(data, Mapping):
        raise NotationError(f"{what} must hold one JSON object with a rack and a table; for many, use rummisolve batch")
    around = [line for line in lines if not first <= line.number <= last and not line.is_rule]
    for line in around:
        if line.key and line.rest:
            raise NotationError(f"{what}, line {line.number}: {brief(line.text)} belongs inside the JSON object")
    return data, [passing_over(line, what, around[max(at - 3, 0) : at]) for at, line in enumerate(around)]


class _Reader:
    """Goes through labelled lines. A value goes on over the following lines, up to one that is no part of it."""

    def __init__(self, lines: list[Line], what: str, letters: object) -> None:
        self.lines, self.what = lines, what
        self.labelled = {line.key for line in lines if not line.hashes}
        own_letters = next((line.rest for line in lines if line.key == "letters" and line.rest), None)
        self.letters = read_letters(letters or own_letters)
        self.values: dict[str, list[str]] = {}
        self.passed_over: list[str] = []
        self.above: Line | None = None  # the last label or remark
        self.remarks: list[Line] = []  # since the last label of a key
        self.key: str | None = None  # whose value may go on
        self.lists_colors = self.in_report = False

    def read(self) -> dict[str, Any]:
        for line in self.lines:
            if not self._goes_on(line):
                self.key, self.lists_colors = self._key_begun(line), False
                self.above, self.remarks = line, [] if self.key else [*self.remarks[-2:], line]
        return {key: _value(key, "\n".join(parts).rstrip(), self.what) for key, parts in self.values.items()}

    def _goes_on(self, line: Line) -> bool:
        """Add the line to the value above it, if it is a part of that."""
        if line.is_rule:
            self.key = None if self.key == "rack" and any(self.values["rack"]) else self.key
            return True
        if self.key is None or self.above is None or self._begins_report(line):
            return False
        parts = self.values[self.key]
        part = self._tiles_in(line, self.above) if self.key in TILE_KEYS else _setting_in(line, self.key, parts)
        if part is not None:
            parts.append(part)
        return part is not None

    def _tiles_in(self, line: Line, label: Line) -> str | None:
        is_nested = line.indent > label.indent
        if line.hashes and line.key == self.key and not line.rest:
            return ""
        if line.hashes == 1 and not label.hashes and not line.key and not is_about_others(line.name):
            return "" if line.names_sets or self._is_comment(line, label) else None
        if line.names_sets and not line.key:
            return line.rest if self.key == "table" or is_nested else None
        if line.names_a_color and line.rest:
            self.lists_colors = True
            return self._checked(f"{line.name} {line.rest}", line)
        if line.rest and (self.lists_colors or is_nested) and _are_numbers(line.rest):
            fault = f"could be a setting or a part of the {self.key}; write each tile, and j for a joker"
            raise NotationError(f"{self.what}, line {line.number}: {brief(line.text)} {fault}")
        is_set = words_in(line.text)[:1] in (("set",), ("meld",)) and not is_nested
        if line.hashes or line.key or line.rest or line.text.endswith(":") or (is_set and self.key != "table"):
            return None
        is_prose = not any(word.isdigit() or word in MEANINGS for word in words_in(line.text) or ["0"])
        return None if is_prose and _are_tiles(line.text, self.letters) is None else self._checked(line.text, line)

    def _is_comment(self, line: Line, label: Line) -> bool:
        """A `# Title` among tiles is a comment if the value has yet to begin, or its next line is indented."""
        following = next((later for later in self.lines if later.number > line.number), line)
        return following.indent > label.indent or not any(self.values[self.key or ""])

    def _checked(self, text: str, line: Line) -> str:
        try:
            any_tiles(text, self.letters)
        except NotationError as error:
            fault = f"{brief(line.text)} cannot be a part of the {self.key}: {error}"
            raise NotationError(f"{self.what}, line {line.number}: {fault}") from None
        return text

    def _begins_report(self, line: Line) -> bool:
        return self.values.keys() >= {"rack", "table"} and bool(_OUR_REPORT.match(line.text))

    def _key_begun(self, line: Line) -> str | None:
        """The key whose value this line begins. Any other line is passed over, or refused."""
        is_after = words_in(line.name)[1:] == ("after",) and not self.in_report
        key = key_named(words_in(line.name)[0]) if is_after else line.key
        if (
            key
            and not line.rest
            and (key in self.labelled if line.hashes else line.text.isalpha() and key not in TILE_KEYS)
        ):
            key = None  # a heading over the label itself, or a word that gives no value
        if not key or (line.hashes == 1 and key not in ("rack", "table", "opened")):
            self._pass_over(line)
            return None
        place, above = f"{self.what}, line {line.number}", self.above
        if key in self.values:
            raise NotationError(f"{place}: {brief(line.name)} is given twice")
        is_under = above and not above.rest and (line.indent > above.indent or above.hashes > 0 == line.hashes)
        if above and is_under and key in ("rack", "opened") and is_about_others(above.name):
            raise NotationError(f"{place}: {brief(line.name)} stands under {brief(above.name)}, so it may not be yours")
        self.values[key] = [line.rest]
        return key

    def _pass_over(self, line: Line) -> None:
        if not self.in_report and self._begins_report(line):
            self.in_report = True
            self.passed_over.append(f"the answer from line {line.number} on")
        # An answer's sentences name tiles and settings freely. What was added below it is judged like any other line.
        is_added = _are_tiles(line.text, self.letters) or (line.rest and len(line.rest.split()) == 1)
        if not self.in_report or (is_added and words_in(line.name)[1:] != ("after",)):
            report = passing_over(line, self.what, self.remarks, self.letters)
            self.passed_over += [] if line.hashes == 1 or (line.hashes and line.key) else [report]


def _are_tiles(text: str, letters: Letters) -> bool | None:
    """None for text that cannot be read as tiles, and False for text that says that there are none."""
    with suppress(NotationError):
        return bool(any_tiles(text, letters))
    return None


def _are_numbers(text: str) -> bool:
    return all(map(str.isdigit, words_in(text) or [""]))


def _setting_in(line: Line, key: str, parts: list[str]) -> str | None:
    value = "".join(parts)
    if value.count("{") > value.count("}"):
        return line.text
    is_list = key in ("rules", "letters") and key_named(line.text.replace("=", " ").split()[0]) in RULE_FIELDS
    is_pair = key == "letters" and len(line.name) == 1
    is_label = line.hashes or line.key or line.rest or line.text.endswith(":")
    return line.text if is_pair or (not is_label and (not value or is_list)) else None


def _value(key: str, text: str, what: str) -> Any:
    if key in TILE_KEYS or key == "letters":
        return text
    text = text.strip().rstrip(",;|\t ").strip("\"'")
    if key in FLAG_KEYS:
        answer = _ANSWER.fullmatch(plain(text))
        return ANSWERS.get(answer[1], text) if answer else text
    if key == "rules":
        return _rules(text, what)
    return parse_json(text, f"{key} in {what}") if re.fullmatch(r"[\d.]+", text) else text


def _rules(text: str, what: str) -> Any:
    """A preset's name, JSON, or `copies 3, jokers 4` as the command line prints it."""
    if text.startswith("{"):
        return parse_json(text, f"rules in {what}")
    pairs = [re.fullmatch(r"(.*[^\s=:])[\s=:]+(\S+)", part.strip()) for part in re.split(r"[,\n]", text[:2000])]
    named = {key_named(pair[1]) or pair[1]: pair[2] for pair in pairs if pair}
    if text.lower() in PRESETS or len(named) < len(pairs):
        return text or None
    return {name: _value(name, value, what) if name in RULE_FIELDS else value for name, value in named.items()}
