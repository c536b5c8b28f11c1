"""Parsing a position file, as JSON or labelled lines. Each line is parsed, ignored with a report, or rejected."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from ..core.errors import NotationError
from ..core.json_io import parse_json
from ..core.rules import CLASSIC, Rules
from .cleaning import visible
from .labelled_lines import LineReader
from .lines import DECORATION, Line, split_lines
from .records import Record, key_reports, own_keys, read_record
from .remarks import passing_over, without_answer

_MOST_LINES = 20_000
_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[{\[]|$))")
_JSON_KEY = re.compile(r'\{\s*"[^"\n]{1,60}"\s*:')


def is_position_text(text: str) -> bool:
    """Whether text that was given as tiles is in fact a whole position."""
    return bool(_JSON_KEY.search(text)) or any(line.key for line in split_lines(_plain_lines(text, "the text")))


def read_position_text(
    text: str, what: str, rules: Rules = CLASSIC, overrides: Mapping[str, Any] | None = None, needs_rack: bool = True
) -> Record:
    """Parse a position. `rules` apply if the text has none, and `overrides` replace the values of its keys."""
    texts = _plain_lines(text, what)
    if not any(map(str.strip, texts)):
        raise NotationError(f"{what} is empty")
    lines, answer = without_answer(split_lines(texts))
    start = next((line for line in lines if _begins_json(line) or line.key in ("rack", "table", "rules")), None)
    if start and _begins_json(start):
        mapping, passed_over = _json_object(texts, lines, start.number, what)
    else:
        reader = LineReader(lines, what, (overrides or {}).get("letters"))
        mapping, passed_over = reader.read(), reader.passed_over
    passed_over += [*answer, *key_reports(own_keys(mapping))]
    return read_record(mapping, rules, overrides, needs_rack)._replace(passed_over=tuple(passed_over))


def _plain_lines(text: str, what: str) -> list[str]:
    texts = visible(text).splitlines()
    if sum(map(bool, texts)) > _MOST_LINES:
        raise NotationError(f"{what} is too long for a position: the limit is {_MOST_LINES} lines")
    return texts


def _begins_json(line: Line) -> bool:
    return not line.hashes and bool(_JSON_START.match(line.text))


def _json_object(texts: list[str], lines: list[Line], first: int, what: str) -> tuple[Mapping[str, Any], list[str]]:
    """Return the JSON object, which ends at the last closing bracket, and a report of each ignored line around it."""
    last = max((line.number for line in lines if re.search(r"[\]}]|\*/", texts[line.number - 1])), default=len(texts))
    last = last if last >= first and texts[last - 1].count('"') % 2 == 0 else len(texts)
    inside = ["" if DECORATION.fullmatch(text.strip()) else text for text in texts[first - 1 : last]]
    data = parse_json("\n" * (first - 1) + "\n".join(inside), what)
    if isinstance(data, list) and data and all(isinstance(item, Mapping) for item in data):
        # The choices that `solve --top` prints are all about one position.
        data = data[0] if all(item.get("position", item) == data[0].get("position", data[0]) for item in data) else data
    if not isinstance(data, Mapping):
        raise NotationError(f"{what} must hold one JSON object with a rack and a table; for many, use rummisolve batch")
    around = [line for line in lines if not first <= line.number <= last and not line.is_divider and line.hashes != 1]
    pairs = pairwise([None, *around])
    return data, [passing_over(line, what, line.number < first, above) for above, line in pairs if line]
