"""The text of a position file, as JSON or as labelled lines, into a mapping."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..core.errors import NotationError, brief
from ..core.rules import PRESETS, RULE_FIELDS
from .cleaning import without_colour_codes
from .json_io import parse_json
from .position_data import key_hinted, key_named
from .vocabulary import MEANINGS, plain

_MOST_LINES = 20_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))
_LABEL = re.compile(r"(?:[-*>\u2022] +)?[*_\"']{0,2}([^\W\d_][\w -]{0,40}?)[_\"']?(\*\*)? ?([:\uff1a=\t,;])(.*)")
_HEADING = re.compile(r"#{0,6} ?\*{0,2}([^\W\d][\w ]{0,20}?)\*{0,2}")
_DECORATION = re.compile(r"```.*|~~~.*|//.*|<!--.*-->|[-=_*]{3,}|sep=.|\x1a")
_JSON_START = re.compile(r"\{|\[\s*(?:[{\[]|$)")
_RACK_LABEL = re.compile(r"(?im)^[ \t{]{0,20}\"?rack\"? ?:|[{,] ?\"rack\" ?:")
_ANSWER = re.compile(r"(yes|true|y|ja|oui|si|1)\b|(no|false|n|nee|nein|non|0)\b")
_OUR_REMARK = re.compile(r"(?:, the initial meld needs \d+ points)?(?: \(assumed.*\))?\.?")
# How each of the command line's reports begins, after the position that it is about.
_OUR_REPORT = re.compile(
    r"(?:Play|Open with|Choice \d+:|Legal:|Illegal:|You can lay|No legal move|No move was found|Yes:|No:) "
)
_AFTER = {"table after": "table", "rack after": "rack"}
_TILE_LIKE = re.compile(r"\b(?:([^\W\d]+)[ _-]?\d{1,3}|\d{1,3}[ _-]?([^\W\d]+)|(j|joker))\b")


def is_position_text(text: str) -> bool:
    return bool(_RACK_LABEL.search(without_colour_codes(text)))


def read_position_text(text: str, what: str) -> Mapping[str, Any]:
    lines = without_colour_codes(text).translate(_INVISIBLE).splitlines()
    if not any(map(str.strip, lines)):
        raise NotationError(f"{what} is empty")
    if sum(map(bool, lines)) > _MOST_LINES:
        raise NotationError(f"{what} is too long for a position: the limit is {_MOST_LINES} lines")
    lines = ["" if _DECORATION.fullmatch(line.strip()) else line.strip() for line in lines]
    for number, line in enumerate(lines):
        if _JSON_START.match(line):
            return _json_object("\n" * number + "\n".join(lines[number:]), what)
        if _label(line) or _names_tiles(line.partition("#")[0]):
            break
    return {key: _value(key, value, what) for key, value in _labelled(lines, what).items()}


def _json_object(text: str, what: str) -> Mapping[str, Any]:
    data = parse_json(text, what)
    if isinstance(data, list) and len(data) == 1:
        (data,) = data
    if not isinstance(data, Mapping):
        raise NotationError(f"{what} must hold one JSON object with a rack and a table; for many, use rummisolve batch")
    return data


def _labelled(lines: list[str], what: str) -> dict[str, str]:
    """Lines such as `rack: r7 r2`. A value may go on over the next lines, and titles and remarks are passed over."""
    fields: dict[str, list[str]] = {}
    value: list[str] | None = None
    for number, line in _relevant(lines):
        name, rest = _label(line) or (None, line)
        key = name and (key_named(name) or _AFTER.get(name.lower()))
        if key:
            if key in fields:
                raise NotationError(f"{what}, line {number}: {brief(name)} is given twice")
            value = fields[key] = [rest]
        elif name and (meant := key_hinted(name)):
            raise NotationError(f"{what}, line {number}: {brief(name)} is not a key; did you mean {meant!r}?")
        elif value is not None and (not name or _is_part_of_a_table(name)):
            value.append(line)
        elif _names_tiles(rest):
            fault = f"{brief(name)} is not table or rack" if name else f"expected table: or rack: before {brief(line)}"
            raise NotationError(f"{what}, line {number}: {fault}")
    return {key: "\n".join(parts).rstrip() for key, parts in fields.items()}


def _relevant(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines without comments, up to the report that the command line prints after a position."""
    labelled = {key_named(label[0]) for line in lines if (label := _label(line))}
    has_rack = False
    for number, line in enumerate(lines, 1):
        heading = _HEADING.fullmatch(line.removesuffix(":"))
        if heading and (key := key_named(heading[1])) in {"rack", "table"} - labelled:
            line = f"{key}:"
        if has_rack and _OUR_REPORT.match(line):
            return
        if line := line.partition("#")[0].strip():
            has_rack = has_rack or key_named((_label(line) or [None])[0]) == "rack"
            yield number, line


def _label(line: str) -> tuple[str, str] | None:
    found = _LABEL.fullmatch(line)
    if not found or (found[3] not in ":\uff1a" and not key_named(found[1])):
        return None
    rest = found[4].strip()
    return found[1].strip(), rest.removeprefix("**").strip() if "**" in line[:4] and not found[2] else rest


def _is_part_of_a_table(name: str) -> bool:
    """Labels such as `set 2:` and `red:`."""
    return plain(name) in MEANINGS or bool(re.fullmatch(r"(?i)(?:set|meld|run|group) ?\d*", name))


def _names_tiles(line: str) -> bool:
    return any(plain("".join(words)) in MEANINGS or _are_letters(words) for words in _TILE_LIKE.findall(line[:2000]))


def _are_letters(words: tuple[str, ...]) -> bool:
    letters = plain("".join(words))
    return len(letters) == len(set(letters)) and all(letter in MEANINGS for letter in letters) and letters != "my"


def _value(key: str, text: str, what: str) -> Any:
    if key in ("rack", "table", "keep", "play"):
        return text
    text = text.strip().rstrip(",;\t") if key != "letters" else text
    if key == "opened" or (key in RULE_FIELDS and isinstance(RULE_FIELDS[key].default, bool)):
        answer = _ANSWER.match(plain(text))
        return bool(answer[1]) if answer and _OUR_REMARK.fullmatch(text[answer.end() :]) else text
    if key == "rules":
        return _rules(text, what)
    return parse_json(text, f"{key} in {what}") if re.fullmatch(r"[\d.]+", text) else text


def _rules(text: str, what: str) -> Any:
    """A preset's name, JSON, or `copies 3, jokers 4` as the command line prints it."""
    if text.startswith("{"):
        return parse_json(text, f"rules in {what}")
    pairs = [re.split(r"[\s=:]+", part.strip(), maxsplit=1) for part in re.split(r"[,\n]", text[:2000])]
    if text.lower() in PRESETS or any(len(pair) != 2 for pair in pairs) or len(dict(pairs)) < len(pairs):
        return text or None
    return {name: _value(name, value, what) if name in RULE_FIELDS else value for name, value in pairs}
