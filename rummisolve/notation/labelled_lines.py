"""Parsing a position from labelled lines such as `rack: r7 k1`."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ..core.errors import NotationError, RummiError, brief
from ..core.json_io import parse_json
from ..core.options import read_goals
from ..core.rules import PRESETS, RULE_FIELDS
from .keys import FLAG_KEYS, TILE_KEYS, key_named
from .lines import Line, are_tiles
from .remarks import begins_note, passing_over
from .text import any_tiles
from .vocabulary import ANSWERS, MEANINGS, plain, read_letters, words_in


class LineReader:
    """A parser of labelled lines. A value continues over the following lines, until one cannot be part of it."""

    def __init__(self, lines: list[Line], what: str, letters: object) -> None:
        self.lines, self.what = lines, what
        self.next_indent = {line.number: following.indent for line, following in pairwise(lines)}
        self.labelled = {line.key for line in lines if not line.hashes}
        headings = {line.key for line in lines if line.hashes == 1} - self.labelled
        self.has_comments = headings.isdisjoint(("rack", "table"))  # otherwise each # begins a heading
        own_letters = next((line.rest for line in lines if line.key == "letters" and line.rest), None)
        self.letters = read_letters(letters or own_letters)
        self.values: dict[str, list[str]] = {}
        self.passed_over: list[str] = []
        self.above: Line | None = None  # the last label or remark
        self.heading: Line | None = None
        self.key: str | None = None  # the key whose value the next line may continue
        self.lists_colors = False

    def read(self) -> dict[str, Any]:
        for line in self.lines:
            if " //" in line.text and not line.is_comment and (line.key or self.key) in TILE_KEYS and not line.hashes:
                fault = "could begin a comment or another set; write # or |"
                raise NotationError(f"{self.what}, line {line.number}: the // in {brief(line.text)} {fault}")
            is_of_a_note = self.above and begins_note(self.above) and not line.is_label and not are_tiles(line.text)
            if not self._goes_on(line) and not is_of_a_note:
                self.key, self.lists_colors = self._key_begun(line), False
                self.above, self.heading = line, line if line.hashes else self.heading
        return {key: _value(key, "\n".join(parts).rstrip(), self.what) for key, parts in self.values.items()}

    def _goes_on(self, line: Line) -> bool:
        """Append the line to the current value if it continues that value, and return whether it did."""
        if line.is_divider:
            self.key = None if self.key == "rack" and any(self.values["rack"]) else self.key
            return True
        if self.key is None or self.above is None:
            return False
        parts = self.values[self.key]
        if self.key in TILE_KEYS:
            part = self._tiles_in(line, self.above)
        else:
            part = (self.key == "goals" and self._goals_in(line)) or _setting_in(line, self.key, parts)
        if part is not None:
            parts.append(part)
        return part is not None

    def _goals_in(self, line: Line) -> str | None:
        """Return the line as goals, or None. Weights in a bulleted item get braces, so that each item is one goal."""
        text = line.text.removeprefix("- ")
        with suppress(RummiError):
            names = [str(name) for goal in read_goals(text) if isinstance(goal, dict) for name in goal]
            if not line.hashes and not line.key and all(any_tiles(name, self.letters) for name in names):
                return f"{{{text}}}" if names and text != line.text and "{" not in text else text
        return None

    def _tiles_in(self, line: Line, label: Line) -> str | None:
        is_nested = line.indent > label.indent
        if line.hashes and line.key == self.key and not line.rest:
            return ""
        has_begun = any(self.values[self.key or ""])
        if line.hashes == 1 and not line.key and not line.names_a_place:
            is_comment = line.names_sets or not has_begun or self.next_indent.get(line.number, 0) > label.indent
            return "" if is_comment else None
        if line.names_sets and not line.key:
            return line.rest if self.key == "table" or is_nested else None
        if line.names_a_color and line.rest:
            self.lists_colors = True
            return self._checked(f"{line.name} {line.rest}", line)
        is_item = self.lists_colors or is_nested or (not has_begun and line.text.startswith("- "))
        if line.key and is_item and ("".join(words_in(line.rest)).isdigit() or plain(line.rest) in MEANINGS):
            fault = f"could be a setting or a part of the {self.key}; write tiles like r7, and j for a joker"
            raise NotationError(f"{self.what}, line {line.number}: {brief(line.text)} {fault}")
        is_set = words_in(line.text)[:1] in (("set",), ("meld",)) and not is_nested
        return None if line.is_label or (is_set and self.key != "table") else self._checked(line.text, line)

    def _checked(self, text: str, line: Line) -> str:
        try:
            any_tiles(text, self.letters)
        except NotationError as error:
            fault = f"{brief(line.text)} cannot be a part of the {self.key}: {error}. Put // before a remark"
            raise NotationError(f"{self.what}, line {line.number}: {fault}") from None
        return text

    def _key_begun(self, line: Line) -> str | None:
        """Start a value and return its key. A line without a key gives None if it can be ignored, or else raises."""
        key = key_named(words_in(line.name)[0]) if words_in(line.name)[1:] == ("after",) else line.key
        is_comment = line.hashes == 1 and key not in ("rack", "table", "opened") and self.has_comments
        if is_comment or line.is_comment or (line.hashes and key in self.labelled and key and not line.rest):
            return None  # a comment, or a heading for a key that also has a label
        if not key or (line.text.isalpha() and not line.hashes and key not in TILE_KEYS):  # a lone word has no value
            self.passed_over.append(passing_over(line, self.what, not self.values, self.above))
            return None
        place = f"{self.what}, line {line.number}: {brief(line.name)}"
        if key in self.values:
            raise NotationError(f"{place} is given twice")
        if key in ("rack", "opened") and not line.hashes and self.heading and self.heading.names_another_player:
            raise NotationError(f"{place} stands under {brief(self.heading.text)}, so it may not be yours")
        self.values[key] = [line.rest]
        return key


def _setting_in(line: Line, key: str, parts: list[str]) -> str | None:
    value = "".join(parts)
    if value.count("{") > value.count("}"):
        return line.text
    is_list = key in ("rules", "letters") and key_named(line.text.replace("=", " ").split()[0]) in RULE_FIELDS
    is_pair = key == "letters" and len(line.name) == 1
    return line.text if is_pair or (not line.is_label and (not value or is_list)) else None


def _value(key: str, text: str, what: str) -> Any:
    if key in TILE_KEYS and set(text.strip()) == {"?"}:
        raise NotationError(f"{what} gives a question mark for its {key}")
    if key in TILE_KEYS or key == "letters":
        return text
    text = text.strip().strip(",;|\t ").strip("\"'")
    if key in FLAG_KEYS:
        return ANSWERS.get(plain(text).removesuffix("."), text)
    if key == "rules":
        return _rules(text, what)
    return parse_json(text, f"{key} in {what}") if re.fullmatch(r"[\d.]+", text) else text


def _rules(text: str, what: str) -> Any:
    """Parse a preset's name, JSON, or `copies 3, jokers 4` as the command line prints it."""
    if text.startswith("{"):
        return parse_json(text, f"rules in {what}")
    pairs = [re.fullmatch(r"(.*[^\s=:])[\s=:]+(\S+)", part.strip()) for part in re.split(r"[,\n]", text[:2000])]
    named = {key_named(pair[1]) or pair[1]: pair[2] for pair in pairs if pair}
    if text.lower() in PRESETS or len(named) < len(pairs):
        return text or None
    return {name: _value(name, value, what) if name in RULE_FIELDS else value for name, value in named.items()}
