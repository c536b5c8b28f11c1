"""A position as lines such as `rack: r7 k1`."""

import re
from itertools import pairwise
from typing import Any

from ..core.errors import NotationError, RummiError, brief
from ..core.rules import PRESETS, RULE_FIELDS
from ..core.written_goals import read_goals
from .json_io import parse_json
from .keys import FLAG_KEYS, TILE_KEYS, is_about_others, key_named
from .lines import Line
from .remarks import are_tiles, passing_over
from .text import any_tiles
from .vocabulary import ANSWERS, MEANINGS, plain, read_letters, words_in

_ANSWER = re.compile(r"(\w+)(?:, the initial meld needs \d+ points)?(?: \(assumed.*\))?\.?")


_OF_THE_GAME = {"settings", "options", "config", "game", "state", "status", "me", "my"}
# How each of the command line's reports begins, after the position that it is about.
_OUR_REPORT = re.compile(
    r"(?:Choice \d+: )?(?:Play|Open with) [a-z\d ]+ \(\d+ tiles?, \d+ points?\)|Play nothing, "
    r"|(?:Legal|Illegal|Yes|No): |You can lay \w+ (?:tiles? )?now|No legal move plays |No move was found "
    r"|Lay the whole rack\. |Solved! |Not solved: |Your sets take tiles from |The chance that you can go out, "
)


class LineReader:
    """Goes through labelled lines. A value goes on over the following lines, up to one that is no part of it."""

    def __init__(self, lines: list[Line], what: str, letters: object) -> None:
        self.lines, self.what = lines, what
        self.next_indent = {line.number: following.indent for line, following in pairwise(lines)}
        self.parents = _parents(lines)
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
        if self.key in TILE_KEYS:
            part = self._tiles_in(line, self.above)
        else:
            part = (self.key == "goals" and self._goals_in(line)) or _setting_in(line, self.key, parts)
        if part is not None:
            parts.append(part)
        return part is not None

    def _goals_in(self, line: Line) -> str | None:
        """An item of a list is a goal by itself."""
        text = line.text.removeprefix("- ")
        try:
            goals = read_goals(text)
        except RummiError:
            return None
        names = [str(name) for goal in goals if isinstance(goal, dict) for name in goal]
        if line.hashes or line.key or not all(are_tiles(name, self.letters) for name in names):
            return None
        return f"{{{text}}}" if names and text != line.text and "{" not in text else text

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
        if line.rest and is_item and (_are_numbers(line.rest) or plain(line.rest) in MEANINGS):
            fault = f"could be a setting or a part of the {self.key}; write tiles like r7, and j for a joker"
            raise NotationError(f"{self.what}, line {line.number}: {brief(line.text)} {fault}")
        is_set = words_in(line.text)[:1] in (("set",), ("meld",)) and not is_nested
        if line.hashes or line.key or line.rest or line.text.endswith(":") or (is_set and self.key != "table"):
            return None
        is_remark = line.is_prose and are_tiles(line.text, self.letters) is None
        return None if is_remark else self._checked(line.text, line)

    def _checked(self, text: str, line: Line) -> str:
        try:
            any_tiles(text, self.letters)
        except NotationError as error:
            fault = f"{brief(line.text)} cannot be a part of the {self.key}: {error}. Put // before a remark"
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
        place = f"{self.what}, line {line.number}"
        if key in self.values:
            raise NotationError(f"{place}: {brief(line.name)} is given twice")
        if key in ("rack", "opened") and (owner := self._other_owner(line)):
            raise NotationError(f"{place}: {brief(line.name)} stands under {brief(owner.text)}, so it may not be yours")
        self.values[key] = [line.rest]
        return key

    def _other_owner(self, line: Line) -> Line | None:
        """The label or heading above the line, if that may be another player's."""
        if (parent := self.parents.get(line.number)) is None or parent.key or is_about_others(parent.text):
            return None if parent is None or parent.key else parent
        holds_the_rack = any(other.key == "rack" and self.parents.get(other.number) == parent for other in self.lines)
        return None if parent.hashes or holds_the_rack or _OF_THE_GAME.intersection(words_in(parent.name)) else parent

    def _pass_over(self, line: Line) -> None:
        if not self.in_report and self._begins_report(line):
            self.in_report = True
            self.passed_over.append(f"the answer from line {line.number} on")
        # An answer's sentences name tiles and settings freely. What was added below it is judged like any other line.
        is_added = are_tiles(line.text, self.letters) or (line.rest and len(line.rest.split()) == 1)
        if not self.in_report or (is_added and words_in(line.name)[1:] != ("after",)):
            report = passing_over(line, self.what, self.remarks, self.letters)
            self.passed_over += [] if line.hashes == 1 or (line.hashes and line.key) else [report]


def _parents(lines: list[Line]) -> dict[int, Line]:
    """For each line's number, the label under which it is indented, or else its heading."""
    parents: dict[int, Line] = {}
    above: list[Line] = []
    for line in lines:
        while above and (line.hashes or (not above[-1].hashes and above[-1].indent >= line.indent)):
            above.pop()
        parents |= {line.number: above[-1]} if above else {}
        above += [line] if line.hashes or line.text.endswith(":") else []
    return parents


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
    if key in TILE_KEYS and set(text.strip()) == {"?"}:
        raise NotationError(f"{what} gives a question mark for its {key}")
    if key in TILE_KEYS or key == "letters":
        return text
    text = text.strip().strip(",;|\t ").strip("\"'")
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
